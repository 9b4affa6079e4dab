//! The Kit example's recorded flows, and the audit of every example.

use gpui_mcp_conformance::*;
use std::{fs, path::Path};

const FLOW: &str = "tests/flows/add-invoice.json";

fn examples() -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../examples")
}

/// The example's own flow, with the binary that is built already in place of `cargo run`.
fn invoices() -> Project {
    let project = Project::new(&[(
        "example-gpui-kit",
        json!([example_path("example-gpui-kit")]),
    )]);
    project.write(
        FLOW,
        fs::read(examples().join("gpui-kit").join(FLOW)).unwrap(),
    );
    project
}

#[test]
fn the_kit_examples_flow_passes() {
    let project = invoices();
    exits(
        0,
        project
            .command(&["test"])
            .env("GPUI_MCP_SECRET_PIN", "4711"),
    )
    .has("1 passed");
}

#[test]
fn the_kit_example_imports_and_exports_through_its_menu() {
    let project = invoices();
    for file in [
        "tests/flows/import-export.json",
        "tests/data/two-invoices.json",
    ] {
        project.write(
            file,
            fs::read(examples().join("gpui-kit").join(file)).unwrap(),
        );
    }
    let server = project.server();
    server.ok("run_flow", json!({"name": "import-export"}));
    server.ok("click_menu", json!({"path": ["File", "Export"]}));
    server.ok(
        "answer_dialog",
        json!({"paths": ["all.json"], "expect": "Exported 1004"}),
    );
    let exported: Vec<Value> = serde_json::from_str(&project.read("all.json")).unwrap();
    let imported = exported
        .iter()
        .filter(|it| it["customer"] == "Quay Ferries");
    assert_eq!((exported.len(), imported.count()), (1004, 2));
}

#[test]
fn the_flow_fails_at_the_step_where_the_app_goes_another_way() {
    let project = invoices();
    let flow = project.read(FLOW);
    let line = 1 + flow
        .lines()
        .position(|line| line.contains("\"save\""))
        .unwrap();
    // The app refuses so short a PIN, but only when Save is clicked.
    exits(
        1,
        project.command(&["test"]).env("GPUI_MCP_SECRET_PIN", "#"),
    )
    .has(&format!("line {line}, step {} of", line - 4))
    .has("A paid invoice needs your PIN.");
}

#[test]
fn every_example_passes_the_audit() {
    let folders = fs::read_dir(examples()).unwrap().flatten();
    let names: Vec<_> = folders
        .filter(|folder| folder.path().join("Cargo.toml").exists())
        // The HTML suite audits that one, on each family.
        .filter(|folder| folder.file_name() != "runtime-showcase")
        .map(|folder| format!("example-{}", folder.file_name().display()))
        .collect();
    assert!(names.len() >= 3, "{names:?}");
    for name in names {
        let project = Project::new(&[(&name, json!([example_path(&name)]))]);
        let server = project.server();
        server.ok("launch_app", json!({}));
        server
            .ok("audit_ui", json!({"strict": true}))
            .has("no findings");
    }
}
