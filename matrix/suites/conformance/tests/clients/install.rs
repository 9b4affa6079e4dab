//! Installs the pinned clients of `matrix/suites/clients` into the cache on first use, and runs programs.

use gpui_mcp_launch::{Process, cache_dir};
use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

/// Only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(15 * 60);

/// The scripts of one language beside the packages that they import, for one test at a time.
pub struct Clients {
    folder: PathBuf,
    programs: PathBuf,
    /// The copies of the scripts.
    pub scripts: Vec<String>,
    _lock: File,
}

impl Clients {
    /// Node itself is among the packages, as the Inspector needs a newer one than Debian has.
    pub fn node() -> Self {
        Self::of_npm("node", &["../clients/node"])
    }

    /// Playwright as the parity suite pins it, with the trace's own script for the linters.
    pub fn browser() -> Self {
        let page = "../../../crates/gpui-mcp-server/src/commands/test/trace";
        Self::of_npm(
            "browser",
            &["../parity/chromium", "../clients/browser", page],
        )
    }

    fn of_npm(name: &str, sources: &[&str]) -> Self {
        Self::install(
            name,
            sources,
            "package-lock.json",
            "node_modules/.bin",
            |folder| {
                let mut npm = Command::new("npm");
                npm.args(["ci", "--no-audit", "--no-fund"])
                    .current_dir(folder);
                run(npm);
            },
        )
    }

    pub fn python() -> Self {
        Self::install(
            "python",
            &["../clients/python"],
            "requirements.txt",
            "venv/bin",
            |folder| {
                let mut venv = Command::new("python3");
                venv.args(["-m", "venv", "--clear", "venv"])
                    .current_dir(folder);
                run(venv);
                let mut pip = Command::new(folder.join("venv/bin/pip"));
                pip.args(["install", "--requirement", "requirements.txt"])
                    .current_dir(folder);
                run(pip);
            },
        )
    }

    fn install(
        name: &str,
        sources: &[&str],
        pins: &str,
        programs: &str,
        install: fn(&Path),
    ) -> Self {
        let folder = cache_dir()
            .expect("HOME is not set")
            .join("clients")
            .join(name);
        fs::create_dir_all(&folder).unwrap();
        let lock = File::create(folder.with_extension("lock")).unwrap();
        lock.lock().unwrap();

        let here = Path::new(env!("CARGO_MANIFEST_DIR"));
        let entries = sources
            .iter()
            .flat_map(|source| fs::read_dir(here.join(source)).unwrap());
        let mut scripts = Vec::new();
        for entry in entries.flatten() {
            let name = entry.file_name().into_string().unwrap();
            if entry.path().is_file() {
                fs::copy(entry.path(), folder.join(&name)).unwrap();
            }
            if name.ends_with(".mjs") || name.ends_with(".py") {
                scripts.push(name);
            }
        }
        let (pins, stamp) = (
            fs::read(folder.join(pins)).unwrap(),
            folder.join("installed"),
        );
        if fs::read(&stamp).ok().as_ref() != Some(&pins) {
            fs::write(&stamp, "").unwrap();
            install(&folder);
            fs::write(&stamp, pins).unwrap();
        }
        Self {
            programs: folder.join(programs),
            folder,
            scripts,
            _lock: lock,
        }
    }

    /// With only `HOME` and `PATH`, so that a server that it starts can have no more.
    pub fn command(&self, program: &str, home: &Path) -> Command {
        let system = env::var_os("PATH").unwrap_or_default();
        let path = [self.programs.clone()]
            .into_iter()
            .chain(env::split_paths(&system));
        let mut command = Command::new(self.programs.join(program));
        command.current_dir(&self.folder).env_clear();
        command
            .env("HOME", home)
            .env("PATH", env::join_paths(path).unwrap());
        command
    }
}

/// Gives the last lines of stdout and stderr, and panics with them on a failure.
#[track_caller]
pub fn run(command: Command) -> String {
    let shown = format!("{command:?}");
    let process = Process::spawn(command).unwrap();
    let status = process.wait(PATIENCE);
    let output = Vec::from_iter(process.lines().into_iter().map(|line| line.text)).join("\n");
    assert!(
        status.is_some_and(|status| status.success()),
        "{shown}: {status:?}\n{output}"
    );
    output
}
