//! Platform crates for a `gpui-pre` release that was published without them: copies of an earlier
//! release's, whose manifests are pinned to this one.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use cargo_metadata::{Dependency, DependencyKind, MetadataCommand, Package};
use gpui_mcp_vendor::{Family, Release, Version};
use toml_edit::visit_mut::{self, VisitMut};
use toml_edit::{DocumentMut, TableLike, value};

use crate::cargo::{self, Checked};
use crate::generated::{self, CrateCopy};

/// The release to borrow from. The crates of `gpui-pre` otherwise share one version.
pub fn lender(release: &Release) -> Option<&Version> {
    let platform = release.platform.as_ref()?;
    (release.family == Family::Pre && *platform != release.version).then_some(platform)
}

/// Adds the borrowed crates to a release's `copies`. A patched renderer is borrowed as patched.
pub(super) fn platform(release: &Release, mut copies: Vec<CrateCopy>) -> Result<Vec<CrateCopy>> {
    let lender = lender(release).context("the release has platform crates of its own")?;
    let home = generated::copies_folder().join(format!("borrowed-for-{release}"));
    for CrateCopy {
        name,
        folder: original,
    } in platform_crates(release, &home)?
    {
        let patched = copies.extract_if(.., |copy| copy.name == name).next();
        let source = patched.map_or(original, |copy| copy.folder);
        let folder = home.join(&name);
        let manifest = fs::read_to_string(source.join("Cargo.toml"))?;
        copy_sources(&source, &folder)?;
        generated::write(
            &folder.join("Cargo.toml"),
            repin(&manifest, lender, release)?,
        )?;
        copies.push(CrateCopy { name, folder });
    }
    Ok(copies)
}

/// The lender's crates that depend on GPUI, for every system, since cargo resolves them all.
fn platform_crates(release: &Release, home: &Path) -> Result<Vec<CrateCopy>> {
    let probe = home.join("lender");
    let dependency = release.platform_dependency();
    let package = "[workspace]\n[package]\nname = \"lender\"\nedition = \"2024\"";
    generated::write(
        &probe.join("Cargo.toml"),
        format!("{package}\n[dependencies]\n{dependency}"),
    )?;
    generated::write(&probe.join("src/lib.rs"), "")?;
    let metadata = cargo::at(&probe)
        .args(["metadata", "--format-version=1"])
        .read()?;
    let is_gpui = |needed: &Dependency| {
        needed.name == release.crate_name() && needed.kind == DependencyKind::Normal
    };
    let copy = |package: Package| {
        package.dependencies.iter().find(|needed| is_gpui(needed))?;
        Some(CrateCopy {
            name: package.name.into_inner(),
            folder: package.manifest_path.parent()?.into(),
        })
    };
    let packages = MetadataCommand::parse(metadata)?.packages;
    Ok(packages.into_iter().filter_map(copy).collect())
}

fn copy_sources(from: &Path, to: &Path) -> Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_sources(&entry.path(), &target)?;
        } else if entry.file_name() != "Cargo.toml" {
            generated::write(&target, fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

fn repin(manifest: &str, lender: &Version, release: &Release) -> Result<String> {
    struct Repin<'a>(String, &'a Release);
    impl VisitMut for Repin<'_> {
        fn visit_table_like_mut(&mut self, table: &mut dyn TableLike) {
            let Repin(old_pin, release) = self;
            let text = |key| {
                table
                    .get(key)
                    .and_then(|item| item.as_str())
                    .unwrap_or_default()
            };
            if text("package").starts_with(release.crate_name()) && text("version") == old_pin {
                table.insert("version", value(format!("={}", release.version)));
            }
            visit_mut::visit_table_like_mut(self, table);
        }
    }
    let mut manifest: DocumentMut = manifest.parse()?;
    manifest["package"]["version"] = value(release.version.to_string());
    Repin(format!("={lender}"), release).visit_document_mut(&mut manifest);
    Ok(manifest.to_string())
}
