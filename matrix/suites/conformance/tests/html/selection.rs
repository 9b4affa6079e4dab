//! Selecting the document's text, and copying it to the agent's clipboard.

use crate::stage::{Stage, colors, two_way};
use gpui_mcp_conformance::*;

fn press_shortcut(stage: &Stage, key: &str) {
    let modifier = if cfg!(target_os = "macos") {
        "cmd"
    } else {
        "ctrl"
    };
    stage.press(&format!("{modifier}-{key}"));
}

fn copied(stage: &Stage) -> Value {
    press_shortcut(stage, "c");
    stage.json("get_clipboard", json!({}))["text"].take()
}

#[test]
fn text_is_selected_by_pointer_and_keys_drawn_so_and_copied() {
    let html = "<style>::selection { background: #f00 }</style>
        <p id=first>One <b id=word>two</b> three</p><p style='user-select: none'>Not this</p>
        <p id=last>Four</p>";
    let stage = Stage::fixture(html, "", json!({}));
    let is_marked = |id: &str| {
        let picture = stage.image("screenshot_element", json!({"id": id}));
        colors(&picture).any(|it| it == [255, 0, 0])
    };
    assert!(!is_marked("word"));
    let [x, y, width, height] = stage.bounds("word");
    let (middle, level) = (x + width / 2., y + height / 2.);
    stage.ok(
        "pointer_click",
        json!({"x": middle, "y": level, "count": 2}),
    );
    assert_eq!(copied(&stage), "two");
    assert!(is_marked("word") && !is_marked("last"));
    stage.ok(
        "pointer_click",
        json!({"x": middle, "y": level, "count": 3}),
    );
    assert_eq!(copied(&stage), "One two three");

    let below = stage.bounds("last")[1] + 8.;
    let drag = json!({"from_x": x + 1., "from_y": level, "to_x": 400, "to_y": below});
    stage.ok("pointer_drag", drag);
    assert_eq!(copied(&stage), "two three\nFour");
    press_shortcut(&stage, "a");
    assert_eq!(copied(&stage), "One two three\nFour");
}

#[test]
fn no_copy_holds_a_password_or_what_repeats_it() {
    let html = "<p>Before</p><p id=echo></p><input id=word type=password><input id=plain><p>After";
    let bindings = two_way(&[("word", "Value", "word"), ("plain", "Value", "word")])
        + r#"Property(target: Id("echo"), property: Text, source: "word"),"#;
    let stage = Stage::fixture(html, &bindings, json!({"state": {"word": "hunter2"}}));
    press_shortcut(&stage, "a");
    assert_eq!(copied(&stage), "Before\nAfter");
    for field in ["word", "plain"] {
        stage.click(field);
        press_shortcut(&stage, "a");
        assert_eq!(copied(&stage), "Before\nAfter");
    }
}
