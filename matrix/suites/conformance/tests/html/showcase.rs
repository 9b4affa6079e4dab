//! `examples/runtime-showcase`, used as a person would, against the list that the app holds;
//! and the interface that it grew from.

use crate::stage::{Stage, colors};
use gpui_mcp_conformance::*;
use std::{fs, path::Path};

fn tasks(stage: &Stage) -> Vec<Value> {
    serde_json::from_value(stage.command("tasks", json!({}))).unwrap()
}

/// The titles of the rows, also those that are scrolled out of view.
fn rows(stage: &Stage) -> Vec<String> {
    let found = json!({"role": "checkbox", "within": "tasks"});
    let found = stage.json("find_elements", found);
    let name = |element: &Value| element["name"].as_str().unwrap().to_owned();
    let mut names = Vec::from_iter(found["elements"].as_array().unwrap().iter().map(name));
    names.sort();
    names
}

#[test]
fn tasks_are_added_ticked_filtered_and_removed() {
    let stage = Stage::showcase();
    assert_eq!((tasks(&stage).len(), rows(&stage).len()), (12, 12));
    stage.shows("percent", json!({"name": "50%"}));

    stage.click("add");
    stage.set_text("draft", "Feed the cat");
    stage.click("add").has("Feed the cat");
    stage.set_value("tag", "Docs");
    stage.ok("type_text", json!({"id": "draft", "text": "Zoë's café\n"}));
    assert_eq!(
        tasks(&stage)[..3],
        [
            json!(["Zoë's café", "Docs", false]),
            json!(["Feed the cat", "Code", false]),
            json!(["Sketch the welcome screen", "Design", true]),
        ]
    );
    assert_eq!(stage.json("get_value", json!({"id": "draft"}))["value"], "");
    stage.shows("count-all", json!({"name": "14"}));

    // Filtered, so that a row's place is not its task's.
    stage.set_text("query", "CAT");
    assert_eq!(rows(&stage), ["Feed the cat"]);
    stage.ok("click_element", json!({"query": "Feed the cat"}));
    assert_eq!(tasks(&stage)[1], json!(["Feed the cat", "Code", true]));
    stage.click("show-open").has("Nothing to show here.");
    stage.set_text("query", "design");
    assert_eq!(rows(&stage), ["Draw the empty states"]);
    stage.set_text("query", "");
    stage.click("show-all");

    // The last row is out of view.
    stage.click("task-12/remove");
    assert_eq!(tasks(&stage).len(), 13);
    assert_eq!(tasks(&stage)[12][0], "Record a short tour");

    stage.click("clear-done");
    let done = Vec::from_iter(tasks(&stage).into_iter().map(|task| task[2].clone()));
    assert_eq!(done, [false; 6]);
    stage.shows("clear-done", json!({"enabled": false}));
}

#[test]
fn it_is_drawn_with_its_chart_and_has_no_findings() {
    let stage = Stage::showcase();
    let document = stage.json("get_live_document", json!({}));
    assert_eq!(document["diagnostics"], json!([]));
    assert_eq!(stage.color_at(4., 300.), [0xec, 0xec, 0xf7]);

    // The first bar is the part of the design tasks that is done.
    let pink = || {
        let chart = stage.image("screenshot", json!({"id": "chart", "at_rest": true}));
        colors(&chart)
            .filter(|it| *it == [0xec, 0x6a, 0xa6])
            .count() as f64
    };
    let three = pink();
    stage.set_value("task-6/done", true);
    let ratio = three / pink();
    assert!((0.72..0.78).contains(&ratio), "3 of 4 gave {ratio}");

    stage.ok("audit_ui", json!({"strict": true}));
}

#[test]
fn the_interface_that_new_writes_has_no_warnings_and_works() {
    let stage = Stage::fixture("", "", json!({}));
    let ui =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../crates/gpui-mcp-vendor/template/ui");
    for name in ["app.html", "app.css", "app.bindings.ron"] {
        let text = fs::read_to_string(ui.join(name)).unwrap();
        let handler = r#"handler: "increment""#;
        stage.write(name, &text.replace(handler, r#"handler: "record""#));
    }
    let state = json!({"name": "", "greeting": "Hello!", "count": 0});
    let load = json!({"file": stage.file("app.html"), "state": state, "real_clock": true});
    assert_eq!(stage.command("load", load), json!([]));
    stage.ok("set_text", json!({"query": "Your name", "text": "Ada"}));
    stage.click("increment");
    assert_eq!(stage.state("name"), "Ada");
    assert_eq!(stage.events(), ["Click increment"]);
    stage.ok("audit_ui", json!({"strict": true}));
}
