//! The content of `vendor/patches`: releases, patch folders and shared modules.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use semver::Version;
use serde::{Deserialize, Serialize};

use crate::files::{self, Files};
use crate::patch::Patch;
use crate::releases::{self, Family, Release};

/// The patch that every folder has.
pub(crate) const AUTOMATION: &str = "automation";

/// A patch that the bridge works without.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, Serialize, Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub enum Optional {
    /// Keeps a font's weight and style when another font stands in for it
    FontFallback,
    /// CSS grid's track lists, which HTML interfaces need
    Grid,
}

impl Optional {
    pub(crate) const ALL: [Optional; 2] = [Optional::FontFallback, Optional::Grid];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Optional::FontFallback => "font-fallback",
            Optional::Grid => "grid",
        }
    }
}

/// The patches of one release of one crate.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Folder {
    pub name: String,
    pub version: Version,
}

impl Folder {
    pub fn path(&self, patch: &str) -> String {
        format!("{}/{}/{patch}.patch", self.name, self.version)
    }
}

impl fmt::Display for Folder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.version)
    }
}

/// Every patch, read from a checkout or carried inside the binary.
#[derive(Clone)]
pub struct Catalog {
    files: Files,
}

impl Catalog {
    /// Reads a checkout's `vendor/patches` folder.
    pub fn from_dir(dir: &Path) -> Result<Catalog> {
        Ok(Catalog {
            files: files::read_dir(dir)?,
        })
    }

    /// The patches as they were when this binary was built.
    #[cfg(feature = "embedded")]
    pub fn embedded() -> Catalog {
        let entries: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/patches.rs"));
        let files = entries
            .iter()
            .map(|(path, content)| (path.to_string(), content.to_vec()));
        Catalog {
            files: files.collect(),
        }
    }

    /// The supported releases, oldest first in each family.
    pub fn releases(&self) -> Result<Vec<Release>> {
        releases::parse(&self.text("versions.toml")?)
            .context("vendor/patches/versions.toml is invalid")
    }

    /// The crates that are patched for a release: GPUI, then its renderer if that has patches.
    pub fn crates_of(&self, release: &Release) -> Vec<(&'static str, Version)> {
        let renderer = release.family.renderer();
        let companion = release.platform.iter().filter(|_| self.covers(renderer));
        std::iter::once((release.crate_name(), release.version.clone()))
            .chain(companion.map(|version| (renderer, version.clone())))
            .collect()
    }

    pub(crate) fn text(&self, path: &str) -> Result<String> {
        let content = self
            .files
            .get(path)
            .with_context(|| format!("vendor/patches/{path} is missing"))?;
        files::text(content).with_context(|| format!("cannot read vendor/patches/{path}"))
    }

    /// Sorted by crate, then oldest first.
    pub(crate) fn folders(&self) -> BTreeSet<Folder> {
        let folder = |path: &String| {
            let (name, version) = path.strip_suffix("/automation.patch")?.split_once('/')?;
            Some(Folder {
                name: name.to_owned(),
                version: version.parse().ok()?,
            })
        };
        self.files.keys().filter_map(folder).collect()
    }

    pub(crate) fn without_folders(&self, gone: impl Fn(&Folder) -> bool) -> Catalog {
        let mut catalog = self.clone();
        for folder in self.folders().into_iter().filter(gone) {
            let prefix = format!("{}/{}/", folder.name, folder.version);
            catalog.files.retain(|path, _| !path.starts_with(&prefix));
        }
        catalog
    }

    pub(crate) fn with_files(&self, files: &BTreeMap<String, String>) -> Catalog {
        let mut catalog = self.clone();
        let files = files
            .iter()
            .map(|(path, text)| (path.clone(), text.clone().into_bytes()));
        catalog.files.extend(files);
        catalog
    }

    pub(crate) fn covers(&self, name: &str) -> bool {
        self.folders().iter().any(|folder| folder.name == name)
    }

    /// The folder of this version, else of the last one before it, else of the first one after it.
    pub(crate) fn nearest(&self, name: &str, version: &Version) -> Result<Folder> {
        let all = self.folders();
        let own: Vec<_> = all.iter().filter(|folder| folder.name == name).collect();
        let nearest = own
            .iter()
            .rfind(|folder| folder.version <= *version)
            .or(own.first());
        nearest.map(|&folder| folder.clone()).with_context(|| {
            let mut names: Vec<_> = all.iter().map(|folder| folder.name.as_str()).collect();
            names.dedup();
            format!(
                "there are no patches for `{name}`; these crates have some: {}",
                names.join(", ")
            )
        })
    }

    /// The folders that may fit a git source. `gpui-pre` is a snapshot of Zed's repository.
    pub(crate) fn candidates_for_git(&self, name: &str) -> Vec<Folder> {
        let snapshot = match name {
            _ if name == Family::Zed.crate_name() => Family::Pre.crate_name(),
            _ if name == Family::Zed.renderer() => Family::Pre.renderer(),
            _ => name,
        };
        let mut folders = Vec::from_iter(self.folders());
        folders.retain(|folder| folder.name == name || folder.name == snapshot);
        folders
    }

    /// A folder's patches, `automation` first.
    pub(crate) fn patches(&self, folder: &Folder, without: &[Optional]) -> Result<Vec<Patch>> {
        let optional = Optional::ALL
            .into_iter()
            .filter(|patch| !without.contains(patch))
            .map(Optional::name)
            .filter(|name| self.files.contains_key(&folder.path(name)));
        let load = |name| {
            let path = folder.path(name);
            let patch = Patch::parse(name, &self.text(&path)?)
                .with_context(|| format!("vendor/patches/{path} is invalid"))?;
            let edited = patch.diffs.iter().map(|diff| &diff.path);
            for file in edited.chain(patch.added.iter().map(|added| &added.path)) {
                ensure!(
                    file.starts_with("src/"),
                    "vendor/patches/{path} touches {file}, outside src/"
                );
            }
            Ok(patch)
        };
        std::iter::once(AUTOMATION)
            .chain(optional)
            .map(load)
            .collect()
    }
}
