//! Colours in all their notations.

use super::{
    color_space::Space,
    number::{angle, number, number_or_percentage, percentage},
};
use crate::{
    color::Color,
    css::{input::Input, part::Part},
};
use color::HueDirection;
use cssparser::color::{parse_hash_color, parse_named_color};

pub fn color(input: &mut Input) -> Option<Color> {
    unclipped(input).map(Color::clipped)
}

/// May lie outside sRGB's gamut, which matters while it is mixed.
fn unclipped(input: &mut Input) -> Option<Color> {
    let context = input.context;
    let simple = input.take(|part| match part {
        Part::Hash(hex) => parse_hash_color(hex.as_bytes())
            .ok()
            .map(|(r, g, b, a)| Color::rgba(r, g, b, a)),
        _ => match part.as_word()? {
            "currentcolor" => Some(context.color),
            "transparent" => Some(Color::TRANSPARENT),
            name => match parse_named_color(name) {
                Ok((r, g, b)) => Some(Color::rgb(r, g, b)),
                Err(()) => system(name, context.dark),
            },
        },
    });
    simple.or_else(|| input.call(function))
}

/// As Chromium has them on Linux.
fn system(name: &str, dark: bool) -> Option<Color> {
    let (light_value, dark_value): (u32, u32) = match name {
        "canvas" => (0xffffff, 0x121212),
        "canvastext" | "fieldtext" | "buttontext" | "buttonborder" => (0x000000, 0xffffff),
        "field" => (0xffffff, 0x3b3b3b),
        "buttonface" => (0xefefef, 0x6b6b6b),
        "graytext" => (0x808080, 0x808080),
        "linktext" | "-webkit-link" => (0x0000ee, 0x9e9eff),
        "visitedtext" => (0x551a8b, 0xd0adf0),
        "activetext" => (0xff0000, 0xff0000),
        "highlight" | "selecteditem" => (0x1967d2, 0x99c8ff),
        "highlighttext" | "selecteditemtext" => (0xffffff, 0x3b3b3b),
        "accentcolor" => (0x0075ff, 0x0075ff),
        "accentcolortext" => (0xffffff, 0xffffff),
        "mark" => (0xffff00, 0xffff00),
        "marktext" => (0x000000, 0x000000),
        "-webkit-focus-ring-color" => (0x101010, 0xeeeeee),
        _ => return None,
    };
    let [_, r, g, b] = if dark { dark_value } else { light_value }.to_be_bytes();
    Some(Color::rgb(r, g, b))
}

fn function(name: &str, input: &mut Input) -> Option<Color> {
    // The space, the names of its channels, and what 100% is in each.
    let (space, names, full) = match name {
        "light-dark" => {
            let [light, dark] = input.commas(unclipped)?.try_into().ok()?;
            return Some(if input.context.dark { dark } else { light });
        }
        "color-mix" => return mix(input),
        "rgb" | "rgba" => ("srgb", ["r", "g", "b"], [255.; 3]),
        "color" => ("srgb", ["r", "g", "b"], [1.; 3]),
        "hsl" | "hsla" => ("hsl", ["h", "s", "l"], [100.; 3]),
        "hwb" => ("hwb", ["h", "w", "b"], [100.; 3]),
        "lab" => ("lab", ["l", "a", "b"], [100., 125., 125.]),
        "lch" => ("lch", ["l", "c", "h"], [100., 150., 0.]),
        "oklab" => ("oklab", ["l", "a", "b"], [1., 0.4, 0.4]),
        "oklch" => ("oklch", ["l", "c", "h"], [1., 0.4, 0.]),
        _ => return None,
    };
    let origin = if input.eat("from") {
        Some(unclipped(input)?)
    } else {
        None
    };
    let space = if name == "color" {
        input.word(Space::named)?
    } else {
        Space::named(space)?
    };
    let scale = if name.starts_with("rgb") { 255. } else { 1. };
    let Some(origin) = origin else {
        let (values, alpha) = channels(input, space, full, 1.)?;
        let color = space.color(values.map(|value| value / scale), alpha);
        let eight_bits = matches!(name, "rgb" | "rgba" | "hsl" | "hsla" | "hwb");
        return Some(if eight_bits {
            color.clipped().rounded()
        } else {
            color
        });
    };
    let own = space.channels(origin).map(|value| value * scale);
    let known: Vec<_> = names
        .into_iter()
        .zip(own)
        .chain([("alpha", origin.a)])
        .collect();
    let parts = with_numbers(std::mem::take(&mut input.parts), &known);
    let (values, alpha) = input
        .context
        .input(&parts)
        .all(|input| channels(input, space, full, origin.a))?;
    Some(space.color(values.map(|value| value / scale), alpha))
}

fn with_numbers(parts: &[Part], known: &[(&str, f32)]) -> Vec<Part> {
    let replace = |part: &Part| match (
        part,
        known.iter().find(|(name, _)| part.as_word() == Some(name)),
    ) {
        (_, Some((_, value))) => Part::Number(*value),
        (Part::Call(name, inner), _) => Part::Call(name.clone(), with_numbers(inner, known).into()),
        _ => part.clone(),
    };
    parts.iter().map(replace).collect()
}

fn channels(
    input: &mut Input,
    space: Space,
    full: [f32; 3],
    alpha: f32,
) -> Option<([f32; 3], f32)> {
    let commas = input.parts.get(1) == Some(&Part::Delim(','));
    let mut values = [0.; 3];
    for (i, value) in values.iter_mut().enumerate() {
        if commas && i > 0 && !input.delim(',') {
            return None;
        }
        if !input.eat("none") {
            *value = number(input).or_else(|| {
                if space.hue() == Some(i) {
                    angle(input)
                } else {
                    percentage(input).map(|part| part * full[i])
                }
            })?;
        }
    }
    if !input.delim(if commas { ',' } else { '/' }) {
        return Some((values, alpha));
    }
    Some((
        values,
        input.unless("none", number_or_percentage)?.unwrap_or(0.),
    ))
}

/// `in oklch longer hue` and the like.
pub(super) fn interpolation(input: &mut Input) -> Option<(Space, HueDirection)> {
    let space = input.eat("in").then(|| input.word(Space::named))??;
    let arc = input.word(|word| match word {
        "shorter" => Some(HueDirection::Shorter),
        "longer" => Some(HueDirection::Longer),
        "increasing" => Some(HueDirection::Increasing),
        "decreasing" => Some(HueDirection::Decreasing),
        _ => None,
    });
    (arc.is_none() || input.eat("hue")).then_some((space, arc.unwrap_or(HueDirection::Shorter)))
}

fn mix(input: &mut Input) -> Option<Color> {
    let method = input.attempt(|input| interpolation(input).filter(|_| input.delim(',')));
    let (space, arc) = method.unwrap_or((Space::OKLAB, HueDirection::Shorter));
    let ingredient = |input: &mut Input| {
        let before = percentage(input);
        let color = unclipped(input)?;
        Some((
            color,
            before
                .or_else(|| percentage(input))
                .map(|share| share.clamp(0., 1.)),
        ))
    };
    let [(from, first), (to, second)] = input.commas(ingredient)?.try_into().ok()?;
    let first = first.unwrap_or(second.map_or(0.5, |second| 1. - second));
    let total = first + second.unwrap_or(1. - first);
    let mixed = space.mix(
        arc,
        from,
        to,
        if total > 0. { 1. - first / total } else { 0.5 },
    );
    Some(Color {
        a: mixed.a * total.min(1.),
        ..mixed
    })
}
