//! Text fields: typing, selection, the clipboard, undo, and passwords.

use crate::stage::{Stage, colors, recorded, two_way};
use gpui_mcp_conformance::*;

fn start() -> Stage {
    let html = r#"
        <form id="form">
          <label>Name <input id="name" placeholder="Your name"></label>
          <label for="age">Age</label> <input id="age" type="number" value="3">
          <input id="fixed" aria-label="Fixed" value="constant" readonly>
          <input id="off" aria-label="Off" disabled>
          <button>Send</button>
        </form>
        <textarea id="notes" aria-label="Notes"></textarea>
        <input id="password" type="password" aria-label="Password" style="background: #f0f">"#;
    let values = ["name", "age", "notes", "password"].map(|id| (id, "Value", id));
    let bindings = two_way(&values) + &recorded(&[("form", "Submit")]);
    let state = json!({"name": "", "age": 3, "notes": "", "password": "hunter2-4711"});
    Stage::fixture(html, &bindings, json!({"state": state}))
}

#[test]
fn text_is_typed_selected_copied_and_undone() {
    let stage = start();
    let name = json!({"role": "textbox", "name": "Name", "placeholder": "Your name"});
    stage.shows("name", name);
    stage.ok("type_text", json!({"id": "name", "text": "Zoë 世界 🌍"}));
    assert_eq!(stage.state("name"), "Zoë 世界 🌍");
    stage.press("backspace backspace home shift-right shift-right");
    let info = stage.json("get_text_info", json!({"id": "name"}));
    assert_eq!(
        (&info["text"], &info["caret"]),
        (&json!("Zoë 世界"), &json!(2))
    );
    for (keys, text) in [
        ("ctrl-x", "ë 世界"),
        ("end ctrl-v", "ë 世界Zo"),
        ("ctrl-z", "ë 世界"),
        ("ctrl-shift-z", "ë 世界Zo"),
        ("ctrl-a delete", ""),
    ] {
        stage.press(keys);
        assert_eq!(stage.state("name"), text, "after {keys}");
    }

    stage.set_text("name", "Ada Lovelace");
    let [x, y, _, height] = stage.bounds("name");
    let first_word = json!({"x": x + 12., "y": y + height / 2., "count": 2});
    stage.ok("pointer_click", first_word);
    stage.ok("type_text", json!({"text": "Augusta"}));
    assert_eq!(stage.state("name"), "Augusta Lovelace");

    stage.ok("type_text", json!({"query": "Notes", "text": "one\ntwo"}));
    assert_eq!(stage.state("notes"), "one\ntwo");
    stage.set_text("notes", "three\nfour");
    assert_eq!(stage.state("notes"), "three\nfour");

    stage.shows("age", json!({"role": "spinbutton", "name": "Age"}));
    stage.set_value("age", 36);
    stage.ok("focus_element", json!({"id": "age"}));
    stage.press("up");
    assert_eq!(stage.state("age"), 37);

    stage.command("set_state", json!({"name": "Grace"}));
    stage.shows("name", json!({"value": "Grace"}));
    stage.press("enter");
    let fields = r#"{"age":37,"fixed":"constant","name":"Grace"}"#;
    assert_eq!(stage.events(), [format!("Submit form {fields}")]);

    for (id, code) in [("fixed", "read_only"), ("off", "disabled")] {
        let call = json!({"id": id, "text": "x", "timeout_ms": 0});
        stage.err("set_text", call, code);
    }
}

#[test]
fn a_password_shows_in_no_result_and_no_picture() {
    let stage = start();
    let hidden = |secret: &str| {
        stage.tree().line_with("#password").has("redacted");
        for (tool, arguments) in [
            ("get_ui_tree", json!({"all": true, "format": "json"})),
            ("get_element", json!({"id": "password"})),
            ("get_value", json!({"id": "password"})),
            ("get_text_info", json!({"id": "password"})),
        ] {
            stage.ok(tool, arguments).lacks(secret);
        }
        let found = stage.json("find_elements", json!({"query": secret}));
        assert_eq!(found["count"], 0);
        let field = stage.image("screenshot", json!({"id": "password"}));
        assert_eq!(colors(&field).find(|color| *color != [0x60; 3]), None);
        let whole = stage.image("screenshot", json!({}));
        assert!(colors(&whole).all(|color| color != [255, 0, 255]));
    };
    hidden("hunter2-4711");
    stage.set_text("password", "swordfish").lacks("swordfish");
    hidden("swordfish");
    // The app holds it, and the server masks what it typed even in the app's own answer.
    assert_eq!(stage.state("password"), "[secret]");

    // Nor does it get out by way of the clipboard.
    stage.set_text("name", "plain");
    stage.press("ctrl-a ctrl-x");
    stage.ok("focus_element", json!({"id": "password"}));
    stage.press("ctrl-a ctrl-c");
    stage.ok("focus_element", json!({"id": "name"}));
    stage.press("ctrl-v");
    assert_eq!(stage.state("name"), "plain");
}

#[test]
fn the_reply_says_why_a_date_is_not_valid() {
    let bindings = two_way(&[("due", "Value", "due")]);
    let html = "<input id=due type=date>";
    let stage = Stage::fixture(html, &bindings, json!({"state": {"due": ""}}));
    stage.set_text("due", "2027-02-28").lacks("valid");
    assert_eq!(stage.state("due"), "2027-02-28");
    stage
        .set_text("due", "2027-02-30")
        .has("Not a valid yyyy-mm-dd");
    assert_eq!(stage.state("due"), "");
}
