//! The background server of `gpui-mcp call`: who shares it, and when it starts and ends.
//! One that a test leaves ends when its home is removed.

use crate::{client::PATIENCE, home::*, stand_in::App};
use std::{
    fs,
    path::PathBuf,
    thread,
    time::{Duration, Instant},
};

const SELECT: [&str; 4] = ["call", "select_app", "--target-id", "mail"];
const PING: [&str; 2] = ["call", "ping"];

/// With two apps, a call that names none works only in a session that has chosen one.
fn two_apps() -> (Home, [App; 2]) {
    let home = Home::new();
    let apps = ["notes", "mail"].map(|id| App::start(&home, id));
    (home, apps)
}

fn records(home: &Home) -> Vec<PathBuf> {
    let entries = fs::read_dir(home.file(".gpui-mcp/shell"))
        .into_iter()
        .flatten()
        .flatten();
    let paths = entries.map(|entry| entry.path());
    paths
        .filter(|path| path.extension().is_some_and(|it| it == "server"))
        .collect()
}

#[track_caller]
fn eventually(done: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !done() {
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn only_a_lasting_call_starts_it_and_later_calls_share_it_until_it_is_stopped() {
    let (home, [notes, mail]) = two_apps();
    assert_has(&home.run(&PING).failure(), "ambiguous");
    let batch = br#"{"tool": "select_app", "arguments": {"target_id": "mail"}}"#;
    home.feed(&["call", "--batch", "-"], batch).success();
    home.run(&[&SELECT[..], &["--alone"]].concat()).success();
    assert_eq!(records(&home).len(), 0);

    assert_has(&home.run(&SELECT).stderr, "gpui-mcp call --stop");
    let read = home.run(&["call", "get_ui_tree"]);
    assert_eq!(read.stderr, "");
    assert!(mail.was_asked("Observe") && !notes.was_asked("Observe"));
    mail.post("New");
    let changes = home
        .run(&["call", "get_ui_tree", "--since", "last"])
        .success();
    assert!(changes.starts_with("+ text \"New\"\n"), "{changes}");
    let batch = home.feed(&["call", "--batch", "-"], br#"{"tool": "ping"}"#);
    assert_has(&batch.success(), "> ping {}\nmail answered");
    assert_has(
        &home.run(&["call", "ping", "--alone"]).failure(),
        "ambiguous",
    );

    assert_has(&home.run(&["call", "--stop"]).success(), "Stopped");
    assert_has(&home.run(&PING).failure(), "ambiguous");
    assert_has(
        &home.run(&["call", "--stop"]).success(),
        "no background server",
    );
}

#[test]
fn each_project_has_its_own_which_its_folders_share() {
    let (home, _apps) = two_apps();
    for project in ["a", "b"] {
        fs::create_dir_all(home.file(project).join("src")).unwrap();
        fs::write(home.file(project).join("gpui-mcp.toml"), "version = 1").unwrap();
    }
    let run_in = |folder, arguments: &[&str]| {
        let mut command = home.command(arguments);
        command.current_dir(home.file(folder));
        Ran::of(command, b"")
    };
    run_in("a/src", &SELECT).success();
    run_in("a", &PING).success();
    run_in("b", &["call", "ping", "--config", "../a"]).success();
    assert_has(&run_in("b", &PING).failure(), "ambiguous");
    assert_has(&run_in("b", &["call", "--stop"]).success(), "no background");

    fs::write(home.file("a/gpui-mcp.toml"), "not toml").unwrap();
    assert_has(&run_in("a", &["call", "--stop"]).success(), "Stopped");
    let refusal = run_in("a", &SELECT).failure();
    assert!(refusal.starts_with("invalid_argument: "), "{refusal}");
    assert_eq!(records(&home).len(), 0);
}

#[test]
fn the_flags_of_a_call_hold_whatever_server_runs() {
    let (home, _apps) = two_apps();
    home.run(&SELECT).success();
    let click = ["call", "click_element", "--id", "save", "--read-only"];
    assert_has(&home.run(&click).failure(), "denied: ");
    home.run(&[&SELECT[..], &["--read-only"]].concat())
        .success();
    assert_has(&home.run(&click).failure(), "denied: ");
    assert_eq!(records(&home).len(), 2);
    home.run(&["call", "--stop"]).success();
    assert_eq!(records(&home).len(), 0);
}

#[test]
fn calls_that_start_it_at_once_get_the_same_one() {
    let home = Home::new();
    let _app = App::start(&home, "notes");
    let names = ["a", "b", "c", "d"];
    thread::scope(|scope| {
        for name in names {
            let home = &home;
            scope.spawn(move || {
                home.run(&["call", "save_ui_snapshot", "--name", name])
                    .success()
            });
        }
    });
    let missing = home
        .run(&["call", "load_ui_snapshot", "--name", "e"])
        .failure();
    assert_has(&missing, "saved: a, b, c, d");
}

#[test]
fn it_ends_when_it_has_been_idle() {
    let (home, _apps) = two_apps();
    home.run(&[&SELECT[..], &["--idle-timeout", "1"]].concat())
        .success();
    eventually(|| records(&home).is_empty());
    assert_has(&home.run(&PING).failure(), "ambiguous");
}

#[cfg(unix)]
#[test]
fn another_build_replaces_it() {
    let (home, _apps) = two_apps();
    home.run(&SELECT).success();
    let upgrade = home.file("upgrade");
    // By another process, since Linux runs no file that a child of ours has open for writing.
    let mut copy = std::process::Command::new("cp");
    assert!(
        copy.arg(env!("CARGO_BIN_EXE_gpui-mcp"))
            .arg(&upgrade)
            .status()
            .unwrap()
            .success()
    );
    let run = |arguments: &[&str]| Ran::of(home.command_of(&upgrade, arguments), b"");
    let refusal = run(&PING).failure();
    assert!(refusal.starts_with("ambiguous: "), "{refusal}");
    assert_has(&refusal, "another build");
    run(&SELECT).success();
    assert_has(&run(&PING).success(), "mail answered");
}

#[test]
fn a_wait_holds_up_no_other_call_and_ends_with_its_caller() {
    let home = Home::new();
    let mail = App::start(&home, "mail");
    let logged = |words: &[&'static str]| [words, &["--audit-log", "log"]].concat();
    home.run(&logged(&SELECT)).success();
    let wait = logged(&[
        "call",
        "wait_for_element",
        "--id",
        "never",
        "--timeout-ms",
        "30000",
    ]);
    let mut waiting = home.command(&wait).spawn().unwrap();
    mail.wait_until_asked("Observe");
    home.run(&logged(&PING)).success();
    waiting.kill().unwrap();
    waiting.wait().unwrap();
    let last = || -> serde_json::Value {
        let log = fs::read_to_string(home.file("log")).unwrap();
        serde_json::from_str(log.lines().last().unwrap()).unwrap_or_default()
    };
    eventually(|| last()["tool"] == "wait_for_element");
    assert!(
        last()["duration_ms"].as_u64().unwrap() < 30_000,
        "it was not cancelled"
    );
}

#[cfg(unix)]
#[test]
fn it_is_private_and_one_that_was_killed_is_replaced() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::os::unix::fs::PermissionsExt;
    let (home, _apps) = two_apps();
    home.run(&SELECT).success();
    let record: serde_json::Value =
        serde_json::from_slice(&fs::read(&records(&home)[0]).unwrap()).unwrap();
    let (folder, socket) = (
        home.file(".gpui-mcp/shell"),
        record["endpoint"].as_str().unwrap(),
    );
    let mode = |path: PathBuf| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!([mode(folder.clone()), mode(socket.into())], [0o700, 0o600]);
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o777)).unwrap();
    assert_has(&home.run(&PING).failure(), "is open to other users");
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o700)).unwrap();

    let pid = Pid::from_raw(record["pid"].as_i64().unwrap() as i32).unwrap();
    kill_process(pid, Signal::KILL).unwrap();
    eventually(|| gpui_mcp_protocol::transport::connect(socket).is_err());
    assert_has(&home.run(&PING).failure(), "ambiguous");
    home.run(&SELECT).success();
    home.run(&PING).success();
    assert!(!fs::exists(socket).unwrap());
}
