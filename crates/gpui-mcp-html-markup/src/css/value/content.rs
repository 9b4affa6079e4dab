//! Generated content, counters and list markers.

use super::number::integer;
use crate::{
    css::input::Input,
    style::{List, ListStyleType},
};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(Rc<str>),
    Attribute(Rc<str>),
    /// With a separator, all the nested counters of that name.
    Counter {
        name: Rc<str>,
        separator: Option<Rc<str>>,
        style: ListStyleType,
    },
}

/// Empty for `none` and `normal`.
pub fn content(input: &mut Input) -> Option<List<Piece>> {
    if input.eat("none") || input.eat("normal") {
        return Some(List::default());
    }
    let pieces = input.many(piece)?;
    // What follows a slash is for screen readers.
    if input.delim('/') {
        input.many(piece)?;
    }
    Some(pieces.into())
}

fn piece(input: &mut Input) -> Option<Piece> {
    let text = input.text().or_else(|| {
        input.word(|word| match word {
            "open-quote" => Some("\u{201c}".into()),
            "close-quote" => Some("\u{201d}".into()),
            _ => None,
        })
    });
    text.map(Piece::Text).or_else(|| {
        input.call(|function, input| match function {
            "attr" => input.word(|name| Some(Piece::Attribute(name.into()))),
            "counter" | "counters" => {
                let name = input.name()?;
                let separator = if function == "counters" {
                    Some(input.delim(',').then(|| input.text())??)
                } else {
                    None
                };
                let style = if input.delim(',') {
                    input.keyword()?
                } else {
                    ListStyleType::Decimal
                };
                Some(Piece::Counter {
                    name,
                    separator,
                    style,
                })
            }
            _ => None,
        })
    })
}

/// Names, each with its number or else `implied`.
pub fn counters(input: &mut Input, implied: i32) -> Option<List<(Rc<str>, i32)>> {
    let counter = |input: &mut Input| Some((input.name()?, integer(input).unwrap_or(implied)));
    Some(
        input
            .unless("none", |input| input.many(counter))?
            .unwrap_or_default()
            .into(),
    )
}

/// The value of `list-style-type`.
#[derive(Clone, Debug, PartialEq)]
pub enum Marker {
    Kind(ListStyleType),
    Text(Rc<str>),
}

pub fn marker(input: &mut Input) -> Option<Marker> {
    input
        .keyword()
        .map(Marker::Kind)
        .or_else(|| input.text().map(Marker::Text))
}
