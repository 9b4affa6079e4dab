//! Runs cargo, and reads the parts of `cargo metadata` that matter here.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, ensure};
use semver::Version;
use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct Metadata {
    pub packages: Vec<Package>,
    pub workspace_members: Vec<String>,
    pub resolve: Resolve,
}

#[derive(Deserialize)]
pub(crate) struct Resolve {
    pub nodes: Vec<Node>,
}

#[derive(Deserialize)]
pub(crate) struct Node {
    pub id: String,
    pub dependencies: Vec<String>,
    pub features: Vec<String>,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Package {
    pub id: String,
    pub name: String,
    pub version: Version,
    /// `None` for a path dependency.
    pub source: Option<String>,
    pub manifest_path: PathBuf,
    pub dependencies: Vec<Dependency>,
    pub targets: Vec<Target>,
}

/// A dependency as its manifest declares it, before any `[patch]`.
#[derive(Clone, Deserialize)]
pub(crate) struct Dependency {
    pub name: String,
    pub source: Option<String>,
}

#[derive(Clone, Deserialize)]
pub(crate) struct Target {
    pub name: String,
    pub kind: Vec<String>,
}

impl Package {
    pub fn binaries(&self) -> Vec<&str> {
        let binaries = self.targets.iter().filter(|target| target.kind == ["bin"]);
        binaries.map(|target| target.name.as_str()).collect()
    }

    pub fn dir(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }
}

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Turns Ctrl-C into an error from [`run`], so that the caller gets to undo its edits.
#[cfg(feature = "embedded")]
pub(crate) fn fail_on_interrupt() -> Result<()> {
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&INTERRUPTED))?;
    Ok(())
}

/// Runs cargo in `dir`, whose configuration (mirrors, offline use) then applies.
pub(crate) fn run(dir: &Path, args: &[&str]) -> Result<String> {
    let interrupted = || INTERRUPTED.load(Ordering::Relaxed);
    ensure!(!interrupted(), "interrupted");
    let output = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(args)
        .env("CARGO_TERM_COLOR", "never")
        .current_dir(dir)
        .stdin(Stdio::null())
        .output()
        .with_context(|| format!("cannot run cargo in {}; is it on the PATH?", dir.display()))?;
    ensure!(!interrupted(), "interrupted");
    let stderr = String::from_utf8_lossy(&output.stderr);
    let reason = stderr
        .find("error")
        .map_or(&*stderr, |start| &stderr[start..]);
    ensure!(
        output.status.success(),
        "`cargo {}` failed:\n{}",
        args[0],
        reason.trim_end()
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// `cargo metadata` for this platform only, so that no other's crates are downloaded.
pub(crate) fn metadata(dir: &Path, extra: &[&str]) -> Result<Metadata> {
    let version = run(dir, &["-vV"])?;
    let host = version
        .lines()
        .find_map(|line| line.strip_prefix("host: "))
        .context("`cargo -vV` names no host")?;
    let args = ["metadata", "--format-version=1", "--filter-platform", host];
    let json = run(dir, &[&args, extra].concat())?;
    serde_json::from_str(&json).context("cannot understand the output of `cargo metadata`")
}
