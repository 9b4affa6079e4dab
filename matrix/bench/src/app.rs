//! A GPUI app on a display of its own, and the fixture with a server connected to it.

use std::cell::Cell;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use gpui_mcp_launch::Display;
use gpui_mcp_protocol::discovery::FOLDER_VARIABLE;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::child::Child;
use crate::client::{Client, Reply};
use crate::{Options, given};

/// A limit for every call that takes one, so that a busy machine gives figures and not errors.
pub const TIMEOUT_MS: u32 = 30_000;

/// The fields are dropped in this order.
pub struct App {
    pub process: Child,
    display: Display,
    home: TempDir,
}

impl App {
    /// Starts `command`, and waits for its line `ready=…`.
    pub fn start(command: &mut Command) -> Result<Self> {
        let (display, home) = (Display::x11()?, tempfile::tempdir()?);
        display.apply(command);
        command.env(FOLDER_VARIABLE, home.path().join("apps"));
        let process = Child::spawn(command.env("GPUI_X11_SCALE_FACTOR", "1"))?;
        process.line("ready=")?;
        Ok(Self {
            process,
            display,
            home,
        })
    }

    /// Starts a server that sees only this app.
    pub fn server(&self, options: &Options) -> Result<Client> {
        let mut command = Command::new(given(&options.server, "server")?);
        command.env(FOLDER_VARIABLE, self.home.path().join("apps"));
        Client::start(command.current_dir(&self.home))
    }

    /// Starts one, and has it connect and find the element `id`.
    pub fn connect(&self, options: &Options, id: &str) -> Result<Client> {
        let client = self.server(options)?;
        let wait = json!({"id": id, "timeout_ms": TIMEOUT_MS});
        client.call("wait_for_element", wait)?;
        Ok(client)
    }

    fn xdotool(&self, arguments: &str) -> Result<()> {
        let mut command = Command::new("xdotool");
        self.display.apply(&mut command);
        let status = command.args(arguments.split(' ')).status();
        let status = status.context("could not run xdotool")?;
        ensure!(status.success(), "`xdotool {arguments}` failed");
        Ok(())
    }
}

pub struct Fixture {
    pub client: Client,
    pub app: App,
    /// How often its button Increment has been clicked.
    count: Cell<u32>,
}

impl Fixture {
    /// The release build. `scene` is its command line.
    pub fn start(options: &Options, scene: &str) -> Result<Self> {
        Self::of(&given(&options.fixture, "fixture")?, options, scene)
    }

    pub fn of(binary: &Path, options: &Options, scene: &str) -> Result<Self> {
        let app = App::start(Command::new(binary).args(scene.split(' ')))?;
        let landmark = match scene {
            "keys" => "first",
            "pointer" => "card",
            _ => "increment",
        };
        Ok(Self {
            client: app.connect(options, landmark)?,
            app,
            count: Cell::new(0),
        })
    }

    /// For a tool that takes `timeout_ms`.
    pub fn act(&self, tool: &str, mut arguments: Value) -> Result<Reply> {
        arguments["timeout_ms"] = TIMEOUT_MS.into();
        self.client.call(tool, arguments)
    }

    pub fn count(&self) -> u32 {
        self.count.get()
    }

    /// The counter's text, in quotes.
    pub fn shown_count(&self) -> String {
        format!("\"Count: {}\"", self.count())
    }

    pub fn increment(&self) -> Result<Reply> {
        self.count.set(self.count() + 1);
        let reply = self.act("click_element", json!({"id": "increment"}))?;
        reply.holding(&self.shown_count())
    }

    /// Puts the X server's pointer on Increment.
    pub fn point_at_increment(&self) -> Result<()> {
        let arguments = json!({"id": "increment", "format": "json"});
        let element = self.client.call("get_element", arguments)?.json()?;
        let [x, y] = ["x", "y"].map(|axis| element["bounds"][axis].as_f64());
        let (x, y) = x
            .zip(y)
            .with_context(|| format!("no bounds in {element}"))?;
        let (x, y) = (x as i32 + 10, y as i32 + 10);
        self.app.xdotool(&format!(
            "search --sync --onlyvisible --name ^Fixture$ mousemove --window %1 {x} {y}"
        ))
    }

    /// Clicks there as a person would, unknown to the server. Gives when the app counted it.
    pub fn increment_by_hand(&self) -> Result<Instant> {
        self.count.set(self.count() + 1);
        self.app.xdotool("click --delay 0 1")?;
        Ok(self.app.process.line(&format!("count={}", self.count()))?.0)
    }

    /// The whole tree, which must show the count and the last of `cells`.
    pub fn whole_tree(&self, cells: u32) -> Result<Reply> {
        let arguments = json!({"all": true, "max_bytes": 8 << 20});
        let tree = self.client.call("get_ui_tree", arguments)?;
        let tree = tree.holding(&self.shown_count())?;
        tree.holding(&format!("\"Cell {}\"", cells - 1))
    }
}
