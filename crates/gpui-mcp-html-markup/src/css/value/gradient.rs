//! Linear, radial and conic gradients.

use super::{
    background::position,
    color::{color, interpolation},
    color_space::Space,
    number::{angle, length, percentage, positive_length},
};
use crate::{
    color::Color,
    css::input::Input,
    style::{Gradient, GradientShape, Length, RadialSize, Stop},
};
use color::HueDirection;

/// A curved stretch is halved until a straight mix is this close to it, or its pieces are this short.
const TOLERANCE: f32 = 1. / 255.;
const SHORTEST: f32 = 1. / 256.;

pub fn gradient(name: &str, input: &mut Input) -> Option<Gradient> {
    let kind = name.strip_prefix("repeating-").unwrap_or(name);
    let before = input.parts.len();
    let mut method = input.attempt(interpolation);
    let shape = match kind {
        "linear-gradient" => linear(input)?,
        "radial-gradient" => radial(input)?,
        "conic-gradient" => {
            let from = if input.eat("from") { angle(input)? } else { 0. };
            GradientShape::Conic {
                from,
                center: center(input)?,
            }
        }
        _ => return None,
    };
    input.fill(&mut method, interpolation);
    if input.parts.len() < before && !input.delim(',') {
        return None;
    }
    let modern = input.parts.iter().any(|part| {
        matches!(part, crate::css::part::Part::Call(name, _)
            if matches!(&**name, "oklch" | "oklab" | "lab" | "lch" | "color" | "color-mix"))
    });
    let method = method.unwrap_or((
        if modern { Space::OKLAB } else { Space::SRGB },
        HueDirection::Shorter,
    ));
    let stops = stops(input, kind == "conic-gradient", method)?;
    Some(Gradient {
        shape,
        repeating: kind != name,
        stops,
    })
}

fn linear(input: &mut Input) -> Option<GradientShape> {
    if !input.eat("to") {
        return Some(GradientShape::Linear(angle(input).unwrap_or(180.)));
    }
    let side = |input: &mut Input, near: &str, far: &str| {
        input.word(|word| (word == near || word == far).then_some(word == far))
    };
    let (mut right, mut bottom) = (None, None);
    while input.fill(&mut right, |input| side(input, "left", "right"))
        || input.fill(&mut bottom, |input| side(input, "top", "bottom"))
    {}
    Some(match (right, bottom) {
        (Some(right), Some(bottom)) => GradientShape::LinearToCorner { right, bottom },
        (Some(right), None) => GradientShape::Linear(if right { 90. } else { 270. }),
        (None, bottom) => GradientShape::Linear(if bottom? { 180. } else { 0. }),
    })
}

fn radial(input: &mut Input) -> Option<GradientShape> {
    let (mut circle, mut extent, mut radii) = (None, None, None);
    while input.fill(&mut circle, |input| {
        input.word(|w| matches!(w, "circle" | "ellipse").then_some(w == "circle"))
    }) || input.fill(&mut extent, Input::keyword)
        || input.fill(&mut radii, |input| input.many(positive_length))
    {}
    let (circle, size) = match (circle, extent, radii.as_deref()) {
        (_, _, None) => (
            circle == Some(true),
            RadialSize::Extent(extent.unwrap_or_default()),
        ),
        (None | Some(true), None, Some([radius @ Length::Px(_)])) => {
            (true, RadialSize::Radii(radius.clone(), radius.clone()))
        }
        (None | Some(false), None, Some([x, y])) => {
            (false, RadialSize::Radii(x.clone(), y.clone()))
        }
        _ => return None,
    };
    Some(GradientShape::Radial {
        circle,
        size,
        center: center(input)?,
    })
}

pub fn center(input: &mut Input) -> Option<(Length, Length)> {
    if input.eat("at") {
        position(input)
    } else {
        Some((Length::percent(50.), Length::percent(50.)))
    }
}

struct Written {
    color: Color,
    position: Option<Length>,
    /// Where the mix with the stop before is half done.
    hint: Option<Length>,
}

fn stops(input: &mut Input, conic: bool, method: (Space, HueDirection)) -> Option<Vec<Stop>> {
    let place = |input: &mut Input| {
        if !conic {
            return length(input);
        }
        let turns = percentage(input).or_else(|| Some(angle(input)? / 360.))?;
        Some(Length::percent(turns * 100.))
    };
    let mut written: Vec<Written> = Vec::new();
    let mut hint = None;
    input.commas(|input| {
        let Some(color) = color(input) else {
            let first = hint.replace(place(input)?).is_none();
            return (first && !written.is_empty()).then_some(());
        };
        written.push(Written {
            color,
            position: place(input),
            hint: hint.take(),
        });
        written.extend(place(input).map(|second| Written {
            color,
            position: Some(second),
            hint: None,
        }));
        Some(())
    })?;
    if hint.is_some() {
        return None;
    }
    written
        .first_mut()?
        .position
        .get_or_insert(Length::percent(0.));
    written
        .last_mut()?
        .position
        .get_or_insert(Length::percent(100.));

    let mut stops: Vec<Stop> = Vec::new();
    let mut anchor = (0, written[0].position.clone()?);
    let mut next_placed = 0;
    for (i, stop) in written.iter().enumerate() {
        while next_placed < i || written[next_placed].position.is_none() {
            next_placed += 1;
        }
        let next = written[next_placed].position.as_ref()?;
        let position = if next_placed == i {
            anchor = (i, next.clone());
            next.clone()
        } else {
            anchor.1.towards(
                next,
                (i - anchor.0) as f32 / (next_placed - anchor.0) as f32,
            )
        };
        let end = Stop {
            color: stop.color,
            position,
        };
        if let Some(start) = stops.last().cloned() {
            curve(&start, &end, stop.hint.as_ref(), method, &mut stops);
        }
        stops.push(end);
    }
    if stops.len() == 1 {
        stops.push(stops[0].clone());
    }
    Some(stops)
}

/// Adds stops between two whose mix is not a straight line through sRGB.
fn curve(
    start: &Stop,
    end: &Stop,
    hint: Option<&Length>,
    (space, arc): (Space, HueDirection),
    stops: &mut Vec<Stop>,
) {
    if hint.is_none() && space == Space::SRGB {
        return;
    }
    // Exact when the three share a unit, whatever the basis.
    let [from, to] = [start, end].map(|stop| stop.position.resolve(300.));
    let half = hint
        .filter(|_| to > from)
        .map_or(0.5, |hint| (hint.resolve(300.) - from) / (to - from));
    let exponent = 0.5f32.ln() / half.clamp(1e-3, 1. - 1e-3).ln();
    let at = |t: f32| {
        space
            .mix(arc, start.color, end.color, t.powf(exponent))
            .clipped()
    };
    // The ends of the pieces that are still to come, last first. An S-curve would pass for straight whole.
    let mut ends = vec![1., 0.75, 0.5, 0.25];
    let mut from = 0.;
    while let Some(&to) = ends.last() {
        let middle = (from + to) / 2.;
        let (curved, straight) = (at(middle), Space::SRGB.mix(arc, at(from), at(to), 0.5));
        let errors = [
            curved.r - straight.r,
            curved.g - straight.g,
            curved.b - straight.b,
            curved.a - straight.a,
        ];
        if to - from > SHORTEST && errors.iter().any(|error| error.abs() > TOLERANCE) {
            ends.push(middle);
            continue;
        }
        ends.pop();
        from = to;
        if to < 1. {
            stops.push(Stop {
                color: at(to),
                position: start.position.towards(&end.position, to),
            });
        }
    }
}
