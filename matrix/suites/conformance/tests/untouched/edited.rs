//! A copy of `matrix/apps/edited` that one test edits, and a server that has launched it.

use gpui_mcp_conformance::*;
use std::{env, fs, path::PathBuf, process::Command};

pub struct Edited {
    pub server: Server,
    pub folder: PathBuf,
    /// The reply to the last launch.
    pub launched: String,
    _elsewhere: Project,
}

/// The `dx` that `--full` and `--hot` install.
pub fn dx() -> PathBuf {
    needs_linux("hot patching");
    let dx = env::var_os("GPUI_MCP_TEST_DX").map(PathBuf::from);
    dx.unwrap_or_else(|| runner::skip("it needs dx, which --full installs"))
}

impl Edited {
    /// Writes the project. Its folder is the same in each run, and so are its builds.
    pub fn copy(name: &str) -> PathBuf {
        only!(Newest);
        let template = project_path().with_file_name(format!("edited-{}", Cell::current().name));
        let folder = template.with_file_name(format!("edited-{name}"));
        let _ = fs::remove_dir_all(&folder);
        fs::create_dir_all(folder.join("src")).unwrap();
        for file in ["Cargo.toml", "Cargo.lock", "src/main.rs"] {
            let text = fs::read_to_string(template.join(file)).unwrap();
            let text = text.replace("\"edited\"", &format!("\"edited-{name}\""));
            fs::write(folder.join(file), text).unwrap();
        }
        folder
    }

    pub fn launch(folder: PathBuf, dx: Option<PathBuf>) -> Self {
        let elsewhere = Project::new(&[]);
        let mut command = Self::command(&elsewhere, &[], dx);
        command.arg("--config").arg(&folder);
        command.env("GPUI_MCP_SECRET_PIN", "4711");
        let mut edited = Self {
            server: Server::start(command),
            folder,
            launched: String::new(),
            _elsewhere: elsewhere,
        };
        edited.launched = edited.patiently("launch_app", json!({})).ok();
        edited
    }

    pub fn command(elsewhere: &Project, arguments: &[&str], dx: Option<PathBuf>) -> Command {
        let mut command = elsewhere.command(arguments);
        command.envs(env::vars().filter(|(name, _)| name == "CARGO_TARGET_DIR"));
        command.env("GPUI_MCP_DX", dx.unwrap_or_default());
        command
    }

    /// Calls again for as long as the reply asks for that.
    pub fn patiently(&self, tool: &str, arguments: Value) -> Reply {
        loop {
            let reply = self.server.call(tool, arguments.clone());
            if !reply.text.starts_with("timeout:") || !reply.text.contains(&format!("{tool} again"))
            {
                return reply;
            }
        }
    }

    pub fn edit(&self, old: &str, new: &str) -> &Self {
        let path = self.folder.join("src/main.rs");
        let text = fs::read_to_string(&path).unwrap();
        assert_eq!(text.matches(old).count(), 1, "{old}");
        fs::write(path, text.replace(old, new)).unwrap();
        self
    }

    pub fn reload(&self) -> Reply {
        self.patiently("reload_app", json!({}))
    }

    pub fn pid(&self) -> u64 {
        let apps = self.server.json("list_apps", json!({}));
        assert_eq!(apps["apps"].as_array().unwrap().len(), 1, "{apps}");
        apps["apps"][0]["pid"].as_u64().unwrap()
    }

    pub fn home(&self) -> PathBuf {
        let rest = self.launched.split_once("scratch home ").unwrap().1;
        rest.lines().next().unwrap().into()
    }

    /// As the app has stored it.
    pub fn count(&self) -> String {
        fs::read_to_string(self.home().join("count")).unwrap_or_default()
    }
}
