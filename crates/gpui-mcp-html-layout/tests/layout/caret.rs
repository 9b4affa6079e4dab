//! The caret in fields whose characters are 10 pixels wide, on lines of 20.

use crate::{Page, numbers};
use gpui_mcp_html_layout::{FieldLines, FieldText};
use gpui_mcp_html_markup::geometry::Point;

fn field(tag: &str, style: &str, text: &str, placeholder: bool) -> FieldLines {
    let mut page = Page::new(&format!(
        "<{tag} id=f placeholder=x style=\"display:block;border:0;padding:0;width:61px;tab-size:4;\
         font:16.61px/20px 'DejaVu Sans Mono';{style}\"></{tag}>"
    ));
    let (node, text) = (page.node("f"), text.to_owned());
    page.inputs
        .fields
        .insert(node, FieldText { text, placeholder });
    page.update();
    page.layout.field(node).unwrap().clone()
}

fn area(text: &str) -> FieldLines {
    field("textarea", "", text, false)
}

#[test]
fn offsets_have_places() {
    for (text, offset, place) in [
        ("", 0, (0., 0.)),
        ("abc", 2, (20., 0.)),
        ("aéb", 3, (20., 0.)),
        ("ab\n", 2, (20., 0.)),
        ("ab\n", 3, (0., 20.)),
        ("a\n\nb", 2, (0., 20.)),
        ("one three", 4, (0., 20.)),
        ("abcdefgh", 7, (10., 20.)),
        ("a\tb", 2, (40., 0.)),
        ("abc", 99, (30., 0.)),
    ] {
        let [x, y, ..] = numbers(area(text).caret(offset));
        assert_eq!((x, y), place, "{text:?} at {offset}");
    }
}

#[test]
fn points_have_offsets() {
    for (text, x, y, offset) in [
        ("abc", 14., 5., 1),
        ("abc", 16., -50., 2),
        ("ab\ncd", 500., 5., 2),
        ("ab\ncd", 500., 500., 5),
        ("one three", 500., 5., 3),
        ("e\u{301}x", 9., 5., 3),
    ] {
        assert_eq!(area(text).offset_at(Point { x, y }), offset, "{text:?}");
    }
}

#[test]
fn lines_are_walked_and_selected() {
    let lines = area("abcd\nx\none three");
    let moves = [-1, 1, 2, 3, 4].map(|by| lines.offset_by_lines(3, by, 30.));
    assert_eq!(moves, [0, 6, 10, 14, 16]);
    assert_eq!(lines.line_range(8), 7..10);
    let rects: Vec<_> = lines.selection(6..13).into_iter().map(numbers).collect();
    assert_eq!(
        rects,
        [
            [10., 20., 5., 20.],
            [0., 40., 40., 20.],
            [0., 60., 20., 20.]
        ]
    );
}

#[test]
fn an_input_has_one_line() {
    let place = |style, text, placeholder| {
        let [x, y, ..] = numbers(field("input", style, text, placeholder).caret(9));
        (x, y)
    };
    assert_eq!(place("", "one three", false), (90., 0.));
    assert_eq!(place("height:39px", "a", false), (10., 10.));
    assert_eq!(place("", "hint", true), (0., 0.));
    assert_eq!(place("text-align:right", "hint", true), (61., 0.));
}
