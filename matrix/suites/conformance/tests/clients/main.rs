//! The official MCP clients, the MCP Inspector and `gpui-mcp call`, against the real server and
//! the fixture app. The scripts are in `matrix/suites/clients`.

#[macro_use]
extern crate gpui_mcp_test_attribute;

mod install;
mod trace;

use gpui_mcp_conformance::{Desk, server_path};
use install::{Clients, run};
use std::fs;

/// Each run of a script clicks once, which the app itself must confirm.
fn check_script(clients: Clients, program: &str, script: &str, versions: &[&str]) {
    let desk = Desk::usual();
    let app = desk.app(&["offers"]);
    for version in versions {
        let mut command = clients.command(program, desk.home());
        command.arg(script).arg(server_path()).arg(version);
        run(command);
        app.noted("click", &["target"]);
    }
}

#[test]
fn typescript_sdk() {
    check_script(Clients::node(), "node", "sdk.mjs", &["2025-11-25"]);
}

#[test]
fn typescript_client_on_every_version() {
    let versions = [
        "2024-11-05",
        "2025-03-26",
        "2025-06-18",
        "2025-11-25",
        "2026-07-28",
    ];
    check_script(Clients::node(), "node", "client.mjs", &versions);
}

#[test]
fn python_client() {
    check_script(
        Clients::python(),
        "python",
        "client.py",
        &["2025-11-25", "2026-07-28"],
    );
}

#[test]
fn the_inspector_finds_no_fault_in_any_schema() {
    let (clients, home) = (Clients::node(), tempfile::tempdir().unwrap());
    let (config, listing) = (home.path().join("mcp.json"), home.path().join("tools.json"));
    let entry = serde_json::json!({"command": server_path(), "args": ["--tools", "all"]});
    fs::write(
        &config,
        serde_json::json!({"mcpServers": {"gpui": entry}}).to_string(),
    )
    .unwrap();
    for era in ["legacy", "modern"] {
        let mut inspector = clients.command("mcp-inspector", home.path());
        inspector.args([
            "--cli",
            "--server",
            "gpui",
            "--method",
            "tools/list",
            "--strict",
        ]);
        inspector.args(["--protocol-era", era]);
        inspector
            .arg("--config")
            .arg(&config)
            .arg("--output")
            .arg(&listing);
        // Warnings are printed, and leave the exit status alone.
        let report = run(inspector);
        assert!(!report.to_lowercase().contains("warning"), "{report}");
        assert!(
            fs::read_to_string(&listing)
                .unwrap()
                .contains("\"check_connection\"")
        );
        fs::remove_file(&listing).unwrap();
    }
}

#[test]
fn a_shell_clicks_and_saves_screenshots() {
    let desk = Desk::usual();
    let app = desk.app(&["basics"]);
    let calls = r#"
        {"tool": "wait_for_element", "arguments": {"id": "increment"}}
        {"tool": "screenshot"}
        {"tool": "click_element", "arguments": {"id": "increment"}}
        {"tool": "screenshot"}
    "#;
    fs::write(desk.home().join("calls.jsonl"), calls).unwrap();
    desk.cli(&["call", "--batch", "calls.jsonl", "--image-out", "step.png"]);
    app.noted("count", &["1"]);
    desk.cli(&["call", "screenshot", "--image-out", "last.png"]);
    let images = ["step-1.png", "step-2.png", "last.png"].map(|name| {
        let image = fs::read(desk.home().join(name)).unwrap();
        assert!(image.starts_with(b"\x89PNG"), "{name}");
        image
    });
    assert!(images[0] != images[1], "the click does not show");
}

#[test]
fn the_scripts_pass_their_linters() {
    let lint = |clients: Clients, linter, checks: &[&[&str]]| {
        let home = tempfile::tempdir().unwrap();
        for check in checks {
            let mut command = clients.command(linter, home.path());
            command.args(*check).args(&clients.scripts);
            run(command);
        }
    };
    lint(
        Clients::node(),
        "biome",
        &[&["check", "--error-on-warnings"]],
    );
    lint(
        Clients::browser(),
        "biome",
        &[&["check", "--error-on-warnings"]],
    );
    let home = tempfile::tempdir().unwrap();
    let browser = Clients::browser();
    run(browser.command("tsc", home.path()));
    drop(browser);
    lint(
        Clients::python(),
        "ruff",
        &[&["check"], &["format", "--diff"]],
    );
}

fn main() -> std::process::ExitCode {
    gpui_mcp_conformance::runner::main()
}
