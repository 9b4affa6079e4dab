//! What cargo knows about a user's workspace: its members, its lockfile and its GPUI.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{Metadata, MetadataCommand, Node, PackageId};
use semver::Version;
use serde::Deserialize;

use crate::cargo::{self, Package, PackageExt};
use crate::files;
use crate::releases::{FAST, Family};

/// The crate that an app depends on.
pub(crate) const BRIDGE: &str = "gpui-mcp";

/// The crate that draws HTML interfaces. It lies beside the bridge, and must be of the same revision.
pub(crate) const RENDERER: &str = "gpui-mcp-html";

/// Where `init` puts its copies, from the workspace's root. A level below
/// `vendor/`, so that they never collide with the folders of `cargo vendor`.
pub(crate) const COPIES: &str = "vendor/gpui-mcp";

pub(crate) struct Workspace {
    pub root: PathBuf,
    /// The manifest of the package that the working folder is in.
    pub current: PathBuf,
    pub members: Vec<Package>,
}

/// A package in `Cargo.lock`, which unlike the graph covers every platform.
#[derive(Deserialize, PartialEq)]
pub(crate) struct Locked {
    pub name: String,
    pub version: Version,
    pub source: Option<String>,
}

impl Locked {
    pub fn of(package: &Package) -> Locked {
        Locked {
            name: package.name.to_string(),
            version: package.version.clone(),
            source: package.source_id().map(str::to_owned),
        }
    }
}

impl Workspace {
    /// Whether `dir` is inside a cargo project.
    pub fn surrounds(dir: &Path) -> bool {
        dir.ancestors().any(|dir| dir.join("Cargo.toml").is_file())
    }

    /// Resolves nothing and writes nothing.
    pub fn find(dir: &Path) -> Result<Workspace> {
        let json = cargo::run(dir, &["metadata", "--format-version=1", "--no-deps"])?;
        let metadata = MetadataCommand::parse(json)?;
        let current = cargo::run(dir, &["locate-project", "--message-format=plain"])?;
        Ok(Workspace {
            root: metadata.workspace_root.into(),
            current: current.trim_end().into(),
            members: metadata.packages,
        })
    }

    pub fn manifest(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    pub fn lockfile(&self) -> PathBuf {
        self.root.join("Cargo.lock")
    }

    pub fn copy_dir(&self, name: &str) -> PathBuf {
        self.root.join(COPIES).join(name)
    }

    /// A path as messages show it.
    pub fn show(&self, path: &Path) -> String {
        path.strip_prefix(&self.root)
            .unwrap_or(path)
            .to_string_lossy()
            .replace('\\', "/")
    }

    pub fn locked(&self) -> Result<Vec<Locked>> {
        #[derive(Deserialize)]
        struct Lockfile {
            #[serde(default)]
            package: Vec<Locked>,
        }
        let content = files::read(&self.lockfile())?.unwrap_or_default();
        let lockfile: Lockfile =
            toml_edit::de::from_slice(&content).context("cannot understand Cargo.lock")?;
        Ok(lockfile.package)
    }

    /// Resolves with every feature on, which may write `Cargo.lock`.
    pub fn resolve(&self) -> Result<Graph> {
        cargo::metadata(&self.root, &["--all-features"]).map(Graph)
    }

    /// Whether `apps` are built on a package of this name with their default features.
    pub fn uses_by_default(&self, apps: &[Package], name: &str) -> Result<bool> {
        // Unlike `cargo metadata`, this leaves out what only a feature that is off asks for.
        let mut args = vec!["tree", "--prefix=none", "--edges=normal"];
        args.extend(apps.iter().flat_map(|app| ["--package", app.name.as_str()]));
        let tree = cargo::run(&self.root, &args)?;
        Ok(tree
            .lines()
            .any(|line| line.split(' ').next() == Some(name)))
    }
}

pub(crate) struct Graph(Metadata);

impl Graph {
    pub fn packages(&self) -> &[Package] {
        &self.0.packages
    }

    fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.0.resolve.iter().flat_map(|resolve| &resolve.nodes)
    }

    pub fn has_feature(&self, package: &Package, name: &str) -> bool {
        let own = self.nodes().filter(|node| node.id == package.id);
        own.flat_map(|node| &node.features)
            .any(|feature| feature.as_str() == name)
    }

    /// The GPUI packages that `members` use themselves, not counting the bridge's.
    pub fn own_gpuis<'a>(&self, members: impl IntoIterator<Item = &'a Package>) -> Vec<&Package> {
        self.reach(members, |package| {
            !package.name.starts_with(BRIDGE) || self.0.workspace_members.contains(&package.id)
        })
    }

    /// The GPUI packages in a build of `members` with the bridge.
    pub fn all_gpuis<'a>(&self, members: impl IntoIterator<Item = &'a Package>) -> Vec<&Package> {
        self.reach(members, |_| true)
    }

    fn reach<'a>(
        &self,
        members: impl IntoIterator<Item = &'a Package>,
        enter: impl Fn(&Package) -> bool,
    ) -> Vec<&Package> {
        let packages: BTreeMap<_, _> = self
            .packages()
            .iter()
            .map(|package| (&package.id, package))
            .collect();
        let edges: BTreeMap<_, _> = self
            .nodes()
            .map(|node| (&node.id, &node.dependencies))
            .collect();
        let mut pending: Vec<&PackageId> = members.into_iter().map(|member| &member.id).collect();
        let mut seen = BTreeSet::new();
        while let Some(id) = pending.pop() {
            if packages.get(id).is_some_and(|package| enter(package)) && seen.insert(id) {
                pending.extend(edges.get(id).into_iter().copied().flatten());
            }
        }
        let reached = self
            .packages()
            .iter()
            .filter(|package| seen.contains(&package.id));
        reached.filter(|package| is_gpui(package)).collect()
    }

    /// Refuses `apps` if they are built on a GPUI that lies in the graph beside one that we could patch.
    pub fn refuse_fast(&self, workspace: &Workspace, apps: &[Package]) -> Result<()> {
        let present = self.packages().iter().any(|package| package.name == FAST);
        match present && workspace.uses_by_default(apps, FAST)? {
            true => crate::releases::refuse_unsupported(FAST),
            false => Ok(()),
        }
    }
}

/// The version of the crate that lends the name `gpui` to a GPUI of another name.
pub(crate) const ALIAS_VERSION: &str = "0.2.2+gpui-mcp-alias";

/// By its name, or for a renamed fork by the root file that every GPUI has.
fn is_gpui(package: &Package) -> bool {
    let is_root = |target: &cargo_metadata::Target| {
        target.is_lib() && target.src_path.ends_with("src/gpui.rs")
    };
    let known = Family::of_crate(&package.name).is_some() || package.targets.iter().any(is_root);
    known && package.name != FAST && package.version.to_string() != ALIAS_VERSION
}

/// Any fork under a name of its own is served as Zed's is.
pub(crate) fn family_of(gpui: &Package) -> Family {
    Family::of_crate(&gpui.name).unwrap_or(Family::Zed)
}

pub(crate) fn has_bridge(member: &Package) -> bool {
    depends_on(member, BRIDGE)
}

pub(crate) fn depends_on(member: &Package, name: &str) -> bool {
    member
        .dependencies
        .iter()
        .any(|dependency| dependency.name == name)
}

pub(crate) fn is_crates_io(source: &str) -> bool {
    matches!(
        source,
        "registry+https://github.com/rust-lang/crates.io-index" | "sparse+https://index.crates.io/"
    )
}

/// `gpui-ce 0.2.2 (crates.io), gpui-ce 0.3.0 (/a/path)`.
pub(crate) fn describe(packages: &[&Package]) -> String {
    let one = |package: &&Package| {
        let from = match package.source_id() {
            Some(source) if is_crates_io(source) => "crates.io".to_owned(),
            Some(source) => source.to_owned(),
            None => package.dir().display().to_string(),
        };
        format!("{} {} ({from})", package.name, package.version)
    };
    packages.iter().map(one).collect::<Vec<_>>().join(", ")
}
