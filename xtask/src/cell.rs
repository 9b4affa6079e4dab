//! Cells: one generated consumer workspace for each supported release, under `matrix/cells/`.

mod borrow;
mod manifest;

pub use manifest::SHARED_FEATURES;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use gpui_mcp_vendor::{Family, Release, Version};

use crate::cargo::{self, Checked};
use crate::example::Example;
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
}

#[derive(Clone)]
pub struct Cell {
    pub release: Release,
    /// Set for a cell that shows GPUI Kit's components instead of the fixture.
    pub kit: Option<Kit>,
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
        let names: Vec<_> = all()?.iter().map(Cell::name).collect();
        match self.json {
            true => println!("{}", serde_json::to_string(&names)?),
            false => println!("{}", names.join("\n")),
        }
        Ok(())
    }
}

pub fn all() -> Result<Vec<Cell>> {
    Ok(of(&generated::releases()?))
}

/// The oldest and newest of each family, and the Kit cells.
pub fn usual() -> Result<Vec<Cell>> {
    Ok(ends_of(&generated::releases()?))
}

pub fn named(names: &[String]) -> Result<Vec<Cell>> {
    let all = all()?;
    let find = |name| {
        all.iter()
            .find(|cell| &cell.name() == name)
            .cloned()
            .with_context(|| {
                let names: Vec<_> = all.iter().map(Cell::name).collect();
                format!(
                    "there is no cell `{name}`; the cells are {}",
                    names.join(", ")
                )
            })
    };
    names.iter().map(find).collect()
}

pub fn newest(family: Family) -> Result<Release> {
    let found = generated::releases()?
        .into_iter()
        .rfind(|release| release.family == family);
    found.with_context(|| format!("versions.toml lists no release of {family}"))
}

pub fn of(releases: &[Release]) -> Vec<Cell> {
    let newest_kit = releases
        .iter()
        .filter_map(|release| release.kit.as_ref())
        .max();
    let cells = |release: &Release| {
        let kit = release.kit.clone().map(|version| Kit {
            newest: Some(&version) == newest_kit,
            version,
        });
        let release = release.clone();
        [None]
            .into_iter()
            .chain(kit.map(Some))
            .map(move |kit| Cell {
                release: release.clone(),
                kit,
            })
    };
    releases.iter().flat_map(cells).collect()
}

fn ends_of(releases: &[Release]) -> Vec<Cell> {
    let mut cells = of(releases);
    cells.retain(|cell| {
        let family = releases
            .iter()
            .filter(|other| other.family == cell.release.family);
        let ends = [family.clone().next(), family.clone().next_back()];
        cell.kit.is_some() || ends.contains(&Some(&cell.release))
    });
    cells
}

impl Cell {
    pub fn name(&self) -> String {
        match (&self.kit, self.release.family) {
            (Some(kit), _) => format!("kit-{}", kit.version),
            (None, Family::Zed) => format!("zed-{}", self.release.version),
            (None, Family::Pre) => format!("pre-{}", self.release.version),
            (None, Family::Ce) => format!("ce-{}", self.release.version),
        }
    }

    /// Whether the HTML suite runs on it: it is the newest of its family, without Kit.
    pub fn shows_html(&self) -> Result<bool> {
        Ok(self.kit.is_none() && self.release == newest(self.release.family)?)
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
    fn package(&self) -> String {
        format!("{}-{}", self.app(), self.name().replace(['.', '+'], "-"))
    }

    /// Writes the copies and the workspace, checks what it resolves to, and gives its folder.
    pub fn generate(&self) -> Result<PathBuf> {
        let folder = paths::root().join("matrix/cells").join(self.name());
        let mut copies = generated::copies(&self.release)?;
        if borrow::lender(&self.release).is_some() {
            copies = borrow::platform(&self.release, copies)?;
        }
        generated::write(&folder.join("Cargo.toml"), manifest::of(self, &copies)?)?;

        // The same third-party versions everywhere, so that they are compiled once.
        let lockfile = folder.join("Cargo.lock");
        let seed = Example(self.release.family).folder().join("Cargo.lock");
        if !lockfile.exists() && seed.exists() {
            generated::write(&lockfile, fs::read(seed)?)?;
        }

        let tree = cargo::at(&folder)
            .args(["tree", "--prefix", "none"])
            .read()?;
        let is_gpui = |line: &&str| line.split(' ').next().and_then(Family::of_crate).is_some();
        let found = tree
            .lines()
            .filter(is_gpui)
            .map(|line| line.trim_end_matches(" (*)"));
        let found = Vec::from_iter(found.collect::<BTreeSet<_>>());
        let copy = format!("{})", self.release);
        ensure!(
            matches!(found[..], [only] if only.ends_with(&copy)),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_cells_are_the_ends_of_each_family_and_every_kit() {
        let release = |family, version: &str, kit: Option<&str>| Release {
            family,
            version: version.parse().unwrap(),
            patches: String::new(),
            platform: None,
            kit: kit.map(|kit| kit.parse().unwrap()),
        };
        let cells = ends_of(&[
            release(Family::Zed, "0.2.2", None),
            release(Family::Pre, "0.3.5", None),
            release(Family::Pre, "0.3.7", Some("0.7.0")),
            release(Family::Pre, "0.3.14", Some("0.11.0")),
        ]);
        let names: Vec<_> = cells.iter().map(Cell::name).collect();
        assert_eq!(
            names,
            [
                "zed-0.2.2",
                "pre-0.3.5",
                "kit-0.7.0",
                "pre-0.3.14",
                "kit-0.11.0"
            ]
        );
        let newest = cells
            .iter()
            .filter(|cell| cell.kit.as_ref().is_some_and(|kit| kit.newest));
        assert_eq!(
            Vec::from_iter(newest.map(Cell::package)),
            ["gallery-kit-0-11-0"]
        );
    }
}
