//! Native controls, and what shows while a field is edited.

use crate::stage::{RED, Stage, WHITE, check};
use gpui_mcp_html_markup::{State, geometry::Point};
use gpui_mcp_html_paint::{Editing, OpenSelect};

const ACCENT: u32 = 0x0075ff;

/// Each control has its corner at (5, 5).
fn page(control: &str, scheme: &str) -> String {
    format!(
        "<style>:root {{ color-scheme: {scheme} }} body > * {{ position: absolute; left: 5px; \
        top: 5px; margin: 0; box-sizing: border-box; font-family: 'DejaVu Sans' }}</style>{control}"
    )
}

#[test]
fn controls_have_chromiums_colours() {
    // A control, a place, and the light and the dark colour there.
    let cases = [
        ("<input type=checkbox>", (5, 10), 0x767676, 0x858585),
        ("<input type=checkbox checked>", (7, 7), ACCENT, 0x99c8ff),
        (
            "<input type=checkbox checked disabled>",
            (7, 7),
            0xd1d1d1,
            0x757575,
        ),
        ("<input type=radio checked>", (11, 11), ACCENT, 0x99c8ff),
        ("<button>Go</button>", (8, 15), 0xefefef, 0x6b6b6b),
        ("<button disabled>Go</button>", (5, 15), 0xd0d0d0, 0x363636),
        (
            "<button style='background: red'>Go</button>",
            (8, 15),
            RED,
            RED,
        ),
        ("<input>", (6, 15), WHITE, 0x3b3b3b),
        ("<input type=range>", (20, 12), ACCENT, 0x99c8ff),
        ("<input type=range>", (110, 9), 0xb2b2b2, 0x858585),
        (
            "<input type=range style='accent-color: gold'>",
            (110, 12),
            0x3b3b3b,
            0x3b3b3b,
        ),
        ("<progress value=.5></progress>", (84, 12), ACCENT, 0x99c8ff),
        (
            "<progress value=.5></progress>",
            (85, 12),
            0xefefef,
            0x3b3b3b,
        ),
        ("<hr style='width: 50px'>", (20, 5), 0x9a9a9a, 0x9a9a9a),
        (
            "<progress value=0 style='height: 14px'></progress>",
            (50, 15),
            0xe6e6e6,
            0x393939,
        ),
        ("<meter value=.6></meter>", (20, 12), 0x107c10, 0x74b374),
        (
            "<meter value=.9 low=.2 high=.5 optimum=.1></meter>",
            (20, 12),
            0xd83b01,
            0xe98f6d,
        ),
        (
            "<select style='width: 80px'><option>A</select>",
            (75, 15),
            0x000000,
            WHITE,
        ),
    ];
    for (control, (x, y), light, dark) in cases {
        println!("{control}");
        check(&page(control, "light"), &[(x, y, light)]);
        check(&page(control, "dark"), &[(x, y, dark)]);
    }
}

#[test]
fn the_focus_ring_covers_the_border() {
    let mut stage = Stage::new(&page("<input id=a>", "light"));
    let node = stage.node("a");
    stage
        .dom
        .set_state(node, State::FOCUS | State::FOCUS_VISIBLE, true);
    stage.expect(&[
        (4, 15, WHITE),
        (5, 15, 0x101010),
        (6, 15, 0x101010),
        (7, 15, WHITE),
    ]);
}

#[test]
fn a_field_shows_its_caret_selection_and_composition() {
    let style = "all: unset; font: 20px 'DejaVu Sans Mono'; color: red";
    let mut stage = Stage::new(&page(
        &format!("<input id=a value='    ' style=\"{style}\">"),
        "light",
    ));
    let node = stage.node("a");
    let mut edit = |selection, marked, pixels: &[_]| {
        stage.inputs.editing = Some(Editing {
            node,
            caret: Some(2),
            selection,
            marked,
        });
        stage.expect(pixels);
    };
    edit(
        2..2,
        None,
        &[(23, 10, WHITE), (24, 10, RED), (25, 10, WHITE)],
    );
    edit(
        1..2,
        None,
        &[(11, 10, WHITE), (12, 10, 0x1967d2), (24, 10, WHITE)],
    );
    edit(
        2..2,
        Some(0..1),
        &[(5, 10, WHITE), (5, 23, RED), (15, 23, WHITE)],
    );
}

#[test]
fn the_list_of_a_select_stays_in_the_viewport_and_shows_the_highlighted_option() {
    let options: String = (0..30).map(|n| format!("<option id=o{n}>{n}")).collect();
    let mut stage = Stage::new(&page(
        &format!("<select id=a style='top: 90px'>{options}</select>"),
        "light",
    ));
    let (node, last) = (stage.node("a"), stage.node("o29"));
    stage.inputs.popup = Some(OpenSelect {
        swatch: None,
        node,
        highlighted: Some(last),
        scroll: 0.,
    });
    let popup = stage.expect(&[(8, 85, 0x1967d2)]).popup.unwrap();
    assert_eq!((popup.rect.y, popup.rect.bottom()), (0., 90.));
    assert_eq!((popup.options.len(), popup.scroll), (30, popup.max_scroll));
    assert_eq!(popup.option_at(Point { x: 8., y: 85. }), Some(last));
    assert_eq!(popup.option_at(Point { x: 8., y: -5. }), None);
}

#[test]
fn the_parts_of_a_slider_and_a_progress_bar_take_styles() {
    let html = "<style>input, progress { appearance: none; display: block; width: 200px; margin: 0 }
        ::-webkit-slider-runnable-track { height: 10px; margin: 10px 0; background: blue }
        ::-webkit-slider-thumb { appearance: none; width: 40px; height: 30px; margin-top: -10px; background: red }
        ::-webkit-slider-thumb:active { background: lime }
        progress { height: 20px } ::-webkit-progress-bar { background: blue; padding: 5px }
        ::-webkit-progress-value { background: red }</style>
        <input id=a type=range value=25><input type=range value=25 dir=rtl><progress id=p value=1 max=4></progress>";
    let mut stage = crate::stage::Stage::new(html);
    let (red, blue, white) = (0xff0000, 0x0000ff, 0xffffff);
    stage.expect(&[
        (39, 15, blue),
        (39, 5, white),
        (40, 1, red),
        (79, 28, red),
        (80, 15, blue),
    ]);
    stage.expect(&[
        (119, 45, blue),
        (120, 45, red),
        (2, 70, blue),
        (51, 70, red),
        (54, 70, blue),
    ]);
    stage.inputs.fractions.insert(stage.node("a"), 1.);
    stage
        .dom
        .set_state(stage.node("a"), gpui_mcp_html_markup::State::ACTIVE, true);
    stage.dom.set_attribute(stage.node("p"), "value", Some("3"));
    stage.expect(&[
        (60, 15, blue),
        (160, 1, 0x00ff00),
        (146, 70, red),
        (149, 70, blue),
    ]);
}

#[test]
fn a_colour_input_shows_its_value_and_a_list_box_its_choices() {
    let html = "<input id=a type=color value=#336699 style='display: block'>\
        <select multiple style='width: 100px; font: inherit'><option selected>a<option>b<option selected>c</select>";
    let mut stage = crate::stage::Stage::new(html);
    stage.expect(&[
        (25, 13, 0x336699),
        (25, 3, 0xefefef),
        (80, 38, 0xcecece),
        (80, 58, 0xffffff),
        (80, 78, 0xcecece),
    ]);
    stage.inputs.colors.insert(stage.node("a"), 0xff0000);
    stage.expect(&[(25, 13, 0xff0000)]);
}

#[test]
fn a_placeholder_has_its_own_opacity() {
    let html = "<style>::placeholder { color: red; opacity: .5 }</style>\
        <input placeholder='██' style='padding: 0; border: 0; font: inherit'>";
    check(html, &[(6, 10, 0xff8080)]);
}
