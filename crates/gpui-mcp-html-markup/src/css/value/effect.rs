//! Shadows, filters, clips and transforms.

use super::{
    color::color,
    gradient::center,
    number::{angle, length, number, number_or_percentage, positive_length, positive_px, px},
};
use crate::{
    Affine,
    css::{input::Input, shorthand::split::complete},
    geometry::{Corners, Sides},
    style::{ClipPath, Filter, Length, List, Shadow, Transform},
};
use std::rc::Rc;

pub fn box_shadows(input: &mut Input) -> Option<List<Shadow>> {
    shadows(input, true)
}

pub fn text_shadows(input: &mut Input) -> Option<List<Shadow>> {
    shadows(input, false)
}

fn shadows(input: &mut Input, of_box: bool) -> Option<List<Shadow>> {
    let shadow = |input: &mut Input| {
        let (mut inset, mut tint, mut lengths) = (None, None, None);
        while input.fill(&mut inset, |input| {
            (of_box && input.eat("inset")).then_some(())
        }) || input.fill(&mut lengths, |input| input.many(px))
            || input.fill(&mut tint, color)
        {}
        let (x, y, blur, spread) = match *lengths? {
            [x, y] => (x, y, 0., 0.),
            [x, y, blur] => (x, y, blur, 0.),
            [x, y, blur, spread] if of_box => (x, y, blur, spread),
            _ => return None,
        };
        let color = tint.unwrap_or(input.context.color);
        (blur >= 0.).then_some(Shadow {
            x,
            y,
            blur,
            spread,
            color,
            inset: inset.is_some(),
        })
    };
    input
        .unless("none", |input| input.list(shadow))
        .map(Option::unwrap_or_default)
}

pub fn transforms(input: &mut Input) -> Option<List<Transform>> {
    let list = input.unless("none", |input| input.many(|input| input.call(transform)))?;
    Some(list.unwrap_or_default().into())
}

fn transform(name: &str, input: &mut Input) -> Option<Transform> {
    // Depth makes no difference without perspective, which is not supported.
    Some(if name.starts_with("translate") {
        match (name, &*input.commas(length)?) {
            ("translate" | "translatex", [x]) => Transform::Translate(x.clone(), Length::ZERO),
            ("translatey", [y]) => Transform::Translate(Length::ZERO, y.clone()),
            ("translatez", [_]) => Transform::Translate(Length::ZERO, Length::ZERO),
            ("translate", [x, y]) | ("translate3d", [x, y, _]) => {
                Transform::Translate(x.clone(), y.clone())
            }
            _ => return None,
        }
    } else if name.starts_with("scale") {
        match (name, &*input.commas(number_or_percentage)?) {
            ("scale", &[both]) => Transform::Scale(both, both),
            ("scalex", &[x]) => Transform::Scale(x, 1.),
            ("scaley", &[y]) => Transform::Scale(1., y),
            ("scale", &[x, y]) | ("scale3d", &[x, y, _]) => Transform::Scale(x, y),
            _ => return None,
        }
    } else if name == "matrix" {
        Transform::Matrix(Affine(input.commas(number)?.try_into().ok()?))
    } else {
        match (name, &*input.commas(angle)?) {
            ("rotate" | "rotatez", &[degrees]) => Transform::Rotate(degrees),
            // Other angles leave the plane.
            ("rotatex", &[x]) if x % 180. == 0. => Transform::Flip(x, 0.),
            ("rotatey", &[y]) if y % 180. == 0. => Transform::Flip(0., y),
            ("skew" | "skewx", &[x]) => Transform::Skew(x, 0.),
            ("skewy", &[y]) => Transform::Skew(0., y),
            ("skew", &[x, y]) => Transform::Skew(x, y),
            _ => return None,
        }
    })
}

pub fn translate(input: &mut Input) -> Option<Option<(Length, Length)>> {
    input.unless("none", |input| {
        let offset = (length(input)?, length(input).unwrap_or_default());
        px(input);
        Some(offset)
    })
}

pub fn rotate(input: &mut Input) -> Option<Option<f32>> {
    input.unless("none", |input| {
        input.eat("z");
        angle(input)
    })
}

pub fn scale(input: &mut Input) -> Option<Option<(f32, f32)>> {
    input.unless("none", |input| input.pair(number_or_percentage))
}

pub fn filters(input: &mut Input) -> Option<List<Filter>> {
    let list = input.unless("none", |input| input.many(|input| input.call(filter)))?;
    Some(list.unwrap_or_default().into())
}

fn filter(name: &str, input: &mut Input) -> Option<Filter> {
    let amount = |input: &mut Input| {
        Some(number_or_percentage(input).unwrap_or(1.)).filter(|amount| *amount >= 0.)
    };
    Some(match name {
        "brightness" => Filter::Brightness(amount(input)?),
        "contrast" => Filter::Contrast(amount(input)?),
        "saturate" => Filter::Saturate(amount(input)?),
        "grayscale" => Filter::Grayscale(amount(input)?.min(1.)),
        "sepia" => Filter::Sepia(amount(input)?.min(1.)),
        "invert" => Filter::Invert(amount(input)?.min(1.)),
        "opacity" => Filter::Opacity(amount(input)?.min(1.)),
        "hue-rotate" => Filter::HueRotate(angle(input).unwrap_or(0.)),
        "blur" => Filter::Blur(positive_px(input).unwrap_or(0.)),
        "drop-shadow" => {
            Filter::DropShadow(<[Shadow; 1]>::try_from(&*text_shadows(input)?).ok()?[0])
        }
        _ => return None,
    })
}

pub fn clip_path(input: &mut Input) -> Option<Option<Rc<ClipPath>>> {
    input.unless("none", |input| input.call(shape).map(Rc::new))
}

fn shape(name: &str, input: &mut Input) -> Option<ClipPath> {
    let four = |lengths| <[Length; 4]>::try_from(complete(lengths, 4)?).ok();
    Some(match name {
        "inset" => {
            let [top, right, bottom, left] = four(input.many(length)?)?;
            let radii = if input.eat("round") {
                input.many(positive_length)?
            } else {
                vec![Length::ZERO]
            };
            let [top_left, top_right, bottom_right, bottom_left] =
                four(radii)?.map(|radius| (radius.clone(), radius));
            ClipPath::Inset {
                sides: Sides {
                    top,
                    right,
                    bottom,
                    left,
                },
                radius: Corners {
                    top_left,
                    top_right,
                    bottom_right,
                    bottom_left,
                },
            }
        }
        "circle" => ClipPath::Circle {
            radius: input.unless("closest-side", positive_length).flatten(),
            center: center(input)?,
        },
        "ellipse" => ClipPath::Ellipse {
            radii: input.attempt(|input| Some((positive_length(input)?, positive_length(input)?))),
            center: center(input)?,
        },
        "polygon" => {
            ClipPath::Polygon(input.commas(|input| Some((length(input)?, length(input)?)))?)
        }
        _ => return None,
    })
}
