//! Packages of conda-forge, for users who have micromamba.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::on_path;
use crate::cargo::Checked;

/// `packages` may start with flags.
pub fn install(packages: &[&str], prefix: &Path) -> Result<()> {
    let micromamba = on_path("micromamba").context("micromamba is not installed")?;
    eprintln!(
        "Installing conda-forge's {} into {}",
        packages.join(" "),
        prefix.display()
    );
    Command::new(micromamba)
        .args([
            "create",
            "--quiet",
            "--yes",
            "--override-channels",
            "--channel",
            "conda-forge",
            "--prefix",
        ])
        .arg(prefix)
        .args(packages)
        .run()
}
