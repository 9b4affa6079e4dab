//! Playwright MCP with the system's Chromium, on one of the fixture's scenes as a page.

use std::cell::Cell;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::client::{Client, Reply};
use crate::{npm, pages};

/// It names exact versions of its own dependencies.
pub const VERSION: &str = "0.0.86";

/// The fields are dropped in this order.
pub struct Browser {
    pub client: Client,
    folder: TempDir,
    /// How often the page's button Increment has been clicked.
    count: Cell<u32>,
}

impl Browser {
    pub fn open(scene: &str) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let client = Client::start(
            Command::new("node")
                .arg(npm::install("@playwright/mcp", VERSION)?.join("cli.js"))
                .args(["--headless", "--isolated", "--no-sandbox"])
                .args(["--timeout-settle", "0", "--timeout-action", "30000"])
                .args(["--viewport-size", "640x480", "--executable-path"])
                .arg(chromium()?)
                .current_dir(&folder),
        )?;
        client.call("browser_navigate", json!({"url": pages::serve(scene)?}))?;
        Ok(Self {
            client,
            folder,
            count: Cell::new(0),
        })
    }

    /// The time until `change` is known. A snapshot file that the reply links to counts as part
    /// of it, and is read for free. Failing that, a snapshot of the element `changed` is added.
    pub fn act(&self, tool: &str, arguments: Value, changed: &str, change: &str) -> Result<f64> {
        let reply = self.client.call(tool, arguments)?;
        // Not the rest of the reply, which repeats the arguments.
        let snapshot = reply.text.split_once("### Snapshot").unwrap_or_default().1;
        let link = snapshot.split_once("[Snapshot](");
        let snapshot = match link.and_then(|(_, rest)| rest.split_once(')')) {
            Some((file, _)) => fs::read_to_string(self.folder.path().join(file))?,
            None => snapshot.into(),
        };
        if snapshot.contains(change) {
            return Ok(reply.ms);
        }
        let look = (self.client).call("browser_snapshot", json!({"target": changed}))?;
        Ok(reply.ms + look.holding(change)?.ms)
    }

    pub fn count(&self) -> u32 {
        self.count.get()
    }

    fn shown_count(&self) -> String {
        format!("\"Count: {}\"", self.count())
    }

    pub fn increment(&self) -> Result<f64> {
        self.count.set(self.count() + 1);
        let target = json!({"target": "#increment"});
        self.act("browser_click", target, "#count", &self.shown_count())
    }

    /// Changes the page without a snapshot being taken of it.
    pub fn increment_by_script(&self) -> Result<()> {
        self.count.set(self.count() + 1);
        let script = json!({"function": "() => add()"});
        self.client.call("browser_evaluate", script).map(drop)
    }

    /// The whole snapshot, which must show the count and the last of `cells`.
    pub fn whole_tree(&self, cells: u32) -> Result<Reply> {
        let tree = self.client.call("browser_snapshot", json!({}))?;
        let tree = tree.holding(&self.shown_count())?;
        tree.holding(&format!("\"Cell {}\"", cells - 1))
    }
}

pub fn chromium() -> Result<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .map(|folder| folder.join("chromium"))
        .find(|path| path.is_file())
        .context("there is no `chromium` on PATH; `cargo xtask bench` installs Debian's")
}
