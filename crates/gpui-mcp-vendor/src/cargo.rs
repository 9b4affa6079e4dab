//! Runs cargo, and reads `cargo metadata`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, MetadataCommand};

pub(crate) use cargo_metadata::Package;

pub(crate) trait PackageExt {
    fn binaries(&self) -> Vec<&str>;
    fn dir(&self) -> &Path;
    /// Cargo's id of its source. `None` for a path dependency.
    fn source_id(&self) -> Option<&str>;
}

impl PackageExt for Package {
    fn binaries(&self) -> Vec<&str> {
        let binaries = self.targets.iter().filter(|target| target.is_bin());
        binaries.map(|target| target.name.as_str()).collect()
    }

    fn dir(&self) -> &Path {
        let manifest = self.manifest_path.as_std_path();
        manifest.parent().unwrap_or(manifest)
    }

    fn source_id(&self) -> Option<&str> {
        Some(&self.source.as_ref()?.repr)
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
    MetadataCommand::parse(json).context("cannot understand the output of `cargo metadata`")
}
