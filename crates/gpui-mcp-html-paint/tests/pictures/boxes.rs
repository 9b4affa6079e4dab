//! Backgrounds, borders, shadows, clips, opacity and painting order.

use crate::stage::{BLUE, RED, Stage, WHITE, check};
use gpui_mcp_html_paint::{Picture, list::Shape};
use std::rc::Rc;

/// A box of 96 by 64 at (10, 10).
fn boxed(style: &str, content: &str) -> String {
    format!(
        "<div style='position: absolute; left: 10px; top: 10px; width: 96px; height: 64px; \
        box-sizing: border-box; {style}'>{content}</div>"
    )
}

#[track_caller]
fn check_box(style: &str, pixels: &[(u32, u32, u32)]) {
    check(&boxed(style, ""), pixels);
}

fn bitmaps(picture: &Picture) -> Vec<Rc<gpui_mcp_html_paint::list::Bitmap>> {
    let mut all = Vec::new();
    for item in picture.items.iter() {
        if let Shape::Bitmap { bitmap, .. } = &item.shape
            && !all.iter().any(|it| Rc::ptr_eq(it, bitmap))
        {
            all.push(bitmap.clone());
        }
    }
    all
}

#[test]
fn edges_go_to_the_nearest_device_pixel() {
    let html = boxed("left: 10.4px; width: 10.2px; background: red", "");
    check(
        &html,
        &[
            (9, 20, WHITE),
            (10, 20, RED),
            (20, 20, RED),
            (21, 20, WHITE),
        ],
    );
    let mut stage = Stage::new(&html);
    stage.inputs.scale = 2.;
    stage.expect(&[
        (20, 40, WHITE),
        (21, 40, RED),
        (40, 40, RED),
        (41, 40, WHITE),
    ]);
}

#[test]
fn the_canvas_takes_the_background_of_the_body_or_of_the_scheme() {
    check(
        "<body style='background: #f008; height: 10px'>",
        &[(5, 5, 0xff7777), (5, 100, 0xff7777)],
    );
    check("<html style='color-scheme: dark'>", &[(5, 100, 0x121212)]);
}

#[test]
fn each_side_of_a_border_has_its_colour() {
    let pixels = [
        (50, 12, RED),
        (103, 40, 0x008000),
        (50, 71, BLUE),
        (12, 40, 0xffa500),
        (15, 11, RED),
        (11, 15, 0xffa500),
        (50, 40, WHITE),
    ];
    check_box(
        "border: 8px solid; border-color: red green blue orange",
        &pixels,
    );
    check_box(
        "border: 6px outset black",
        &[(50, 12, 0xa8a8a8), (50, 71, 0x545454)],
    );
    check_box(
        "border: 8px groove #6a6",
        &[(50, 11, 0x335633), (50, 16, 0x98fe98)],
    );
    check_box(
        "border: 7px double red",
        &[
            (50, 11, RED),
            (50, 12, WHITE),
            (50, 14, WHITE),
            (50, 15, RED),
        ],
    );
}

#[test]
fn broken_borders_start_and_end_on_a_dash() {
    check_box(
        "border: 4px dashed red",
        &[
            (17, 10, RED),
            (20, 10, WHITE),
            (95, 10, WHITE),
            (98, 10, RED),
        ],
    );
    let row = |pattern: &str, from: u32| -> Vec<_> {
        let color = |dot| if dot == '#' { RED } else { WHITE };
        (from..)
            .zip(pattern.chars())
            .map(|(x, dot)| (x, 10, color(dot)))
            .collect()
    };
    check_box("border: 1px dotted red", &row("## # #", 10));
    check_box("border: 2px dotted red", &row("## ##  ##", 10));
    check_box("border: 2px dotted red", &row("##  ## ##", 97));
}

#[test]
fn corners_may_be_elliptical_or_reach_past_the_middle() {
    check_box(
        "border-radius: 50%; background: red",
        &[(30, 13, WHITE), (58, 11, RED), (11, 42, RED)],
    );
    check_box(
        "border-radius: 64px 0 0; background: red",
        &[(26, 26, WHITE), (31, 31, RED), (105, 10, RED)],
    );
}

#[test]
fn a_shadow_does_not_show_through_its_box() {
    for background in ["none", "white", "white; opacity: .99"] {
        let style =
            format!("border-radius: 16px; box-shadow: 0 0 8px 20px red; background: {background}");
        check_box(
            &style,
            &[
                (50, 40, WHITE),
                (18, 18, WHITE),
                (11, 11, RED),
                (50, 8, RED),
            ],
        );
    }
    check_box(
        "box-shadow: 6px 6px red",
        &[(50, 40, WHITE), (108, 40, RED), (108, 12, WHITE)],
    );
}

#[test]
fn a_shadow_around_a_clear_box_is_nothing_that_gpui_would_drop() {
    let style = "border-radius: 8px; box-shadow: 0 8px 16px -4px red";
    for item in Stage::new(&boxed(style, "")).paint().items.iter() {
        if let Shape::Shadow { rect, .. } = item.shape {
            assert!(!rect.intersection(item.clip).is_empty(), "{item:?}");
        }
    }
}

#[test]
fn an_inset_shadow_stays_inside() {
    check_box(
        "box-shadow: inset 0 0 4px 10px red",
        &[
            (50, 9, WHITE),
            (50, 11, RED),
            (103, 70, RED),
            (50, 40, WHITE),
        ],
    );
    check_box(
        "box-shadow: inset 5px 0 red",
        &[(14, 40, RED), (15, 40, WHITE), (50, 10, WHITE)],
    );
}

#[test]
fn gradients_of_each_kind() {
    let cases: [(&str, &[_]); 6] = [
        (
            "linear-gradient(90deg, red, blue)",
            &[(10, 40, 0xfe0001), (58, 40, 0x7e0081)],
        ),
        ("linear-gradient(red, transparent)", &[(50, 42, 0xff8181)]),
        (
            "linear-gradient(to top right, red 50%, blue 0)",
            &[(11, 13, RED), (14, 10, BLUE)],
        ),
        (
            "radial-gradient(closest-side, red 99%, blue)",
            &[(12, 42, RED), (20, 15, BLUE)],
        ),
        (
            "conic-gradient(red 25%, blue 0)",
            &[(70, 20, RED), (70, 60, BLUE), (40, 20, BLUE)],
        ),
        (
            "linear-gradient(90deg, red 4px, blue 0) 0 0 / 10px",
            &[(93, 40, RED), (94, 40, BLUE)],
        ),
    ];
    for (gradient, pixels) in cases {
        check_box(&format!("background: {gradient}"), pixels);
    }
}

#[test]
fn large_boxes_take_small_bitmaps_and_keep_them() {
    for style in [
        "background: linear-gradient(135deg, #334, #88f)",
        "background: linear-gradient(red 50%, blue 0); border-radius: 12px",
        "background: radial-gradient(red 2px, #0000 3px) 0 0 / 16px 16px",
        "border: 2px solid; border-color: red blue; border-radius: 8px",
        "border: 2px dashed; border-radius: 8px",
        "box-shadow: inset 0 2px 8px, 0 2px 8px; border-radius: 8px",
    ] {
        let mut stage = Stage::new(&boxed(
            &format!("width: 1900px; height: 1000px; {style}"),
            "",
        ));
        (stage.inputs.viewport.width, stage.inputs.viewport.height) = (1920., 1080.);
        let (first, second) = (bitmaps(&stage.paint()), bitmaps(&stage.paint()));
        let bytes: usize = first.iter().map(|it| it.rgba.len()).sum();
        assert!((1..200_000).contains(&bytes), "{style}: {bytes} bytes");
        assert!(
            first.iter().zip(&second).all(|(a, b)| Rc::ptr_eq(a, b)),
            "{style}"
        );
    }
}

#[test]
fn absurd_sizes_are_painted_in_bounded_memory() {
    for style in [
        "width: 1e7px; height: 1e7px; border-radius: 50%; border: 1e5px dashed",
        "width: 1e7px; height: 1e7px; background: conic-gradient(red, blue); rotate: 1deg",
        "box-shadow: inset 0 0 1e7px, 0 0 1e7px 1e7px; border-radius: 50%",
        "background: linear-gradient(red, blue) 0 0 / .001px .001px",
        "background: repeating-radial-gradient(0 0, red 0, blue 0); outline: 1e7px dotted",
        "scale: 1e7; background: linear-gradient(red, blue); text-decoration: wavy underline 1e6px",
        "transform: skew(90deg, 89.9deg); background: red",
        "scale: 3e7 1; rotate: 33deg; border-radius: 50%; background: red; text-decoration: dotted underline 1e5px",
        "width: 3e7px; height: 3e7px; border: 90px dotted; filter: drop-shadow(1e5px 0 1e5px)",
        "scale: 0; background: red; overflow: hidden",
    ] {
        let picture = Stage::new(&boxed(style, "x")).paint();
        let bytes: usize = bitmaps(&picture).iter().map(|it| it.rgba.len()).sum();
        assert!(
            bytes < 2_000_000 && picture.items.len() < 500,
            "{style}: {bytes} bytes"
        );
    }
}

#[test]
fn a_rounded_clip_cuts_whatever_reaches_its_corners() {
    for child in [
        "height: 64px; background: red",
        "height: 12px; background: red",
        "height: 64px; background: linear-gradient(red, red)",
        "height: 64px; margin: -3px; border: 30px solid red",
        "height: 64px; margin: 1px; border-radius: 2px; background: linear-gradient(red, red)",
    ] {
        let html = boxed(
            "border-radius: 24px; overflow: hidden",
            &format!("<div style='{child}'></div>"),
        );
        check(
            &html,
            &[
                (14, 14, WHITE),
                (101, 14, WHITE),
                (20, 20, RED),
                (58, 12, RED),
            ],
        );
    }
}

#[test]
fn opacity_applies_to_a_group_as_one_picture() {
    let group = boxed(
        "opacity: .5; background: red",
        "<div style='height: 20px; background: blue'></div>",
    );
    check(&group, &[(50, 20, 0x8080ff), (50, 50, 0xff8080)]);
    let stripe = "<div style='width: 50px; height: 100px; background: black'></div>";
    check(
        &(stripe.to_owned() + &group),
        &[(40, 20, 0x000080), (60, 20, 0x8080ff)],
    );
}

#[test]
fn boxes_are_stacked_as_css_says() {
    let cases = [
        ("", "", BLUE),
        ("position: relative", "", RED),
        ("opacity: .999", "", RED),
        (
            "float: left; width: 50px; margin-bottom: -20px",
            "margin: 0",
            RED,
        ),
        (
            "position: relative; z-index: 2",
            "position: relative; z-index: 1",
            RED,
        ),
        ("", "position: relative; z-index: -1", RED),
        ("z-index: 2", "", BLUE),
    ];
    for (first, second, top) in cases {
        let html = format!(
            "<div style='height: 20px; background: red; {first}'></div>\
            <div style='height: 20px; margin-top: -20px; background: blue; {second}'></div>"
        );
        check(&html, &[(10, 10, top)]);
    }
}

#[test]
fn a_box_rotates_and_its_text_is_reported() {
    check_box(
        "rotate: 90deg; background: linear-gradient(red 50%, blue 0)",
        &[(85, 85, RED), (30, 5, BLUE), (15, 40, WHITE)],
    );
    let picture = Stage::new(&format!("<p>\n  {}", boxed("rotate: 10deg", "Text"))).paint();
    assert_eq!(
        Vec::from_iter(picture.diagnostics.iter().map(ToString::to_string)),
        [
            "app.html:2:3: warning: GPUI cannot rotate, skew or mirror text or components, so those in this element stay upright"
        ]
    );
}

#[test]
fn lines_on_text_reach_into_descendants() {
    let html =
        "<div style='text-decoration: underline red; line-height: normal'><b>a&nbsp;a</b></div>";
    check(html, &[(13, 15, WHITE), (13, 16, RED), (13, 17, WHITE)]);
}

#[test]
fn a_background_may_be_clipped_to_text() {
    for clear in ["color", "-webkit-text-fill-color"] {
        let style = format!(
            "font-size: 40px; line-height: 64px; background: linear-gradient(90deg, red 24px, blue 0) text; {clear}: transparent"
        );
        check(
            &boxed(&style, "\u{2588}\u{2588}"),
            &[(20, 40, RED), (50, 40, BLUE), (90, 40, WHITE)],
        );
    }
}

#[test]
fn half_a_turn_mirrors_a_box_or_hides_its_back() {
    let turned = |style: &str| {
        let half = "<div style='width: 48px; height: 64px; background: blue'></div>";
        boxed(
            &format!("background: red; transform: rotateY(180deg); {style}"),
            half,
        )
    };
    check(&turned(""), &[(20, 40, RED), (90, 40, BLUE)]);
    check(
        &turned("backface-visibility: hidden"),
        &[(20, 40, WHITE), (90, 40, WHITE)],
    );
}

#[test]
fn an_absolute_box_lies_over_every_line_of_its_inline_parent() {
    let cover = "position: absolute; top: 0; left: 0; width: 60px; height: 60px; background: blue";
    let html = format!(
        "<span style='position: relative; background: red'><b style='{cover}'></b>a<br>&emsp;</span>"
    );
    check(&html, &[(8, 30, BLUE)]);
}

#[test]
fn order_does_not_restack_absolute_children() {
    let child = "position: absolute; width: 20px; height: 20px";
    let html = format!(
        "<div style='display: flex'><b style='{child}; order: 2; background: red'></b>\
        <b style='{child}; order: 1; background: blue'></b></div>"
    );
    check(&html, &[(10, 10, BLUE)]);
}
