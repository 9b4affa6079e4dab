//! A folder with a `gpui-mcp.toml`, on a machine with no display, where `gpui-mcp` starts the apps.

use crate::{Server, server_path};
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

pub struct Project(TempDir);

impl Project {
    /// Each app is a name and a command, as a JSON array.
    pub fn new(apps: &[(&str, Value)]) -> Self {
        if apps.iter().any(|(_, command)| command[0] == "sh") {
            crate::needs_unix("a shell");
        }
        let project = Self(tempfile::tempdir().unwrap());
        let entry =
            |(name, command): &(&str, Value)| format!("[apps.{name}]\ncommand = {command}\n");
        let entries: String = apps.iter().map(entry).collect();
        project.write("gpui-mcp.toml", format!("version = 1\n{entries}"));
        project
    }

    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).expect(file)
    }

    /// `gpui-mcp` in this folder, with a discovery folder of its own.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(server_path());
        command.args(arguments).current_dir(self.0.path());
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "CI", "CARGO_TARGET_DIR"] {
            command.env_remove(name);
        }
        command.env("GPUI_MCP_DIR", self.path(".discovery"));
        command
    }

    pub fn server(&self) -> Server {
        Server::start(self.command(&[]))
    }
}

/// Runs a command, which must exit with this code, and gives all that it printed.
#[track_caller]
pub fn exits(code: i32, command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert_eq!(output.status.code(), Some(code), "{command:?}:\n{text}");
    text
}
