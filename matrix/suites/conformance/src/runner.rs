//! Runs a suite's tests. Rust's own runner cannot skip a test that has begun, and one binary
//! serves every cell, so only then is it known whether the test belongs there.
//!
//! A suite's `main.rs` takes `#[test]` from `gpui_mcp_test_attribute`, and calls [`main`].

use libtest_mimic::{Arguments, Completion, Failed, Trial};
use std::{panic, process::ExitCode, thread};

#[doc(hidden)]
pub use inventory::submit;

#[doc(hidden)]
pub struct Test {
    /// With the crate's name in front.
    pub path: &'static str,
    pub run: fn(),
}

inventory::collect!(Test);

struct Skipped(String);

/// Ends the running test, which is counted as ignored.
pub fn skip(reason: impl Into<String>) -> ! {
    panic::resume_unwind(Box::new(Skipped(reason.into())))
}

/// Skips the rest of the test on other systems. `what` is the tool or the feature that it needs.
pub fn needs_linux(what: &str) {
    if !cfg!(target_os = "linux") {
        skip(format!("it needs {what}, on Linux"));
    }
}

pub fn needs_unix(what: &str) {
    if !cfg!(unix) {
        skip(format!("it needs {what}, which Windows lacks"));
    }
}

pub fn main() -> ExitCode {
    let mut trials: Vec<_> = inventory::iter::<Test>.into_iter().map(trial).collect();
    assert!(
        !trials.is_empty(),
        "the suite has no tests; it needs `#[macro_use] extern crate gpui_mcp_test_attribute;`"
    );
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trial(test: &'static Test) -> Trial {
    let (_, name) = test.path.split_once("::").expect("a path has a crate");
    Trial::ignorable_test(name, move || run(name, test.run))
}

fn run(name: &str, test: fn()) -> Result<Completion, Failed> {
    // The thread's name tells whose panic or note is being printed.
    let thread = thread::Builder::new().name(name.into()).spawn(test)?;
    let Err(payload) = thread.join() else {
        return Ok(Completion::Completed);
    };
    if let Some(Skipped(reason)) = payload.downcast_ref() {
        return Ok(Completion::ignored_with(reason));
    }
    let message = payload.downcast_ref::<String>().map(String::as_str);
    let message = message.or(payload.downcast_ref::<&str>().copied());
    Err(message.map_or_else(Failed::without_message, Failed::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_skipped_test_is_neither_passed_nor_failed() {
        let tests: [fn(); 4] = [
            || {},
            || skip("not here"),
            || skip("nor here"),
            || panic!("broken"),
        ];
        let trials = tests.map(|test| Trial::ignorable_test("t", move || run("t", test)));
        // Its "test result" line must not be taken for this binary's.
        let log = tempfile::NamedTempFile::new().unwrap();
        let arguments = Arguments {
            logfile: Some(log.path().to_str().unwrap().into()),
            ..Arguments::default()
        };
        let end = libtest_mimic::run(&arguments, trials.into());
        assert_eq!((end.num_passed, end.num_ignored, end.num_failed), (1, 2, 1));
    }
}
