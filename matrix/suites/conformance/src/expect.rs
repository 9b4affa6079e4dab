//! Assertions that show what was there, and waiting for what happens in another process.

use std::{
    thread,
    time::{Duration, Instant},
};

/// Only turns a hang into a failure.
pub const PATIENCE: Duration = Duration::from_secs(90);
/// The `timeout_ms` of a call that is expected to succeed: the most that a tool allows.
pub const WAIT_MS: u64 = 30_000;

/// Assertions on a tool's text, which can be chained.
pub trait Text: AsRef<str> {
    #[track_caller]
    fn has(&self, part: &str) -> &Self {
        let text = self.as_ref();
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
        self
    }

    #[track_caller]
    fn lacks(&self, part: &str) -> &Self {
        let text = self.as_ref();
        assert!(!text.contains(part), "did not expect {part:?} in:\n{text}");
        self
    }

    /// The first line that holds `part`, trimmed.
    #[track_caller]
    fn line_with(&self, part: &str) -> &str {
        let mut lines = self.has(part).as_ref().lines();
        lines.find(|line| line.contains(part)).unwrap().trim()
    }
}

impl Text for str {}
impl Text for String {}

/// Waits for something that no reply announces, such as the effect of a real mouse.
#[track_caller]
pub fn eventually(what: &str, mut done: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !done() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
