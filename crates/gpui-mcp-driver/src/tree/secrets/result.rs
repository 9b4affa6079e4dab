//! Tells the values in a result from its keys, ids and wording. The app's text stands in
//! quotes there, in text as in JSON.

use super::{Known, masked};
use crate::args::quote::{CUT, quote};
use std::ops::Range;

/// Members of our JSON that hold ids, words of ours, or lines that quote their own values.
const STRUCTURAL: [&str; 24] = [
    "actions",
    "added",
    "app_id",
    "app_source",
    "cause",
    "changed",
    "checked",
    "children",
    "covered_by",
    "diagnostics",
    "file",
    "from",
    "id",
    "key",
    "level",
    "note",
    "parent",
    "removed",
    "required",
    "role",
    "rule",
    "source",
    "summary",
    "type",
];
/// A text of this length may have been cut to fit.
const LONG: usize = 1990;

enum Piece<'a> {
    Wording(&'a str),
    /// A key or an id, with its quotes.
    Name(&'a str),
    Value {
        quoted: &'a str,
        member: Option<&'a str>,
        is_cut: bool,
    },
}

/// The next string in quotes. None of ours goes on past the end of its line.
fn next_quoted(text: &str, mut from: usize) -> Option<Range<usize>> {
    loop {
        let start = from + text[from..].find('"')?;
        let mut escaped = false;
        let ends = |c| {
            let ends = c == '\n' || (c == '"' && !escaped);
            escaped = c == '\\' && !escaped;
            ends
        };
        from = start + 1 + text[start + 1..].find(ends)? + 1;
        if text[..from].ends_with('"') {
            return Some(start..from);
        }
    }
}

fn pieces(text: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut done, mut key) = (Vec::new(), 0, None);
    while let Some(Range { start, end }) = next_quoted(text, done) {
        let (before, quoted) = (&text[done..start], &text[start..end]);
        pieces.push(Piece::Wording(before));
        pieces.push(
            if before.ends_with(['{', ',']) && text[end..].starts_with(':') {
                key = Some(&text[start + 1..end - 1]);
                Piece::Name(quoted)
            } else if before.ends_with('#') {
                Piece::Name(quoted)
            } else {
                let member = key.filter(|_| matches!(before, ":" | ":[" | ","));
                let is_cut = text[end - 1..].starts_with(CUT) || quoted.len() >= LONG;
                Piece::Value {
                    quoted,
                    member,
                    is_cut,
                }
            },
        );
        done = end;
    }
    pieces.push(Piece::Wording(&text[done..]));
    pieces
}

/// The app's texts in a result.
pub fn values(text: &str) -> Vec<String> {
    let value = |piece| match piece {
        Piece::Value { quoted, member, .. }
            if !member.is_some_and(|it| STRUCTURAL.contains(&it)) =>
        {
            serde_json::from_str(quoted).ok()
        }
        _ => None,
    };
    pieces(text).into_iter().filter_map(value).collect()
}

pub fn scrub(known: &Known, text: &str, is_json: bool) -> String {
    let scrub_piece = |piece| match piece {
        Piece::Name(text) => text.into(),
        Piece::Wording(text) if is_json => text.into(),
        Piece::Wording(text) => masked(text.into(), unquoted(known, text)),
        Piece::Value {
            quoted,
            member,
            is_cut,
        } => {
            // The bridge quotes as Rust does, which is not always JSON.
            let Ok(value) = serde_json::from_str::<String>(quoted) else {
                let inner = &quoted[1..quoted.len() - 1];
                return format!("\"{}\"", masked(inner.into(), known.places(inner, is_cut)));
            };
            let new = match member.is_some_and(|member| STRUCTURAL.contains(&member)) {
                true if !value.contains('"') => return quoted.into(),
                true => scrub(known, &value, true),
                false => masked(value.clone(), known.places(&value, is_cut)),
            };
            if new == value {
                quoted.into()
            } else {
                quote(&new)
            }
        }
    };
    pieces(text)
        .into_iter()
        .map(scrub_piece)
        .collect::<Vec<String>>()
        .concat()
}

/// Numbers and an app's own output stand outside quotes. A plain word there is taken for
/// one of ours, and what follows `#` for an id.
fn unquoted(known: &Known, text: &str) -> Vec<Range<usize>> {
    let mut places = known.places(text, false);
    places.retain(|place| {
        let (found, before) = (&text[place.clone()], &text[..place.start]);
        let is_word =
            found.len() <= 12 && found.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
        let in_id = before
            .rsplit(char::is_whitespace)
            .next()
            .is_some_and(|word| word.starts_with('#'));
        let in_number = found.chars().all(char::is_numeric)
            && (before.ends_with(char::is_alphanumeric)
                || text[place.end..].starts_with(char::is_alphanumeric));
        found.len() > super::spelling::SHORTEST_PART && !(is_word || in_id || in_number)
    });
    places
}
