//! List boxes, and date and colour inputs.

use crate::app::App;
use gpui_mcp_html_page::{Input, Modifiers, Value};
use serde_json::json;

const TEAMS: &str = "<form id=f><select id=s multiple size=3 required aria-label=Teams>
    <option selected>Art<option selected value=b>Bar<option disabled>Cut<option>Dig<option label=End>e
    </select><button id=go>Go</button></form>";

fn click_with(app: &mut App, target: &str, shift: bool) -> String {
    let at = app.point(target);
    let modifiers = Modifiers {
        shift,
        control: !shift,
        platform: !shift,
        alt: false,
    };
    app.input(Input::PointerDown {
        at,
        count: 1,
        modifiers,
    });
    app.input(Input::PointerUp { at });
    app.run("")
}

#[test]
fn a_list_box_takes_several_choices_by_pointer() {
    let mut app = App::new(TEAMS, &["s Change", "f Submit"]);
    assert_eq!(app.line("s"), r#"listbox #s "Teams""#);
    assert_eq!(app.line("Bar"), r#"option "Bar" selected"#);
    assert_eq!(app.run("click go"), r#"Submit f {"s":["Art","b"]}"#);
    assert_eq!(app.run("click Bar; click Cut"), r#"Change s ["b"]"#);
    assert_eq!(
        click_with(&mut app, "Art", false),
        r#"Change s ["Art","b"]"#
    );
    app.run("wheel s 100");
    assert_eq!(
        click_with(&mut app, "Dig", true),
        r#"Change s ["Art","b","Dig"]"#
    );
    let (from, to) = (app.point("End"), app.point("Dig"));
    app.drag(from, to);
    assert_eq!(app.run(""), r#"Change s ["Dig","e"]"#);
}

#[test]
fn a_list_box_takes_them_by_keyboard_and_from_its_source() {
    let mut app = App::with(TEAMS, &["s Value a TwoWay", "f Submit"], json!({"a": []}));
    assert_eq!(app.run("click go"), "");
    assert_eq!(app.focused(), "s");
    for (keys, expected) in [
        ("down down", json!(["b"])),
        ("shift-down", json!(["b", "Dig"])),
        ("cmd-home space", json!(["Art", "b", "Dig"])),
        ("e", json!(["e"])),
    ] {
        app.run(&format!("key {keys}"));
        assert_eq!(app.sources["a"], Value::from(expected), "{keys}");
    }
    assert!(app.node("End").visible().is_some());
    app.set("a", json!(["Dig", "gone"]));
    assert_eq!(
        [app.line("Dig"), app.line("End")],
        [r#"option "Dig" selected"#, r#"option "End""#]
    );
}

#[test]
fn a_list_box_without_multiple_has_one_choice() {
    let mut app = App::new(&TEAMS.replace("multiple", ""), &["s Change"]);
    assert_eq!(app.line("Art"), r#"option "Art""#);
    assert_eq!(click_with(&mut app, "Art", true), r#"Change s "Art""#);
}

#[test]
fn a_date_input_has_a_value_only_while_it_holds_a_date() {
    let html = "<form id=f><input id=d type=date max=2027-12-31></form>";
    let mut app = App::with(html, &["d Value a TwoWay", "f Submit"], json!({"a": ""}));
    assert_eq!(app.node("d").placeholder.as_deref(), Some("yyyy-mm-dd"));
    assert_eq!(app.run("click d; type 2027-02-30; key enter"), "");
    assert_eq!(
        app.line("d"),
        r#"textbox #d ="2027-02-30" (Not a valid yyyy-mm-dd)"#
    );
    assert_eq!(app.sources["a"], "".into());
    let sent = app.run("key backspace backspace; type 28; key up enter");
    assert_eq!(sent, r#"Submit f {"d":"2027-02-01"}"#);
    assert_eq!(app.run("key home up enter"), "");
    assert_eq!(
        app.line("d"),
        r#"textbox #d ="2028-02-01" (The latest is 2027-12-31)"#
    );
}

#[test]
fn a_colour_is_picked_from_swatches_pasted_or_set() {
    let mut app = App::new("<input id=c type=color value=#3366AA>", &["c Change"]);
    assert_eq!(app.value("c"), "#3366aa");
    assert_eq!(app.run("click c; click #ff0000"), r##"Change c "#ff0000""##);
    assert_eq!(
        app.run("key enter right right right right enter"),
        r##"Change c "#00ff00""##
    );
    assert_eq!(app.run("key space down escape"), "");
    app.clipboard = "#123456".into();
    assert_eq!(app.run("key cmd-v"), r##"Change c "#123456""##);
    for (text, events) in [("teal", ""), ("#ABCDEF", r##"Change c "#abcdef""##)] {
        let key = app.member("c");
        let outcome = app.page.set_value(key, text.into());
        app.take(outcome.unwrap());
        assert_eq!(app.run(""), events);
    }
}
