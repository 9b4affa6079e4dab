//! Gives a new release a patch folder of its own, and a place in `versions.toml`.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use semver::Version;
use toml_edit::{DocumentMut, Table, value};

use crate::catalog::{Catalog, Folder};
use crate::copy::folder::Replacement;
use crate::files::{self, Files};
use crate::patch::place::{self, Fit};
use crate::releases::Family;
use crate::source::Source;

/// Port the nearest patches to a new release, and add it to the list of releases
#[derive(Debug, clap::Args)]
#[command(disable_version_flag = true)]
pub struct Port {
    /// gpui, gpui-pre, gpui-ce, or one of their renderers
    #[arg(long = "crate", value_name = "CRATE")]
    pub crate_name: String,
    /// The new release
    #[arg(long)]
    pub version: Version,
    /// The platform crate and renderer that go with it [default: the same version]
    #[arg(long, value_name = "VERSION")]
    pub platform: Option<Version>,
    /// The GPUI Kit release to test on it
    #[arg(long, value_name = "VERSION")]
    pub kit: Option<Version>,
    /// Leave out a hook, to put it back by hand in the generated copy
    #[arg(long, value_name = "HOOK")]
    pub skip: Vec<String>,
}

/// A folder that [`Port::run`] wrote.
#[derive(Debug)]
pub struct Ported {
    pub crate_name: String,
    pub version: Version,
    pub from: Version,
    /// The hooks that were placed in changed context, each with its file.
    pub to_review: Vec<String>,
}

impl Port {
    /// `patches` is the checkout's `vendor/patches`. Cargo runs there.
    pub fn run(&self, patches: &Path) -> Result<Vec<Ported>> {
        let catalog = Catalog::from_dir(patches)?;
        let folders = catalog.folders();
        let mut targets = vec![Folder {
            name: self.crate_name.clone(),
            version: self.version.clone(),
        }];
        ensure!(
            !folders.contains(&targets[0]),
            "{} already has patches; edit its generated copy and run `cargo xtask write-patches`",
            targets[0]
        );
        let family = Family::of_crate(&self.crate_name);
        let platform = match family {
            Some(Family::Pre | Family::Ce) => self.platform.as_ref().or(Some(&self.version)),
            _ => self.platform.as_ref(),
        };
        if let Some((family, version)) = family.zip(platform) {
            let renderer = Folder {
                name: family.renderer().to_owned(),
                version: version.clone(),
            };
            if catalog.covers(&renderer.name) && !folders.contains(&renderer) {
                targets.push(renderer);
            }
        }

        let mut report = Vec::new();
        let mut swaps = Vec::new();
        for target in targets {
            let (files, ported) = self.port(&catalog, &target, patches)?;
            let dir = patches.join(&target.name).join(target.version.to_string());
            swaps.extend(
                Replacement::plan(&dir, files, false)?
                    .map(Replacement::make)
                    .transpose()?,
            );
            report.push(ported);
        }
        if let Some(family) = family {
            let list = self.listed(&catalog, family, platform)?;
            files::write(&patches.join("versions.toml"), list.as_bytes())?;
        }
        swaps.into_iter().for_each(|swap| swap.keep());
        Ok(report)
    }

    fn port(&self, catalog: &Catalog, target: &Folder, dir: &Path) -> Result<(Files, Ported)> {
        let from = catalog.nearest(&target.name, &target.version)?;
        let source = Source::fetch(&target.name, &target.version, dir)?;
        let patches = catalog.patches(&from, &[])?;
        let mut placement = place::place(&patches, &source.files)?;
        placement
            .placed
            .retain(|placed| !self.skip.contains(&placed.hook));
        placement
            .unplaced
            .retain(|unplaced| !self.skip.contains(&unplaced.hook));
        let list: String = placement
            .unplaced
            .iter()
            .map(|hook| format!("\n  {hook}"))
            .collect();
        ensure!(
            list.is_empty(),
            "the patches of {from} do not fit {target}:{list}\nNothing was written. Pass `--skip HOOK` for each, \
             add it by hand to the generated copy, and run `cargo xtask write-patches`."
        );

        let mut files = Files::new();
        for patch in &patches {
            let text = super::render(patch, &placement.placed, &source.files)?;
            files.insert(format!("{}.patch", patch.name), text.into_bytes());
        }
        let changed = placement
            .placed
            .iter()
            .filter(|placed| placed.fit == Fit::ChangedContext);
        let ported = Ported {
            crate_name: target.name.clone(),
            version: target.version.clone(),
            from: from.version,
            to_review: changed
                .map(|placed| format!("{} in {}", placed.hook, placed.file))
                .collect(),
        };
        Ok((files, ported))
    }

    /// `versions.toml` with this release in its place among its family.
    fn listed(
        &self,
        catalog: &Catalog,
        family: Family,
        platform: Option<&Version>,
    ) -> Result<String> {
        let text = catalog.text("versions.toml")?;
        let releases = catalog.releases()?;
        let key = (family, &self.version);
        if releases
            .iter()
            .any(|release| (release.family, &release.version) == key)
        {
            return Ok(text);
        }
        let mut entry = Table::new();
        entry["crate"] = value(&self.crate_name);
        for (key, version) in [
            ("version", Some(&self.version)),
            ("platform", platform),
            ("kit", self.kit.as_ref()),
        ] {
            if let Some(version) = version {
                entry[key] = value(version.to_string());
            }
        }
        let mut document: DocumentMut = text.parse()?;
        let list = document["release"]
            .as_array_of_tables_mut()
            .context("versions.toml has no [[release]]")?;
        let mut tables: Vec<Table> = list.iter().cloned().collect();
        let index = releases.partition_point(|release| (release.family, &release.version) < key);
        if let (0, Some(first)) = (index, tables.first_mut()) {
            // The file's opening comment hangs on its first table.
            std::mem::swap(first.decor_mut(), entry.decor_mut());
        }
        tables.insert(index, entry);
        tables.iter_mut().for_each(|table| table.set_position(None));
        *list = tables.into_iter().collect();
        Ok(document.to_string())
    }
}
