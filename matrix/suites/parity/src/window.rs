//! The GPUI side: the fixture on a private display, driven through the real server.

use std::path::Path;
use std::process;

use anyhow::{Context, Result, ensure};
use gpui_mcp_conformance::{App, Desk, Reply, Server, WAIT_MS};
use gpui_mcp_protocol::discovery::FOLDER_VARIABLE;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::script::{Command, Shot};

/// The fields are dropped in this order.
pub struct Window {
    server: Server,
    app: App,
    _desk: Desk,
}

impl Window {
    pub fn open(server: &Path, app: &Path) -> Result<Self> {
        let desk = Desk::usual();
        let app = App::start(desk.app_command(app, &[]));
        let mut server = process::Command::new(server);
        server.args(["--tools", "all"]).current_dir(desk.home());
        server.env(FOLDER_VARIABLE, desk.folder());
        let window = Self {
            server: Server::start(server),
            app,
            _desk: desk,
        };
        // The first frame is slow, and this tool has the patience for it.
        window.call(
            "wait_for_element",
            json!({"id": "no-such-id", "absent": true}),
        )?;
        Ok(window)
    }

    pub fn play(&self, commands: &[Command]) -> Result<Shot> {
        let mut warnings = Vec::new();
        for command in commands {
            let reply = self.perform(command)?;
            if let Command::Load { .. } = command {
                warnings = result_of(reply).context("`load` gave no list of warnings")?;
            }
        }
        let image = self.call("screenshot", json!({}))?.image();
        // It gives the last frame drawn, so it comes after the screenshot.
        let elements = result_of(self.app_command("inspect", Value::Null)?);
        let elements = elements.context("`inspect` gave no list of boxes")?;
        Ok(Shot {
            image,
            elements,
            warnings,
        })
    }

    fn perform(&self, command: &Command) -> Result<Reply> {
        match command {
            Command::Load { file, preferences } => {
                let mut arguments = json!(preferences);
                arguments["file"] = json!(file);
                self.app_command("load", arguments)
            }
            Command::Move { at } => self.call("pointer_move", json!(at)),
            Command::Click { at } => self.call("pointer_click", json!(at)),
            Command::Wheel { at, pixels } => self.call(
                "pointer_scroll",
                json!({"x": at.x, "y": at.y, "delta_y": pixels}),
            ),
            Command::Key { key } => self.call("keyboard", json!({"keystroke": key})),
            Command::Type { text } => self.call("type_text", json!({"text": text})),
            Command::Clock { ms } => self.app_command("set_clock", json!({"ms": ms})),
        }
    }

    fn app_command(&self, name: &str, arguments: Value) -> Result<Reply> {
        let command = json!({"name": name, "arguments": arguments, "format": "json"});
        self.call("execute_app_command", command)
    }

    fn call(&self, tool: &str, mut arguments: Value) -> Result<Reply> {
        arguments["timeout_ms"] = WAIT_MS.into();
        let reply = self.server.call(tool, arguments);
        ensure!(
            !reply.is_error,
            "{tool} failed: {}\nThe app's last output:\n{}",
            reply.text,
            self.last_output()
        );
        Ok(reply)
    }

    fn last_output(&self) -> String {
        let lines = self.app.process.lines();
        let last = &lines[lines.len().saturating_sub(20)..];
        Vec::from_iter(last.iter().map(|line| line.text.as_str())).join("\n")
    }
}

fn result_of<T: DeserializeOwned>(reply: Reply) -> serde_json::Result<T> {
    serde_json::from_value(reply.json()["result"].take())
}
