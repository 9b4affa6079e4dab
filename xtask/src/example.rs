//! The example apps, each a consumer workspace under `examples/`.

use std::path::PathBuf;

use anyhow::Result;
use gpui_mcp_vendor::Family;

use crate::cargo::Checked;
use crate::lint::{self, Warnings};
use crate::paths;

/// The example of a family.
#[derive(Clone, Copy)]
pub struct Example(pub Family);

impl Example {
    pub fn name(self) -> &'static str {
        match self.0 {
            Family::Zed => "demo",
            Family::Pre => "gpui-kit",
            Family::Ce => "gpui-ce",
        }
    }

    pub fn folder(self) -> PathBuf {
        paths::root().join("examples").join(self.name())
    }

    /// Builds it with the bridge and gives its binary. Its GPUI copy must have been generated.
    pub fn build(self, warnings: Warnings) -> Result<PathBuf> {
        lint::cargo(&self.folder(), "build", warnings)?
            .args(["--locked", "--features", "mcp"])
            .run()?;
        paths::gpui_binary(&format!("example-{}", self.name()))
    }
}
