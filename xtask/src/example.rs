//! The example apps, each a consumer workspace under `examples/`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gpui_mcp_vendor::Family;

use crate::cargo::{self, Checked};
use crate::lint::{self, Warnings};
use crate::{cell, generated, paths};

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
        lint::cargo(&twin(&self.folder())?, "build", warnings)?
            .args(["--features", "mcp"])
            .run()?;
        paths::gpui_binary(&format!("example-{}", self.name()))
    }
}

/// Checks an example's lockfile, and writes a workspace that builds the same source with the
/// features that the cells share.
pub fn twin(example: &Path) -> Result<PathBuf> {
    cargo::at(example)
        .args(["tree", "--locked", "--depth", "0"])
        .read()?;
    let name = example.file_name().context("an example has a name")?;
    let name = name.to_string_lossy();
    let folder = paths::root().join(format!("matrix/cells/example-{name}"));
    let manifest = fs::read_to_string(example.join("Cargo.toml"))?
        .replace("\"../../", "\"../../../")
        .replace(
            "[dependencies]",
            &format!("[dependencies]\n{}", cell::SHARED_FEATURES),
        );
    let mut manifest: toml_edit::DocumentMut = manifest.parse()?;
    let mut bin = toml_edit::Table::new();
    bin["name"] = manifest["package"]["name"].clone();
    bin["path"] = toml_edit::value(format!("../../../examples/{name}/src/main.rs"));
    manifest["bin"] = toml_edit::ArrayOfTables::from_iter([bin]).into();
    generated::write(&folder.join("Cargo.toml"), manifest.to_string())?;
    fs::copy(example.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    Ok(folder)
}
