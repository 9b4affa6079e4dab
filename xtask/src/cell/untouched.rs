//! A cell's GPUI under an app that is not wired, and that `gpui-mcp cargo` builds.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use gpui_mcp_vendor::Family;
use toml_edit::{Array, DocumentMut, Item, value};

use super::{Cell, manifest, write_workspace};
use crate::cargo::{self, Checked};
use crate::workspace::Built;
use crate::{cell, generated, lint, paths, provision};

/// The name of the app, and of its suite.
pub const NAME: &str = "untouched";

fn package(cell: &Cell) -> String {
    format!("{NAME}-{}", cell.name().replace(['.', '+'], "-"))
}

/// Writes the project, and gives its folder.
pub fn generate(cell: &Cell) -> Result<PathBuf> {
    let package = package(cell);
    let folder = paths::root().join("matrix/cells").join(&package);
    let (dependencies, mut copies, seed) = cell.ingredients()?;
    // Such a release resolves only with its borrowed crates, which need its copy.
    copies.retain(|_| cell.release.borrows.is_some());
    let mut manifest: DocumentMut = manifest::of(cell, &dependencies, &copies)?.parse()?;
    manifest["package"]["name"] = value(&package);
    manifest["bin"][0]["name"] = value(&package);
    manifest["bin"][0]["path"] = value(format!("../../apps/{NAME}/src/main.rs"));
    // The adapter takes its GPUI from crates.io, which serves a tag only after `init`.
    let has_own_bridge = !cell.release.is_tag();
    match has_own_bridge {
        true => manifest["dependencies"]["gpui-mcp"]["optional"] = value(true),
        false => manifest["dependencies"]["gpui-mcp"] = Item::None,
    }
    manifest["features"]["mcp"] = value(Array::from_iter(has_own_bridge.then_some("dep:gpui-mcp")));
    // One family shows that GPUI builds optimised, which takes twice as long.
    if cell.release != cell::newest(Family::Pre)? {
        manifest["profile"]["dev"]["package"]["*"]["opt-level"] = value(0);
    }
    write_workspace(&folder, &manifest.to_string(), &seed)?;
    // The seed has the versions of a wired app, but not this one's packages.
    cargo::at(&folder).args(["tree", "--depth", "0"]).read()?;
    Ok(folder)
}

/// Writes a project like the one in `folder`, with a copy of `matrix/apps/edited` as its source.
pub fn generate_edited(cell: &Cell, folder: &Path) -> Result<PathBuf> {
    let edited = folder.with_file_name(format!("edited-{}", cell.name()));
    for file in ["Cargo.toml", "Cargo.lock"] {
        let text = fs::read_to_string(folder.join(file))?.replace(&package(cell), "edited");
        generated::write(
            &edited.join(file),
            text.replace("../../apps/untouched/", ""),
        )?;
    }
    let source = fs::read(paths::root().join("matrix/apps/edited/src/main.rs"))?;
    generated::write(&edited.join("src/main.rs"), source)?;
    Ok(edited)
}

/// Builds the app, and gives the suite that drives it. With `is_hot` it tests hot patches too.
pub fn suite(cell: &Cell, built: &Built, is_hot: bool) -> Result<Command> {
    let (package, folder) = (package(cell), generate(cell)?);
    generate_edited(cell, &folder)?;
    let program = paths::gpui_target()?.join("gpui-mcp/debug");
    let program = program.join(paths::executable(&package));
    let wired = program.with_file_name(paths::executable(&format!("{package}-wired")));
    if !cell.release.is_tag() {
        build(built.server()?, &folder, &["--features", "mcp"])?;
        fs::copy(&program, &wired)?;
    }
    build(built.server()?, &folder, &[])?;

    let mut suite = built.suite(NAME)?;
    lint::wrap(&mut suite, lint::Warnings::Deny)?;
    suite.env("GPUI_MCP_CELL", cell.name());
    if is_hot {
        suite.env("GPUI_MCP_TEST_DX", provision::dx()?);
    }
    suite
        .env("GPUI_MCP_APP", wired)
        .env("GPUI_MCP_PROJECT", folder);
    Ok(suite)
}

fn build(server: &Path, folder: &Path, flags: &[&str]) -> Result<()> {
    let mut command = Command::new(server);
    command
        .current_dir(folder)
        .args(["cargo", "build"])
        .args(flags);
    lint::wrap(&mut command, lint::Warnings::Deny)?;
    command.run()
}
