//! The linter for GitHub workflows, which Debian does not package.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{conda, on_path};
use crate::paths;

/// The program: from `PATH`, else from the cache, where it is installed if it can be.
pub fn actionlint() -> Result<PathBuf> {
    if let Some(program) = on_path("actionlint") {
        return Ok(program);
    }
    let prefix = paths::cache()?.join("actionlint");
    let program = prefix.join("bin/actionlint");
    if !program.exists() {
        conda::install(&["actionlint"], &prefix).context("put actionlint on PATH")?;
    }
    Ok(program)
}
