//! Inputs, number and one-time-code inputs, text areas and the code editor.

use crate::{control, is_kit, refuses, shows};
use gpui_mcp_conformance::*;

#[test]
fn text_goes_into_each_kind_of_input() {
    let rig = Rig::start(&["inputs"]);
    shows(
        &rig,
        control("name", "textbox"),
        json!({"role": "textbox", "placeholder": "Your name"}),
    );
    rig.ok("type_text", json!({"id": "name", "text": "Zoë 世界 🌍\n"}));
    assert_eq!(
        (&*rig.app.last("name"), &*rig.app.last("enter")),
        ("Zoë 世界 🌍", "name")
    );
    shows(
        &rig,
        control("name", "textbox"),
        json!({"value": "Zoë 世界 🌍", "focused": true}),
    );

    rig.ok("set_text", json!({"query": "City", "text": "Lima"}));
    assert_eq!(rig.app.last("city"), "Lima");
    shows(
        &rig,
        json!({"query": "City"}),
        json!({"role": "textbox", "value": "Lima"}),
    );

    shows(
        &rig,
        json!({"query": "Quantity"}),
        json!({"role": "spinbutton", "value": "3"}),
    );
    rig.ok("set_value", json!({"query": "Quantity", "value": 12}));
    assert_eq!(rig.app.last("quantity"), "12");
    // In gpui-component 0.5 the app has to do the step itself.
    if is_kit() {
        rig.click("increment");
        assert_eq!(rig.app.last("quantity"), "13");
    }

    rig.ok("type_text", json!({"id": "otp", "text": "1234"}));
    assert_eq!(rig.app.last("otp"), "1234");

    rig.ok("type_text", json!({"query": "Notes", "text": "one\ntwo"}));
    assert_eq!(rig.app.last("notes"), "one\\ntwo");

    shows(
        &rig,
        json!({"query": "Code"}),
        json!({"role": "textbox", "value": "fn main() {}\n"}),
    );
    rig.ok(
        "set_text",
        json!({"query": "Code", "text": "fn a() {}\nfn b() {}"}),
    );
    assert_eq!(rig.app.last("code"), "fn a() {}\\nfn b() {}");
}

#[test]
fn inputs_that_must_not_be_read_or_changed_are_not() {
    let rig = Rig::start(&["inputs"]);
    rig.tree()
        .lacks("hunter2")
        .line_with("\"Password\"")
        .has("textbox")
        .has("redacted");
    rig.ok("set_text", json!({"id": "password", "text": "swordfish"}))
        .lacks("swordfish");
    assert_eq!(rig.app.last("password"), "swordfish");
    rig.ok("get_text_info", json!({"id": "password"}))
        .lacks("swordfish");
    // The caret goes to the end, and the app confirms the text without telling it.
    rig.ok("keyboard", json!({"keystroke": "home"}));
    rig.ok("type_text", json!({"id": "password", "text": "-é9"}))
        .lacks("not checked")
        .lacks("é9");
    assert_eq!(rig.app.last("password"), "swordfish-é9");
    rig.err(
        "set_text",
        json!({"id": "name", "text": "one\ntwo"}),
        "mismatch",
    );

    if is_kit() {
        shows(
            &rig,
            json!({"id": "fixed"}),
            json!({"name": "Fixed", "value": "constant", "read_only": true}),
        );
        refuses(
            &rig,
            "set_text",
            json!({"id": "fixed", "text": "x"}),
            "read_only",
        );
    } else {
        rig.err("set_text", json!({"id": "off", "text": "x"}), "mismatch");
    }
    known_failure(
        &["kit-0.7.0", "component"],
        "it gives no sign that an input is disabled",
        || {
            refuses(
                &rig,
                "set_text",
                json!({"id": "off", "text": "x"}),
                "disabled",
            );
        },
    );
    rig.app.noted("off", &[]);
}

#[test]
fn an_inputs_context_menu_is_in_the_tree_and_uses_the_agents_clipboard() {
    let rig = Rig::start(&["inputs"]);
    rig.ok("set_clipboard", json!({"text": "Ada"}));
    rig.ok("click_element", json!({"id": "name", "button": "right"}));
    rig.ok(
        "click_element",
        json!({"query": "Paste", "role": "menuitem", "expect": "Ada"}),
    );
    assert_eq!(rig.app.last("name"), "Ada");
    rig.ok("keyboard", json!({"keystroke": "secondary-a secondary-x"}))
        .has(r#"the app copied "Ada""#);
    assert_eq!(rig.app.last("name"), "");
}
