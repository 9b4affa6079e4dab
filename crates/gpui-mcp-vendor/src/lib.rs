//! Turns a GPUI release and the patch files into a patched copy, and builds an app
//! with that copy or wires it in. Internal to gpui-mcp: `xtask` and the `gpui-mcp` binary use it.

mod cargo;
mod catalog;
pub mod client;
mod companion;
mod copy;
pub mod doctor;
mod files;
mod git_source;
pub mod init;
mod lift;
mod lockfile;
pub mod maintain;
pub mod new;
mod origin;
mod patch;
mod project;
mod record;
mod releases;
mod source;
mod tables;
mod transaction;
pub mod untouched;
pub mod vendor;

pub use cargo::home as cargo_home;
pub use catalog::{Catalog, Optional};
pub use releases::{Family, PLATFORM_FEATURES, Release, Seen, UNOFFICIAL};
pub use semver::Version;
