//! A child that is spoken to in lines, each of its own stamped as it arrives.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{self, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use tempfile::NamedTempFile;

/// Enough for an app to start under valgrind.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct Child {
    process: process::Child,
    program: String,
    lines: Receiver<(Instant, String)>,
    stderr: NamedTempFile,
}

impl Child {
    pub fn spawn(command: &mut Command) -> Result<Self> {
        let program = command.get_program().display().to_string();
        let stderr = NamedTempFile::new()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let process = command.stderr(stderr.reopen()?).spawn();
        let mut process = process.with_context(|| format!("could not run {program}"))?;
        let stdout = process.stdout.take().context("no stdout")?;
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::with_capacity(1 << 16, stdout).lines();
            while let Some(Ok(line)) = lines.next()
                && sender.send((Instant::now(), line)).is_ok()
            {}
        });
        Ok(Self {
            process,
            program,
            lines,
            stderr,
        })
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    /// Gives the moment just before it was written.
    pub fn send(&self, line: &str) -> Result<Instant> {
        let line = format!("{line}\n");
        let mut stdin = self.process.stdin.as_ref().context("no stdin")?;
        let start = Instant::now();
        let written = stdin.write_all(line.as_bytes());
        written.map_err(|error| self.failure(error))?;
        Ok(start)
    }

    /// The next line that starts with `prefix`, without it, and when it came.
    pub fn line(&self, prefix: &str) -> Result<(Instant, String)> {
        loop {
            let next = self.lines.recv_timeout(PATIENCE);
            let (at, line) = next.map_err(|error| self.failure(error))?;
            if let Some(rest) = line.strip_prefix(prefix) {
                return Ok((at, rest.into()));
            }
        }
    }

    fn failure(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        let stderr = fs::read_to_string(self.stderr.path()).unwrap_or_default();
        anyhow!("{} did not answer ({cause})\n{stderr}", self.program)
    }

    /// Closes its stdin, upon which an MCP server ends, and takes its browser with it.
    pub fn hang_up(&mut self) {
        self.process.stdin = None;
        while self.lines.recv_timeout(Duration::from_secs(10)).is_ok() {}
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
