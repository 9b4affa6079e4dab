//! Filters, clip paths and masks.

use crate::stage::{BLUE, RED, Stage, WHITE, check};

/// A red box of 60 by 60 at (20, 20), whose top half is `top`.
#[track_caller]
fn check_effect(top: &str, style: &str, pixels: &[(u32, u32, u32)]) {
    let html = format!(
        "<div style='margin: 20px; width: 60px; height: 60px; background: red; {style}'>\
        <div style='height: 30px; background: {top}'></div></div>"
    );
    check(&html, pixels);
}

#[test]
fn colour_filters_change_quads_and_bitmaps_alike() {
    let cases = [
        ("brightness(.5)", 0x800000),
        ("contrast(.5)", 0xbf4040),
        ("grayscale(1)", 0x363636),
        ("saturate(.5)", 0x9b1b1b),
        ("sepia(1)", 0x645945),
        ("invert(1)", 0x00ffff),
        ("hue-rotate(90deg)", 0x005b00),
        ("opacity(.5)", 0xff8080),
        ("invert(1) brightness(.5)", 0x008080),
    ];
    for (filter, color) in cases {
        check_effect(
            "linear-gradient(red, red)",
            &format!("filter: {filter}"),
            &[(50, 30, color), (50, 70, color), (10, 10, WHITE)],
        );
    }
}

#[test]
fn a_blur_spreads_beyond_the_box_but_not_in_from_the_viewport() {
    for top in ["none", "red"] {
        check_effect(
            top,
            "filter: blur(4px)",
            &[(50, 50, RED), (19, 50, 0xff8c8c), (5, 50, WHITE)],
        );
        check_effect(
            top,
            "filter: blur(4px); margin-left: -20px",
            &[(0, 50, RED)],
        );
    }
    check_effect(
        "red",
        "filter: drop-shadow(10px 5px blue)",
        &[(79, 79, RED), (89, 84, BLUE), (89, 22, WHITE)],
    );
}

#[test]
fn a_backdrop_filter_changes_only_what_lies_under_the_box() {
    let glass = |filter: &str| {
        format!(
            "<div style='width: 50px; height: 100px; background: red'></div><div style='position: \
            absolute; inset: 20px; border-radius: 20px; backdrop-filter: {filter}'></div>"
        )
    };
    check(
        &glass("invert(1)"),
        &[(30, 50, 0x00ffff), (100, 50, 0), (21, 21, RED)],
    );
    check(
        &glass("blur(4px)"),
        &[(20, 50, RED), (50, 50, 0xff8c8c), (50, 10, WHITE)],
    );
}

#[test]
fn a_clip_path_cuts_the_box_and_its_children() {
    for path in [
        "circle()",
        "ellipse(50% 45%)",
        "inset(2px round 30px)",
        "polygon(50% 0, 100% 50%, 50% 100%, 0 50%)",
    ] {
        check_effect(
            "blue",
            &format!("clip-path: {path}"),
            &[
                (50, 28, BLUE),
                (50, 72, RED),
                (24, 24, WHITE),
                (76, 76, WHITE),
            ],
        );
    }
    check_effect("blue", "clip-path: inset(50%)", &[(50, 50, WHITE)]);
}

#[test]
fn effects_that_multiply_are_cut_short_with_a_warning() {
    let shadows = format!(
        "<p style='filter: {}'>Text",
        "drop-shadow(1px 0)".repeat(40)
    );
    let blurs = "<div style='filter: blur(1px)'>".repeat(8) + "Text";
    let panes =
        "<div style='position: absolute; inset: 0; backdrop-filter: invert(1)'></div>".repeat(40);
    for html in [
        shadows,
        blurs,
        panes,
        "<p style='margin: 0; font-size: 3000px; line-height: 0'>Text".into(),
    ] {
        let picture = Stage::new(&html).paint();
        assert!(picture.items.len() < 21_000);
        assert!(
            picture.diagnostics[0]
                .message
                .starts_with("part of this element is not drawn")
        );
    }
}

#[test]
fn a_mask_lets_the_box_and_its_children_show_through_its_images() {
    let wedge = "url(\"data:image/svg+xml,%3Csvg xmlns=%27http://www.w3.org/2000/svg%27 \
        viewBox=%270 0 10 10%27%3E%3Cpath d=%27M0 0L10 5L0 10z%27/%3E%3C/svg%3E\")";
    let solid = "linear-gradient(#000 0 0)";
    for (style, pixels) in [
        (
            format!("mask: {wedge} center / contain no-repeat"),
            [(25, 30, BLUE), (25, 70, RED), (75, 25, WHITE)],
        ),
        (
            format!("-webkit-mask: {wedge} 0 0 / 30px 30px"),
            [(52, 35, BLUE), (22, 65, RED), (48, 25, WHITE)],
        ),
        (
            "mask-image: linear-gradient(#000 50%, #0000)".into(),
            [(50, 30, BLUE), (50, 64, 0xff7b7b), (10, 50, WHITE)],
        ),
        (
            "mask: linear-gradient(#fff 50%, #000 0) luminance".into(),
            [(50, 30, BLUE), (50, 70, WHITE), (10, 50, WHITE)],
        ),
        (
            format!("padding: 5px; mask: {solid} content-box exclude, {solid}"),
            [(22, 50, RED), (50, 40, WHITE), (87, 87, RED)],
        ),
        (
            format!("mask: {solid} 0 / 40px no-repeat intersect, {solid} 100% / 40px no-repeat"),
            [(30, 30, WHITE), (50, 30, BLUE), (70, 30, WHITE)],
        ),
    ] {
        check_effect("blue", &style, &pixels);
    }
}

#[test]
fn a_mask_fades_text_by_the_glyph() {
    let html = "<p style='width: 100px; mask: linear-gradient(90deg, #000 30%, #0000 60%)'>iiiiiiiiiiiiiiiiiiiiii";
    let picture = Stage::new(html).paint();
    let alphas = picture.items.iter().filter_map(|item| match &item.shape {
        gpui_mcp_html_paint::list::Shape::Glyphs { color, glyphs, .. } => {
            Some(vec![color.a; glyphs.len()])
        }
        _ => None,
    });
    let alphas = Vec::from_iter(alphas.flatten());
    assert_eq!((alphas.len(), alphas[5]), (13, 1.));
    assert!(alphas[6..].is_sorted_by(|a, b| a > b));
}
