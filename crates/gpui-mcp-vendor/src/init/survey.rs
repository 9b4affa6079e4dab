//! Finds the packages to wire in, their GPUI, and the unpatched sources of all that we patch.

use anyhow::{Context, Result, bail, ensure};

use super::session::Session;
use super::wiring;
use crate::cargo::Package;
use crate::git_source;
use crate::project::{self, Graph, Locked, Workspace};
use crate::record::Record;
use crate::source::Source;

pub(super) struct Survey {
    pub apps: Vec<Package>,
    pub gpui: Package,
    graph: Graph,
    pub locked: Vec<Locked>,
}

impl Survey {
    pub fn take(session: &mut Session, requested: &[String]) -> Result<Survey> {
        let workspace = session.workspace;
        let patches = wiring::patches(session.root());
        // A `[patch]` hides the revision of a git source, and a copy that is missing or
        // stale can stop cargo altogether. Then cargo is asked without our entries.
        let hides_git = patches.iter().any(|entry| entry.source != "crates-io");
        let graph = match (!hides_git).then(|| workspace.resolve()) {
            Some(result) if result.is_ok() || patches.is_empty() => Some(result?),
            _ => None,
        };
        let (graph, locked) = match graph {
            Some(graph) => (graph, workspace.locked()?),
            None => session.while_unwired(|| Ok((workspace.resolve()?, workspace.locked()?)))?,
        };

        let apps = apps(workspace, &graph, requested)?;
        let mut gpuis = graph.own_gpuis(&apps);
        // Libraries that ask crates.io for an app's git GPUI get the same copy.
        if let Some(git) = gpuis.iter().copied().find(|gpui| is_git(gpui)) {
            gpuis.retain(|gpui| {
                is_git(gpui) || (&gpui.name, &gpui.version) != (&git.name, &git.version)
            });
        }
        let [gpui] = gpuis[..] else {
            bail!(
                "the project uses more than one GPUI: {}. `cargo tree --all-features --invert NAME@VERSION` shows who \
                 asks for each; make them agree, or pick an app with --package",
                project::describe(&gpuis)
            );
        };
        Ok(Survey {
            apps,
            gpui: gpui.clone(),
            graph,
            locked,
        })
    }

    /// The unpatched sources of a package in the lockfile.
    pub fn source(&self, workspace: &Workspace, package: &Locked) -> Result<Source> {
        let Locked {
            name,
            version,
            source,
        } = package;
        let here =
            self.graph.packages().iter().find(|other| {
                (&other.name, &other.version, &other.source) == (name, version, source)
            });
        match (source.as_deref(), here) {
            (Some(id), Some(here)) if project::is_crates_io(id) => {
                Source::unpacked(name, version, here.dir())
            }
            (Some(id), None) if project::is_crates_io(id) => {
                Source::fetch(name, version, &workspace.root)
            }
            (Some(id), _) if id.starts_with("git+") => {
                // Another platform's crate is not in the graph, but it lies beside GPUI.
                let dir = here.map_or(self.gpui.dir().with_file_name(name), |here| {
                    here.dir().to_owned()
                });
                git_source::read(&dir, id)
                    .with_context(|| format!("cannot copy {name} out of its repository"))
            }
            (Some(id), _) => {
                bail!("{name} comes from {id}, but only crates.io and git sources can be patched")
            }
            (None, _) => {
                let copy = workspace.copy_dir(name);
                let ours =
                    here.is_none_or(|here| here.dir() == copy) && Record::read(&copy)?.is_some();
                ensure!(
                    ours,
                    "{name} is a local copy that `gpui-mcp init` did not make{}; depend on the release instead, and \
                     pass your changes to it as a diff with --patch",
                    here.map(|here| format!(" ({})", here.dir().display()))
                        .unwrap_or_default()
                );
                Source::fetch(name, version, &workspace.root)
            }
        }
    }
}

fn is_git(package: &Package) -> bool {
    package
        .source
        .as_ref()
        .is_some_and(|source| source.starts_with("git+"))
}

/// The members to wire in: those that are already, and those named, or else the obvious ones.
fn apps(workspace: &Workspace, graph: &Graph, requested: &[String]) -> Result<Vec<Package>> {
    let users: Vec<_> = workspace
        .members
        .iter()
        .filter(|member| !graph.own_gpuis([*member]).is_empty())
        .collect();
    let names = users
        .iter()
        .map(|member| member.name.as_str())
        .collect::<Vec<_>>()
        .join(", ");
    ensure!(
        !users.is_empty(),
        "nothing in {} depends on gpui, gpui-pre (GPUI Kit) or gpui-ce; run this in a GPUI app",
        workspace.root.display()
    );
    for name in requested {
        ensure!(
            users.iter().any(|member| member.name == *name),
            "`{name}` is not a member that uses GPUI; these are: {names}"
        );
    }
    let any_wired = users.iter().any(|member| project::has_bridge(member));
    let rules: [&dyn Fn(&Package) -> bool; 5] = [
        &|member| requested.contains(&member.name),
        &|member| member.manifest_path == workspace.current && !member.binaries().is_empty(),
        &project::has_bridge,
        &|member| !member.binaries().is_empty(),
        &|_| users.len() == 1 && !any_wired,
    ];
    let rule = rules
        .into_iter()
        .find(|rule| users.iter().any(|member| rule(member)));
    let rule = rule.with_context(|| {
        format!("no member that uses GPUI has a binary; pick one with --package: {names}")
    })?;
    Ok(users
        .iter()
        .filter(|member| rule(member) || project::has_bridge(member))
        .map(|&member| member.clone())
        .collect())
}
