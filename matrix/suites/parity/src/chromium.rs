//! The system's Chromium, through `chromium/browser.mjs`.

use std::env;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use anyhow::{Context, Result, ensure};
use base64::prelude::*;
use gpui_mcp_capture::Image;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::boxes::Element;
use crate::node::Packages;
use crate::script::{Command, Shot};

pub struct Chromium {
    script: Child,
    replies: BufReader<ChildStdout>,
}

#[derive(Deserialize)]
struct Taken {
    png: String,
    boxes: Vec<Element>,
}

impl Chromium {
    pub fn start() -> Result<Self> {
        let executable = env::split_paths(&env::var_os("PATH").unwrap_or_default())
            .map(|folder| folder.join("chromium"))
            .find(|path| path.is_file())
            .context("there is no `chromium` on PATH; `cargo xtask provision` installs Debian's")?;
        let packages = Packages::install()?;
        let mut node = packages.command("node")?;
        node.arg("browser.mjs").arg(executable);
        let script = node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut script = script.context("could not run node")?;
        let replies = BufReader::new(script.stdout.take().context("no stdout")?);
        Ok(Self { script, replies })
    }

    pub fn version(&mut self) -> Result<String> {
        self.ask(&json!({"do": "version"}))
    }

    pub fn play(&mut self, commands: &[Command]) -> Result<Shot> {
        for command in commands {
            self.ask::<()>(command)?;
        }
        let taken: Taken = self.ask(&json!({"do": "shoot"}))?;
        Ok(Shot {
            image: Image::from_png(&BASE64_STANDARD.decode(taken.png)?)?,
            elements: taken.boxes,
            warnings: Vec::new(),
        })
    }

    fn ask<T: DeserializeOwned>(&mut self, command: &impl Serialize) -> Result<T> {
        const ENDED: &str = "browser.mjs ended; its error is above";
        let mut input = self.script.stdin.as_ref().context("no stdin")?;
        writeln!(input, "{}", serde_json::to_string(command)?).context(ENDED)?;
        let mut reply = String::new();
        ensure!(self.replies.read_line(&mut reply)? > 0, ENDED);
        Ok(serde_json::from_str(&reply)?)
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // Waiting closes its stdin, upon which it closes the browser.
        let _ = self.script.wait();
    }
}
