//! What tracing adds to `gpui-mcp test`, on a flow in which every second step changes the picture.

use std::fs;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};
use gpui_mcp_protocol::discovery::FOLDER_VARIABLE;
use serde_json::json;

use crate::report::{Goal, Row};
use crate::spread::rounds;
use crate::{Options, given};

const CLICKS: u32 = 10;

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let (project, server) = (tempfile::tempdir()?, given(&options.server, "server")?);
    let command = json!([given(&options.fixture, "fixture")?, "basics"]);
    let config = format!("version = 1\n[apps.basics]\ncommand = {command}\n");
    fs::write(project.path().join("gpui-mcp.toml"), config)?;
    let steps = (1..=CLICKS).flat_map(|count| {
        let text = format!("Count: {count}");
        [
            json!({"tool": "click_element", "arguments": {"id": "increment"}}),
            json!({"tool": "wait_for_state", "arguments": {"id": "count", "text": text}}),
        ]
    });
    let flow = json!({"version": 1, "steps": Vec::from_iter(steps)});
    fs::write(project.path().join("flow.json"), flow.to_string())?;

    let time = |trace: &str| {
        let mut test = Command::new(&server);
        test.args(["test", "flow.json", "--report", "out", "--trace", trace]);
        test.current_dir(&project)
            .env(FOLDER_VARIABLE, project.path().join("apps"));
        let start = Instant::now();
        let output = test.output()?;
        let ms = start.elapsed().as_secs_f64() * 1000.0;
        let said = String::from_utf8_lossy(&output.stdout);
        ensure!(output.status.success(), "the flow failed: {said}");
        let is_kept = project.path().join("out/traces/1-flow.html").exists();
        ensure!(is_kept == (trace == "all"), "with --trace {trace}: {said}");
        Ok(ms)
    };
    let [plain, traced] = rounds(options.few_rounds(), |_| Ok([time("off")?, time("all")?]))?;
    let measure = format!("A flow of {} steps, with a trace", CLICKS * 2);
    Ok(vec![Row::times(
        measure,
        &traced,
        ("without", &plain),
        Goal::AtMost(1.25),
    )])
}
