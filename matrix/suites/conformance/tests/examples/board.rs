//! The example on Zed's GPUI.

use crate::{open, prints};
use gpui_mcp_conformance::*;

#[test]
fn a_card_moves_by_dragging_and_by_keys() {
    let desk = Desk::usual();
    let (app, server) = open(
        &desk,
        desk.app_command(example_path("example-demo"), &[]),
        "Write the docs",
    );
    server
        .ok("drag_element", json!({"from_id": "docs", "to_id": "done"}))
        .has("Done (2)");
    prints(&app, "Write the docs is in Done");

    server.ok("focus_element", json!({"id": "icons"}));
    server.ok("keyboard", json!({"keystroke": "ArrowRight"}));
    prints(&app, "Draw the icons is in Doing");
}
