//! The audit log: a line of JSON for each call, with its outcome and no secrets.

use gpui_mcp_protocol::{Error, Result, bail, error, now_ms};
use serde_json::{Value, json};
use std::{
    fs::File,
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

const VERSION: u32 = 1;

pub struct AuditLog {
    path: Option<PathBuf>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    file: Option<File>,
    /// Lines that could not be written yet.
    owed: Vec<u8>,
}

impl AuditLog {
    pub fn new(path: Option<PathBuf>) -> Self {
        Self {
            path,
            state: Mutex::default(),
        }
    }

    /// Comes before each call, so that none runs while the log cannot be written.
    pub fn open(&self) -> Result<()> {
        let Some(path) = &self.path else {
            return Ok(());
        };
        let mut state = self.state.lock().unwrap();
        let path_text = path.display();
        if state.file.is_none() {
            if is_anothers(path) {
                bail!(
                    Denied,
                    "{path_text} exists and is not an audit log; give --audit-log another file"
                );
            }
            let mut options = File::options();
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
            let file = options
                .append(true)
                .create(true)
                .open(path)
                .map_err(|cause| {
                    error!(
                        Io,
                        "cannot open the audit log {path_text}: {cause}; no call runs without it"
                    )
                })?;
            state.file = Some(file);
        }
        if let Err(cause) = state.flush() {
            bail!(
                Io,
                "cannot write the audit log {path_text}: {cause}; no call runs without it"
            );
        }
        Ok(())
    }

    /// Notes a call that never reached a tool.
    pub fn refused(&self, name: &str, fault: &Error) {
        let name: String = name.chars().take(100).collect();
        self.append(json!({"tool": name, "outcome": fault.code}));
    }

    pub fn is_kept(&self) -> bool {
        self.path.is_some()
    }

    pub fn append(&self, mut entry: Value) {
        if self.path.is_some() {
            entry["version"] = VERSION.into();
            entry["time_ms"] = now_ms().into();
            let mut state = self.state.lock().unwrap();
            state.owed.extend(format!("{entry}\n").bytes());
            // The call is over; a failure stops the next one, in `open`.
            let _ = state.flush();
        }
    }
}

/// Whether this is a file that does not start with one of our lines.
fn is_anothers(path: &Path) -> bool {
    // Reading a pipe or a device could wait for good.
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    let first = file.and_then(|file| BufReader::new(file).split(b'\n').next()?.ok());
    first.is_some_and(|line| {
        let entry: Value = serde_json::from_slice(&line).unwrap_or_default();
        !(entry["tool"].is_string() && entry["outcome"].is_string())
    })
}

impl State {
    fn flush(&mut self) -> std::io::Result<()> {
        while let Some(file) = self.file.as_mut().filter(|_| !self.owed.is_empty()) {
            match file.write(&self.owed)? {
                0 => return Err(std::io::ErrorKind::WriteZero.into()),
                written => drop(self.owed.drain(..written)),
            }
        }
        Ok(())
    }
}
