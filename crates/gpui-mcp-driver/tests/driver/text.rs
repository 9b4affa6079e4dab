//! Typing, setting text, and secrets.

use crate::peer::{Desk, Peer};
use gpui_mcp_protocol::{Delivered, Flags, Step, bail};
use serde_json::json;

/// A field that keeps what `filter` leaves of its text, and a label that repeats it.
pub fn field(desk: &Desk, pastes: bool, filter: fn(&str) -> String) -> Peer {
    let peer = desk.start("demo", "textbox #field 'Field' value=\ntext #echo");
    peer.on_step(move |app, step| {
        let old = app.node("field").value.clone().unwrap();
        let text = match step {
            Step::Replace { .. } if !pastes => {
                bail!(Unsupported, "no input handler")
            }
            Step::Type { text, .. } => old + text,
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
fn set_text_types_where_the_text_cannot_be_replaced() {
    for replaces in [true, false] {
        let desk = Desk::new();
        let peer = field(&desk, replaces, str::to_string);
        for text in ["old", "new"] {
            let start = "set the text of textbox #field \"Field\"\n";
            desk.check_start("set_text", json!({"id": "field", "text": text}), start);
        }
        assert_eq!(peer.app().node("field").value.as_deref(), Some("new"));
    }
}

#[test]
fn text_that_was_not_taken_is_not_submitted() {
    let desk = Desk::new();
    let peer = field(&desk, true, |text| text.chars().take(2).collect());
    let text = desk.call("type_text", json!({"id": "field", "text": "abc\n"}));
    let start =
        r#"mismatch: textbox #field "Field" did not take the text as given, and now holds "ab""#;
    assert!(
        text.starts_with(start) && text.ends_with(Delivered::Partly.advice()),
        "{text}"
    );
    let enter = Step::Type {
        text: "\n".into(),
        secret: false,
    };
    assert!(!peer.app().steps.contains(&enter));
}

#[test]
fn a_secret_shows_nowhere() {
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
    desk.check_start(
        "wait_for_state",
        json!({"id": "field", "text_contains": "hun"}),
        "denied:",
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

/// What `get_element` says of a label that the app shows after it was given the secret.
fn echoed(secret: &str, label: &str) -> String {
    let desk = Desk::new();
    let peer = field(&desk, true, str::to_string);
    let typing = json!({"id": "field", "text": secret, "secret": true});
    desk.check_start("set_text", typing, "set the text");
    peer.update(|app| app.node("echo").name = Some(label.into()));
    let found = desk.call("get_element", json!({"id": "echo", "format": "json"}));
    let found: serde_json::Value = serde_json::from_str(&found).expect(&found);
    assert_eq!(
        (&found["id"], &found["role"]),
        (&json!("echo"), &json!("text"))
    );
    found["name"].as_str().unwrap().into()
}

#[test]
fn a_secret_is_masked_however_it_is_escaped_or_cut_and_only_in_values() {
    let awkward = "a\"b\\c é&🌍";
    let debug = format!("{awkward:?}");
    for (secret, label, expected) in [
        (awkward, &*debug, "\"[secret]\""),
        (awkward, &format!("{debug:?}"), "\"\\\"[secret]\\\"\""),
        (awkward, &awkward.escape_default().to_string(), "[secret]"),
        (awkward, r#"a\"b\\c \u00e9&\ud83c\udf0d"#, "[secret]"),
        (
            awkward,
            "pw=a%22b%5Cc+%C3%A9%26%F0%9F%8C%8D&x=1",
            "pw=[secret]&x=1",
        ),
        (awkward, "a&quot;b\\c é&amp;🌍", "[secret]"),
        ("correct horse", "Hello, correct ho…", "Hello, [secret]…"),
        ("password123", "Wrong password", "Wrong password"),
        ("42", "PIN 42 of 1420", "PIN [secret] of 1420"),
        ("name", "My name", "My [secret]"),
        ("echo", "An echo", "An [secret]"),
        ("text", "A text", "A [secret]"),
        ("secret", "A secret", "A [secret]"),
    ] {
        assert_eq!(echoed(secret, label), expected, "{secret} in {label}");
    }
    let long = echoed(
        "correct horse",
        &format!("{} correct horse", "x".repeat(1990)),
    );
    assert!(long.ends_with("x [secret]"), "{long}");
}
