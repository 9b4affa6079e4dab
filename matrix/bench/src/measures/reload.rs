//! From a saved edit to the new UI: hot patched, relaunched, and by plain cargo.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use gpui_mcp_launch::Display;
use gpui_mcp_protocol::discovery::FOLDER_VARIABLE;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::child::Child;
use crate::client::{Client, Reply, ms_between};
use crate::report::{Goal, Row};
use crate::spread::rounds;
use crate::{Options, given};

/// Where the app says that it draws.
const RENDER: &str = "let add = cx.listener";

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let dx = given(&options.dx, "dx")?;
    let hot = Driven::launch(Project::copy(options, "hot")?, options, &dx)?;
    let cold = Driven::launch(Project::copy(options, "cold")?, options, "".as_ref())?;
    let (plain, display) = (Project::copy(options, "plain")?, Display::x11()?);
    // In this order, `dx` has read the program's symbols again before the next patch.
    let [patched, by_cargo, relaunched] = rounds(options.few_rounds(), |round| {
        let patched = hot.reload(round, "hot patched")?;
        hot.rest()?;
        Ok([
            patched,
            plain.build_and_start(round, &display)?,
            cold.reload(round, "relaunched")?,
        ])
    })?;
    Ok(vec![
        Row::times(
            "From a saved edit to the reply, hot patched",
            &patched,
            ("relaunched", &relaunched),
            Goal::Faster(4.0),
        ),
        Row::times(
            "The same, relaunched",
            &relaunched,
            ("`cargo build` and the app's start", &by_cargo),
            Goal::AtMost(1.1),
        ),
    ])
}

/// A copy of `matrix/apps/edited`.
struct Project {
    name: String,
    folder: PathBuf,
    target: PathBuf,
    source: String,
}

impl Project {
    fn copy(options: &Options, name: &str) -> Result<Self> {
        let (template, name) = (given(&options.edited, "edited")?, format!("edited-{name}"));
        let folder = template.with_file_name(&name);
        fs::create_dir_all(folder.join("src"))?;
        for file in ["Cargo.toml", "Cargo.lock"] {
            let text = fs::read_to_string(template.join(file))?;
            fs::write(
                folder.join(file),
                text.replace("\"edited\"", &format!("\"{name}\"")),
            )?;
        }
        let source = fs::read_to_string(template.join("src/main.rs"))?;
        let source = source.replace(RENDER, &format!("println!(\"ready=\"); {RENDER}"));
        fs::write(folder.join("src/main.rs"), &source)?;
        let target = given(&options.project_target, "project-target")?;
        Ok(Self {
            name,
            folder,
            target,
            source,
        })
    }

    /// Gives the new label.
    fn edit(&self, round: u32) -> Result<String> {
        let label = format!("\"Add in round {round}\"");
        fs::write(
            self.folder.join("src/main.rs"),
            self.source.replace("\"Add one\"", &label),
        )?;
        Ok(label)
    }

    fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", &self.target);
        command
    }

    fn build_and_start(&self, round: u32, display: &Display) -> Result<f64> {
        let (home, mut app) = (
            tempfile::tempdir()?,
            self.command(self.target.join("debug").join(&self.name)),
        );
        display.apply(app.env("HOME", home.path()));
        self.edit(round)?;
        let start = Instant::now();
        let built = self.command("cargo").arg("build").output()?;
        ensure!(
            built.status.success(),
            "{}",
            String::from_utf8_lossy(&built.stderr)
        );
        Ok(ms_between(start, Child::spawn(&mut app)?.line("ready=")?.0))
    }
}

/// The fields are dropped in this order.
struct Driven {
    client: Client,
    project: Project,
    _apps: TempDir,
}

impl Driven {
    fn launch(project: Project, options: &Options, dx: &Path) -> Result<Self> {
        let apps = tempfile::tempdir()?;
        let mut server = project.command(given(&options.server, "server")?);
        server.env(FOLDER_VARIABLE, apps.path().join("apps"));
        let client = Client::start(server.env("GPUI_MCP_DX", dx))?;
        let driven = Self {
            client,
            project,
            _apps: apps,
        };
        driven.patiently("launch_app", json!({"headless": true}))?;
        Ok(driven)
    }

    fn patiently(&self, tool: &str, arguments: Value) -> Result<Reply> {
        loop {
            match self.client.call(tool, arguments.clone()) {
                Err(error) if format!("{error:#}").contains("again to keep waiting") => {}
                reply => return reply,
            }
        }
    }

    fn reload(&self, round: u32, way: &str) -> Result<f64> {
        let label = self.project.edit(round)?;
        let start = Instant::now();
        let reply = self.patiently("reload_app", json!({}))?;
        Ok(ms_between(
            start,
            reply.holding(way)?.holding(&label)?.arrived,
        ))
    }

    /// Waits until the next `dx` has read the program, and so has started its compiler.
    fn rest(&self) -> Result<()> {
        let folder = self
            .project
            .folder
            .to_str()
            .context("the path is no text")?;
        let is_it = |entry: fs::DirEntry| {
            let words = fs::read_to_string(entry.path().join("cmdline"));
            words.is_ok_and(|words| words.starts_with(&format!("rustc\0{folder}\0")))
        };
        let start = Instant::now();
        while !fs::read_dir("/proc")?.flatten().any(is_it) {
            ensure!(
                start.elapsed().as_secs() < 60,
                "no dx waits for the next edit"
            );
            crate::spread::rest();
        }
        Ok(())
    }
}
