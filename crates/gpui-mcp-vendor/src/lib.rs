//! Turns a GPUI release and the patch files into a patched copy, and wires that
//! copy into an app. Internal to gpui-mcp: `xtask` and the `gpui-mcp` binary use it.

mod cargo;
mod catalog;
mod copy;
mod files;
pub mod maintain;
mod patch;
mod record;
mod releases;
mod source;
pub mod vendor;

pub use catalog::{Catalog, Optional};
pub use releases::{Family, Release};
pub use semver::Version;
