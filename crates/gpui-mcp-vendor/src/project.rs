//! What cargo knows about a user's workspace: its members, its lockfile and its GPUI.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use semver::Version;
use serde::Deserialize;

use crate::cargo::{self, Metadata, Package};
use crate::files;
use crate::releases::Family;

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

impl Workspace {
    /// Whether `dir` is inside a cargo project.
    pub fn surrounds(dir: &Path) -> bool {
        dir.ancestors().any(|dir| dir.join("Cargo.toml").is_file())
    }

    /// Resolves nothing and writes nothing.
    pub fn find(dir: &Path) -> Result<Workspace> {
        #[derive(Deserialize)]
        struct Members {
            packages: Vec<Package>,
            workspace_root: PathBuf,
        }
        let json = cargo::run(dir, &["metadata", "--format-version=1", "--no-deps"])?;
        let Members {
            packages,
            workspace_root,
        } = serde_json::from_str(&json)?;
        let current = cargo::run(dir, &["locate-project", "--message-format=plain"])?;
        Ok(Workspace {
            root: workspace_root,
            current: current.trim_end().into(),
            members: packages,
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
}

pub(crate) struct Graph(Metadata);

impl Graph {
    pub fn packages(&self) -> &[Package] {
        &self.0.packages
    }

    pub fn features(&self, package: &Package) -> &[String] {
        let node = self
            .0
            .resolve
            .nodes
            .iter()
            .find(|node| node.id == package.id);
        node.map_or(&[], |node| &node.features)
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
            .map(|package| (package.id.as_str(), package))
            .collect();
        let edges: BTreeMap<_, _> = self
            .0
            .resolve
            .nodes
            .iter()
            .map(|node| (node.id.as_str(), &node.dependencies))
            .collect();
        let mut pending: Vec<&str> = members
            .into_iter()
            .map(|member| member.id.as_str())
            .collect();
        let mut seen = BTreeSet::new();
        while let Some(id) = pending.pop() {
            if packages.get(id).is_some_and(|package| enter(package)) && seen.insert(id) {
                pending.extend(
                    edges
                        .get(id)
                        .into_iter()
                        .copied()
                        .flatten()
                        .map(String::as_str),
                );
            }
        }
        let is_gpui = |package: &&Package| {
            seen.contains(package.id.as_str()) && Family::of_crate(&package.name).is_some()
        };
        self.packages().iter().filter(is_gpui).collect()
    }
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
        let from = match package.source.as_deref() {
            Some(source) if is_crates_io(source) => "crates.io".to_owned(),
            Some(source) => source.to_owned(),
            None => package.dir().display().to_string(),
        };
        format!("{} {} ({from})", package.name, package.version)
    };
    packages.iter().map(one).collect::<Vec<_>>().join(", ")
}
