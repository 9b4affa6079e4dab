//! Output, exit status and errors of a supervised process, on every platform.

use std::io::Write;
use std::process::Command;
use std::time::Duration;

use gpui_mcp_launch::{Error, Process, Stream};

use crate::{PATIENCE, is_role, role};

#[test]
#[ignore = "the child process of other tests"]
fn child_that_chatters() {
    if is_role() {
        (0..5000).for_each(|index| eprintln!("line {index}"));
        eprintln!("{}", "x".repeat(100_000));
        std::io::stderr().write_all(b"bad \xff\r\nlast").unwrap();
        std::process::exit(3);
    }
}

#[test]
#[ignore = "the child process of other tests"]
fn child_that_idles() {
    if is_role() {
        println!("idle");
        loop {
            std::thread::park();
        }
    }
}

#[test]
fn keeps_the_last_lines_and_the_exit_status() {
    let process = Process::spawn(role("process::child_that_chatters")).unwrap();
    assert_eq!(process.wait(PATIENCE).unwrap().code(), Some(3));
    let mut lines = process.lines();
    assert_eq!(lines.len(), 2000);
    assert!(lines[0].number >= 3003);
    lines.retain(|line| line.stream == Stream::Stderr);
    let last: Vec<_> = lines.iter().rev().take(4).map(|line| &line.text).collect();
    let cut = "x".repeat(16 * 1024) + "…";
    assert_eq!(last, ["last", "bad \u{fffd}", &cut, "line 4999"]);
}

#[test]
fn an_early_exit_is_reported_with_the_last_output() {
    let process = Process::spawn(role("process::child_that_chatters")).unwrap();
    let error = process.wait_for_line(PATIENCE, |_| false).unwrap_err();
    assert!(matches!(error, Error::Exited { .. }), "{error}");
    assert!(error.to_string().contains("line 4999"), "{error}");
}

#[test]
fn a_running_process_is_waited_on_and_stopped() {
    let process = Process::spawn(role("process::child_that_idles")).unwrap();
    let line = process.wait_for_line(PATIENCE, |line| line.text == "idle");
    assert_eq!(line.unwrap().stream, Stream::Stdout);
    let error = process.wait_for_line(Duration::ZERO, |_| false);
    assert!(matches!(error, Err(Error::TimedOut { .. })), "{error:?}");
    assert_eq!(process.exit_status(), None);
    let status = process.stop();
    assert!(status.is_some());
    assert_eq!(process.wait(Duration::MAX), status);
}

#[test]
fn a_missing_program_is_named() {
    let error = Process::spawn(Command::new("no-such-app")).err().unwrap();
    assert!(error.to_string().contains("`no-such-app`"), "{error}");
}
