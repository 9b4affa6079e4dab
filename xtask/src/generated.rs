//! Generated files and GPUI copies. Each is written only when its content changes, since a newer
//! time alone makes cargo build again.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gpui_mcp_vendor::Release;

use crate::{patches, paths};

/// A folder that stands in for a crate through `[patch.SOURCE]`.
pub struct CrateCopy {
    pub source: String,
    pub name: String,
    pub folder: PathBuf,
}

impl CrateCopy {
    pub fn for_crates_io(name: String, folder: PathBuf) -> CrateCopy {
        CrateCopy {
            source: "crates-io".into(),
            name,
            folder,
        }
    }
}

pub fn releases() -> Result<Vec<Release>> {
    patches::catalog(&paths::root())?.releases()
}

pub fn copies_folder() -> PathBuf {
    paths::root().join("vendor/generated")
}

/// The patched copies of a release: GPUI, its renderers and its Kit.
pub fn copies(release: &Release) -> Result<Vec<CrateCopy>> {
    let copies = patches::generate(&paths::root(), release)?.into_iter();
    Ok(copies
        .map(|(name, folder)| CrateCopy::for_crates_io(name.into(), folder))
        .collect())
}

/// Patches every release but Zed's tags, which `cargo xtask place` tries, and reports all that do not fit.
pub fn all_copies() -> Result<()> {
    let failures = releases()?
        .into_iter()
        .filter(|release| !release.is_tag())
        .filter_map(|release| copies(&release).err());
    let failures: Vec<_> = failures.map(|error| format!("{error:#}")).collect();
    anyhow::ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == content.as_ref()) {
        return Ok(());
    }
    let attempt = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        let draft = path.with_added_extension(format!("{}.draft", std::process::id()));
        fs::write(&draft, content)?;
        fs::rename(&draft, path)
    };
    attempt().with_context(|| format!("could not write {}", path.display()))
}
