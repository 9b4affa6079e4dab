//! The wheel, the keys, the scrollbars, and scrolling into view.

use crate::app::App;
use gpui_mcp_core::protocol::Flags;
use gpui_mcp_html_markup::geometry::Point;

const NESTED: &str = "<body style='margin: 0'><div id=outer style='height: 200px; overflow: auto'>
    <div id=inner style='height: 100px; overflow: auto'><div style='height: 150px'></div></div>
    <div style='height: 900px'></div></div>";

#[test]
fn scrolling_goes_outward_when_a_container_is_at_its_end() {
    for (style, script, expected) in [
        ("", "wheel inner 30", [30., 0.]),
        ("", "wheel inner 80; wheel inner 20", [50., 20.]),
        ("", "wheel inner -10; wheel inner NaN", [0., 0.]),
        (
            "overscroll-behavior: contain",
            "wheel inner 80; wheel inner 20",
            [50., 0.],
        ),
        ("", "click inner; key down", [40., 0.]),
        ("", "click inner; key end pagedown", [50., 175.]),
        ("", "click inner; key end end home", [0., 800.]),
    ] {
        let mut app = App::new(&format!("<style>#inner {{ {style} }}</style>{NESTED}"), &[]);
        app.run(script);
        assert_eq!(
            [app.offset("inner"), app.offset("outer")],
            expected,
            "{script}"
        );
    }
}

#[test]
fn the_thumb_of_a_scrollbar_can_be_dragged() {
    let mut app = App::new(
        &NESTED.replace("id=inner style='", "style='width: 50px; "),
        &[],
    );
    // The thumb is 40 high on a track of 200.
    app.drag(Point { x: 395., y: 10. }, Point { x: 300., y: 90. });
    assert_eq!(app.offset("outer"), 400.);
}

#[test]
fn a_scrollbar_leaves_the_click_to_a_thin_target_under_it() {
    let wide = "<div style='width: 900px'></div>";
    let tall = "<div style='height: 900px'></div>";
    for (content, filler) in [
        ("<button id=it>Go</button>", wide),
        ("<span id=it>Go</span>", wide),
        ("<button id=it style='float: right'>x</button>", tall),
        ("<span id=it style='float: right'>x</span>", tall),
    ] {
        let html = format!("<div style='max-height: 99px; overflow: auto'>{content}{filler}</div>");
        let clicks = App::new(&html, &["it Click"]).run("click it");
        assert!(clicks.starts_with("Click it"), "{content}: {clicks:?}");
    }
}

#[test]
fn the_focus_and_links_scroll_into_view() {
    let html = "<a id=link href=#far>Go</a><div style='height: 900px'></div>
        <div style='height: 100px; overflow: auto'><div style='height: 500px'></div><button id=deep>B</button></div>
        <h1 id=far>Far</h1><div style='height: 900px'></div>";
    let mut app = App::new(html, &[]);
    assert!(app.node("deep").is(Flags::OUT_OF_VIEW));
    app.run("key tab tab");
    let deep = app.node("deep");
    assert_eq!(deep.visible(), Some(deep.bounds));
    app.run("key shift-tab enter");
    assert!(app.node("far").bounds.y.abs() < 1.);
}

#[test]
fn what_scrolls_under_a_resting_pointer_is_hovered() {
    let html =
        "<style>div { height: 300px } div:hover { color: red }</style><div id=a></div><div></div>";
    let mut app = App::new(html, &[]);
    app.run("hover a; wheel a 250");
    assert_eq!([app.red("body>div:0"), app.red("body>div:1")], [0, 255]);
}
