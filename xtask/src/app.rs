//! A running app, and the real server's command line pointed at it and at nothing else.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use gpui_mcp_launch::{Display, Process};
use gpui_mcp_protocol::discovery::{FOLDER_VARIABLE, Folder};
use tempfile::TempDir;

const STARTUP: Duration = Duration::from_secs(120);

/// The fields are dropped in this order.
pub struct App {
    pub process: Process,
    records: PathBuf,
    _display: Option<Display>,
    _scratch: TempDir,
}

impl App {
    /// Starts `command` on `display`, else on the desktop, and waits for its bridge.
    pub fn start(mut command: Command, display: Option<Display>) -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        let records = scratch.path().join("apps");
        if let Some(display) = &display {
            display.apply(&mut command);
        }
        command.env(FOLDER_VARIABLE, &records);
        let app = Self {
            process: Process::spawn(command)?,
            records,
            _display: display,
            _scratch: scratch,
        };

        let deadline = Instant::now() + STARTUP;
        while Folder::at(&app.records).live()?.is_empty() {
            if let Some(status) = app.process.wait(Duration::from_millis(50)) {
                bail!(
                    "the app ended ({status}) before its bridge started:\n{}",
                    app.output()
                );
            }
            ensure!(
                Instant::now() < deadline,
                "the app started no bridge:\n{}",
                app.output()
            );
        }
        Ok(app)
    }

    /// `gpui-mcp call`, with the binary at `server`.
    pub fn call(&self, server: &Path) -> Command {
        let mut command = Command::new(server);
        command.arg("call").env(FOLDER_VARIABLE, &self.records);
        command
    }

    /// The last of what the app has written.
    pub fn output(&self) -> String {
        let lines = self.process.lines();
        let last = &lines[lines.len().saturating_sub(40)..];
        Vec::from_iter(last.iter().map(|line| line.text.as_str())).join("\n")
    }
}
