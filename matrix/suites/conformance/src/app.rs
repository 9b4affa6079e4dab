//! A running app, and its own account of what happened to it.

use crate::{PATIENCE, eventually};
use gpui_mcp_launch::Process;
use std::{
    fs,
    process::Command,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};
use tempfile::{NamedTempFile, TempPath};

pub struct App {
    pub process: Process,
    /// Closed, since Windows keeps a removed file for as long as it is open.
    journal: TempPath,
    forgotten: AtomicUsize,
}

impl App {
    /// Starts an app that notes `ready=`, and waits for that.
    pub fn start(command: Command) -> Self {
        let app = Self::spawn(command);
        let process = &app.process;
        let ready = process.wait_for_line(PATIENCE, |line| line.text.starts_with("ready="));
        ready.unwrap_or_else(|error| panic!("the app did not start: {error}"));
        app
    }

    /// Starts an app without waiting for it.
    pub fn spawn(mut command: Command) -> Self {
        let journal = NamedTempFile::new().unwrap().into_temp_path();
        command.env("FIXTURE_LOG", &journal);
        Self {
            process: Process::spawn(command).unwrap(),
            journal,
            forgotten: AtomicUsize::new(0),
        }
    }

    /// The `key=value` lines noted since the last [`Self::take`].
    pub fn journal(&self) -> Vec<String> {
        let bytes = fs::read(&self.journal).unwrap();
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.split_inclusive('\n');
        let whole = lines.filter_map(|line| line.strip_suffix('\n'));
        let forgotten = self.forgotten.load(Ordering::Relaxed);
        whole.skip(forgotten).map(String::from).collect()
    }

    /// Gives the journal and forgets it, so that the next case starts with an empty one.
    pub fn take(&self) -> Vec<String> {
        let lines = self.journal();
        self.forgotten.fetch_add(lines.len(), Ordering::Relaxed);
        lines
    }

    /// The values in the journal under `key`, oldest first.
    pub fn values(&self, key: &str) -> Vec<String> {
        let value = |line: &String| Some(line.strip_prefix(key)?.strip_prefix('=')?.into());
        self.journal().iter().filter_map(value).collect()
    }

    #[track_caller]
    pub fn last(&self, key: &str) -> String {
        let last = self.values(key).pop();
        last.unwrap_or_else(|| panic!("the app noted no {key:?}"))
    }

    /// Checks that exactly these values were noted under `key`, then forgets the journal.
    #[track_caller]
    pub fn noted(&self, key: &str, values: &[&str]) {
        assert_eq!(self.values(key), values, "what the app noted as {key:?}");
        self.take();
    }

    /// Waits until the journal has this line.
    #[track_caller]
    pub fn wait_for(&self, line: &str) {
        eventually(line, || self.journal().iter().any(|noted| noted == line));
    }

    /// Lets the fixture go on after its #freeze. The journal starts again, empty.
    pub fn thaw(&self) {
        fs::remove_file(&self.journal).unwrap();
        self.forgotten.store(0, Ordering::Relaxed);
        eventually("the thaw", || self.journal.exists());
    }

    /// Sends the app a signal, such as `KILL` or `STOP`.
    pub fn signal(&self, name: &str) {
        crate::needs_unix("signals");
        let mut kill = Command::new("sh");
        kill.args(["-c", &format!("kill -{name} {}", self.process.id())]);
        assert!(kill.status().unwrap().success());
    }
}

impl Drop for App {
    fn drop(&mut self) {
        if thread::panicking() {
            let lines = self.process.lines();
            eprintln!("the app's last output:");
            for line in &lines[lines.len().saturating_sub(20)..] {
                eprintln!("  {:.200}", line.text);
            }
        }
    }
}
