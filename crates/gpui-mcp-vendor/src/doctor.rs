//! The checks that `doctor` makes on the project in the working folder.

use std::path::Path;

use anyhow::Result;
use gpui_mcp_launch::Program;

use crate::cargo::{Package, PackageExt};
use crate::catalog::Catalog;
use crate::copy::PatchedCopy;
use crate::git_source::GitSource;
use crate::lift::{self, Home};
use crate::lockfile::Locked;
use crate::project::{self, BRIDGE, Graph, VENDORED_COPIES, Workspace};
use crate::record::Record;
use crate::releases::Family;
use crate::source::Source;
use crate::untouched::Builder;
use crate::{files, origin};

const INIT: &str = "run `gpui-mcp init`";

#[derive(Clone, Debug)]
pub struct Check {
    pub name: &'static str,
    pub ok: bool,
    pub detail: String,
    /// What to do about a failure.
    pub fix: Option<String>,
}

fn passed(name: &'static str, detail: String) -> Check {
    Check {
        name,
        ok: true,
        detail,
        fix: None,
    }
}

fn failed(name: &'static str, detail: String, fix: &str) -> Check {
    Check {
        name,
        ok: false,
        detail,
        fix: Some(fix.to_owned()),
    }
}

/// What `doctor` learns from a project.
#[derive(Default)]
pub struct Findings {
    /// Empty outside a project that uses GPUI.
    pub checks: Vec<Check>,
    /// Whether its GPUI draws with nothing else on Linux.
    pub needs_vulkan: bool,
    /// Whether its GPUI has the feature for hot patches.
    pub takes_patches: bool,
}

/// Checks the project around `dir` against the patches inside this binary.
#[cfg(feature = "embedded")]
pub fn examine(dir: &Path) -> Result<Findings> {
    Ok(examine_with(&Builder::embedded()?, dir))
}

/// Changes nothing in the project.
pub fn examine_with(builder: &Builder, dir: &Path) -> Findings {
    let mut found = Findings::default();
    if !Workspace::surrounds(&std::path::absolute(dir).unwrap_or_default()) {
        return Findings::default();
    }
    let checks = inspect(builder, dir, &mut found).unwrap_or_else(|error| {
        let fix = "if the error names a patched copy of GPUI, run `gpui-mcp init`; otherwise correct what it names";
        vec![failed("project", format!("{error:#}"), fix)]
    });
    Findings { checks, ..found }
}

fn inspect(builder: &Builder, dir: &Path, found: &mut Findings) -> Result<Vec<Check>> {
    let (catalog, scratch) = (&builder.catalog, tempfile::tempdir()?);
    let workspace = Workspace::find(dir)?;
    let toolchain = workspace.cargo.toolchain()?;
    let workspace = workspace.relocked(&scratch.path().join("Cargo.lock"), &toolchain)?;
    let graph = workspace.resolve()?;

    let wired: Vec<_> = workspace
        .members
        .iter()
        .filter(|member| project::has_bridge(member))
        .collect();
    let apps = if wired.is_empty() {
        workspace.members.iter().collect()
    } else {
        wired.clone()
    };
    let members: Vec<_> = apps.iter().map(|&app| app.clone()).collect();
    if let Err(error) = graph.refuse_fast(&workspace, &members) {
        let detail = format!("{error:#}");
        return Ok(vec![failed("one GPUI", detail, "build on another GPUI")]);
    }
    let own = graph.own_gpuis(apps.iter().copied());
    let all = graph.all_gpuis(apps.iter().copied());
    let Some(gpui) = own.first() else {
        return Ok(Vec::new());
    };
    found.needs_vulkan = gpui.dir().join("src/platform/blade").exists();
    let script = std::fs::read_to_string(gpui.dir().join("build.rs")).unwrap_or_default();
    found.takes_patches = crate::untouched::patchable::is_offered_by(&script);
    if wired.is_empty() {
        return Ok(unwired(builder, dir, &workspace, &own));
    }

    let mut checks = vec![match (all.len(), own.len()) {
        (1, _) => passed("one GPUI", project::describe(&all)),
        (_, 1) => failed(
            "one GPUI",
            format!(
                "the app and the bridge disagree: {}",
                project::describe(&all)
            ),
            INIT,
        ),
        _ => failed(
            "one GPUI",
            format!("the graph holds {}", project::describe(&all)),
            "see who asks for each with `cargo tree --all-features --invert NAME@VERSION`, make them agree, and run `gpui-mcp init`",
        ),
    }];
    let bridge = graph
        .packages()
        .iter()
        .find(|package| package.name == BRIDGE);
    checks.push(bridge_check(&graph, bridge, gpui));

    let record = if gpui.source.is_none() {
        Record::read(gpui.dir())?
    } else {
        None
    };
    let Some(record) = record else {
        let detail = match Record::read(&workspace.present_copy_dir(&gpui.name))? {
            Some(copy) => format!(
                "the app uses {}, but the patched copy is of {}",
                project::describe(&[gpui]),
                copy.crate_version
            ),
            None => format!("{} is not patched", project::describe(&[gpui])),
        };
        checks.push(match refusal(catalog, &workspace, gpui) {
            Some(cause) => failed(
                "patch in use",
                cause,
                "change the GPUI or update gpui-mcp, and only then run `gpui-mcp init`",
            ),
            None => failed("patch in use", detail, INIT),
        });
        return Ok(checks);
    };
    let copy = files::read_dir(gpui.dir())?;
    let shown = workspace.show(gpui.dir());
    checks.push(
        match (
            record.files.keys().find(|path| !copy.contains_key(*path)),
            &record.edited(&copy)[..],
        ) {
            (Some(missing), _) => failed(
                "patch in use",
                format!("{shown} lacks {missing}"),
                "run `gpui-mcp init`, and commit the whole copy",
            ),
            (None, []) if shown.starts_with(VENDORED_COPIES) => Check {
                fix: Some(
                    "run `gpui-mcp init` to move it, since `cargo vendor` would delete it".into(),
                ),
                ..passed("patch in use", shown)
            },
            (None, []) => passed("patch in use", shown),
            (None, edited) => failed(
                "patch in use",
                format!("{shown} was edited: {}", edited.join(", ")),
                "keep the edits as a diff, and run `gpui-mcp init --force --patch FILE`",
            ),
        },
    );
    checks.push(match disagreement(catalog, &graph, &record, bridge) {
        Some(detail) => failed(
            "versions agree",
            detail,
            "update gpui-mcp if it is the older one, and run `gpui-mcp init`",
        ),
        None => passed(
            "versions agree",
            format!(
                "the copy has the patches of this gpui-mcp {}",
                env!("CARGO_PKG_VERSION")
            ),
        ),
    });
    if let Some(fork) = &record.fork {
        let copy = gpui.dir();
        let dir = files::real_path(&copy.join(&fork.path))?;
        let name = "fork copied";
        checks.push(match lift::read(&dir, &Home::Path { copy })?.fork {
            Some(now) if now.digest == fork.digest => passed(name, workspace.show(&dir)),
            _ => failed(
                name,
                format!("{} has changed since it was copied", workspace.show(&dir)),
                INIT,
            ),
        });
    }
    if !record.missing.is_empty() {
        let off: Vec<_> = record.missing.iter().map(ToString::to_string).collect();
        checks.push(passed("features off", off.join("; ")));
    }
    Ok(checks)
}

/// The checks for a project that `gpui-mcp cargo` builds.
fn unwired(builder: &Builder, dir: &Path, workspace: &Workspace, gpuis: &[&Package]) -> Vec<Check> {
    const NAME: &str = "bridge";
    let mut checks = vec![passed("GPUI", project::describe(gpuis))];
    match builder.rehearse(dir) {
        Ok(warnings) => {
            checks.push(passed(NAME, "`gpui-mcp cargo` can build it in".into()));
            let advice = |warning| Check {
                fix: Some("nothing, unless the build fails".into()),
                ..passed(NAME, warning)
            };
            checks.extend(warnings.into_iter().map(advice));
        }
        Err(error) => checks.push(failed(
            NAME,
            format!("{error:#}"),
            "correct what that names",
        )),
    }
    let programs = Program::with_gpui(&workspace.members);
    let names = Vec::from_iter(programs.iter().map(|program| program.name(&programs)));
    checks.push(match names.is_empty() {
        true => failed(
            "programs",
            "there is no binary or example".into(),
            "add one that opens a window",
        ),
        false => passed("programs", names.join(", ")),
    });
    checks
}

/// Why `init` would refuse this GPUI, if it would.
fn refusal(catalog: &Catalog, workspace: &Workspace, gpui: &Package) -> Option<String> {
    let copy = workspace.copy_dir(&gpui.name);
    let source = Source::read(&Locked::of(gpui), gpui.dir(), &copy);
    let patched = source.and_then(|source| PatchedCopy::new(catalog, source, &[], &[]));
    patched.err().map(|error| format!("{error:#}"))
}

fn bridge_check(graph: &Graph, bridge: Option<&Package>, gpui: &Package) -> Check {
    let Some(bridge) = bridge else {
        return failed("bridge", format!("no member depends on {BRIDGE}"), INIT);
    };
    let enabled = |family: &Family| graph.has_feature(bridge, family.feature());
    let backends: Vec<_> = Family::ALL.into_iter().filter(enabled).collect();
    match backends[..] {
        [only] if only == project::family_of(gpui) => passed(
            "bridge",
            format!("{} with the feature {only}", project::describe(&[bridge])),
        ),
        _ => {
            let names: Vec<_> = backends.iter().map(|family| family.feature()).collect();
            failed(
                "bridge",
                format!(
                    "the app uses {}, but the backend features of {BRIDGE} are [{}]",
                    gpui.name,
                    names.join(", ")
                ),
                INIT,
            )
        }
    }
}

fn disagreement(
    catalog: &Catalog,
    graph: &Graph,
    record: &Record,
    bridge: Option<&Package>,
) -> Option<String> {
    if let Some(path) = record.outdated(catalog) {
        return Some(format!(
            "the copy was made by another version of gpui-mcp: {path} differs"
        ));
    }
    let pinned = bridge.and_then(|bridge| GitSource::parse(bridge.source_id()?)?.revision);
    if let Some((pinned, own)) = pinned
        .zip(origin::revision())
        .filter(|(pinned, own)| pinned != own)
    {
        return Some(format!(
            "the app has {BRIDGE} at {pinned}, and this binary is from {own}"
        ));
    }

    // A `[patch]` keeps the copy in use after the app has moved to another revision.
    let id = record.git.as_ref()?;
    let copied = GitSource::parse(id)?;
    let resolved = graph.packages().iter().filter_map(PackageExt::source_id);
    let declared = graph
        .packages()
        .iter()
        .flat_map(|package| &package.dependencies);
    let declared = declared
        .filter(|dependency| dependency.name == record.name)
        .filter_map(|dependency| Some(dependency.source.as_ref()?.repr.as_str()));
    let other = resolved.chain(declared).find(|source| {
        GitSource::parse(source).is_some_and(|git| {
            let same = git.reference == copied.reference
                && (git.revision.is_none() || git.revision == copied.revision);
            git.url == copied.url && !same
        })
    })?;
    Some(format!("the copy is of {id}, but the app uses {other}"))
}
