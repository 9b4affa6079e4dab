//! Puts the app's text into a result so that it cannot pose as anything else.

use std::fmt::Write;

/// How many characters of a name or value a line shows.
pub const SHORT: usize = 120;

/// Ends a quoted text that was cut short, before the number of characters left out.
pub const CUT: &str = "\"…+";

/// All of the text, as a JSON string on one line.
pub fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    quoted.push('"');
    for c in text.chars() {
        match c {
            '"' => quoted.push_str("\\\""),
            '\\' => quoted.push_str("\\\\"),
            '\n' => quoted.push_str("\\n"),
            '\t' => quoted.push_str("\\t"),
            c if c.is_control() || moves_text(c) => {
                let _ = write!(quoted, "\\u{:04x}", c as u32);
            }
            c => quoted.push(c),
        }
    }
    quoted.push('"');
    quoted
}

/// Line separators, and the marks that reverse the direction of what follows.
fn moves_text(c: char) -> bool {
    matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The first `most` characters, quoted, and the number of the others.
pub fn quote_within(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        None => quote(text),
        Some((end, _)) => {
            let rest = text[end..].chars().count();
            format!("{}…+{rest}", quote(&text[..end]))
        }
    }
}

pub fn quote_short(text: &str) -> String {
    quote_within(text, SHORT)
}

/// An id or path: bare when it is plainly one word, else quoted.
pub fn word(text: &str) -> String {
    let plain = |c: char| c.is_alphanumeric() || "-_./~:@+".contains(c);
    if !text.is_empty() && text.chars().all(plain) {
        text.into()
    } else {
        quote(text)
    }
}

/// A coordinate or size, to a tenth of a pixel.
pub fn pixels(value: f32) -> f64 {
    (f64::from(value) * 10.0).round() / 10.0 + 0.0
}

/// `1 row`, `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
