//! Measures how one release's patches fare on a later release.

use std::path::Path;

use anyhow::{Context, Result};
use semver::Version;

use crate::catalog::{AUTOMATION, Catalog, Folder, Optional};
use crate::copy::PatchedCopy;
use crate::patch::place::{self, Fit};
use crate::source::Source;

/// A release, patched as if its own folder and some before it did not exist.
pub struct Tolerance {
    /// The patches that are left.
    pub catalog: Catalog,
    /// The release whose patches it then gets.
    pub from: Version,
    pub trial: Trial,
}

/// How the edits of a folder's patches were placed.
#[derive(Debug, Default)]
pub struct Trial {
    pub exact: usize,
    pub moved: usize,
    pub changed_context: usize,
    /// Each hook that found no place, with its file and the reason.
    pub unplaced: Vec<String>,
    /// The optional patches to leave out for the rest to apply. `None` if that does not help.
    pub applies_without: Option<Vec<Optional>>,
    /// The files that differ from those that the release's own patches give.
    pub differing: Vec<String>,
}

impl Tolerance {
    /// Patches `version` with no folder newer than `newest`. Cargo runs in `dir`.
    pub fn measure(
        all: &Catalog,
        name: &str,
        version: &Version,
        newest: &Version,
        dir: &Path,
    ) -> Result<Tolerance> {
        let catalog =
            all.without_folders(|folder: &Folder| folder.name == name && folder.version > *newest);
        let folder = catalog
            .nearest(name, version)
            .with_context(|| format!("{name} has no patches up to {newest}"))?;
        let source = Source::fetch(name, version, dir)?;
        let placement = place::place(&catalog.patches(&folder, &[])?, &source.files)?;
        let count = |fit| {
            placement
                .placed
                .iter()
                .filter(|placed| placed.fit == fit)
                .count()
        };
        let fails = |name: &str| placement.unplaced.iter().any(|hook| hook.patch == name);
        let without = Optional::ALL
            .into_iter()
            .filter(|patch| fails(patch.name()));
        let mut trial = Trial {
            exact: count(Fit::Exact),
            moved: count(Fit::Moved),
            changed_context: count(Fit::ChangedContext),
            unplaced: placement.unplaced.iter().map(ToString::to_string).collect(),
            applies_without: (!fails(AUTOMATION)).then(|| without.collect()),
            differing: Vec::new(),
        };
        if let Some(without) = &trial.applies_without
            && folder.version != *version
        {
            let own = PatchedCopy::new(all, source.clone(), without, &[])?.files;
            let borrowed = PatchedCopy::new(&catalog, source, without, &[])?.files;
            let differs =
                |path: &&String| path.starts_with("src/") && own.get(*path) != borrowed.get(*path);
            trial.differing = own.keys().filter(differs).cloned().collect();
        }
        Ok(Tolerance {
            catalog,
            from: folder.version,
            trial,
        })
    }
}
