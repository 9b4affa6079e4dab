//! How the server starts and ends, and how it follows apps that do.

use crate::{client::*, home::*, stand_in::App};
use serde_json::json;

#[test]
fn a_probe_leaves_nothing_behind() {
    let home = Home::new();
    assert_eq!(home.run(&[]).success(), "");
    let mut client = Client::start(&home, &["--audit-log", "log", "--artifact-dir", "videos"]);
    client.tools();
    client.close_input();
    client.wait_for_exit();
    assert_eq!(std::fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn bad_options_stop_the_server_with_their_cause() {
    let home = Home::new();
    for (flags, cause) in [
        (["--capture-stability-deadline-ms", "31"], "32..=2000"),
        (["--capture-stability-deadline-ms", "2001"], "32..=2000"),
        (["--tools", "some"], "default, all"),
        (["--app-id", "my app"], "not an app id"),
    ] {
        let ran = home.run(&flags);
        assert_eq!(ran.stdout, "");
        assert_has(&ran.failure(), cause);
    }
}

#[test]
fn a_bad_config_stops_the_server_with_its_line() {
    let home = Home::new();
    std::fs::write(home.file("bad.toml"), "\n\n[apps.notes\n").unwrap();
    assert_has(&home.run(&["--config", "bad.toml"]).failure(), "line 3");
    assert_has(
        &home.run(&["--config", "absent.toml"]).failure(),
        "absent.toml",
    );
}

#[test]
fn it_finds_an_app_that_starts_later_and_follows_a_restart() {
    let home = Home::new();
    let mut client = Client::start(&home, &[]);
    client.call("ping", json!({})).unwrap_err();
    for _ in 0..2 {
        let app = App::start(&home, "notes");
        client.call("ping", json!({})).unwrap();
        assert!(app.was_asked("ListWindows"));
        drop(app);
        let error = client.call("ping", json!({})).unwrap_err();
        assert!(
            error.starts_with("app_exited: ") || error.starts_with("no_app: "),
            "{error}"
        );
    }
}

#[test]
fn what_was_asked_before_the_input_ended_is_answered() {
    let home = Home::new();
    let _app = App::start(&home, "notes");
    let mut client = Client::start(&home, &[]);
    let wait = client.begin(
        "wait_for_element",
        json!({"id": "absent", "timeout_ms": 200}),
    );
    let pings = Vec::from_iter((0..20).map(|_| client.begin("ping", json!({}))));
    client.close_input();
    client.wait_for_exit();
    assert_has(
        &outcome(&client.answer(wait)["result"]).unwrap_err(),
        "absent",
    );
    for id in pings {
        assert_has(&outcome(&client.answer(id)["result"]).unwrap(), "notes");
    }
}

#[test]
fn a_long_wait_does_not_keep_the_server_after_its_client() {
    let home = Home::new();
    let _app = App::start(&home, "notes");
    let mut client = Client::start(&home, &[]);
    let wait = client.begin(
        "wait_for_element",
        json!({"id": "absent", "timeout_ms": 30000}),
    );
    client.close_input();
    client.wait_for_exit();
    assert_has(
        &outcome(&client.answer(wait)["result"]).unwrap_err(),
        "cancelled",
    );
}

#[cfg(unix)]
#[test]
fn sigterm_cancels_calls_and_ends_the_server() {
    let home = Home::new();
    let app = App::start(&home, "notes");
    let mut client = Client::start(&home, &[]);
    let wait = client.begin(
        "wait_for_element",
        json!({"id": "absent", "timeout_ms": 30000}),
    );
    app.wait_until_asked("Observe");
    let server = rustix::process::Pid::from_child(&client.server);
    rustix::process::kill_process(server, rustix::process::Signal::TERM).unwrap();
    client.wait_for_exit();
    assert_has(
        &outcome(&client.answer(wait)["result"]).unwrap_err(),
        "cancelled",
    );
}

/// The process's own memory. Its mapped code is left out, which in a debug build is most of it.
#[cfg(target_os = "linux")]
#[test]
fn at_rest_it_holds_little_memory() {
    let home = Home::new();
    let mut client = Client::start(&home, &[]);
    client.tools();
    let status = std::fs::read_to_string(format!("/proc/{}/status", client.server.id())).unwrap();
    let field = status
        .lines()
        .find_map(|line| line.strip_prefix("RssAnon:"));
    let kilobytes: u32 = field
        .unwrap()
        .trim_end_matches("kB")
        .trim()
        .parse()
        .unwrap();
    assert!(kilobytes < 8 * 1024, "{kilobytes} kB");
}
