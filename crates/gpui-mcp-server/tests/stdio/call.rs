//! `gpui-mcp call`: what it prints, and how it exits.

use crate::{home::*, stand_in::App};
use serde_json::json;

#[test]
fn a_result_goes_to_stdout_and_an_error_to_stderr() {
    let home = Home::new();
    let ran = home.run(&["call", "list_windows"]);
    assert_eq!(ran.stdout, "");
    assert!(ran.failure().starts_with("no_app: "));

    let _app = App::start(&home, "notes");
    let windows = home.run(&["call", "list_windows"]).success();
    assert_eq!(windows, "window 1 \"Stand-in\" 200x100\n");
    let json = r#"{"format": "json"}"#;
    for ran in [
        home.run(&["call", "list_windows", json]),
        home.feed(&["call", "list_windows", "-"], json.as_bytes()),
        home.run(&["call", "list_windows", "--format", "json"]),
    ] {
        let result: serde_json::Value = serde_json::from_str(&ran.success()).unwrap();
        assert_eq!(result["windows"][0]["title"], "Stand-in");
    }
}

#[test]
fn mistakes_on_the_command_line_say_what_to_do() {
    let home = Home::new();
    let _app = App::start(&home, "notes");
    let cases: [(&[&str], &str); 13] = [
        (&[], "--list-tools"),
        (&["pign"], "`ping`"),
        (&["ping", "{format: json}"], "Quote them for the shell"),
        (&["ping", "[1]"], "not a JSON object"),
        (&["ping", "--batch", "calls.json"], "cannot be used with"),
        (&["--batch", "calls.json"], "io: cannot read calls.json"),
        (&["ping", "--app"], "--app needs a value"),
        (&["ping", "--ap", "notes"], "did you mean"),
        (&["ping", "{app: 'a'}", "--app", "b"], "given twice"),
        (&["pign", "--help"], "`ping`"),
        (&["ping", "--image-out", "."], "is a folder"),
        (&["ping", "--image-out", "absent/a.png"], "io: cannot write"),
        (&["ping", "--image-out", "a.png"], "a.png was not written"),
    ];
    for (arguments, hint) in cases {
        assert_has(&home.run(&[&["call"], arguments].concat()).failure(), hint);
    }
}

#[test]
fn a_tools_help_lists_its_flags() {
    for flag in ["--help", "-h"] {
        let help = Home::new().run(&["call", "set_text", flag]).success();
        assert_has(&help, "--timeout-ms NUMBER");
        assert_has(&help, "--secret [true|false]");
    }
}

#[test]
fn it_lists_every_tool_on_a_line() {
    let listing = Home::new().run(&["call", "--list-tools"]).success();
    let names = listing.lines().map(|line| line.split(' ').next().unwrap());
    let catalog = gpui_mcp_driver::internal::catalog()
        .iter()
        .map(|tool| tool.name);
    assert_eq!(Vec::from_iter(names), Vec::from_iter(catalog));
}

#[test]
fn a_batch_is_one_session_that_stops_at_the_first_error() {
    let home = Home::new();
    let (notes, mail) = (App::start(&home, "notes"), App::start(&home, "mail"));
    let calls = r#"[
        {"tool": "select_app", "arguments": {"target_id": "mail"}},
        {"tool": "list_windows"},
        {"tool": "ping", "arguments": {"app": "absent"}},
        {"tool": "ping", "arguments": {"app": "notes"}}
    ]"#;
    let ran = home.feed(&["call", "--batch", "-"], calls.as_bytes());
    assert_has(
        &ran.stdout,
        "> list_windows {}\nwindow 1 \"Stand-in\" 200x100\nin app mail ",
    );
    assert_has(&ran.failure(), "Stopped at call 3 of 4, on line 4.");
    assert!(mail.was_asked("ListWindows") && !notes.was_asked("ListWindows"));
}

#[test]
fn a_batch_does_not_echo_what_it_types() {
    let steps = [
        ("set_text", json!({"id": "pin", "text": "hunter2"})),
        ("set_text", json!({"id": "pin", "txet": "hunter2"})),
        (
            "type_text",
            json!({"id": "pin", "text": "hunter2", "expect": "is hunter2"}),
        ),
        ("set_value", json!({"id": "pin", "value": "hunter2"})),
        ("keyboard", json!({"app": "pin", "keystroke": "hunter2"})),
        ("wait_for_state", json!({"id": "pin", "value": "hunter2"})),
        (
            "edit_form",
            json!({"name": "pin", "values": {"a": "hunter2"}}),
        ),
        (
            "execute_app_command",
            json!({"name": "pin", "arguments": {"a": "hunter2"}}),
        ),
    ];
    let batch = |calls| json!({"tool": "batch", "arguments": {"app": "pin", "calls": calls}});
    for (tool, arguments) in steps {
        let step = json!({"tool": tool, "arguments": arguments});
        for calls in [batch(json!([step])), batch(json!(step.to_string())), step] {
            let ran = Home::new().feed(&["call", "--batch", "-"], calls.to_string().as_bytes());
            assert_has(&ran.stdout, r#":"pin""#);
            assert!(!ran.stdout.contains("hunter2"), "{ran:?}");
        }
    }
}

#[test]
fn no_control_character_reaches_the_terminal() {
    let home = Home::new();
    let app = App::start(&home, "notes");
    app.post("a\u{1b}[2J\u{9b}2J\u{7f}\r");
    let mut runs = vec![
        home.run(&["call", "get_ui_tree"]),
        home.run(&["call", "--batch", "\u{1b}[2J.json"]),
        home.feed(
            &["call", "--batch", "-"],
            br#"{tool: "ping", arguments: {app: "\u009b2J"}}"#,
        ),
    ];
    if cfg!(unix) {
        std::fs::write(home.file("\u{1b}[2J.json"), "{").unwrap();
        runs.push(home.run(&["test", "."]));
    }
    let json = home.run(&["call", "get_ui_tree", r#"{"format": "json"}"#]);
    let tree: serde_json::Value = serde_json::from_str(&json.stdout).unwrap();
    assert_has(&tree.to_string(), "\u{9b}2J");
    for Ran { stdout, stderr, .. } in runs.into_iter().chain([json]) {
        let text = stdout + &stderr;
        assert_has(&text, "2J");
        assert!(
            !text.contains(|c: char| c.is_control() && c != '\n'),
            "{text:?}"
        );
    }
}
