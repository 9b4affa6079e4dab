//! `pause`, `resume`, `doctor`, `completions`, `skill` and help.

use crate::{client::Client, home::*, stand_in::App};
use serde_json::json;

#[test]
fn pause_releases_every_app_and_denies_input_until_resume() {
    let home = Home::new();
    let apps = [App::start(&home, "notes"), App::start(&home, "mail")];
    let mut client = Client::start(&home, &["--app-id", "notes"]);
    let click = json!({"id": "absent", "timeout_ms": 0});

    assert_has(&home.run(&["pause"]).success(), "gpui-mcp resume");
    assert!(apps.iter().all(|app| app.was_asked("Release")));
    assert_has(
        &client.call("click_element", click.clone()).unwrap_err(),
        "denied: ",
    );
    client.call("ping", json!({})).unwrap();
    let doctor = home.run(&["doctor"]);
    assert_has(
        &doctor.stdout,
        "FAIL  input: paused\n      fix: run `gpui-mcp resume`",
    );
    doctor.failure();

    home.run(&["resume"]).success();
    assert_has(
        &client.call("click_element", click).unwrap_err(),
        "not_found: ",
    );
}

#[test]
fn doctor_tells_apps_that_answer_from_those_that_do_not() {
    let home = Home::new();
    assert_has(&home.run(&["doctor"]).stdout, "note  apps: none is running");
    let app = App::start(&home, "notes");
    let mut deaf = app.record.clone();
    deaf.app_id = gpui_mcp_protocol::AppId::new("deaf").unwrap();
    deaf.target_id = "deaf-1".into();
    deaf.endpoint += "-absent";
    let _deaf = home.discovery().publish(&deaf).unwrap();
    let doctor = home.run(&["doctor"]);
    assert_has(&doctor.stdout, "ok    app: notes (pid");
    assert_has(&doctor.stdout, "FAIL  app: deaf (pid");
    doctor.failure();
}

#[cfg(unix)]
#[test]
fn doctor_refuses_a_discovery_folder_that_others_can_read() {
    use std::{fs, os::unix::fs::PermissionsExt};
    let home = Home::new();
    home.discovery().create().unwrap();
    fs::set_permissions(home.discovery().path(), fs::Permissions::from_mode(0o755)).unwrap();
    let doctor = home.run(&["doctor"]);
    assert_has(&doctor.stdout, "FAIL  discovery folder: ");
    assert_has(&doctor.stdout, "chmod 700");
    doctor.failure();
}

#[cfg(target_os = "linux")]
#[test]
fn doctor_looks_for_the_socket_of_the_display() {
    let home = Home::new();
    let report = || {
        let mut doctor = home.command(&["doctor"]);
        doctor
            .env("WAYLAND_DISPLAY", "desk")
            .env("XDG_RUNTIME_DIR", home.path());
        Ran::of(doctor, b"").stdout
    };
    assert_has(
        &report(),
        "FAIL  display: WAYLAND_DISPLAY=desk, but there is no socket",
    );
    let _socket = std::os::unix::net::UnixListener::bind(home.file("desk")).unwrap();
    assert_has(&report(), "ok    display: WAYLAND_DISPLAY=desk\n");
}

#[test]
fn completions_know_the_subcommands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Home::new().run(&["completions", shell]).success();
        assert_has(&script, "doctor");
        assert_has(&script, "image-out");
    }
}

#[test]
fn skill_prints_the_file() {
    let printed = Home::new().run(&["skill"]).success();
    assert_eq!(printed, include_str!("../../../../SKILL.md"));
}

#[test]
fn the_help_of_each_subcommand_says_more_than_its_flags() {
    for (subcommand, says) in [
        ("cargo", "gpui-mcp cargo clean"),
        ("init", "gpui-mcp init --dry-run"),
        ("new", "gpui-pre"),
        ("call", "gpui-mcp call get_ui_tree"),
        ("test", "exit status"),
        ("run", "gpui-mcp run --headless"),
        ("doctor", "exit status"),
        ("pause", "No tool can undo it"),
        ("resume", "No tool can undo it"),
        ("vendor", "gpui-mcp vendor --crate"),
        ("completions", "gpui-mcp completions bash"),
        ("skill", "SKILL.md"),
    ] {
        assert_has(&Home::new().run(&[subcommand, "--help"]).success(), says);
    }
}

#[test]
fn init_new_and_vendor_report_their_errors() {
    let home = Home::new();
    assert_has(&home.run(&["new", "."]).failure(), "already exists");
    let backend = home.run(&["new", "app", "--backend", "kit"]).stderr;
    assert_has(&backend, "zed, gpui-pre, gpui-ce");
    assert_has(&home.run(&["init"]).failure(), "Cargo.toml");
    let vendor = [
        "vendor",
        "--crate",
        "serde",
        "--version",
        "1.0.0",
        "--output",
        "copy",
    ];
    assert_has(&home.run(&vendor).failure(), "gpui-pre");
}

#[test]
#[cfg(unix)]
fn a_signal_stops_inits_cargo_and_undoes_what_that_wrote() {
    use std::{fs, os::unix::fs::PermissionsExt, path::Path};
    let home = Home::new();
    let manifest = "[package]\nname = 'app'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n";
    fs::write(home.file("Cargo.toml"), manifest).unwrap();
    fs::write(home.file("Cargo.lock"), "version = 4\n").unwrap();
    let script = "#!/bin/sh\ncase \"$*\" in\n\
                  *filter-platform*) echo half > Cargo.lock; kill -$SIGNAL $PPID; exec sleep 600;;\n\
                  *) exec \"$REAL\" \"$@\";;\nesac\n";
    fs::write(home.file("cargo"), script).unwrap();
    fs::set_permissions(home.file("cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    for signal in ["INT", "TERM", "HUP"] {
        let (mut init, real) = (home.command(&["init"]), Path::new(env!("CARGO")));
        init.env("CARGO", home.file("cargo")).env("SIGNAL", signal);
        init.env("REAL", real)
            .env("RUSTC", real.with_file_name("rustc"));
        assert_has(&crate::home::Ran::of(init, b"").failure(), "interrupted");
        let lockfile = fs::read_to_string(home.file("Cargo.lock")).unwrap();
        assert_eq!(lockfile, "version = 4\n", "after {signal}");
    }
}
