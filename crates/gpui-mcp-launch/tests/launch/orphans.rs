//! Nothing is left running, however the child or its supervisor ends.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use gpui_mcp_launch::{Display, Process};

use crate::{PATIENCE, is_role, role};

/// Prints the id of a grandchild that, like its parent, ignores SIGTERM.
const STUBBORN: &str = "trap '' TERM; sleep 600 & echo $!; wait";

fn spawn(words: &[&str]) -> (Process, String) {
    let mut command = Command::new(words[0]);
    command.args(&words[1..]);
    let process = Process::spawn(command).unwrap();
    let grandchild = process.wait_for_line(PATIENCE, |_| true).unwrap().text;
    (process, grandchild)
}

fn runs(id: &str) -> bool {
    fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

/// Only its parent can wait on a process, so this has to poll.
fn assert_ends(id: &str) {
    let deadline = Instant::now() + PATIENCE;
    while runs(id) {
        assert!(Instant::now() < deadline, "process {id} still runs");
        thread::sleep(Duration::from_millis(10));
    }
}

fn descendants(id: &str) -> Vec<String> {
    let mut found = Vec::new();
    for entry in fs::read_dir("/proc").unwrap().flatten() {
        let status = fs::read_to_string(entry.path().join("status")).unwrap_or_default();
        if status.contains(&format!("\nPPid:\t{id}\n")) {
            let child = entry.file_name().into_string().unwrap();
            found.extend(descendants(&child));
            found.push(child);
        }
    }
    found
}

#[test]
fn stop_kills_what_ignores_the_request() {
    let (process, grandchild) = spawn(&["sh", "-c", STUBBORN]);
    assert!(runs(&grandchild));
    assert_eq!(process.stop().unwrap().signal(), Some(9));
    assert_ends(&grandchild);
}

#[test]
fn a_child_that_leads_its_own_group_is_followed() {
    let (process, grandchild) = spawn(&["setsid", "sh", "-c", STUBBORN]);
    assert!(runs(&grandchild));
    drop(process);
    assert_ends(&grandchild);
}

#[test]
fn grandchildren_end_with_the_child() {
    let (process, grandchild) = spawn(&["sh", "-c", "sleep 600 & echo $!"]);
    assert!(process.wait(PATIENCE).unwrap().success());
    assert_ends(&grandchild);
}

#[test]
#[ignore = "the child process of another test"]
fn child_that_supervises() {
    if is_role() {
        let display = Display::wayland().unwrap();
        let _plain = spawn(&["sh", "-c", STUBBORN]);
        let _leader = spawn(&["setsid", "sh", "-c", STUBBORN]);
        println!("authority {}", display.authority().display());
        // Ends with the test, should that fail before it kills this process.
        let _ = std::io::stdin().read_line(&mut String::new());
    }
}

#[test]
fn nothing_outlives_a_killed_supervisor() {
    let mut supervisor = role("orphans::child_that_supervises")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let authority = BufReader::new(supervisor.stdout.take().unwrap())
        .lines()
        .find_map(|line| Some(line.unwrap().strip_prefix("authority ")?.to_owned()))
        .unwrap();
    let started = descendants(&supervisor.id().to_string());
    // Three servers, two shells with a child each, and five watchdogs.
    assert!(started.len() >= 12, "{started:?}");
    assert!(Path::new(&authority).exists());

    supervisor.kill().unwrap();
    supervisor.wait().unwrap();
    started.iter().for_each(|id| assert_ends(id));
    assert!(!Path::new(&authority).exists());
}
