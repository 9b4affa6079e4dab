//! Cells: generated apps, each built on one supported release, under `matrix/cells/`.

mod borrow;
mod manifest;
mod siblings;
mod tag;
pub mod untouched;

pub use borrow::renderer_patch;
pub use manifest::SHARED_FEATURES;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gpui_mcp_vendor::{Family, Release, Version};

use crate::cargo::{self, Checked};
use crate::example::Example;
use crate::generated::CrateCopy;
use crate::lint::{self, Warnings};
use crate::provision::{self, Purpose};
use crate::stages::Stages;
use crate::{generated, html, paths};

#[derive(clap::Args)]
pub struct Build {
    /// Names from `cargo xtask cells`
    #[arg(value_name = "NAME", required = true)]
    names: Vec<String>,
    /// Print warnings instead of failing on them
    #[arg(long)]
    allow_warnings: bool,
    /// Only generate the cell and resolve its dependencies
    #[arg(long)]
    no_build: bool,
    /// Take the cell's HTML apps instead of its fixture
    #[arg(long)]
    html: bool,
}

#[derive(clap::Args)]
pub struct List {
    /// Print one JSON array
    #[arg(long)]
    json: bool,
    /// Only the release that a new app of each family gets, and the newest Kit
    #[arg(long)]
    newest: bool,
}

#[derive(Clone)]
pub struct Cell {
    pub release: Release,
    /// Set for a cell that shows GPUI Kit's components instead of the fixture.
    pub kit: Option<Kit>,
    /// For a tag of Zed: the app depends on `gpui-unofficial`, and not on a git repository.
    direct: bool,
}

#[derive(Clone)]
pub struct Kit {
    pub version: Version,
    pub newest: bool,
}

impl Build {
    pub fn run(self) -> Result<()> {
        let cells = named(&self.names)?;
        if !self.no_build {
            provision::ensure(Purpose::Build)?;
        }
        let mut stages = Stages::default();
        let warnings = Warnings::denied_unless(self.allow_warnings);
        for cell in cells {
            let made = stages.run(&cell.name(), || match (self.html, self.no_build) {
                (false, true) => cell.generate(),
                (false, false) => cell.build(warnings),
                (true, true) => html::generate(&cell),
                (true, false) => Ok(html::build(&cell, warnings)?.fixture),
            });
            if let Some(path) = made {
                println!("{}", path.display());
            }
        }
        stages.finish()
    }
}

impl List {
    pub fn run(self) -> Result<()> {
        let for_new_apps = Result::<Vec<_>>::from_iter(Family::ALL.map(newest))?;
        let is_newest = |cell: &Cell| match &cell.kit {
            Some(kit) => kit.newest,
            None => for_new_apps.contains(&cell.release),
        };
        let cells = all()?
            .into_iter()
            .filter(|cell| !self.newest || is_newest(cell));
        let names: Vec<_> = cells.map(|cell| cell.name()).collect();
        match self.json {
            true => println!("{}", serde_json::to_string(&names)?),
            false => println!("{}", names.join("\n")),
        }
        Ok(())
    }
}

/// What `--full` runs: every release, but of Zed's many tags only the ends of each range.
pub fn all() -> Result<Vec<Cell>> {
    let releases = generated::releases()?;
    let mut cells = every(&releases);
    cells.retain(|cell| {
        !cell.release.is_tag() || cell.direct || ends_a_range(&cell.release, &releases)
    });
    Ok(cells)
}

/// What a plain run takes: the ends of each range, and the releases that new apps get.
pub fn usual() -> Result<Vec<Cell>> {
    let releases = generated::releases()?;
    let mut cells = every(&releases);
    cells.retain(|Cell { release, kit, .. }| {
        let wanted = kit.as_ref().is_some_and(|kit| kit.newest)
            || ends_a_range(release, &releases)
            || newest_of(release.family, &releases) == Some(release);
        wanted && !release.is_tag()
    });
    Ok(cells)
}

/// A range is a run of one crate's releases that get the same patches.
fn ends_a_range(release: &Release, releases: &[Release]) -> bool {
    let mut ranges =
        releases.chunk_by(|a, b| (a.crate_name(), &a.patches) == (b.crate_name(), &b.patches));
    ranges.any(|range| [range.first(), range.last()].contains(&Some(release)))
}

/// Any tag can be named, also one that no run takes.
pub fn named(names: &[String]) -> Result<Vec<Cell>> {
    let cells = every(&generated::releases()?);
    let find = |name| {
        let found = cells.iter().find(|cell| &cell.name() == name).cloned();
        found.with_context(|| format!("there is no cell `{name}`; `cargo xtask cells` lists them"))
    };
    names.iter().map(find).collect()
}

/// The release that a new app of the family gets.
pub fn newest(family: Family) -> Result<Release> {
    let found = newest_of(family, &generated::releases()?).cloned();
    found.with_context(|| format!("versions.toml lists no release of {family}"))
}

fn newest_of(family: Family, releases: &[Release]) -> Option<&Release> {
    releases
        .iter()
        .rfind(|release| release.family == family && release.suits_new_apps())
}

fn every(releases: &[Release]) -> Vec<Cell> {
    let newest_kit = releases
        .iter()
        .filter_map(|release| release.kit.as_ref())
        .max();
    let direct = releases
        .iter()
        .rfind(|release| release.is_tag() && release.version.pre.is_empty());
    let mut cells = Vec::new();
    for release in releases {
        let plain = Cell::of(release.clone());
        cells.push(plain.clone());
        if let Some(version) = release.kit.clone() {
            let newest = Some(&version) == newest_kit;
            cells.push(Cell {
                kit: Some(Kit { version, newest }),
                ..plain.clone()
            });
        }
        if Some(release) == direct {
            cells.push(Cell {
                direct: true,
                ..plain
            });
        }
    }
    cells
}

impl Cell {
    /// The one that shows the fixture.
    pub fn of(release: Release) -> Cell {
        Cell {
            release,
            kit: None,
            direct: false,
        }
    }

    pub fn name(&self) -> String {
        let version = &self.release.version;
        match (&self.kit, self.release.family) {
            (Some(kit), Family::Zed) => format!("component-{}", kit.version),
            (Some(kit), _) => format!("kit-{}", kit.version),
            _ if self.direct => format!("unofficial-{version}"),
            _ if self.release.is_tag() => format!("git-{version}"),
            (None, Family::Zed) => format!("zed-{version}"),
            (None, Family::Pre) => format!("pre-{version}"),
            (None, Family::Ce) => format!("ce-{version}"),
        }
    }

    /// Whether the HTML suite runs on it: the release that new apps get, and each of Zed's.
    pub fn shows_html(&self) -> Result<bool> {
        let release = &self.release;
        Ok(self.kit.is_none()
            && (release.crate_name() == "gpui" || *release == newest(release.family)?))
    }

    /// The folder under `matrix/apps/` with its source, which is also the name of its suite.
    pub fn app(&self) -> &'static str {
        if self.kit.is_some() {
            "gallery"
        } else {
            "fixture"
        }
    }

    /// Its package and binary. In a shared target folder, equal names would collide.
    pub fn package(&self) -> String {
        format!("{}-{}", self.app(), self.name().replace(['.', '+'], "-"))
    }

    /// Writes the copies. Gives the manifest lines for its GPUI, the copies, and a lockfile to start from.
    fn ingredients(&self) -> Result<(String, Vec<CrateCopy>, PathBuf)> {
        let release = &self.release;
        if release.is_tag() {
            let wired = tag::wire(self)?;
            return Ok((wired.dependencies, wired.copies, wired.lockfile));
        }
        let (mut copies, mut like) = (generated::copies(release)?, release.family);
        if self.kit.is_none() {
            copies.retain(|copy| release.kit_crate().is_none_or(|(kit, _)| copy.name != kit));
        }
        if release.borrows.is_some() {
            (copies, like) = (borrow::platform(release, copies)?, Family::Pre);
        }
        // The same third-party versions everywhere, so that they are compiled once.
        let seed = Example(like).folder().join("Cargo.lock");
        Ok((manifest::from_crates_io(self), copies, seed))
    }

    /// Writes the copies and the workspace, checks what it resolves to, and gives its folder.
    pub fn generate(&self) -> Result<PathBuf> {
        let folder = paths::root().join("matrix/cells").join(self.name());
        let (dependencies, copies, seed) = self.ingredients()?;
        let manifest = manifest::of(self, &dependencies, &copies)?;
        write_workspace(&folder, &manifest, &seed)?;

        let tree = cargo::at(&folder)
            .args(["tree", "--prefix", "none"])
            .read()?;
        let is_gpui = |line: &&str| line.split(' ').next().and_then(Family::of_crate).is_some();
        let found = tree
            .lines()
            .filter(is_gpui)
            .map(|line| line.trim_end_matches(" (*)"));
        let found = Vec::from_iter(found.collect::<BTreeSet<_>>());
        let patched = format!("({}", generated::copies_folder().display());
        // With `gpui-unofficial`, a crate named `gpui` stands for it.
        let expected = 1 + usize::from(self.direct);
        ensure!(
            found.len() == expected && found.iter().all(|gpui| gpui.contains(&patched)),
            "the patched {} should be the only GPUI in {}, which has {found:?}; delete its Cargo.lock",
            self.release,
            folder.display()
        );
        Ok(folder)
    }

    /// Generates and builds it, and gives its binary.
    pub fn build(&self, warnings: Warnings) -> Result<PathBuf> {
        lint::cargo(&self.generate()?, "build", warnings)?.run()?;
        paths::gpui_binary(&self.package())
    }
}

fn write_workspace(folder: &Path, manifest: &str, seed: &Path) -> Result<()> {
    generated::write(&folder.join("Cargo.toml"), manifest)?;
    let lockfile = folder.join("Cargo.lock");
    if !lockfile.exists() && seed.exists() {
        generated::write(&lockfile, fs::read(seed)?)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(cells: Result<Vec<Cell>>) -> Vec<String> {
        cells.unwrap().iter().map(Cell::name).collect()
    }

    #[test]
    fn a_plain_run_takes_the_ends_of_each_range_and_leaves_the_tags_to_a_full_one() {
        let (usual, all) = (names(usual()), names(all()));
        for name in [
            "zed-0.2.2",
            "zed-0.3.0",
            "pre-0.3.0",
            "pre-0.3.9",
            "pre-0.3.10",
            "kit-0.11.0",
            "component-0.5.1",
        ] {
            assert!(usual.iter().any(|cell| cell == name), "{name}");
        }
        for name in ["pre-0.3.5", "kit-0.7.0", "git-0.230.1"] {
            let name = name.to_owned();
            assert!(all.contains(&name) && !usual.contains(&name), "{name}");
        }
        let inner_tag = ["git-0.232.2".to_owned()];
        assert!(!all.contains(&inner_tag[0]));
        assert_eq!(names(named(&inner_tag)), inner_tag);
    }
}
