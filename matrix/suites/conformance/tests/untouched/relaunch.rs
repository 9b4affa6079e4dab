//! `reload_app` without `dx`, and `launch_app` with `replay`.

use crate::edited::Edited;
use gpui_mcp_conformance::*;
use std::{fs, time::SystemTime};

#[test]
fn an_edit_is_built_and_the_steps_are_done_again_on_the_files_of_before() {
    let app = Edited::launch(Edited::copy("relaunch"), None);
    let server = &app.server;
    server.click("add");
    // This run starts with a file, which each replay must find as it is now.
    app.patiently("launch_app", json!({})).ok().has("Count: 1");
    server.click("add");
    server.click("show");
    let first = app.pid();
    app.reload().ok().has("is up to date");

    app.edit("\"Add one\"", "Add");
    (app.reload()
        .err("launch_failed")
        .has("the old app still runs"))
    .has("cannot find value `Add`")
    .has("src/main.rs:");
    assert_eq!(app.pid(), first);
    server.tree().has("Add one").has("Count: 2");

    app.edit("\"add\", Add", "\"add\", \"Add more\"");
    let impatient = json!({"timeout_ms": 0});
    server
        .err("reload_app", impatient, "timeout")
        .has("reload_app again");
    let reloaded = app.patiently("reload_app", json!({"expect": "Add more"}));
    (reloaded.ok().has("relaunched").has("replayed 2 steps"))
        .has("~ button #add \"Add more\" (was \"Add one\")")
        .lacks("Count")
        .lacks("details");
    assert_ne!(app.pid(), first);
    assert_eq!(app.count(), "2");

    app.edit("\"show\", ", "\"reveal\", ");
    (app.reload().err("not_found").has("with the new code"))
        .has("step 2 of 2, click_element {\"id\": \"show\"");
    // The step that failed is not forgotten.
    app.edit("\"reveal\", ", "\"show\", ").edit("+= 1", "+= 10");
    app.reload()
        .ok()
        .has("replayed 2 steps")
        .has("+ text \"First details\"");
    assert_eq!(app.count(), "11");

    let replayed = app.patiently("launch_app", json!({"replay": true, "fresh": true}));
    replayed
        .ok()
        .has("replayed 2 steps")
        .has("Count: 10")
        .has("First details");
    server.ok("save_flow", json!({"name": "kept", "replay": false}));
    let flow = fs::read_to_string(app.folder.join("tests/flows/kept.json")).unwrap();
    assert_eq!(flow.matches("click_element").count(), 2, "{flow}");

    // Cargo goes by the time of a file, and would keep the old program.
    app.edit("First details", "Other details");
    let source = fs::File::options()
        .write(true)
        .open(app.folder.join("src/main.rs"));
    source
        .unwrap()
        .set_modified(SystemTime::UNIX_EPOCH)
        .unwrap();
    app.reload()
        .err("mismatch")
        .has("lacks the last edit of src/main.rs");
    app.reload().err("mismatch");
}

#[test]
fn in_the_real_home_steps_are_repeated_only_on_request() {
    let (folder, home) = (Edited::copy("real-home"), Project::new(&[]));
    let config = format!(
        "version = 1\n[apps.mine]\ncommand = [\"gpui-mcp\", \"cargo\", \"run\"]\nreal_home = true\nenv.COUNT_FILE = {}",
        json!(home.path("count"))
    );
    fs::write(folder.join("gpui-mcp.toml"), config).unwrap();
    let app = Edited::launch(folder, None);
    app.server.click("add");
    app.edit("Add one", "Add more");
    app.reload()
        .ok()
        .has("Add more")
        .has("real data")
        .lacks("replayed");
    assert_eq!(home.read("count"), "1");
    let replayed = app.patiently("launch_app", json!({"replay": true}));
    replayed.ok().has("replayed 1 step");
    assert_eq!(home.read("count"), "2");
}

#[test]
fn a_command_that_builds_nothing_does_not_pass_old_code_off_as_new() {
    let (folder, elsewhere) = (Edited::copy("prebuilt"), Project::new(&[]));
    let mut build = Edited::command(&elsewhere, &["cargo", "build"], None);
    exits(0, build.current_dir(&folder));
    let target = std::path::PathBuf::from(std::env::var_os("CARGO_TARGET_DIR").unwrap());
    let program = json!([target.join("gpui-mcp/debug/edited-prebuilt")]);
    let config = format!("version = 1\napps.mine.command = {program}");
    fs::write(folder.join("gpui-mcp.toml"), config).unwrap();
    let app = Edited::launch(folder, None);
    app.edit("Add one", "Add more");
    app.reload()
        .err("mismatch")
        .has("lacks the last edit of src/main.rs");
    app.reload().err("mismatch");
    app.patiently("launch_app", json!({})).ok();
    app.reload().err("mismatch");
    let wrong = json!({"name": "other"});
    app.server.err("reload_app", wrong, "no_app").has("mine");
}
