//! Selecting and copying the document's text.

use crate::app::App;
use gpui_mcp_core::scene::{Element, Embedded, Frame, Scene};
use gpui_mcp_html_markup::{geometry::Point, style::Cursor};
use gpui_mcp_html_page::{Input, Modifiers};
use gpui_mcp_html_paint::list::Shape;
use serde_json::json;

/// Each character is ten pixels wide, and each line twenty high.
const GRID: &str = "<style>* { margin: 0; font: 16.61px/20px monospace }</style>";

fn page(html: &str) -> App {
    App::new(&format!("{GRID}{html}"), &[])
}

/// A little after the start of a character.
fn at(line: u8, column: u8) -> Point {
    Point {
        x: f32::from(column) * 10. + 2.,
        y: f32::from(line) * 20. + 10.,
    }
}

fn copy(app: &mut App) -> String {
    app.clipboard.clear();
    app.key("cmd-c");
    app.clipboard.clone()
}

fn dragged(app: &mut App, count: u32, from: Point, to: Point) -> String {
    app.press(from, count);
    app.input(Input::PointerMove { at: to });
    app.input(Input::PointerUp { at: to });
    copy(app)
}

const TEXT: &str = "<p>\n  One   <b>twö</b> three\n</p><p>four five<br>six</p>";

#[test]
fn presses_and_drags_select_characters_words_and_paragraphs() {
    let mut app = page(TEXT);
    for (count, from, to, text) in [
        (1, at(0, 1), at(0, 6), "ne tw"),
        (1, at(1, 4), at(0, 8), "three\nfour"),
        (1, at(1, 5), at(9, 30), "five\nsix"),
        (1, at(0, 2), at(0, 2), ""),
        (2, at(0, 6), at(0, 6), "twö"),
        (2, at(1, 6), at(0, 9), "three\nfour five"),
        (3, at(0, 5), at(0, 5), "One twö three"),
        (3, at(1, 1), at(1, 1), "four five"),
        (3, at(1, 1), at(2, 1), "four five\nsix"),
    ] {
        assert_eq!(dragged(&mut app, count, from, to), text);
    }
    dragged(&mut app, 1, at(0, 4), at(0, 4));
    assert!(
        !app.key("cmd-c"),
        "with nothing selected the key is the app's"
    );
    assert_eq!(app.page.cursor(), Cursor::Text);
    let modifiers = Modifiers {
        shift: true,
        ..Modifiers::default()
    };
    let (at, count) = (at(1, 2), 1);
    app.input(Input::PointerDown {
        at,
        count,
        modifiers,
    });
    assert_eq!(copy(&mut app), "twö three\nfo");
}

#[test]
fn select_all_copies_what_shows_as_plain_text() {
    let mut app = page(
        "<h1 style='text-transform: uppercase'>Maß</h1><pre>a  b\n\n<b>c</b>\n<b>d</b></pre>
        <table><tr><td>1<td><td> 3 <tr><td>4</table><p style='width: 30px'>wraps <i>here</i>
        <span hidden>x</span><span style='user-select: none'>x</span><input value=x>
        <select><option>x</select></p><details><summary>S</summary>x</details>",
    );
    app.key("cmd-a");
    assert_eq!(
        copy(&mut app),
        "Maß\na  b\n\nc\nd\n1\t\t3\n4\nwraps here\nS"
    );
    assert_eq!(dragged(&mut app, 1, at(0, 0), at(0, 9)), "Maß");
    assert_eq!(dragged(&mut app, 3, at(1, 0), at(1, 0)), "a  b");
}

#[test]
fn text_from_right_to_left_is_selected_in_reading_order() {
    let mut app = page("<p dir=rtl style='width: 70px; font-family: sans-serif'>אבג דהו</p>");
    assert_eq!(dragged(&mut app, 2, at(0, 6), at(0, 6)), "אבג");
    assert_eq!(dragged(&mut app, 1, at(0, 9), at(0, 0)), "אבג דהו");
}

#[test]
fn user_select_and_controls_decide_what_a_press_does() {
    let mut app = page(
        "<p style='user-select: all'>git <b>pull</b></p><p style='user-select: none'>Label</p>
        <button id=go>Go</button><input id=line>",
    );
    assert_eq!(dragged(&mut app, 1, at(0, 5), at(0, 5)), "git pull");
    assert_eq!(dragged(&mut app, 2, at(1, 1), at(1, 1)), "git pull");
    app.run("double go");
    assert_eq!(copy(&mut app), "git pull");
    app.run("click line; key shift-tab");
    assert_eq!(copy(&mut app), "");
}

#[test]
fn the_selection_is_drawn_in_its_style_and_outlasts_an_edit() {
    let html = format!("{GRID}<style>p::selection {{ background: #f00 }}</style>{TEXT}");
    let mut app = App::new(&html, &[]);
    let marked = |app: &mut App| {
        let items = app.frame().items;
        Vec::from_iter(items.iter().filter_map(|it| match it.shape {
            Shape::Quad { rect, fill, .. } if (fill.r, fill.g) == (1., 0.) => {
                Some([rect.x, rect.right()])
            }
            _ => None,
        }))
    };
    dragged(&mut app, 1, at(0, 1), at(0, 6));
    assert_eq!(marked(&mut app), [[10., 40.], [40., 60.]]);
    app.reload(&html.replace("twö", "ö"), &[]);
    assert_eq!(marked(&mut app), [[10., 40.], [40., 50.]]);
    assert_eq!(copy(&mut app), "ne ö");
    app.reload(GRID, &[]);
    assert_eq!((marked(&mut app), copy(&mut app)), Default::default());
}

#[test]
fn a_secret_is_never_copied() {
    let html =
        "<p>Before</p><p id=echo></p><p>After</p><input id=pw type=password><input id=shown>";
    let bindings = ["pw Value a TwoWay", "echo Text a", "shown Value a"];
    let mut app = App::with(&format!("{GRID}{html}"), &bindings, json!({"a": "hunter2"}));
    app.key("cmd-a");
    assert_eq!(copy(&mut app), "Before\nAfter");
    assert_eq!(dragged(&mut app, 1, at(0, 0), at(2, 2)), "Before\nAf");
    assert!(!dragged(&mut app, 2, at(1, 2), at(1, 2)).contains("hunter"));
    for field in ["pw", "shown"] {
        app.run(&format!("click {field}; key cmd-a"));
        assert_eq!(copy(&mut app), "");
    }
}

#[test]
fn any_copy_from_a_view_that_the_app_redacts_is_withheld() {
    let mut app = page(TEXT);
    let copied = dragged(&mut app, 1, at(0, 10), at(1, 2));
    for redacted in [false, true] {
        let (mut frame, mut host) = (Frame::default(), Element::default());
        (host.kind, host.traits.redacted) = ("Page", redacted);
        frame.elements.push(host);
        frame.embed(&[Embedded {
            host: 0,
            document: app.page.describe(),
            holders: Vec::new(),
        }]);
        assert_eq!(Scene::new(frame).withholds(&copied), redacted);
    }
}
