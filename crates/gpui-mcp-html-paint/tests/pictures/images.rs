//! Photos and SVG, sound and broken.

use crate::stage::{BLUE, RED, Stage, WHITE, check};
use gpui_mcp_html_markup::Bundle;
use std::io::Cursor;

/// Red on the left, blue on the right.
fn png(width: u32, height: u32) -> Vec<u8> {
    let color = |x, _| {
        image::Rgb(if x < width / 2 {
            [255_u8, 0, 0]
        } else {
            [0, 0, 255]
        })
    };
    let mut bytes = Cursor::new(Vec::new());
    let image = image::RgbImage::from_fn(width, height, color);
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn shown(style: &str, file: &[u8]) -> Stage {
    let html = format!("<img id=a src=a.png style='display: block; {style}'>");
    Stage::with_files(&html, Bundle::new().with("a.png", file))
}

#[test]
fn a_photo_is_fitted_to_its_box() {
    let cases: [(&str, &[_]); 5] = [
        ("", &[(19, 19, RED), (20, 19, BLUE), (40, 19, WHITE)]),
        ("width: 8px", &[(1, 1, RED), (6, 1, BLUE), (1, 4, WHITE)]),
        (
            "width: 80px; height: 80px; object-fit: contain",
            &[(0, 19, WHITE), (0, 20, RED)],
        ),
        (
            "width: 40px; height: 80px; object-fit: cover; object-position: right",
            &[(0, 0, BLUE), (41, 0, WHITE)],
        ),
        (
            "width: 2000px; border-radius: 20px",
            &[(1, 1, WHITE), (30, 0, RED), (199, 119, RED)],
        ),
    ];
    for (style, pixels) in cases {
        assert_eq!(shown(style, &png(40, 20)).expect(pixels).diagnostics, []);
    }
}

#[test]
fn a_changed_file_is_read_again() {
    let mut stage = shown("", &png(40, 20));
    stage.expect(&[(30, 5, BLUE)]);
    stage
        .painter
        .set_bundle(&Bundle::new().with("a.png", png(80, 20)));
    stage.expect(&[(30, 5, RED)]);
}

#[test]
fn inline_svg_takes_colours_from_css() {
    let svg = |attributes: &str, shape: &str| {
        format!(
            "<div style='color: red; fill: blue'><svg viewBox='0 0 2 2' {attributes} \
            style='display: block; width: 40px; height: 40px'><rect width=1 height=2 {shape} /></svg></div>"
        )
    };
    check(&svg("", ""), &[(19, 39, BLUE), (20, 39, WHITE)]);
    check(
        &svg("width=8 height=8", "fill=currentColor"),
        &[(19, 39, RED)],
    );
    check(&svg("fill=currentColor", ""), &[(19, 39, RED)]);
}

#[test]
fn the_text_of_an_svg_is_set_in_the_hosts_font() {
    let html = "<svg viewBox='0 0 100 50' width=200 style='color: red'><g transform='translate(0 10)' \
text-anchor=end fill=currentColor><text x=50% y=20 font-size=20>\u{2588}</text></g></svg>";
    check(
        html,
        &[
            (67, 50, WHITE),
            (71, 50, RED),
            (98, 50, RED),
            (102, 50, WHITE),
            (85, 18, WHITE),
            (85, 65, RED),
        ],
    );
}

#[test]
fn what_cannot_be_shown_says_why() {
    let mut huge = b"GIF89a\xff\xff\xff\xff\x80\0\0\0\0\0\0\0\0".to_vec();
    huge.extend(b",\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0;");
    let whole = png(400, 200);
    let svg = |content: &str| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{content}</svg>")
    };
    let (deep, open, linked) = (svg(&"<g>".repeat(5000)), svg("<g>"), svg("<image/>"));
    let cases: [(&[u8], &str); 6] = [
        (
            b"hello",
            "cannot be shown: it is not a PNG, JPEG, GIF, WebP or SVG file",
        ),
        (
            &huge,
            "cannot be shown: it has 65535 by 65535 pixels, and the most is 40 million",
        ),
        (
            &whole[..whole.len() / 2],
            "cannot be shown: it cannot be decoded (",
        ),
        (
            deep.as_bytes(),
            "cannot be shown: its elements nest more than 64 deep",
        ),
        (
            open.as_bytes(),
            "cannot be shown: it is not well-formed SVG (",
        ),
        (
            linked.as_bytes(),
            "is shown without its `<image>`, which is not supported",
        ),
    ];
    for (file, reason) in cases {
        let mut stage = shown("", file);
        let refused = stage
            .painter
            .image_size(&stage.dom, stage.dom.by_id("a").unwrap());
        let found = refused
            .err()
            .or_else(|| stage.paint().diagnostics.pop())
            .unwrap()
            .to_string();
        let wanted = format!("app.html:1:1: warning: the image `a.png` {reason}");
        assert!(found.starts_with(&wanted), "{found}");
    }
}

#[test]
fn an_svg_file_may_have_a_byte_order_mark() {
    let svg = "\u{feff}<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>\
               <rect width='9' height='9' fill='red'/></svg>";
    let utf16 = svg.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [Vec::from(svg), utf16] {
        assert_eq!(shown("", &file).expect(&[(4, 4, RED)]).diagnostics, []);
    }
}

#[test]
fn an_svg_file_with_one_side_takes_the_other_from_its_view_box() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' width='20' viewBox='0 0 50 100'>\
        <rect width='50' height='100' fill='red'/></svg>";
    shown("", svg.as_bytes()).expect(&[(10, 1, RED), (10, 38, RED), (10, 42, WHITE)]);
}
