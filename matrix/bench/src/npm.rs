//! Pinned npm packages, kept in the cache.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Installs it once, and gives the package's own folder.
pub fn install(package: &str, version: &str) -> Result<PathBuf> {
    let cache = gpui_mcp_launch::cache_dir().context("found no folder for the cache; set HOME")?;
    let name = package.trim_start_matches('@').replace('/', "-");
    let folder = cache.join(format!("{name}-{version}"));
    if !folder.exists() {
        eprintln!("Installing {package} into {}", folder.display());
        fs::create_dir_all(&cache)?;
        let draft = tempfile::tempdir_in(&cache)?;
        let status = Command::new("npm")
            .args(["install", "--ignore-scripts", "--no-audit", "--no-fund"])
            .arg(format!("{package}@{version}"))
            .arg("--prefix")
            .arg(draft.path())
            .status();
        ensure!(status.context("could not run npm")?.success(), "npm failed");
        fs::rename(draft.keep(), &folder)?;
    }
    Ok(folder.join("node_modules").join(package))
}
