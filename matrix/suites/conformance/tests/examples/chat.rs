//! The example on gpui-ce: a person, with the real mouse and keyboard, and their agent.

use crate::{open, prints};
use gpui_mcp_conformance::*;

#[test]
fn the_person_points_and_asks_and_the_agent_marks_and_answers() {
    let desk = Desk::usual();
    let (app, server) = open(
        &desk,
        desk.app_command(example_path("example-gpui-ce"), &[]),
        "Refunds",
    );
    let waiting = server.begin("wait_for_messages", json!({"timeout_ms": WAIT_MS}));

    let [x, y, width, height] = server.bounds("refunds");
    let (window, inside) = (
        desk.x_window("Dashboard"),
        [x + 8.0, y + 8.0].map(|at| at.to_string()),
    );
    desk.xdotool(&[
        "mousemove",
        "--window",
        &window,
        &inside[0],
        &inside[1],
        "click",
        "1",
    ]);
    server.ok(
        "wait_for_state",
        json!({"id": "hint", "text": "About #refunds"}),
    );
    desk.xdotool(&["type", "why so many"]);
    desk.xdotool(&["key", "Return"]);
    waiting.reply().ok().line_with("why so many").has("refunds");

    server.ok(
        "annotate_elements",
        json!({"annotations": [{"id": "refunds", "label": "This one", "color": "#FF00FF"}]}),
    );
    server.ok("send_message", json!({"text": "A faulty batch"}));
    prints(&app, "agent: A faulty batch");
    server.ok(
        "wait_for_element",
        json!({"query": "A faulty batch", "within": "conversation"}),
    );
    let edge = server
        .image("screenshot", json!({}))
        .pixel((x + width) as u32 - 1, (y + height / 2.0) as u32);
    assert_eq!(edge, Some([0xff, 0, 0xff]));
}
