//! The components of GPUI Kit and of `gpui-component` 0.5, through the real server.

#[macro_use]
extern crate gpui_mcp_test_attribute;

mod choices;
mod collections;
mod inputs;
mod navigation;
mod overlays;

use gpui_mcp_conformance::*;

/// Otherwise it is `gpui-component` 0.5, which has fewer components.
fn is_kit() -> bool {
    Cell::current().is(&["kit"])
}

/// For a role or a state that `gpui-component` 0.5 gives no sign of.
#[track_caller]
fn told_by_kit(check: impl FnOnce()) {
    known_failure(&["component"], "gpui-component 0.5 does not tell it", check);
}

/// A control that `gpui-component` 0.5 lets the app name only by a wrapper.
fn control(id: &str, role: &str) -> Value {
    match is_kit() {
        true => json!({"id": id}),
        false => json!({"within": id, "role": role}),
    }
}

/// The element has each of these fields, as `get_element` gives them.
#[track_caller]
fn shows(rig: &Rig, target: Value, expected: Value) {
    let element = rig.json("get_element", target);
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&element[field], value, "{field} of {element}");
    }
}

/// The tool refuses at once, and the app notices nothing.
#[track_caller]
fn refuses(rig: &Rig, tool: &str, mut arguments: Value, code: &str) {
    let before = rig.app.journal();
    arguments["timeout_ms"] = 0.into();
    rig.err(tool, arguments, code);
    assert_eq!(rig.app.journal(), before);
}

#[track_caller]
fn press(rig: &Rig, query: &str) {
    rig.ok("click_element", json!({"query": query}));
}

fn main() -> std::process::ExitCode {
    gpui_mcp_conformance::runner::main()
}
