//! The rules' exceptions, each beside the case that it does not excuse.

use super::*;
use gpui_mcp_capture::PixelOrder;
use gpui_mcp_protocol::{Node, Point, Scroll, Tree};

const ROOMY: [f32; 4] = [0.0, 0.0, 100.0, 30.0];

fn node(role: &str, parent: Option<u32>, bounds: [f32; 4], flags: Flags) -> Node {
    Node {
        role: role.parse().unwrap(),
        name: Some("Words".into()),
        parent,
        bounds: bounds.into(),
        flags,
        ..Node::default()
    }
}

fn control(role: &str, parent: Option<u32>, bounds: [f32; 4], flags: Flags) -> Node {
    node(
        role,
        parent,
        bounds,
        Flags::CONTROL | Flags::CLICKABLE | flags,
    )
}

fn broken(nodes: Vec<Node>, image: Option<&Image>) -> Vec<Rule> {
    let ui = Ui::new(Tree {
        nodes,
        ..Tree::default()
    });
    let window = WindowInfo {
        width: 200.0,
        height: 200.0,
        ..WindowInfo::default()
    };
    audit(&ui, &window, image.map(|image| (image, 1.0)))
        .iter()
        .map(|finding| finding.rule)
        .collect()
}

#[test]
fn items_are_reached_through_a_widget_that_takes_the_focus() {
    let inside = |role, flags| {
        broken(
            vec![
                node(role, None, ROOMY, flags),
                control("menuitem", Some(0), ROOMY, Flags::empty()),
            ],
            None,
        )
    };
    assert_eq!(inside("menu", Flags::FOCUSABLE), []);
    assert_eq!(inside("menu", Flags::empty()), [Rule::Keyboard]);
    assert_eq!(inside("group", Flags::FOCUSABLE), [Rule::Keyboard]);
}

#[test]
fn only_a_link_in_a_line_of_text_and_a_disabled_control_may_be_small() {
    let after_text = |role, y, flags| {
        broken(
            vec![
                node("text", None, [0.0, 0.0, 50.0, 18.0], Flags::empty()),
                control(role, None, [54.0, y, 40.0, 18.0], flags),
            ],
            None,
        )
    };
    assert_eq!(after_text("link", 0.0, Flags::TAB_STOP), []);
    assert_eq!(after_text("link", 40.0, Flags::TAB_STOP), [Rule::Size]);
    assert_eq!(after_text("button", 0.0, Flags::TAB_STOP), [Rule::Size]);
    assert_eq!(after_text("button", 0.0, Flags::DISABLED), []);
}

#[test]
fn a_popover_may_overlap_and_a_scroll_area_may_reach_outside() {
    let over = |flags| {
        broken(
            vec![
                control("button", None, ROOMY, Flags::TAB_STOP),
                control("button", None, ROOMY, Flags::TAB_STOP | flags),
            ],
            None,
        )
    };
    assert_eq!(over(Flags::FLOATING), []);
    assert_eq!(over(Flags::empty()), [Rule::Overlap]);
    let below = |max| {
        let scroll = Some(Scroll {
            max,
            ..Scroll::default()
        });
        let row = control(
            "button",
            Some(0),
            [0.0, 300.0, 100.0, 30.0],
            Flags::TAB_STOP | Flags::OUT_OF_VIEW,
        );
        broken(
            vec![
                Node {
                    scroll,
                    ..node("group", None, ROOMY, Flags::empty())
                },
                row,
            ],
            None,
        )
    };
    assert_eq!(below(Point::new(0.0, 400.0)), []);
    assert_eq!(below(Point::new(400.0, 0.0)), [Rule::Outside]);
}

/// Upright strokes of one grey on white, in a black border.
fn strokes(grey: u8, height: u32) -> Image {
    let shade = |x: u32, y: u32| match (x, y) {
        (0 | 99, _) | (_, 0 | 29) => 0,
        (10..90, _) if x % 8 < 2 && (4..4 + height).contains(&y) => grey,
        _ => 255,
    };
    let pixels: Vec<u8> = (0..3000)
        .flat_map(|at| [shade(at % 100, at / 100); 4])
        .collect();
    Image::from_raw(100, 30, 400, PixelOrder::Rgba, &pixels).unwrap()
}

#[test]
fn contrast_is_that_of_the_glyphs_and_large_or_disabled_text_needs_less() {
    let button = |grey, height, flags| {
        broken(
            vec![control("button", None, ROOMY, flags)],
            Some(&strokes(grey, height)),
        )
    };
    assert_eq!(button(0x76, 11, Flags::TAB_STOP), []);
    assert_eq!(button(0x77, 11, Flags::TAB_STOP), [Rule::Contrast]);
    assert_eq!(button(0x94, 18, Flags::TAB_STOP), []);
    assert_eq!(button(0x96, 18, Flags::TAB_STOP), [Rule::Contrast]);
    assert_eq!(button(0xcc, 11, Flags::DISABLED), []);
}
