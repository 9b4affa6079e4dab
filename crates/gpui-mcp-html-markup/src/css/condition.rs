//! Media queries, container queries and `@supports` conditions. Each gives `None` for what it does not understand.

use super::{
    declaration::Block,
    input::{Context, Input},
    part::Part,
    selector,
    shorthand::Property,
    value::number::{number, px, ratio},
};
use crate::{ComputedStyle, Environment};

pub fn media(parts: &[Part], environment: &Environment) -> Vec<Option<bool>> {
    if parts.is_empty() {
        return vec![Some(true)];
    }
    let queries = parts.split(|part| *part == Part::Delim(','));
    Context::detached(environment, |context| {
        queries
            .map(|parts| context.input(parts).all(query))
            .collect()
    })
}

/// `style` is the container's, and `width` that of its content box.
pub fn container(parts: &[Part], style: &ComputedStyle, width: f32) -> Option<bool> {
    let mut environment = Environment::default();
    environment.viewport.width = width;
    let context = Context::new(&environment, style);
    context
        .input(parts)
        .all(|input| logic(input, width_feature))
}

fn width_feature(function: &str, input: &mut Input) -> Option<bool> {
    let name = input.parts.iter().find_map(Part::as_word)?;
    matches!(name, "width" | "min-width" | "max-width").then(|| feature(function, input))?
}

pub fn supports(parts: &[Part]) -> Option<bool> {
    Context::detached(&Environment::default(), |context| {
        context.input(parts).all(|input| logic(input, support))
    })
}

fn query(input: &mut Input) -> Option<bool> {
    if let Some(result) = input.attempt(|input| logic(input, feature)) {
        return Some(result);
    }
    let negated = !input.eat("only") && input.eat("not");
    let screen =
        input.word(|word| matches!(word, "all" | "screen" | "print").then_some(word != "print"))?;
    let rest = !input.eat("and") || logic(input, feature)?;
    Some((screen && rest) != negated)
}

/// Every operand is read, so that one that is not understood is always found.
fn logic(input: &mut Input, leaf: fn(&str, &mut Input) -> Option<bool>) -> Option<bool> {
    let operand = |input: &mut Input| {
        input
            .call(|name, inner| name.is_empty().then(|| logic(inner, leaf))?)
            .or_else(|| input.call(leaf))
    };
    if input.eat("not") {
        return Some(!operand(input)?);
    }
    let mut result = operand(input)?;
    if input.parts.first().and_then(Part::as_word) == Some("or") {
        while input.eat("or") {
            result |= operand(input)?;
        }
    } else {
        while input.eat("and") {
            result &= operand(input)?;
        }
    }
    Some(result)
}

fn support(function: &str, input: &mut Input) -> Option<bool> {
    Some(match (function, std::mem::take(&mut input.parts)) {
        ("selector", [Part::Text(source)]) => selector::is_supported(source),
        ("", [Part::Word { lower, .. }, Part::Delim(':'), value @ ..]) => {
            let property = Property::named(lower);
            let accepts = |property| {
                Block::default()
                    .declare(property, &value.into(), false, input.context)
                    .is_some()
            };
            lower.starts_with("--") || property.is_some_and(accepts)
        }
        _ => false,
    })
}

/// Reads a value to compare with.
type Reader = fn(&mut Input) -> Option<f32>;

fn measured(name: &str, environment: &Environment) -> Option<(f32, Reader)> {
    let size = environment.viewport;
    Some(match name {
        "width" => (size.width, px),
        "height" => (size.height, px),
        "aspect-ratio" => (size.width / size.height, ratio),
        "device-pixel-ratio" => (environment.pixel_ratio(), number),
        "resolution" => (environment.pixel_ratio(), |input| {
            input.take(|part| match part {
                Part::Dimension(n, unit) if matches!(&**unit, "dppx" | "x") => Some(*n),
                Part::Dimension(n, unit) if &**unit == "dpi" => Some(n / 96.),
                _ => None,
            })
        }),
        _ => return None,
    })
}

/// The feature's value here, and all that it can have.
fn named(name: &str, environment: &Environment) -> Option<(&'static str, &'static [&'static str])> {
    let size = environment.viewport;
    let (values, index): (&[&str], bool) = match name {
        "prefers-color-scheme" => (&["light", "dark"], environment.dark),
        "prefers-reduced-motion" => (&["no-preference", "reduce"], environment.reduced_motion),
        "orientation" => (&["portrait", "landscape"], size.width > size.height),
        "hover" | "any-hover" => (&["hover", "none"], false),
        "pointer" | "any-pointer" => (&["fine", "coarse", "none"], false),
        "prefers-contrast" => (&["no-preference", "more", "less", "custom"], false),
        "prefers-reduced-transparency" => (&["no-preference", "reduce"], false),
        "forced-colors" => (&["none", "active"], false),
        "scripting" => (&["none", "initial-only", "enabled"], false),
        "color-gamut" => (&["srgb", "p3", "rec2020"], false),
        _ => return None,
    };
    Some((values[usize::from(index)], values))
}

fn comparison(input: &mut Input) -> Option<fn(&f32, &f32) -> bool> {
    Some(
        match (input.delim('<'), input.delim('>'), input.delim('=')) {
            (true, false, false) => f32::lt,
            (true, false, true) => f32::le,
            (false, true, false) => f32::gt,
            (false, true, true) => f32::ge,
            (false, false, true) => f32::eq,
            _ => return None,
        },
    )
}

fn feature(function: &str, input: &mut Input) -> Option<bool> {
    let environment = input.context.environment;
    let name = input
        .parts
        .iter()
        .find_map(Part::as_word)
        .filter(|_| function.is_empty())?;
    if let Some((actual, values)) = named(name, environment) {
        input.eat(name).then_some(())?;
        if !input.delim(':') {
            return Some(!matches!(actual, "none" | "no-preference"));
        }
        return input.word(|word| values.contains(&word).then_some(word == actual));
    }
    let bare = name.trim_start_matches("-webkit-");
    if input.parts.get(1) == Some(&Part::Delim(':')) {
        let (bare, compare): (_, fn(&f32, &f32) -> bool) = match bare.split_at_checked(4) {
            Some(("min-", rest)) => (rest, f32::ge),
            Some(("max-", rest)) => (rest, f32::le),
            _ => (bare, f32::eq),
        };
        let (actual, read) = measured(bare, environment)?;
        input.parts = &input.parts[2..];
        return Some(compare(&actual, &read(input)?));
    }
    let (actual, read) = measured(bare, environment)?;
    let mut holds = true;
    if let Some(bound) = input.attempt(read) {
        holds &= comparison(input)?(&bound, &actual);
    }
    input.eat(name).then_some(())?;
    if !input.is_empty() {
        holds &= comparison(input)?(&actual, &read(input)?);
    }
    Some(holds)
}
