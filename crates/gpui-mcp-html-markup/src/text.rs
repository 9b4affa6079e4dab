//! Turns a file's bytes into text.

use crate::diagnostic::advance;
use std::borrow::Cow;

/// UTF-8, or UTF-16 with a byte order mark. The error is the line and column where it stops
/// being text.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, (u32, u32)> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    // The HTML and CSS parsers would pass over a NUL, and show nonsense with no error.
    match text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
        Some(end) => Err(advance((1, 1), &text[..end])),
        None => Ok(text),
    }
}
