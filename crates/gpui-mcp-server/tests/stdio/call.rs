//! `gpui-mcp call`: what it prints, and how it exits.

use crate::{home::*, stand_in::App};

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
    ] {
        let result: serde_json::Value = serde_json::from_str(&ran.success()).unwrap();
        assert_eq!(result["windows"][0]["title"], "Stand-in");
    }
}

#[test]
fn mistakes_on_the_command_line_say_what_to_do() {
    let home = Home::new();
    let _app = App::start(&home, "notes");
    let cases: [(&[&str], &str); 10] = [
        (&[], "--list-tools"),
        (&["pign"], "`ping`"),
        (&["ping", "{format: json}"], "Quote them for the shell"),
        (&["ping", "[1]"], "not a JSON object"),
        (&["ping", "--batch", "calls.json"], "cannot be used with"),
        (&["--batch", "calls.json"], "io: cannot read calls.json"),
        (&["select_app", r#"{"target_id": "notes"}"#], "--batch"),
        (&["ping", "--image-out", "."], "is a folder"),
        (&["ping", "--image-out", "absent/a.png"], "io: cannot write"),
        (&["ping", "--image-out", "a.png"], "a.png was not written"),
    ];
    for (arguments, hint) in cases {
        assert_has(&home.run(&[&["call"], arguments].concat()).failure(), hint);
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
        "> list_windows {}\nwindow 1 \"Stand-in\" 200x100\n> ping",
    );
    assert_has(&ran.failure(), "Stopped at call 3 of 4, on line 4.");
    assert!(mail.was_asked("ListWindows") && !notes.was_asked("ListWindows"));
}

#[test]
fn a_batch_does_not_echo_what_it_types() {
    let typing = r#"{"tool": "set_text", "arguments": {"id": "pin", "text": "hunter2"}}"#;
    let nested = format!(r#"{{"tool": "batch", "arguments": {{"calls": [{typing}]}}}}"#);
    for calls in [typing, &nested] {
        let ran = Home::new().feed(&["call", "--batch", "-"], calls.as_bytes());
        assert_has(&ran.stdout, r#""id":"pin""#);
        assert!(!format!("{ran:?}").contains("hunter2"), "{ran:?}");
    }
}
