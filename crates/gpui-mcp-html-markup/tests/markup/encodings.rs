//! Files as editors and shells save them.

use crate::fixture::Fixture;
use gpui_mcp_html_markup::{Bundle, Document};

/// UTF-8 with and without a byte order mark, and UTF-16 in both byte orders.
fn saved(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{text}");
    let wide = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let (little, big) = (wide(u16::to_le_bytes), wide(u16::to_be_bytes));
    [text.into(), marked.into(), little, big]
}

#[test]
fn a_file_gives_the_very_text_that_was_saved() {
    for text in ["", "a\r\nb\rc\n", "é日本🙂", "\u{fffd}", "a\u{feff}"] {
        for bytes in saved(text) {
            let bundle = Bundle::new().with("file", bytes);
            assert_eq!(bundle.text("file").unwrap(), text);
        }
    }
}

#[test]
fn a_document_is_the_same_in_each_encoding() {
    // A declared encoding is not heeded.
    let html = saved("<meta charset=windows-1252>\r\n<p id=a class=é>é🙂</p>");
    for (html, css) in html.into_iter().zip(saved(".é { order: 3 }\r\n")) {
        let bundle = Bundle::new().with("app.html", html).with("app.css", css);
        let page = Fixture::of(Document::parse(&bundle).unwrap());
        assert_eq!(page.dom.text_content(page.node("a")), "é🙂");
        assert_eq!(page.style("a").order, 3);
    }
}
