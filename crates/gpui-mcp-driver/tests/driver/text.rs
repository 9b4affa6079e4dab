//! Typing, setting text, and secrets.

use crate::peer::{Desk, Peer};
use gpui_mcp_protocol::{Flags, Step, bail};
use serde_json::json;

/// A field that keeps what `filter` leaves of its text, and a label that repeats it.
pub fn field(desk: &Desk, pastes: bool, filter: fn(&str) -> String) -> Peer {
    let peer = desk.start("demo", "textbox #field 'Field' value=\ntext #echo");
    peer.on_step(move |app, step| {
        let old = app.node("field").value.clone().unwrap();
        let text = match step {
            Step::Insert { .. } | Step::Replace { .. } if !pastes => {
                bail!(Unsupported, "no input handler")
            }
            Step::Type { text } | Step::Insert { text } => old + text,
            Step::Replace { text } => text.clone(),
            Step::Key { keystroke } if keystroke == "backspace" => String::new(),
            _ => old,
        };
        app.node("field").flags.set(Flags::FOCUSED, true);
        app.node("field").value = Some(filter(&text));
        app.node("echo").name = Some(format!("Hello, {}!", filter(&text)));
        Ok(())
    });
    peer
}

#[test]
fn short_text_goes_by_keys_and_long_text_as_a_paste_where_that_works() {
    for pastes in [true, false] {
        let desk = Desk::new();
        let peer = field(&desk, pastes, str::to_string);
        let long = "é".repeat(100);
        desk.check_start(
            "type_text",
            json!({"id": "field", "text": "ab"}),
            "typed 2 characters into textbox #field",
        );
        desk.check_start(
            "type_text",
            json!({"text": long}),
            "typed 100 characters into textbox #field",
        );
        let mut app = peer.app();
        assert_eq!(app.node("field").value, Some(format!("ab{long}")));
        assert!(app.steps.contains(&Step::Type { text: "ab".into() }));
        assert_eq!(app.steps.contains(&Step::Insert { text: long }), pastes);
        drop(app);
        desk.check_start(
            "set_text",
            json!({"id": "field", "text": "new"}),
            "set the text of textbox #field \"Field\"\n",
        );
    }
}

#[test]
fn set_text_tells_when_the_app_reformats_or_refuses() {
    let desk = Desk::new();
    let _peer = field(&desk, true, |text| {
        format!("({})", text.replace(|c: char| !c.is_ascii_digit(), ""))
    });
    let start = "set the text of textbox #field \"Field\"; the app reformatted it to \"(555)\"";
    desk.check_start("set_text", json!({"id": "field", "text": "555"}), start);
    let start =
        "mismatch: textbox #field \"Field\" did not take the text as given, and now holds \"(12)\"";
    desk.check_start("set_value", json!({"id": "field", "value": "1a2"}), start);
}

#[test]
fn a_secret_shows_nowhere_and_cannot_be_found() {
    let desk = Desk::new();
    let _peer = field(&desk, true, str::to_string);
    let expected = r#"
        typed a secret into textbox #field "Field"
        ~ textbox #field "Field" redacted focused
        ~ text #echo "Hello, [secret]!""#;
    desk.check(
        "type_text",
        json!({"id": "field", "text": "hun\"ter2", "secret": true}),
        expected,
    );
    desk.check_start("save_ui_snapshot", json!({"name": "typed"}), "saved");
    for (tool, arguments) in [
        ("get_ui_tree", json!({})),
        ("get_ui_tree", json!({"format": "json"})),
        ("load_ui_snapshot", json!({"name": "typed"})),
        ("get_element", json!({"id": "field"})),
        ("get_element", json!({"query": "hun\"ter2"})),
        ("get_text_info", json!({"id": "field"})),
        ("get_text_info", json!({"id": "echo"})),
        ("get_value", json!({"id": "field"})),
    ] {
        let text = desk.call(tool, arguments);
        assert!(
            !text.contains("ter2") && (text.contains("redacted") || text.contains("[secret]")),
            "{text}"
        );
    }
    desk.check_start("find_elements", json!({"query": "ter2"}), "0 elements");
    desk.check_start(
        "wait_for_state",
        json!({"id": "field", "text_contains": "hun"}),
        "denied:",
    );
    desk.check_start(
        "keyboard",
        json!({"keystroke": "x"}),
        "pressed keys in a redacted field",
    );
    desk.check_start(
        "set_text",
        json!({"id": "field", "text": "plain"}),
        "set the text",
    );
    desk.check(
        "get_value",
        json!({"id": "field"}),
        r#"textbox #field "Field" value="plain""#,
    );
}

#[test]
fn the_start_of_a_secret_is_masked_where_the_app_cut_it_short() {
    let desk = Desk::new();
    let peer = field(&desk, true, str::to_string);
    let typing = json!({"id": "field", "text": "correct horse", "secret": true});
    desk.check_start("set_text", typing, "set the text");
    peer.update(|app| {
        app.node("echo").name = Some("Hello, correct ho".into());
        app.node("echo").flags.set(Flags::ABRIDGED, true);
    });
    let start = r#"text #echo "Hello, [secret]""#;
    desk.check_start("get_element", json!({"id": "echo"}), start);
}
