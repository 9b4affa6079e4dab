//! Rust for Windows: the toolchain's own target, or else a standard library that is built here.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cargo::{self, Checked};
use crate::provision::conda;
use crate::{generated, paths};

pub const TARGET: &str = "x86_64-pc-windows-gnu";

pub struct Toolchain {
    /// Nothing if rustup has the target.
    sysroot: Option<PathBuf>,
}

fn libraries(sysroot: &Path) -> PathBuf {
    sysroot.join("lib/rustlib").join(TARGET).join("lib")
}

impl Toolchain {
    pub fn provision() -> Result<Self> {
        let own = Command::new("rustc").args(["--print", "sysroot"]).read()?;
        if libraries(Path::new(own.trim())).is_dir() {
            return Ok(Self { sysroot: None });
        }
        let release = Command::new("rustc").arg("--version").read()?;
        let version = release
            .split(' ')
            .nth(1)
            .context("rustc gives no version")?;
        let sysroot = paths::cache()?.join(format!("wine/sysroot-{version}"));
        if !sysroot.exists() {
            build_library(version, &sysroot)
                .with_context(|| format!("run `rustup target add {TARGET}`"))?;
        }
        let sysroot = Some(sysroot);
        Ok(Self { sysroot })
    }

    /// Makes a cargo command build for Windows.
    pub fn aim<'a>(&self, cargo: &'a mut Command) -> &'a mut Command {
        if let Some(sysroot) = &self.sysroot {
            let flags = vec![format!("--sysroot={}", sysroot.display())];
            cargo.args(["--config", &format!("target.{TARGET}.rustflags={flags:?}")]);
        }
        cargo.args(["--target", TARGET])
    }

    pub fn rustc(&self) -> Command {
        let mut rustc = Command::new("rustc");
        rustc.args(["--target", TARGET]);
        rustc.args(
            self.sysroot
                .iter()
                .flat_map(|sysroot| [Path::new("--sysroot"), sysroot]),
        );
        rustc
    }
}

/// From conda-forge's copy of its sources.
fn build_library(version: &str, sysroot: &Path) -> Result<()> {
    let home = sysroot.parent().context("it has no folder")?;
    fs::create_dir_all(home)?;
    let scratch = tempfile::tempdir_in(home)?;
    let [sources, package, draft] =
        ["sources", "package", "sysroot"].map(|name| scratch.path().join(name));
    conda::install(&["--no-deps", &format!("rust-src={version}")], &sources)?;
    let library = sources.join("lib/rustlib/src/rust/library");

    let manifest = "[workspace]\n[package]\nname = \"empty\"\nedition = \"2024\"\n[profile.release]\nopt-level = 1";
    generated::write(&package.join("Cargo.toml"), manifest)?;
    generated::write(&package.join("src/lib.rs"), "")?;
    cargo::at(&package)
        .args([
            "build",
            "--release",
            "--target",
            TARGET,
            "--target-dir",
            "built",
        ])
        .arg("-Zbuild-std=std,panic_unwind,panic_abort,test")
        .env("RUSTC_BOOTSTRAP", "1")
        .env("__CARGO_TESTS_ONLY_SRC_ROOT", &library)
        .run()?;

    let libraries = libraries(&draft);
    fs::create_dir_all(&libraries)?;
    for file in fs::read_dir(package.join("built").join(TARGET).join("release/deps"))? {
        let file = file?;
        fs::rename(file.path(), libraries.join(file.file_name()))?;
    }
    // What every program starts and ends with.
    for name in ["rsbegin", "rsend"] {
        Command::new("rustc")
            .args(["--target", TARGET, "--emit=obj", "-o"])
            .arg(libraries.join(format!("{name}.o")))
            .arg(library.join(format!("rtstartup/{name}.rs")))
            .env("RUSTC_BOOTSTRAP", "1")
            .run()?;
    }
    Ok(fs::rename(draft, sysroot)?)
}
