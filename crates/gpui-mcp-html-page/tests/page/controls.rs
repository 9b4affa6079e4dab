//! Forms, checkboxes, selects, ranges, details and dialogs.

use crate::app::App;
use gpui_mcp_html_markup::{geometry::Point, style::Cursor};
use gpui_mcp_html_page::Input;

fn check(html: &str, bindings: &[&str], cases: &[(&str, &str)]) {
    for (script, expected) in cases {
        assert_eq!(App::new(html, bindings).run(script), *expected, "{script}");
    }
}

#[test]
fn a_form_submits_its_fields() {
    let html = "<form id=f><input id=t name=title value=x><input type=number id=n><input name=off disabled>
        <input type=checkbox name=c value=1 checked><input type=checkbox name=c value=2><input type=radio name=r>
        <button id=plain type=button>P</button><button id=go name=via value=go>Go</button>
        <button id=reset type=reset>R</button></form>";
    let data = r#"Submit f {"c":["1"],"n":null,"r":null,"title":"x","via":"go"}"#;
    check(
        html,
        &["f Submit"],
        &[
            ("click go", data),
            ("click t; key enter", data),
            ("click t; type yz; click reset; click go", data),
            ("click plain", ""),
        ],
    );
    check(
        "<form id=f><input id=t><button disabled>Go</button></form>",
        &["f Submit"],
        &[("click t; key enter", "")],
    );
}

#[test]
fn an_invalid_form_focuses_the_fault_and_tells_why() {
    for (attributes, typed, why) in [
        ("required", "", "A value is required"),
        ("type=email", "a@", "Not an email address"),
        ("type=number min=3", "2", "The least is 3"),
        ("type=number", "1.5", "Not on a step of 1"),
        ("minlength=3", "ab", "At least 3 characters are needed"),
    ] {
        let html = format!("<form id=f><input id=x {attributes}><button id=go>Go</button></form>");
        let mut app = App::new(&html, &["f Submit"]);
        assert_eq!(app.run(&format!("click x; type {typed}; click go")), "");
        assert_eq!(
            (app.focused(), app.node("x").description),
            ("x".into(), Some(why.into()))
        );
    }
}

#[test]
fn checkboxes_and_radio_buttons_take_labels_and_keys() {
    let html = "<div id=all><input id=c type=checkbox><label id=l for=c>C</label>
        <input id=r1 type=radio name=g value=1 checked><input type=radio name=g value=2 disabled>
        <input id=r3 type=radio name=g value=3>
        <fieldset disabled><legend><input id=switch type=checkbox></legend><input id=off type=checkbox></fieldset></div>";
    check(
        html,
        &["all Change"],
        &[
            ("click l; key space", "Change all true, Change all false"),
            ("click r1", ""),
            (
                "click r1; key down down",
                r#"Change all "3", Change all "1""#,
            ),
            ("click off", ""),
            ("click switch", "Change all true"),
        ],
    );
}

const SELECT: &str =
    "<select id=s><option>Apple<option disabled>Banana<option value=c>Cherry<option>Citron</select>
    <p id=away style='margin-top: 200px'>Away</p>";

#[test]
fn a_select_is_changed_by_pointer_and_keys() {
    check(
        SELECT,
        &["s Change", "away Click"],
        &[
            ("click s; click Cherry", r#"Change s "c""#),
            ("click s; click Banana; click Apple", ""),
            ("click s; click away", ""),
            ("key tab down up", r#"Change s "c", Change s "Apple""#),
            ("key tab c c", r#"Change s "c", Change s "Citron""#),
            ("key tab space end enter", r#"Change s "Citron""#),
            ("key tab space down escape", ""),
        ],
    );
}

#[test]
fn an_open_select_shows_its_options() {
    let mut app = App::new(SELECT, &[]);
    app.run("click s");
    let expected = r#"combobox #s ="Apple" expanded
  listbox
    option "Apple" selected
    option "Banana" disabled
    option "Cherry"
    option "Citron"
text #away "Away""#;
    assert_eq!(app.outline(), expected);
    app.run("click s");
    assert!(app.find("Cherry").is_none());
}

#[test]
fn a_range_follows_keys_drags_and_the_bridge() {
    let html = "<input id=r type=range min=0 max=1 step=0.1 style='width: 116px'>";
    check(
        html,
        &["r Change"],
        &[(
            "key tab right end right home",
            "Change r 0.6, Change r 1, Change r 0",
        )],
    );
    let mut app = App::new(html, &["r Input", "r Change"]);
    let from = app.point("r");
    app.drag(
        from,
        Point {
            x: from.x + 20.,
            y: 900.,
        },
    );
    assert_eq!(app.run(""), "Input r 0.7, Change r 0.7");
    let key = app.member("r");
    let outcome = app.page.set_value(key, 0.31.into()).unwrap();
    app.take(outcome);
    assert_eq!(app.run(""), "Input r 0.3, Change r 0.3");
    assert_eq!(app.page.set_value(key, "loud".into()), None);
}

#[test]
fn details_open_and_those_with_one_name_take_turns() {
    let html = "<details id=a name=n open><summary id=sa>A</summary>First</details>
        <details id=b name=n><summary id=sb>B</summary>Second</details>";
    let mut app = App::new(html, &["a Toggle", "b Toggle"]);
    assert!(app.find("Second").is_none());
    assert_eq!(app.run("click sb"), "Toggle a false, Toggle b true");
    assert!(app.find("Second").is_some() && app.find("First").is_none());
    assert_eq!(app.line("sb"), r#"button #sb "B" expanded"#);
    assert_eq!(app.run("key enter"), "Toggle b false");
}

const DIALOG: &str = "<button id=open commandfor=d command=show-modal>Open</button>
    <dialog id=d><form method=dialog><button id=no type=button commandfor=d command=close>No</button>
    <button id=yes value=yes autofocus>Yes</button></form></dialog>";

#[test]
fn a_dialog_closes_in_three_ways_and_gives_the_focus_back() {
    for (script, answer) in [("key escape", ""), ("click no", ""), ("key enter", "yes")] {
        let mut app = App::new(DIALOG, &["d Close", "d Open a TwoWay"]);
        app.run("click open");
        assert_eq!(
            (app.focused(), app.sources["a"].as_bool()),
            ("yes".into(), true)
        );
        assert_eq!(app.run(script), format!("Close d {answer:?}"));
        assert_eq!(
            (app.focused(), app.sources["a"].as_bool()),
            ("open".into(), false)
        );
        assert!(app.find("d").is_none());
    }
}

#[test]
fn a_modal_keeps_the_pointer_and_the_focus() {
    let mut app = App::new(DIALOG, &["open Click"]);
    assert_eq!(app.run("click open"), "Click open");
    assert_eq!(app.line("open"), r#"button #open "Open" covered"#);
    let stops = ["tab", "tab", "shift-tab", "shift-tab"].map(|key| (app.key(key), app.focused()).1);
    assert_eq!(stops, ["no", "yes", "no", "yes"]);
    assert_eq!(app.run("click open"), "");
    assert!(app.find("d").is_some());

    let mut app = App::new(&DIALOG.replace("id=d", "id=d closedby=any"), &["d Close"]);
    assert_eq!(app.run("click open; click open"), r#"Close d """#);
}

#[test]
fn hover_and_press_reach_ancestors_and_set_the_cursor() {
    let html = "<style>div:hover { color: #100 } div:active { color: #200 }</style>
        <div><a id=a href=#a>Link</a> <input id=x></div>";
    let mut app = App::new(html, &[]);
    app.run("hover x");
    assert_eq!(
        (app.red("body>div:0"), app.page.cursor()),
        (0x11, Cursor::Text)
    );
    let at = app.point("a");
    app.press(at, 1);
    assert_eq!(
        (app.red("body>div:0"), app.page.cursor()),
        (0x22, Cursor::Pointer)
    );
    app.input(Input::PointerUp { at });
    app.input(Input::PointerLeave);
    assert_eq!(
        (app.red("body>div:0"), app.page.cursor()),
        (0, Cursor::Default)
    );
}

#[test]
fn a_press_that_ends_elsewhere_is_no_click() {
    let mut app = App::new(
        "<button id=a>A</button> <button id=b>B</button>",
        &["a Click", "b Click"],
    );
    let (from, to) = (app.point("a"), app.point("b"));
    app.drag(from, to);
    assert_eq!(app.run(""), "");
}

#[test]
fn a_component_has_its_attributes_and_knows_what_covers_it() {
    let html = format!("<my-chart id=c style='display: block; height: 50px'></my-chart>{DIALOG}");
    let mut app = App::new(&html, &[r#"c Attribute("values") a"#]);
    app.set("a", vec![1, 2]);
    let component = app.page.components().remove(0);
    assert_eq!(
        component.attributes.last(),
        Some(&("values".into(), "[1,2]".into()))
    );
    assert_eq!(app.page.covers(component.key), []);
    app.run("click open");
    assert_eq!(app.page.covers(component.key).len(), 1);
}

#[test]
fn a_slider_with_a_wide_thumb_is_dragged_by_that_thumb() {
    let html = "<style>body, input { margin: 0 } input { appearance: none; width: 200px }
        ::-webkit-slider-thumb { appearance: none; width: 100px; height: 20px }</style>
        <input id=a type=range value=0>";
    let mut app = App::new(html, &[]);
    let at = |x| gpui_mcp_html_markup::geometry::Point { x, y: 10. };
    app.drag(at(90.), at(120.));
    assert_eq!(app.line("a"), "slider #a =30");
}
