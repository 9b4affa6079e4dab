//! Brings `Cargo.lock` in line with the edited manifests, moving as little as it can.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use toml_edit::{InlineTable, Item};

use super::manifest::Manifest;
use super::patch_table::PatchEntry;
use super::survey::Survey;
use crate::cargo::{self, PackageExt};
use crate::git_source::{GitSource, same_url};
use crate::project::{self, Graph, Locked, Workspace};
use crate::record::Record;
use crate::transaction::Transaction;

/// Resolves the wired project, and makes sure that its one GPUI is our copy.
pub(super) fn settle(
    workspace: &Workspace,
    survey: &Survey,
    entries: &[PatchEntry],
    transaction: &mut Transaction,
) -> Result<()> {
    patch_git(workspace, survey, entries, transaction)?;
    let mut graph = resolve(workspace, survey)?;
    let copy = workspace.copy_dir(&survey.gpui.name);
    // The adapters accept a range of versions, so cargo may have given them another.
    let strays = graph
        .all_gpuis(&survey.apps)
        .into_iter()
        .filter(|gpui| gpui.dir() != copy && gpui.name == survey.gpui.name);
    for id in strays
        .map(|stray| stray.id.repr.clone())
        .collect::<Vec<_>>()
    {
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

/// Some copies cap `libc`, and a lockfile may hold a newer one, with crates that need it.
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
    let mut manifest = Manifest::read(survey.apps[0].manifest_path.as_ref())?;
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

/// Cargo moves a git source to the head of its branch when a package of it gains or loses a
/// `[patch]`. So the lockfile is told first: this makes it list our copies as the git source's.
pub(super) fn unpatch_git(
    workspace: &Workspace,
    entries: &[PatchEntry],
    transaction: &mut Transaction,
) -> Result<()> {
    let locked = workspace.locked()?;
    for entry in entries.iter().filter(|entry| entry.source != "crates-io") {
        let ids = locked
            .iter()
            .filter_map(|package| package.source.as_deref());
        let ids = ids
            .filter(|id| GitSource::parse(id).is_some_and(|git| same_url(&git.url, &entry.source)));
        let declared = |id: &&str| {
            let mut dependencies = workspace
                .members
                .iter()
                .flat_map(|member| &member.dependencies);
            dependencies.any(|dependency| {
                dependency.source.as_ref().map(|source| &*source.repr) == id.split('#').next()
            })
        };
        let recorded = || Record::read(&workspace.copy_dir(&entry.name)).ok()??.git;
        if let Some(id) = ids
            .max_by_key(declared)
            .map(str::to_owned)
            .or_else(recorded)
        {
            set_source(workspace, &entry.name, None, Some(&id), transaction)?;
        }
    }
    Ok(())
}

/// The reverse of [`unpatch_git`]: lists the git packages that now have a copy as local ones.
fn patch_git(
    workspace: &Workspace,
    survey: &Survey,
    entries: &[PatchEntry],
    transaction: &mut Transaction,
) -> Result<()> {
    for package in survey
        .locked
        .iter()
        .filter(|package| entries.iter().any(|entry| entry.name == package.name))
    {
        if let Some(id) = package
            .source
            .as_deref()
            .filter(|id| GitSource::parse(id).is_some())
        {
            set_source(workspace, &package.name, Some(id), None, transaction)?;
        }
    }
    Ok(())
}

fn set_source(
    workspace: &Workspace,
    name: &str,
    from: Option<&str>,
    to: Option<&str>,
    transaction: &mut Transaction,
) -> Result<()> {
    if !workspace.lockfile().exists() {
        return Ok(());
    }
    let mut lockfile = Manifest::read(&workspace.lockfile())?;
    let packages = lockfile
        .document
        .get_mut("package")
        .and_then(Item::as_array_of_tables_mut);
    for package in packages
        .into_iter()
        .flat_map(|packages| packages.iter_mut())
    {
        let field = |key| package.get(key).and_then(Item::as_str);
        if field("name") == Some(name) && field("source") == from {
            match to {
                Some(id) => package.insert("source", toml_edit::value(id)),
                None => package.remove("source"),
            };
            // Cargo's own order, since it may see no reason to rewrite the file.
            let rank = |key: &str| {
                ["name", "version", "source", "dependencies"]
                    .iter()
                    .position(|known| *known == key)
            };
            package.sort_values_by(|a, _, b, _| rank(a).cmp(&rank(b)));
        }
    }
    transaction.write(&lockfile.path, Some(lockfile.text()?.as_bytes()))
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
