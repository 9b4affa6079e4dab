//! Fonts, and how text is set in them.

use super::number::{integer, length, number, positive_length, positive_number, positive_px, px};
use crate::{
    css::{
        input::{Input, SizeBasis},
        part::{self, Part},
    },
    style::{DecorationLines, LineHeight, List, TabSize, TextAlign, VerticalAlign},
};
use std::sync::Arc;

type Features = List<([u8; 4], u32)>;

pub fn family(input: &mut Input) -> Option<Arc<str>> {
    if let Some(quoted) = input.text() {
        return Some((*quoted).into());
    }
    let name = input.many(Input::name)?.join(" ");
    let generics = [
        "serif",
        "sans-serif",
        "monospace",
        "system-ui",
        "cursive",
        "fantasy",
    ];
    let generic = generics
        .into_iter()
        .find(|generic| generic.eq_ignore_ascii_case(&name));
    Some(generic.unwrap_or(&name).into())
}

pub fn families(input: &mut Input) -> Option<Arc<[Arc<str>]>> {
    input.commas(family).map(Arc::from)
}

/// While it is read, the context's font is still the parent's.
pub fn size(input: &mut Input) -> Option<f32> {
    let inherited = input.context.parent.font_size;
    let keyword = input.word(|word| {
        Some(match word {
            "xx-small" => (9., SizeBasis::Keyword),
            "x-small" => (10., SizeBasis::Keyword),
            "small" => (13., SizeBasis::Keyword),
            "medium" => (16., SizeBasis::Keyword),
            "large" => (18., SizeBasis::Keyword),
            "x-large" => (24., SizeBasis::Keyword),
            "xx-large" => (32., SizeBasis::Keyword),
            "xxx-large" => (48., SizeBasis::Keyword),
            "smaller" => (inherited / 1.2, SizeBasis::Parent),
            "larger" => (inherited * 1.2, SizeBasis::Parent),
            _ => return None,
        })
    });
    let (size, basis) = keyword.or_else(|| {
        let mut basis = SizeBasis::Parent;
        part::walk(input.parts, &mut |part| {
            if matches!(part, Part::Dimension(_, unit) if !matches!(&**unit, "em" | "ex" | "ch")) {
                basis = SizeBasis::Absolute;
            }
        });
        Some((positive_length(input)?.resolve(inherited), basis))
    })?;
    input.context.size_basis.set(basis);
    // Chromium's limit.
    Some(size.clamp(0., 10_000.))
}

pub fn weight(input: &mut Input) -> Option<f32> {
    let inherited = input.context.parent.font_weight;
    let named = input.word(|word| {
        Some(match word {
            "normal" => 400.,
            "bold" => 700.,
            "bolder" if inherited < 350. => 400.,
            "bolder" if inherited < 550. => 700.,
            "bolder" => inherited.max(900.),
            "lighter" if inherited < 550. => inherited.min(100.),
            "lighter" if inherited < 750. => 400.,
            "lighter" => 700.,
            _ => return None,
        })
    });
    named.or_else(|| number(input).filter(|weight| (1.0..=1000.).contains(weight)))
}

fn named_features(input: &mut Input, table: &[(&str, &[&[u8; 4]], u32)]) -> Option<Features> {
    let row = |input: &mut Input| input.word(|word| table.iter().find(|row| row.0 == word));
    let rows = input
        .unless("normal", |input| input.many(row))?
        .unwrap_or_default();
    Some(
        rows.iter()
            .flat_map(|(_, tags, value)| tags.iter().map(|tag| (**tag, *value)))
            .collect(),
    )
}

pub fn numeric(input: &mut Input) -> Option<Features> {
    named_features(
        input,
        &[
            ("tabular-nums", &[b"tnum"], 1),
            ("proportional-nums", &[b"pnum"], 1),
            ("lining-nums", &[b"lnum"], 1),
            ("oldstyle-nums", &[b"onum"], 1),
            ("slashed-zero", &[b"zero"], 1),
            ("ordinal", &[b"ordn"], 1),
            ("diagonal-fractions", &[b"frac"], 1),
            ("stacked-fractions", &[b"afrc"], 1),
        ],
    )
}

pub fn ligatures(input: &mut Input) -> Option<Features> {
    named_features(
        input,
        &[
            ("none", &[b"liga", b"clig", b"calt"], 0),
            ("common-ligatures", &[b"liga", b"clig"], 1),
            ("no-common-ligatures", &[b"liga", b"clig"], 0),
            ("discretionary-ligatures", &[b"dlig"], 1),
            ("contextual", &[b"calt"], 1),
            ("no-contextual", &[b"calt"], 0),
        ],
    )
}

pub fn feature_settings(input: &mut Input) -> Option<Features> {
    let setting = |input: &mut Input| {
        let tag = input
            .text()
            .filter(|tag| tag.is_ascii())?
            .as_bytes()
            .try_into()
            .ok()?;
        let value = if input.eat("off") {
            0
        } else if input.eat("on") {
            1
        } else {
            integer(input).unwrap_or(1)
        };
        Some((tag, u32::try_from(value).ok()?))
    };
    input
        .unless("normal", |input| input.list(setting))
        .map(Option::unwrap_or_default)
}

pub fn line_height(input: &mut Input) -> Option<LineHeight> {
    let height = input.unless("normal", |input| {
        let number = positive_number(input).map(LineHeight::Number);
        number.or_else(|| {
            Some(LineHeight::Px(
                positive_length(input)?
                    .resolve(input.context.font.size)
                    .max(0.),
            ))
        })
    });
    height.map(Option::unwrap_or_default)
}

pub fn spacing(input: &mut Input) -> Option<f32> {
    input.unless("normal", px).map(Option::unwrap_or_default)
}

pub fn tab_size(input: &mut Input) -> Option<TabSize> {
    let spaces = positive_number(input).map(TabSize::Spaces);
    spaces.or_else(|| positive_px(input).map(TabSize::Px))
}

pub fn align(input: &mut Input) -> Option<TextAlign> {
    let parent = input.context.parent;
    // A table heading is centred only while nothing around it is aligned.
    if input.eat("-internal-center") {
        return Some(match parent.text_align {
            TextAlign::Start => TextAlign::Center,
            aligned => aligned,
        });
    }
    if input.eat("match-parent") || input.eat("-webkit-match-parent") {
        return Some(match (parent.text_align, parent.is_rtl()) {
            (TextAlign::Start, false) | (TextAlign::End, true) => TextAlign::Left,
            (TextAlign::Start, true) | (TextAlign::End, false) => TextAlign::Right,
            (aligned, _) => aligned,
        });
    }
    input.keyword()
}

pub fn vertical_align(input: &mut Input) -> Option<VerticalAlign> {
    let named = input.word(|word| {
        Some(match word {
            "baseline" => VerticalAlign::Baseline,
            "sub" => VerticalAlign::Sub,
            "super" => VerticalAlign::Super,
            "top" => VerticalAlign::Top,
            "text-top" => VerticalAlign::TextTop,
            "middle" => VerticalAlign::Middle,
            "bottom" => VerticalAlign::Bottom,
            "text-bottom" => VerticalAlign::TextBottom,
            _ => return None,
        })
    });
    named.or_else(|| length(input).map(VerticalAlign::Length))
}

pub fn line_clamp(input: &mut Input) -> Option<Option<u32>> {
    input.unless("none", |input| {
        u32::try_from(integer(input)?)
            .ok()
            .filter(|lines| *lines > 0)
    })
}

pub fn decoration_lines(input: &mut Input) -> Option<DecorationLines> {
    let line = |input: &mut Input| {
        input.word(|word| {
            ["underline", "overline", "line-through"]
                .iter()
                .position(|w| *w == word)
        })
    };
    let lines = input
        .unless("none", |input| input.many(line))?
        .unwrap_or_default();
    Some(DecorationLines {
        underline: lines.contains(&0),
        overline: lines.contains(&1),
        line_through: lines.contains(&2),
    })
}

/// The thickness or the offset of a decoration.
pub fn decoration_length(input: &mut Input) -> Option<Option<f32>> {
    if input.eat("from-font") {
        return Some(None);
    }
    input.unless("auto", |input| {
        Some(length(input)?.resolve(input.context.font.size))
    })
}
