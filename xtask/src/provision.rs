//! Installs what the chores need from the system, saying so first.

mod actionlint;
pub mod conda;
mod dx;
#[cfg(target_os = "linux")]
mod lavapipe;
mod packages;

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::cargo::Checked;
use crate::paths;
pub use actionlint::actionlint;
pub use dx::dx;

/// Each needs all that the ones before it need.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Purpose {
    /// Compiling GPUI.
    Build,
    /// Running an app on a private display.
    Display,
    Test,
    Bench,
    /// Building for Windows and running the result, which needs nothing of `Bench`.
    Wine,
}

impl Purpose {
    fn includes(self, other: Self) -> bool {
        other <= self && (self, other) != (Self::Wine, Self::Bench)
    }
}

pub fn ensure(purpose: Purpose) -> Result<()> {
    packages::ensure(purpose)?;
    #[cfg(target_os = "linux")]
    if purpose >= Purpose::Display {
        lavapipe::ensure(purpose)?;
    }
    Ok(())
}

pub fn is_root() -> Result<bool> {
    Ok(cfg!(unix) && Command::new("id").arg("-u").read()?.trim() == "0")
}

fn on_path(program: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(paths::executable(program)))
        .find(|path| path.is_file())
}
