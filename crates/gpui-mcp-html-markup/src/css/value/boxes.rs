//! The kinds, sizes, borders and alignment of boxes.

use super::number::{length, positive_length, positive_px, ratio};
use crate::{
    css::input::Input,
    style::{Align, BorderStyle, Dimension, Display, Keyword, Length, List},
};
use std::rc::Rc;

pub fn display(input: &mut Input) -> Option<Display> {
    let two_words = input.attempt(|input| {
        let words = (input.word(Some)?, input.word(Some)?);
        Some(match words {
            ("block", "flow") => Display::Block,
            ("inline", "flow") => Display::Inline,
            ("block", "flow-root") => Display::FlowRoot,
            ("inline", "flow-root") => Display::InlineBlock,
            ("block", "flex") => Display::Flex,
            ("inline", "flex") => Display::InlineFlex,
            ("block", "grid") => Display::Grid,
            ("inline", "grid") => Display::InlineGrid,
            ("block", "table") => Display::Table,
            ("inline", "table") => Display::InlineTable,
            _ => return None,
        })
    });
    two_words.or_else(|| input.keyword())
}

pub fn offset(input: &mut Input) -> Option<Option<Length>> {
    input.unless("auto", length)
}

fn dimension(input: &mut Input, unset: &str) -> Option<Dimension> {
    let named = input.word(|word| match word {
        "min-content" => Some(Dimension::MinContent),
        "max-content" => Some(Dimension::MaxContent),
        "fit-content" | "-webkit-fit-content" => Some(Dimension::FitContent),
        "stretch" | "-webkit-fill-available" => Some(Dimension::Stretch),
        _ => (word == unset).then_some(Dimension::Auto),
    });
    named.or_else(|| positive_length(input).map(Dimension::Length))
}

pub fn size(input: &mut Input) -> Option<Dimension> {
    dimension(input, "auto")
}

pub fn max_size(input: &mut Input) -> Option<Dimension> {
    dimension(input, "none")
}

pub fn flex_basis(input: &mut Input) -> Option<Dimension> {
    Some(
        input
            .unless("content", size)?
            .unwrap_or(Dimension::MaxContent),
    )
}

pub fn aspect_ratio(input: &mut Input) -> Option<Option<f32>> {
    let (mut auto, mut value) = (None, None);
    while input.fill(&mut auto, |input| input.eat("auto").then_some(()))
        || input.fill(&mut value, ratio)
    {}
    (auto.is_some() || value.is_some()).then(|| value.filter(|ratio| (1e-6..1e6).contains(ratio)))
}

pub fn gap(input: &mut Input) -> Option<Length> {
    input
        .unless("normal", positive_length)
        .map(Option::unwrap_or_default)
}

pub fn align_self(input: &mut Input) -> Option<Align> {
    any_alignment(input).filter(|align| {
        !matches!(
            align,
            Align::SpaceBetween | Align::SpaceAround | Align::SpaceEvenly
        )
    })
}

pub fn align_items(input: &mut Input) -> Option<Align> {
    align_self(input).filter(|align| *align != Align::Auto)
}

pub fn align_content(input: &mut Input) -> Option<Align> {
    any_alignment(input)
        .filter(|align| !matches!(align, Align::Auto | Align::SelfStart | Align::SelfEnd))
}

/// Takes `left` and `right` too, as the start or the end that each is.
pub fn justify(
    input: &mut Input,
    rtl: bool,
    other: fn(&mut Input) -> Option<Align>,
) -> Option<Align> {
    let side = input.attempt(|input| {
        let safe = !input.eat("unsafe") && input.eat("safe");
        let is_end = input.word(|word| ["left", "right"].iter().position(|it| *it == word))?
            != usize::from(rtl);
        Some(match (is_end, safe) {
            (true, true) => Align::SafeEnd,
            (true, false) => Align::End,
            (false, _) => Align::Start,
        })
    });
    side.or_else(|| other(input))
}

/// For `float` and `clear`, whose start and end are those of the parent.
pub fn side<T: Keyword>(input: &mut Input) -> Option<T> {
    let rtl = input.context.parent.is_rtl();
    input.word(|word| {
        T::from_word(match (word, rtl) {
            ("inline-start", false) | ("inline-end", true) => "left",
            ("inline-start", true) | ("inline-end", false) => "right",
            _ => word,
        })
    })
}

fn any_alignment(input: &mut Input) -> Option<Align> {
    if input.eat("first") {
        return input.eat("baseline").then_some(Align::Baseline);
    }
    if input.eat("last") {
        return input.eat("baseline").then_some(Align::LastBaseline);
    }
    if input.eat("safe") {
        return input.keyword().and_then(Align::safe);
    }
    input.eat("unsafe");
    input.keyword()
}

pub fn line_width(input: &mut Input) -> Option<f32> {
    let named = input.word(|word| match word {
        "thin" => Some(1.),
        "medium" => Some(3.),
        "thick" => Some(5.),
        _ => None,
    });
    named.or_else(|| positive_px(input))
}

pub fn border_style(input: &mut Input) -> Option<BorderStyle> {
    input.keyword().filter(|style| *style != BorderStyle::Auto)
}

pub fn outline_style(input: &mut Input) -> Option<BorderStyle> {
    input
        .keyword()
        .filter(|style| *style != BorderStyle::Hidden)
}

pub fn radius(input: &mut Input) -> Option<(Length, Length)> {
    input.pair(positive_length)
}

/// Whether the scheme that is used is dark.
pub fn color_scheme(input: &mut Input) -> Option<bool> {
    let schemes = input.many(|input| {
        input.word(|w| matches!(w, "normal" | "light" | "dark" | "only").then_some(w))
    })?;
    Some(
        schemes.contains(&"dark")
            && (input.context.environment.dark || !schemes.contains(&"light")),
    )
}

pub fn container_names(input: &mut Input) -> Option<List<Rc<str>>> {
    let names = input.unless("none", |input| input.many(Input::name))?;
    Some(names.unwrap_or_default().into())
}
