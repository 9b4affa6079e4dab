//! The folders that the chores read and write.

use std::env;
use std::path::{self, PathBuf};

use anyhow::{Context, Result};

/// The checkout.
pub fn root() -> PathBuf {
    // What `cargo run` says comes first: two checkouts that share a target folder share this binary.
    let xtask = env::var_os("CARGO_MANIFEST_DIR")
        .map(PathBuf::from)
        .filter(|folder| folder.ends_with("xtask"))
        .unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    xtask.parent().unwrap_or(&xtask).to_owned()
}

pub fn cache() -> Result<PathBuf> {
    gpui_mcp_launch::cache_dir().context("found no home folder for the cache; set HOME")
}

/// The target folder that every build of GPUI shares, so that they share its dependencies.
/// `CARGO_TARGET_DIR` is left to the root workspace.
pub fn gpui_target() -> Result<PathBuf> {
    match env::var_os("GPUI_MCP_TARGET_DIR").filter(|folder| !folder.is_empty()) {
        Some(folder) => Ok(path::absolute(folder)?),
        None => Ok(cache()?.join("target")),
    }
}

/// Where a debug build in [`gpui_target`] leaves the binary `name`.
pub fn gpui_binary(name: &str) -> Result<PathBuf> {
    Ok(gpui_target()?.join("debug").join(executable(name)))
}

pub fn executable(name: &str) -> String {
    format!("{name}{}", env::consts::EXE_SUFFIX)
}
