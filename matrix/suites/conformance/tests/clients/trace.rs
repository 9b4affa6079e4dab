//! The trace of a flow that crashes its app, as Chromium shows it.

use crate::install::{Clients, run};
use gpui_mcp_conformance::*;
use std::env;

/// `browser/trace.mjs` looks for the same.
const MARKUP: &str = "</script><img src=x onerror=alert(1)><!--";

#[test]
fn a_trace_leads_from_a_crash_to_the_line_that_built_the_button() {
    let project = Project::new(&[("basics", json!([app_path()]))]);
    let steps = [
        ("click_element", json!({"id": "increment"})),
        ("wait_for_state", json!({"id": "count", "text": "Count: 1"})),
        ("set_text", json!({"id": "name", "text": MARKUP})),
        (
            "type_text",
            json!({"id": "pin", "text": "${GPUI_MCP_SECRET_PIN}"}),
        ),
        (
            "set_text",
            json!({"id": "name", "text": "tiger-lily-9", "secret": true}),
        ),
        ("click_element", json!({"query": "Crash"})),
        ("click_element", json!({"id": "agree"})),
    ];
    let steps = steps.map(|(tool, arguments)| json!({"tool": tool, "arguments": arguments}));
    project.write(
        "flow.json",
        json!({"version": 1, "steps": steps}).to_string(),
    );
    let mut test = project.command(&["test", "flow.json", "--report", "out"]);
    exits(1, test.env("GPUI_MCP_SECRET_PIN", "correct-horse")).has("out/traces/1-flow.html");
    project
        .read("out/traces/1-flow.html")
        .lacks("correct-h")
        .lacks("tiger-l")
        .lacks("hunter2");

    let path = env::var_os("PATH").unwrap();
    let mut programs = env::split_paths(&path).map(|folder| folder.join("chromium"));
    let chromium = programs.find(|program| program.is_file());
    let chromium = chromium.expect("there is no `chromium`; `cargo xtask provision` installs it");
    let clients = Clients::browser();
    let mut node = clients.command("node", &project.path(""));
    node.arg("trace.mjs")
        .arg(chromium)
        .arg(project.path("out/index.html"));
    run(node);
}
