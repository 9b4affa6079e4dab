//! Builds the root workspace's binaries and tests once, to be run directly.
//!
//! Every build selects the whole workspace. With `--package`, cargo would unify features
//! differently and compile the dependencies again.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use cargo_metadata::Message;

use crate::cargo::{self, Checked};
use crate::paths;

pub const SERVER: &str = "gpui-mcp";

pub struct Executable {
    /// The target's name.
    pub name: String,
    pub path: PathBuf,
    /// The folder of its package.
    pub package: PathBuf,
    pub is_test: bool,
}

pub struct Built(Vec<Executable>);

/// Builds the `targets`, given as cargo's flags.
pub fn build(targets: &[&str]) -> Result<Built> {
    let messages = cargo::at(&paths::root())
        .args(["build", "--locked", "--workspace"])
        .args(targets)
        .arg("--message-format=json-render-diagnostics")
        .read()?;
    Ok(Built::from_messages(&messages))
}

impl Built {
    /// From the JSON messages of a cargo build.
    pub fn from_messages(messages: &str) -> Self {
        let executable = |message| {
            let Ok(Message::CompilerArtifact(artifact)) = message else {
                return None;
            };
            Some(Executable {
                name: artifact.target.name,
                path: artifact.executable?.into(),
                package: artifact.manifest_path.parent()?.into(),
                is_test: artifact.profile.test,
            })
        };
        let messages = Message::parse_stream(messages.as_bytes());
        let mut executables: Vec<_> = messages.filter_map(executable).collect();
        executables.sort_by(|a, b| (&a.package, &a.name).cmp(&(&b.package, &b.name)));
        Self(executables)
    }

    pub fn server(&self) -> Result<&Path> {
        self.binary(SERVER)
    }

    pub fn binary(&self, name: &str) -> Result<&Path> {
        let found = self
            .0
            .iter()
            .find(|built| !built.is_test && built.name == name);
        Ok(&found
            .with_context(|| format!("cargo built no {name} binary"))?
            .path)
    }

    /// The binary of a package that has just one.
    pub fn only(&self) -> Result<&Path> {
        Ok(&self.0.first().context("cargo built no binary")?.path)
    }

    /// The tests that need no GPUI app.
    pub fn plain_tests(&self) -> impl Iterator<Item = &Executable> {
        self.0
            .iter()
            .filter(|built| built.is_test && !built.is_suite())
    }

    /// The conformance package's test target `name`, set up to use the built server.
    pub fn suite(&self, name: &str) -> Result<Command> {
        let found = self
            .0
            .iter()
            .find(|built| built.is_suite() && built.name == name);
        let suite =
            found.with_context(|| format!("matrix/suites/conformance has no test `{name}`"))?;
        let mut command = suite.command();
        command.env("GPUI_MCP_BIN", self.server()?);
        command.envs([crate::lint::WITHOUT_DX]);
        Ok(command)
    }
}

impl Executable {
    fn is_suite(&self) -> bool {
        // The package's own unit tests, in its library, need no app.
        self.is_test
            && self.package.ends_with("matrix/suites/conformance")
            && self.name != "gpui_mcp_conformance"
    }

    /// `gpui-mcp-core/core`
    pub fn label(&self) -> String {
        let package = self.package.file_name().unwrap_or_default().display();
        format!("{package}/{}", self.name)
    }

    /// For a test that needs no app.
    pub fn quiet_command(&self) -> Command {
        let mut command = self.command();
        // Such a function is no test, but the program that a test starts.
        command.args(["--quiet", "--skip", "::child_that_"]);
        command
    }

    /// Runs it from where `cargo test` would.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.current_dir(&self.package);
        command.env("CARGO_MANIFEST_DIR", &self.package);
        command
    }
}
