//! What the report and the traces share: their frame and colours, and text that stays text.

use crate::printable::printable;
use base64::prelude::*;
use sha2::{Digest, Sha256};

const COLOURS: &str = include_str!("colours.css");

/// A page that loads nothing, and runs no script but its own.
pub struct Page<'a> {
    /// The start of the tag that tells our pages from others, and gives their version.
    pub mark: &'a str,
    pub title: &'a str,
    pub style: &'a str,
    /// Markup.
    pub body: &'a str,
    pub script: Option<&'a str>,
}

impl Page<'_> {
    pub fn text(&self) -> String {
        let Self {
            mark, style, body, ..
        } = self;
        let title = escape(self.title);
        let (allowed, script) = self.script.map_or_else(Default::default, |script| {
            // As the browser reads it, whatever line breaks the checkout has.
            let script = script.replace("\r\n", "\n");
            let digest = BASE64_STANDARD.encode(Sha256::digest(&script));
            (
                format!("; script-src 'sha256-{digest}'"),
                format!("<script type=\"module\">{script}</script>\n"),
            )
        });
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{mark} content="1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'{allowed}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{COLOURS}{style}</style>
</head>
<body>
{body}{script}</body>
</html>
"#
        )
    }
}

/// Fit for an element's content.
pub fn escape(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}

pub fn png_url(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}
