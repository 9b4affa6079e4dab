//! `cargo xtask cross`: type-checks and lints the code for Windows and macOS, and its tests.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::{self, Checked};
use crate::paths;
use crate::provision::conda;

const TARGETS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
/// Those with code for one system alone.
const PACKAGES: [&str; 5] = ["capture", "driver", "launch", "protocol", "server"];
/// conda-forge has both targets' libraries for this release.
const CONDA_RUST: &str = "1.96";

/// A `cargo clippy` that knows both targets: the usual one, else conda-forge's in the cache.
pub fn clippy() -> Result<Command> {
    let usual = cargo::at(&paths::root());
    let sysroot = Command::new("rustc").args(["--print", "sysroot"]).read()?;
    if has_targets(Path::new(sysroot.trim())) {
        return Ok(usual);
    }
    let prefix = paths::cache()?.join(format!("rust-{CONDA_RUST}"));
    if !has_targets(&prefix) {
        install(&prefix)
            .with_context(|| format!("run `rustup target add {}`", TARGETS.join(" ")))?;
    }
    let mut command = Command::new(prefix.join("bin/cargo-clippy"));
    command
        .current_dir(paths::root())
        .env("CARGO", usual.get_program())
        .env("RUSTC", prefix.join("bin/rustc"));
    Ok(command)
}

fn has_targets(sysroot: &Path) -> bool {
    let has = |target| sysroot.join("lib/rustlib").join(target).is_dir();
    TARGETS.into_iter().all(has)
}

fn install(prefix: &Path) -> Result<()> {
    if prefix.exists() {
        fs::remove_dir_all(prefix)?;
    }
    let host = cargo::host()?;
    let libraries = TARGETS.into_iter().chain([&*host]);
    let libraries: Vec<_> = libraries
        .map(|target| format!("rust-std-{target}={CONDA_RUST}"))
        .collect();
    let rust = format!("rust={CONDA_RUST}");
    // Their dependencies are a C toolchain, and the system's will do.
    let mut packages = vec!["--no-deps", &rust];
    packages.extend(libraries.iter().map(String::as_str));
    conda::install(&packages, prefix)
}

pub fn check(mut clippy: Command) -> Result<()> {
    // Video is a default feature, and takes a C++ compiler for the target.
    clippy.args([
        "clippy",
        "--locked",
        "--all-targets",
        "--no-default-features",
    ]);
    clippy.args(TARGETS.map(|target| format!("--target={target}")));
    clippy.args(PACKAGES.map(|name| format!("--package=gpui-mcp-{name}")));
    clippy.env("CARGO_TARGET_DIR", paths::cache()?.join("cross-target"));
    clippy.args(["--", "-D", "warnings"]).run()
}
