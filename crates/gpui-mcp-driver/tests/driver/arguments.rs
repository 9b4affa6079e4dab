//! Arguments, keystrokes and batches.

use crate::peer::Desk;
use gpui_mcp_protocol::Step;
use serde_json::json;

#[test]
fn bad_arguments_name_their_fault_before_any_app_is_needed() {
    let desk = Desk::new();
    for (tool, arguments, start) in [
        (
            "clik_element",
            json!({}),
            "there is no tool \"clik_element\"; did you mean `click_element`?",
        ),
        (
            "click_element",
            json!({"querry": "a"}),
            "unknown argument \"querry\"; did you mean `query`?",
        ),
        (
            "click_element",
            json!({"timeout": 1}),
            "unknown argument \"timeout\"; did you mean `timeout_ms`?",
        ),
        (
            "click_element",
            json!([]),
            "the arguments must be a JSON object",
        ),
        (
            "click_element",
            json!({}),
            "name the element by `id` or `query`",
        ),
        (
            "click_element",
            json!({"id": "a", "query": "b"}),
            "give `id` or `query`, not both",
        ),
        (
            "click_element",
            json!({"id": "a", "count": 0}),
            "`count` must be a whole number from 1 to 3",
        ),
        (
            "click_element",
            json!({"id": "a", "timeout_ms": 30001}),
            "`timeout_ms` must be a whole number from 0 to 30000",
        ),
        (
            "click_element",
            json!({"id": "a", "button": "top"}),
            "`button` must be one of left, right, middle",
        ),
        ("pointer_click", json!({"x": 1}), "`y` is required"),
        (
            "pointer_click",
            json!({"x": "NaN", "y": 1}),
            "`x` must be a number from 0 to",
        ),
        (
            "pointer_click",
            json!({"x": -1, "y": 1}),
            "`x` must be a number from 0 to",
        ),
        (
            "scroll",
            json!({"delta_y": 1e300}),
            "`delta_y` must be a number from -",
        ),
        (
            "resize_window",
            json!({"width": 0, "height": 5}),
            "`width` and `height` must be from 1",
        ),
        (
            "keyboard",
            json!({"keystroke": "ctrl-entr"}),
            "\"ctrl-entr\" is not a keystroke; the nearest name is `enter`",
        ),
        (
            "keyboard",
            json!({"keystroke": "fn-a"}),
            "\"fn-a\" is not a keystroke",
        ),
        (
            "wait_for_state",
            json!({"id": "a"}),
            "give a state to wait for",
        ),
        (
            "batch",
            json!({"calls": [{"tool": "ping"}, {"tool": "batch"}]}),
            "call 2: a batch cannot hold a batch",
        ),
    ] {
        desk.check_start(tool, arguments, &format!("invalid_argument: {start}"));
    }
}

#[test]
fn numbers_and_booleans_may_come_as_strings() {
    let (desk, _peer) = Desk::showing("button #a 'Go'\nbutton #b 'Go'\nbutton #c 'Go on'");
    let arguments = json!({"query": "go", "exact": "true", "nth": "1", "count": "2", "id": null});
    desk.check(
        "click_element",
        arguments,
        "double-clicked button #b \"Go\"\nnothing changed",
    );
}

#[test]
fn keystrokes_come_in_either_spelling() {
    let (desk, peer) = Desk::showing("");
    for (given, sent) in [
        ("ctrl-s", "ctrl-s"),
        ("Control+S", "ctrl-s"),
        ("Control + Shift + KeyP", "ctrl-shift-p"),
        ("ctrl-S", "ctrl-shift-s"),
        ("G", "shift-g"),
        ("g g", "g g"),
        ("1 + 2", "1 + 2"),
        ("Meta+ArrowDown", "cmd-down"),
        ("ControlOrMeta+a", "secondary-a"),
        ("ctrl--", "ctrl--"),
        ("Control++", "ctrl-+"),
        ("Shift+Tab Escape F5", "shift-tab escape f5"),
        (" ", "space"),
    ] {
        desk.check_start(
            "keyboard",
            json!({"keystroke": given}),
            &format!("pressed {sent}\n"),
        );
        let keys: Vec<_> = sent
            .split(' ')
            .map(|key| Step::Key {
                keystroke: key.into(),
            })
            .collect();
        assert_eq!(std::mem::take(&mut peer.app().steps), keys);
    }
}

#[test]
fn a_batch_stops_at_its_first_error_and_gives_the_results_so_far() {
    let (desk, peer) = Desk::showing("button #a 'A' disabled");
    let calls = json!([
        {"tool": "get_element_bounds", "arguments": {"id": "a"}},
        {"tool": "click_element", "arguments": {"id": "a", "timeout_ms": 0}},
        {"tool": "keyboard", "arguments": {"keystroke": "enter"}},
    ]);
    let expected = r#"
        disabled: call 2 of 3 (click_element) failed: button #a "A" is disabled; do what enables it first
        the 1 call before it:
        [1] get_element_bounds: button #a "A" x=0 y=0 width=200 height=20"#;
    desk.check("batch", json!({"calls": calls}), expected);
    assert_eq!(peer.app().steps, []);
}

#[test]
fn a_long_batch_keeps_some_of_every_result_within_the_size() {
    let (desk, _peer) = Desk::showing(&"text 'Some words'\n".repeat(500));
    let text = desk.call(
        "batch",
        json!({"calls": vec![json!({"tool": "get_ui_tree"}); 256]}),
    );
    assert!(
        text.len() <= 24_000 && text.contains("\n[256] get_ui_tree: window 1"),
        "{text}"
    );
    desk.check_start(
        "batch",
        json!({"calls": vec![json!({"tool": "ping"}); 257]}),
        "limit:",
    );
}

#[test]
fn describe_tools_names_the_unlisted_and_gives_schemas() {
    let desk = Desk::new();
    let all = desk.call("describe_tools", json!({}));
    assert!(
        all.contains("\npointer_move: ") && !all.contains("\nclick_element: "),
        "{all}"
    );
    let one = desk.call("describe_tools", json!({"names": ["pointer_move"]}));
    assert!(one.contains(r#""required":["x","y"]"#), "{one}");
}
