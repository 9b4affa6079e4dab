//! GPUI Kit's components through the real server, run once for each Kit cell.

#[macro_use]
extern crate gpui_mcp_test_attribute;

mod choices;
mod collections;
mod inputs;
mod navigation;
mod overlays;

use gpui_mcp_conformance::*;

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
