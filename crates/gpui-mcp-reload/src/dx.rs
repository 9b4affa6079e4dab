//! Finds `dx`, the Dioxus program that links hot patches.

use semver::{Version, VersionReq};
use std::{env, path::PathBuf, process::Command};

/// Names the program. Set to nothing, it turns hot patching off.
const VARIABLE: &str = "GPUI_MCP_DX";
/// Those whose patches fit GPUI's Subsecond.
const VERSIONS: &str = "^0.7.10";

#[derive(Clone)]
pub struct Dx {
    program: PathBuf,
    pub version: Version,
}

impl Dx {
    /// The command that installs it.
    pub const INSTALL: &str = "cargo install dioxus-cli --version 0.7.10 --locked";
    /// Whether hot patches are made on this system.
    pub const IS_SUPPORTED: bool = cfg!(any(target_os = "linux", target_os = "macos"));

    /// The error says why there is none to use.
    pub fn find() -> Result<Self, String> {
        let program = env::var_os(VARIABLE).unwrap_or_else(|| "dx".into());
        if !Self::IS_SUPPORTED {
            return Err("hot patching needs Linux or macOS".into());
        } else if program.is_empty() {
            return Err(format!("{VARIABLE} turns hot patching off"));
        }
        let mut dx = Self {
            program: program.into(),
            version: Version::new(0, 0, 0),
        };
        let said = dx.command().arg("--version").output();
        let said = said.map_err(|_| "dx is not installed")?;
        let said = String::from_utf8_lossy(&said.stdout);
        let version = said
            .strip_prefix("dioxus ")
            .and_then(|rest| rest.split_whitespace().next());
        dx.version = (version.and_then(|version| version.parse().ok()))
            .ok_or("the program dx is not that of Dioxus")?;
        match VersionReq::parse(VERSIONS).is_ok_and(|fitting| fitting.matches(&dx.version)) {
            true => Ok(dx),
            false => Err(format!("dx {} does not fit GPUI", dx.version)),
        }
    }

    /// It sends no telemetry and downloads nothing.
    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.envs([("TELEMETRY", "false"), ("NO_DOWNLOADS", "1")]);
        // It asks for a nightly cargo, to count crates.
        command.env("RUSTUP_AUTO_INSTALL", "0");
        command
    }
}
