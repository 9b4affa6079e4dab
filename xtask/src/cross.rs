//! `cargo xtask cross`: type-checks and lints the code for Windows and macOS.

pub mod gpui;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::{self, Checked};
use crate::paths;
use crate::provision::conda;

const WINDOWS: &str = "x86_64-pc-windows-msvc";
const MACOS: &str = "aarch64-apple-darwin";
const TARGETS: [&str; 2] = [WINDOWS, MACOS];
/// Those with code for one system alone.
const PACKAGES: [&str; 5] = ["capture", "driver", "launch", "protocol", "server"];
/// conda-forge has both targets' libraries for this release.
const CONDA_RUST: &str = "1.96";

/// A Rust that knows both targets: the usual one, else conda-forge's in the cache.
pub struct Toolchain(Option<PathBuf>);

impl Toolchain {
    pub fn provision() -> Result<Self> {
        let sysroot = Command::new("rustc").args(["--print", "sysroot"]).read()?;
        if has_targets(Path::new(sysroot.trim())) {
            return Ok(Self(None));
        }
        let prefix = paths::cache()?.join(format!("rust-{CONDA_RUST}"));
        if !has_targets(&prefix) {
            install(&prefix)
                .with_context(|| format!("run `rustup target add {}`", TARGETS.join(" ")))?;
        }
        Ok(Self(Some(prefix)))
    }

    fn aim<'a>(&self, cargo: &'a mut Command) -> Result<&'a mut Command> {
        cargo.envs(
            self.0
                .iter()
                .map(|prefix| ("RUSTC", prefix.join("bin/rustc"))),
        );
        Ok(cargo.env("CARGO_TARGET_DIR", paths::cache()?.join("cross-target")))
    }

    fn clippy(&self) -> Command {
        let usual = cargo::at(&paths::root());
        let Some(prefix) = &self.0 else {
            return usual;
        };
        let mut command = Command::new(prefix.join("bin/cargo-clippy"));
        command
            .current_dir(paths::root())
            .env("CARGO", usual.get_program());
        command
    }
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

/// The crates that know no GPUI, and their tests.
pub fn check(toolchain: &Toolchain) -> Result<()> {
    let mut clippy = toolchain.clippy();
    // Video is a default feature, and takes a C++ compiler for the target.
    clippy.args([
        "clippy",
        "--locked",
        "--all-targets",
        "--no-default-features",
    ]);
    clippy.args(TARGETS.map(|target| format!("--target={target}")));
    clippy.args(PACKAGES.map(|name| format!("--package=gpui-mcp-{name}")));
    toolchain.aim(clippy.args(["--", "-D", "warnings"]))?.run()
}

pub fn run() -> Result<()> {
    let toolchain = Toolchain::provision()?;
    check(&toolchain)?;
    gpui::check(&toolchain, &gpui::USUAL)?;
    gpui::check(&toolchain, &gpui::FURTHER)
}
