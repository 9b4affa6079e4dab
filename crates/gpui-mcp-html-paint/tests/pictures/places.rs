//! Scrolling, sticking, transforms and hit testing.

use crate::stage::Stage;
use gpui_mcp_html_markup::geometry::{Point, Rect};

/// Scrolls `#s`, or the viewport where there is none, and looks at `#a`.
#[track_caller]
fn check_place(html: &str, scroll: f32, wanted: [f32; 4]) {
    let mut stage = Stage::new(html);
    let scroller = stage.dom.by_id("s").unwrap_or(stage.dom.root());
    stage
        .inputs
        .scroll
        .insert(scroller, Point { x: 0., y: scroll });
    let placed = stage
        .paint()
        .geometry
        .of_node(&stage.layout, stage.node("a"));
    let Rect {
        x,
        y,
        width,
        height,
    } = placed.unwrap().rect;
    assert_eq!([x, y, width, height].map(f32::round), wanted);
}

fn tall(style: &str) -> String {
    format!(
        "<div style='height: 300px; padding-top: 50px'><div id=a style='width: 40px; \
        height: 20px; {style}'></div></div><div style='height: 650px'></div>"
    )
}

#[test]
fn boxes_move_with_what_contains_them() {
    check_place(&tall(""), 200., [0., -150., 40., 20.]);
    check_place(&tall(""), 1e9, [0., -830., 40., 20.]);
    check_place(&tall(""), f32::NAN, [0., 50., 40., 20.]);
    check_place(&tall("position: fixed; top: 5px"), 200., [0., 5., 40., 20.]);
    let inside = |style| {
        format!(
            "<div id=s style='height: 100px; overflow: auto'>{}</div>",
            tall(style)
        )
    };
    check_place(&inside(""), 30., [0., 20., 40., 20.]);
    check_place(&inside("position: absolute"), 30., [0., 50., 40., 20.]);
}

#[test]
fn a_sticky_box_stays_in_view_and_in_its_parent() {
    for (scroll, y) in [(0., 50.), (200., 5.), (340., -10.)] {
        check_place(
            &tall("position: sticky; top: 5px"),
            scroll,
            [0., y, 40., 20.],
        );
    }
}

#[test]
fn transforms_change_the_place_on_screen() {
    check_place(&tall("translate: 50% 10px"), 0., [20., 60., 40., 20.]);
    check_place(&tall("scale: 2"), 0., [-20., 40., 80., 40.]);
    check_place(&tall("rotate: 90deg"), 0., [10., 40., 20., 40.]);
}

#[test]
fn the_pointer_hits_what_shows() {
    let cases = [
        ("", "", true),
        ("", "opacity: 0", true),
        ("", "pointer-events: none", false),
        ("", "visibility: hidden", false),
        ("", "border-radius: 50%", false),
        ("", "rotate: 45deg", false),
        ("", "position: relative; z-index: -1", false),
        ("height: 0; overflow: hidden", "", false),
    ];
    for (outer, inner, hits) in cases {
        let mut stage = Stage::new(&format!(
            "<div style='{outer}'><div id=a style='width: 40px; height: 40px; {inner}'></div></div>"
        ));
        let hit = stage.paint().hit(Point { x: 2., y: 2. }).unwrap().node;
        assert_eq!(hit == stage.node("a"), hits, "{outer}{inner}");
    }
}

#[test]
fn only_what_is_in_view_is_listed() {
    let rows = "<div style='background: red'>row</div>".repeat(500);
    let mut stage = Stage::new(&format!(
        "<div id=s style='height: 100px; overflow: auto'>{rows}</div>"
    ));
    let node = stage.node("s");
    stage.inputs.scroll.insert(node, Point { x: 0., y: 9900. });
    let picture = stage.paint();
    assert!(picture.items.len() < 16 && picture.regions.len() < 16);
    let scroller = picture.geometry.scroller(node).unwrap();
    assert_eq!((scroller.max.y, scroller.horizontal), (9900., None));
    assert_eq!(
        scroller.vertical.unwrap().thumb,
        Rect::new(188., 76., 12., 24.)
    );
    stage.expect(&[(194, 88, 0xff0000)]);
    stage.inputs.scrollbars.push(node);
    stage.expect(&[(194, 88, 0xa65a5a)]);
}

#[test]
fn an_automatic_margin_does_not_hold_a_sticky_box_back() {
    let html = "<div style='display: flex; flex-direction: column; height: 400px'>\
        <div id=a style='position: sticky; bottom: 0; margin-top: auto; height: 20px'></div></div>";
    check_place(html, 0., [0., 100., 200., 20.]);
}
