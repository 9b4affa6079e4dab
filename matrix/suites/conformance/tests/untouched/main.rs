//! An app with no bridge of its own and no `gpui-mcp.toml`, on a real GPUI.

#[macro_use]
extern crate gpui_mcp_test_attribute;

mod edited;
mod hot_patch;
mod relaunch;

use gpui_mcp_conformance::*;
use std::{env, fs, path::PathBuf, process::Command};

/// `gpui-mcp` on that project, as a client starts it: in another folder, and without cargo on the `PATH`.
fn command(elsewhere: &Project, arguments: &[&str]) -> Command {
    let mut command = elsewhere.command(arguments);
    command.arg("--config").arg(project_path());
    command.envs(env::vars().filter(|(name, _)| name == "CARGO_TARGET_DIR"));
    let has_rustup = env::home_dir().is_some_and(|home| home.join(".cargo/bin/cargo").exists());
    let path = env::var_os("PATH").unwrap();
    let bare = env::split_paths(&path).filter(|dir| !(has_rustup && dir.join("cargo").exists()));
    command.env("PATH", env::join_paths(bare).unwrap());
    command.env_remove("CARGO").env_remove("CARGO_MANIFEST_DIR");
    command
}

fn project_files() -> Vec<(PathBuf, Vec<u8>)> {
    let paths = fs::read_dir(project_path())
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .map(|path| (path.clone(), fs::read(path).unwrap()))
        .collect()
}

#[test]
fn it_is_launched_and_operated_and_its_files_stay_as_they_are() {
    let (elsewhere, before) = (Project::new(&[]), project_files());
    let server = Server::start(command(&elsewhere, &[]));
    let launched = loop {
        let reply = server.call("launch_app", json!({}));
        if !reply.text.starts_with("timeout:") {
            break reply.ok();
        }
    };
    launched.has("#press \"Press me\"");
    server.click("press").has("1 presses");
    let printed = || server.ok("get_logs", json!({}));
    eventually("the app prints", || printed().contains("pressed 1"));
    printed().lacks("Compiling").lacks("warning");
    (server.ok("get_element", json!({"id": "press"}))).has("apps/untouched/src/main.rs:");
    let picture = server.image("screenshot", json!({"id": "press"}));
    assert_eq!(picture.pixel(2, 2), Some([0x33, 0x66, 0xcc]));
    server.close();
    assert_eq!(project_files(), before);
}

#[test]
fn a_flow_runs_on_it() {
    only!(Newest);
    let elsewhere = Project::new(&[]);
    let flow = |text: &str| {
        let step = json!({"tool": "click_element", "arguments": {"id": "press", "expect": text, "timeout_ms": 3000}});
        elsewhere.write(
            "flow.json",
            json!({"version": 1, "steps": [step]}).to_string(),
        );
        command(&elsewhere, &["test", "flow.json"])
    };
    exits(0, &mut flow("1 presses")).has("1 passed");
    exits(1, &mut flow("2 presses")).has("1 failed");
}

#[test]
fn an_app_that_installs_a_bridge_has_only_that_one() {
    if Cell::current().is(&["git", "unofficial"]) {
        runner::skip("an app on a tag can depend on the bridge only after init");
    }
    for moment in ["first", "spawned", "late"] {
        let desk = Desk::usual();
        let app = App::start(desk.app_command(app_path(), &[moment]));
        let server = desk.server(&[]);
        let apps = || server.ok("list_apps", json!({}));
        if moment == "late" {
            eventually("the bridge starts", || apps().contains("untouched"));
            // The press installs the app's bridge, and so ends the one that would answer.
            server.call("click_element", json!({"id": "press"}));
            (app.process
                .wait_for_line(PATIENCE, |line| line.text == "pressed 1"))
            .unwrap();
        }
        eventually("the app's own bridge", || apps().contains("own-bridge"));
        apps().lacks("untouched");
        let press = json!({"app": "own-bridge", "id": "press"});
        server.ok("click_element", press).has(if moment == "late" {
            "2 presses"
        } else {
            "1 presses"
        });
    }
}

fn main() -> std::process::ExitCode {
    gpui_mcp_conformance::runner::main()
}
