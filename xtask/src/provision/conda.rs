//! Packages of conda-forge, for users who have micromamba.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::on_path;
use crate::cargo::Checked;

pub fn install(package: &str, prefix: &Path) -> Result<()> {
    let micromamba = on_path("micromamba").context("micromamba is not installed")?;
    eprintln!(
        "Installing conda-forge's {package} into {}",
        prefix.display()
    );
    Command::new(micromamba)
        .args([
            "create",
            "--quiet",
            "--yes",
            "--channel",
            "conda-forge",
            "--prefix",
        ])
        .arg(prefix)
        .arg(package)
        .run()
}
