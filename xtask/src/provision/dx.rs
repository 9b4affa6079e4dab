//! Dioxus's `dx`, which links hot patches. No distribution packages it.

use std::path::PathBuf;

use anyhow::Result;

use crate::cargo::{self, Checked};
use crate::paths;

const VERSION: &str = "0.7.10";
/// What reads a program's symbols. All of it optimised takes three times as long to build.
const OPTIMISED: [&str; 2] = ["dioxus-cli", "object"];

/// The program in the cache, where it is built if need be. That takes about ten minutes.
pub fn dx() -> Result<PathBuf> {
    let root = paths::cache()?.join(format!("dx-{VERSION}"));
    let program = root.join("bin").join(paths::executable("dx"));
    if !program.exists() {
        let optimised = |name| format!("--config=profile.dev.package.{name}.opt-level=1");
        cargo::at(&paths::cache()?)
            .args(["install", "dioxus-cli", "--version", VERSION])
            .args(["--locked", "--debug", "--config=profile.dev.debug=false"])
            .arg("--config=profile.dev.debug-assertions=false")
            .args(OPTIMISED.map(optimised))
            .env_remove("CARGO_TARGET_DIR")
            .arg("--root")
            .arg(root)
            .run()?;
    }
    Ok(program)
}
