//! Brings `Cargo.lock` in line with the edited manifests, moving as little as it can.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use toml_edit::{InlineTable, Item};

use super::manifest::Manifest;
use super::survey::Survey;
use crate::cargo;
use crate::project::{self, Graph, Locked, Workspace};
use crate::transaction::Transaction;

/// Resolves the wired project, and makes sure that its one GPUI is our copy.
pub(super) fn settle(workspace: &Workspace, survey: &Survey) -> Result<()> {
    let mut graph = resolve(workspace, survey)?;
    let copy = workspace.copy_dir(&survey.gpui.name);
    // The adapters accept a range of versions, so cargo may have given them another.
    let strays = graph
        .all_gpuis(&survey.apps)
        .into_iter()
        .filter(|gpui| gpui.dir() != copy && gpui.name == survey.gpui.name);
    for id in strays.map(|stray| stray.id.clone()).collect::<Vec<_>>() {
        let version = survey.gpui.version.to_string();
        if cargo::run(&workspace.root, &["update", &id, "--precise", &version]).is_ok() {
            graph = workspace.resolve()?;
        }
    }
    let gpuis = graph.all_gpuis(&survey.apps);
    ensure!(
        matches!(gpuis[..], [only] if only.dir() == copy),
        "with the bridge, the app would be built from {} and not from one patched GPUI; this version of gpui-mcp \
         does not support {} {}, or a [patch] in cargo's configuration overrides the project's",
        project::describe(&gpuis),
        survey.gpui.name,
        survey.gpui.version
    );
    Ok(())
}

/// The Zed adapter caps `libc`, and a lockfile may hold a newer one, with crates that need it.
fn resolve(workspace: &Workspace, survey: &Survey) -> Result<Graph> {
    let conflict = match workspace.resolve() {
        Ok(graph) => return Ok(graph),
        Err(error) => error.context("the project does not resolve with the bridge"),
    };
    let libc = workspace
        .locked()?
        .into_iter()
        .filter(|package| package.name == "libc")
        .map(|libc| libc.version)
        .max();
    let Some(libc) =
        libc.filter(|_| format!("{conflict:#}").contains("failed to select a version"))
    else {
        return Err(conflict);
    };
    // When a member asks for a version that the lockfile lacks, cargo takes the locked
    // versions as preferences and not as facts. So one member asks, for one resolution.
    let mut manifest = Manifest::read(&survey.apps[0].manifest_path)?;
    let older = InlineTable::from_iter([
        ("package", "libc".to_owned()),
        ("version", format!("<{libc}")),
    ]);
    manifest
        .table(&["dependencies"])?
        .insert("gpui-mcp-older-libc", Item::Value(older.into()));
    let mut detour = Transaction::default();
    detour.write(&manifest.path, Some(manifest.text()?.as_bytes()))?;
    let loosened = cargo::run(&workspace.root, &["update", "--workspace"]);
    drop(detour);
    loosened.map_err(|_| conflict)?;
    workspace.resolve()
}

/// Resolves the unwired project on the versions that the copies had.
pub(super) fn release(workspace: &Workspace, copies: &[Locked]) -> Result<()> {
    cargo::run(&workspace.root, &["update", "--workspace"])
        .context("the project does not resolve without the bridge")?;
    for copy in copies {
        let locked = workspace.locked()?;
        if let [now] = locked
            .iter()
            .filter(|package| package.name == copy.name)
            .collect::<Vec<_>>()[..]
            && now.version != copy.version
            && now.source.as_deref().is_some_and(project::is_crates_io)
        {
            cargo::run(
                &workspace.root,
                &["update", &copy.name, "--precise", &copy.version.to_string()],
            )?;
        }
    }
    Ok(())
}

/// The packages whose locked version gave way to another, as `libc 0.2.192 to 0.2.189`.
pub(super) fn moved(before: &[Locked], after: &[Locked]) -> BTreeSet<String> {
    let within = |list: &[Locked], package: &Locked| {
        list.iter()
            .any(|other| (&other.name, &other.version) == (&package.name, &package.version))
    };
    let pair = |old: &Locked| {
        let new = after
            .iter()
            .find(|new| new.name == old.name && !within(before, new))?;
        Some(format!("{} {} to {}", old.name, old.version, new.version))
    };
    before
        .iter()
        .filter(|old| !within(after, old))
        .filter_map(pair)
        .collect()
}
