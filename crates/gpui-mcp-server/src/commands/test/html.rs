//! What the report and the traces share: their colours, and text that stays text.

use crate::printable::printable;
use base64::prelude::*;

pub const COLOURS: &str = include_str!("colours.css");

/// Fit for an element's content.
pub fn escape(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}

pub fn png_url(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}
