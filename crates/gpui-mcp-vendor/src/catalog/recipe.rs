//! A folder's patches, laid over those of its base.

use anyhow::{Context, Result, ensure};

use super::{AUTOMATION, Catalog, Optional};
use crate::patch::place::{self, Site};
use crate::patch::{Added, Patch};

/// After a hook's name, as an edit's only line: the hook is the base's, and only its place is new.
pub(crate) const AS_IN_BASE: &str = " (as in the base)\n";

/// Each item comes with the name of its patch.
#[derive(Clone, Default)]
pub(crate) struct Recipe {
    pub sites: Vec<(&'static str, Site)>,
    pub added: Vec<(&'static str, Added)>,
    /// The patch files that it was read from, relative to `vendor/patches`.
    pub inputs: Vec<(&'static str, String)>,
}

pub(crate) fn patch_names() -> impl Iterator<Item = &'static str> {
    std::iter::once(AUTOMATION).chain(Optional::ALL.map(Optional::name))
}

impl Catalog {
    pub(crate) fn recipe(&self, folder: &str) -> Result<Recipe> {
        let mut chain = vec![folder];
        while let Some(base) = self.rules.bases.get(chain[chain.len() - 1]) {
            ensure!(
                !chain.contains(&base.as_str()) && self.folders().contains(base.as_str()),
                "vendor/patches/rules.toml names {base} as a base, which is no folder or builds on itself"
            );
            chain.push(base);
        }
        let mut recipe = Recipe::default();
        for folder in chain.into_iter().rev() {
            for name in patch_names() {
                let path = format!("{folder}/{name}.patch");
                if self.files.contains_key(&path) {
                    Patch::parse(&self.text(&path)?)
                        .and_then(|patch| recipe.overlay(name, &patch))
                        .with_context(|| format!("vendor/patches/{path} is invalid"))?;
                    recipe.inputs.push((name, path));
                }
            }
        }
        Ok(recipe)
    }
}

impl Recipe {
    fn overlay(&mut self, name: &'static str, patch: &Patch) -> Result<()> {
        let edited = patch.diffs.iter().map(|diff| &diff.path);
        for file in edited.chain(patch.added.iter().map(|added| &added.path)) {
            ensure!(file.starts_with("src/"), "it touches {file}, outside src/");
        }
        let mut sites = place::sites(patch);
        for site in &mut sites {
            if let [only] = &site.edit.inserted[..]
                && only.ends_with(AS_IN_BASE)
            {
                let (_, base) = (self.sites.iter())
                    .find(|(_, base)| base.hook == site.hook)
                    .with_context(|| format!("its base has no hook `{}`", site.hook))?;
                site.edit.inserted = base.edit.indented_like(only);
                site.in_base = Some(Box::new(base.clone()));
            }
        }
        self.sites
            .retain(|(_, old)| !sites.iter().any(|new| new.hook == old.hook));
        self.sites
            .extend(sites.into_iter().map(|site| (name, site)));
        for added in &patch.added {
            self.added.retain(|(_, old)| old.path != added.path);
            self.added.push((name, added.clone()));
        }
        Ok(())
    }
}
