//! Values as trees of tokens. A value is tokenised once, and read again for each style that uses it.

use crate::{style::finite, url};
use cssparser::{ParseError, Parser, Token};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Word {
        lower: Rc<str>,
        exact: Rc<str>,
    },
    Number(f32),
    /// 0.5 for `50%`.
    Percent(f32),
    /// The unit is in lower case.
    Dimension(f32, Rc<str>),
    Text(Rc<str>),
    Hash(Rc<str>),
    /// Relative to the bundle.
    Url(Rc<str>),
    /// Commas, colons and semicolons too.
    Delim(char),
    /// A function, by its name in lower case. Bare parentheses have an empty name.
    Call(Rc<str>, Rc<[Part]>),
    Square(Rc<[Part]>),
    Curly,
    Other,
}

pub const COMMA: Part = Part::Delim(',');

impl Part {
    pub fn word(word: &str) -> Self {
        let exact: Rc<str> = word.into();
        let has_capitals = word.bytes().any(|byte| byte.is_ascii_uppercase());
        let lower = if has_capitals {
            lower(word)
        } else {
            exact.clone()
        };
        Self::Word { lower, exact }
    }

    /// In lower case.
    pub fn as_word(&self) -> Option<&str> {
        match self {
            Self::Word { lower, .. } => Some(lower),
            _ => None,
        }
    }
}

fn lower(text: &str) -> Rc<str> {
    text.to_ascii_lowercase().into()
}

/// Reads what is left of `input`, which is in `file`.
pub fn read(input: &mut Parser, file: &str) -> Vec<Part> {
    let mut parts = Vec::new();
    while let Some(part) = read_one(input, file) {
        parts.push(part);
    }
    parts
}

pub fn read_one(input: &mut Parser, file: &str) -> Option<Part> {
    let inside = |input: &mut Parser, raw: bool| {
        let parts = input.parse_nested_block(|input| {
            let start = input.position();
            let parts = read(input, file);
            let source = || vec![Part::Text(input.slice_from(start).into())];
            Ok::<Rc<[Part]>, ParseError<()>>(if raw { source() } else { parts }.into())
        });
        parts.unwrap_or_default()
    };
    Some(match input.next().ok()? {
        Token::Ident(word) => Part::word(word),
        Token::Number { value, .. } => Part::Number(finite(*value)),
        Token::Percentage { unit_value, .. } => Part::Percent(finite(*unit_value)),
        Token::Dimension { value, unit, .. } => Part::Dimension(finite(*value), lower(unit)),
        Token::QuotedString(text) => Part::Text((**text).into()),
        Token::Hash(hash) | Token::IDHash(hash) => Part::Hash((**hash).into()),
        Token::UnquotedUrl(target) => Part::Url(url::resolve(file, target).into()),
        Token::Delim(delim) => Part::Delim(*delim),
        Token::Comma => COMMA,
        Token::Colon => Part::Delim(':'),
        Token::Semicolon => Part::Delim(';'),
        Token::Function(name) => {
            let name = lower(name);
            // White space matters in a selector, and parts do not keep it.
            let arguments = inside(input, &*name == "selector");
            match (&*name, &*arguments) {
                ("url", [Part::Text(target)]) => Part::Url(url::resolve(file, target).into()),
                _ => Part::Call(name, arguments),
            }
        }
        Token::ParenthesisBlock => Part::Call("".into(), inside(input, false)),
        Token::SquareBracketBlock => Part::Square(inside(input, false)),
        Token::CurlyBracketBlock => Part::Curly,
        _ => Part::Other,
    })
}

/// Visits every part, at any depth.
pub fn walk<'a>(parts: &'a [Part], visit: &mut impl FnMut(&'a Part)) {
    for part in parts {
        visit(part);
        if let Part::Call(_, inner) | Part::Square(inner) = part {
            walk(inner, visit);
        }
    }
}
