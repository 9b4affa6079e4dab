//! Finds the crates that are published beside a GPUI, and copies them with edited manifests.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::{DependencyKind, MetadataCommand, Package};
use toml_edit::{DocumentMut, Item, TableLike};
use walkdir::WalkDir;

use crate::cargo::{self, Checked};
use crate::generated;

pub(super) struct Dependency<'a> {
    pub package: String,
    pub table: &'a mut dyn TableLike,
}

/// Writes a package with these `dependencies` to `folder`.
pub(super) fn write_package(folder: &Path, dependencies: &str) -> Result<()> {
    let package = "[workspace]\n[package]\nname = \"probe\"\nedition = \"2024\"";
    generated::write(&folder.join("src/main.rs"), "fn main() {}\n")?;
    generated::write(
        &folder.join("Cargo.toml"),
        format!("{package}\n[dependencies]\n{dependencies}"),
    )
}

/// Every published package that `dependencies` lead to, for every system, since cargo resolves them all.
pub(super) fn graph(scratch: &Path, dependencies: &str) -> Result<Vec<Package>> {
    write_package(scratch, dependencies)?;
    let json = cargo::at(scratch)
        .args(["metadata", "--format-version=1"])
        .read()?;
    let mut packages = MetadataCommand::parse(json)?.packages;
    packages.retain(|package| package.source.is_some());
    Ok(packages)
}

pub(super) fn needs_any(package: &Package, names: &[String]) -> bool {
    let mut needed = package.dependencies.iter();
    needed.any(|needed| needed.kind != DependencyKind::Development && names.contains(&needed.name))
}

pub(super) fn folder(package: &Package) -> PathBuf {
    package.manifest_path.with_file_name("").into()
}

pub(super) fn copy(from: &Path, to: &Path, edit: impl FnOnce(&mut DocumentMut)) -> Result<()> {
    let mut manifest: DocumentMut = fs::read_to_string(from.join("Cargo.toml"))?.parse()?;
    edit(&mut manifest);
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let path = entry.path().strip_prefix(from)?;
        if entry.file_type().is_file() && path != Path::new("Cargo.toml") {
            generated::write(&to.join(path), fs::read(entry.path())?)?;
        }
    }
    generated::write(&to.join("Cargo.toml"), manifest.to_string())
}

/// Visits each dependency of a published manifest, in which all are tables.
pub(super) fn edit_dependencies(manifest: &mut DocumentMut, mut edit: impl FnMut(Dependency)) {
    let mut visit = |parent: &mut dyn TableLike| {
        for kind in ["dependencies", "build-dependencies"] {
            let list = parent.get_mut(kind).and_then(Item::as_table_like_mut);
            for (key, item) in list.into_iter().flat_map(|list| list.iter_mut()) {
                let package = item
                    .get("package")
                    .and_then(Item::as_str)
                    .unwrap_or(&key)
                    .to_owned();
                if let Some(table) = item.as_table_like_mut() {
                    edit(Dependency { package, table });
                }
            }
        }
    };
    visit(manifest.as_table_mut());
    let targets = manifest.get_mut("target").and_then(Item::as_table_like_mut);
    let targets = targets.into_iter().flat_map(|targets| targets.iter_mut());
    targets
        .filter_map(|(_, target)| target.as_table_like_mut())
        .for_each(visit);
}
