//! Writes the patched copies of an app's GPUI and its companions, and points `[patch]` at them.

use anyhow::{Context, Result, ensure};

use super::patch_table::{self, PatchEntry};
use super::session::Session;
use super::survey::Survey;
use super::{Args, html_member};
use crate::catalog::{Catalog, Optional};
use crate::companion::Companion;
use crate::copy::PatchedCopy;
use crate::files::Files;
use crate::lockfile::Locked;
use crate::project::{self, ALIAS_VERSION, COPIES, CRATES_IO, RENDERER};
use crate::record::{self, Record};

impl Args {
    /// Writes a copy of GPUI and of each companion, and points `[patch]` at them. Returns warnings.
    pub(super) fn write_copies(
        &self,
        catalog: &Catalog,
        session: &mut Session,
        survey: &Survey,
    ) -> Result<Vec<String>> {
        let workspace = session.workspace;
        let gpui = Locked::of(&survey.gpui);
        let earlier = patch_table::patches(session.root());
        let record = Record::read(&workspace.present_copy_dir(&gpui.name))
            .or_else(|error| if self.force { Ok(None) } else { Err(error) })?;
        let (remembered, user_patches) = record
            .map(|record| (record.without, record.user_patches))
            .unwrap_or_default();
        ensure!(
            user_patches.is_empty() || !self.patch.is_empty() || self.force,
            "the copy of {} has patches of yours ({}); pass them again with --patch, or drop them with --force",
            gpui.name,
            user_patches
                .iter()
                .filter_map(|patch| Some(patch.rsplit_once(' ')?.0))
                .collect::<Vec<_>>()
                .join(", ")
        );
        let without = self.without.as_ref().unwrap_or(&remembered);

        let mut warnings = Vec::new();
        let for_html = without
            .iter()
            .find(|patch| matches!(patch, Optional::Grid | Optional::Drawing));
        if let Some((member, patch)) = html_member(workspace).zip(for_html) {
            warnings.push(format!(
                "`{member}` uses {RENDERER}, which does not compile without the {} patch; \
                 `gpui-mcp init --without` brings it back",
                patch.name()
            ));
        }
        let adapters_gpui = project::family_of(&survey.gpui).crate_name();
        let mut entries: Vec<PatchEntry> = Vec::new();
        let companions =
            (survey.locked.iter()).filter(|package| Companion::named(&package.name).is_some());
        for package in std::iter::once(&gpui).chain(companions) {
            let name = &package.name;
            let is_gpui = *package == gpui;
            let own_table = survey.own_table(package);
            if let Some(url) = own_table
                .as_ref()
                .filter(|_| is_gpui && package.source.is_none())
            {
                warnings.push(format!(
                    "cargo can patch a path dependency only by its full path, {url}; run `gpui-mcp init` again \
                     wherever the project lies elsewhere. A fork in git or in [patch] needs no such step"
                ));
            }
            let mut tables = patch_table::fork_tables(session.root(), name);
            // The adapter asks crates.io for GPUI, even when the app does not.
            if name == adapters_gpui || (own_table.is_none() && tables.is_empty()) {
                tables.push(CRATES_IO.to_owned());
            }
            let wanted = tables
                .into_iter()
                .chain(own_table)
                .map(|source| PatchEntry {
                    source,
                    name: name.clone(),
                });
            let wanted: Vec<_> = wanted.collect();
            let companion = Companion::named(name).filter(|_| !is_gpui);
            let make = || -> Result<Option<PatchedCopy>> {
                let source = survey.source(workspace, package)?;
                if companion.is_some_and(|companion| !companion.is_in(&source)) {
                    return Ok(None);
                }
                ensure!(
                    !entries.iter().any(|entry| entry.name == *name),
                    "another version of it is patched"
                );
                let own = if is_gpui { &self.patch[..] } else { &[] };
                PatchedCopy::new(catalog, source, without, own).map(Some)
            };
            match make() {
                Ok(None) => {}
                Ok(Some(copy)) => {
                    let change =
                        format!("write {COPIES}/{name}: {name} {}, patched", package.version);
                    session.write_copy(name, copy.files, self.force, change)?;
                    warnings.extend(copy.warnings);
                    entries.extend(wanted);
                }
                Err(error) => match companion {
                    Some(companion) => warnings.push(companion.stays_unpatched(name, &error)),
                    None => return Err(error),
                },
            }
        }
        if gpui.name != adapters_gpui {
            let change = format!(
                "write {COPIES}/{adapters_gpui}: another name for {}",
                gpui.name
            );
            session.write_copy(
                adapters_gpui,
                alias(adapters_gpui, &gpui.name)?,
                self.force,
                change,
            )?;
            entries.push(PatchEntry {
                source: CRATES_IO.to_owned(),
                name: adapters_gpui.to_owned(),
            });
        }
        let stale = earlier
            .iter()
            .filter(|old| !entries.iter().any(|entry| entry.name == old.name));
        self.remove_copies(session, stale)?;
        patch_table::set_patches(session.root(), &entries).context("cannot edit [patch]")?;
        Ok(warnings)
    }

    pub(super) fn remove_copies<'a>(
        &self,
        session: &mut Session,
        entries: impl Iterator<Item = &'a PatchEntry>,
    ) -> Result<()> {
        for name in entries
            .map(|entry| &entry.name)
            .collect::<std::collections::BTreeSet<_>>()
        {
            session.write_copy(
                name,
                Files::new(),
                self.force,
                format!("remove {COPIES}/{name}"),
            )?;
        }
        Ok(())
    }
}

/// The crate `name`, made of nothing but the copy of `gpui`. The adapter knows GPUI by that name.
fn alias(name: &str, gpui: &str) -> Result<Files> {
    let manifest = format!(
        "[package]\nname = \"{name}\"\nversion = \"{ALIAS_VERSION}\"\nedition = \"2021\"\npublish = false\n\n\
         [dependencies]\npatched = {{ package = \"{gpui}\", path = \"../{gpui}\", default-features = false }}\n"
    );
    let source = format!("//! Lets gpui-mcp name {gpui} as `{name}`.\n\npub use patched::*;\n");
    let mut files = Files::from([
        ("Cargo.toml".to_owned(), manifest.into_bytes()),
        ("src/lib.rs".to_owned(), source.into_bytes()),
    ]);
    let record = Record::unpatched(name, ALIAS_VERSION.parse()?, &files);
    files.insert(record::FILE.to_owned(), record.to_toml()?.into_bytes());
    Ok(files)
}
