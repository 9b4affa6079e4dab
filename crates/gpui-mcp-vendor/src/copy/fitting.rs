//! Chooses the folder of patches that fits a source's content, and settles what is left out.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{Context, Result};

use crate::catalog::recipe::Recipe;
use crate::catalog::{Catalog, Optional};
use crate::patch::place::{Finder, Place};
use crate::record::Missing;
use crate::source::Source;

/// One folder's hooks on one source.
pub(crate) struct Fitting {
    pub folder: String,
    /// Without the patches that are left out.
    pub recipe: Recipe,
    pub facts: BTreeMap<String, bool>,
    pub placed: Vec<Placed>,
    /// The hooks that the bridge cannot do without, and that found no place.
    pub refused: Vec<Unplaced>,
    pub missing: Vec<Missing>,
}

pub(crate) struct Placed {
    pub patch: &'static str,
    pub hook: String,
    pub place: Place,
}

pub(crate) struct Unplaced {
    pub patch: &'static str,
    pub file: String,
    pub hook: String,
    pub reason: String,
}

impl fmt::Display for Unplaced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Unplaced {
            patch,
            file,
            hook,
            reason,
        } = self;
        write!(f, "hook `{hook}` of {patch}.patch in {file}: {reason}")
    }
}

/// Tries folders on a source. Most of their hooks are shared, so each is searched for once.
pub(crate) struct Fitter<'a> {
    catalog: &'a Catalog,
    without: &'a [Optional],
    facts: BTreeMap<String, bool>,
    finder: Finder<'a>,
}

impl<'a> Fitter<'a> {
    pub fn new(catalog: &'a Catalog, source: &'a Source, without: &'a [Optional]) -> Fitter<'a> {
        Fitter {
            catalog,
            without,
            facts: catalog.rules.facts_of(&source.code),
            finder: Finder::new(&source.code),
        }
    }

    /// The folder that loses least, and of those the one whose hooks' surroundings changed least.
    pub fn best(&mut self) -> Result<Fitting> {
        let folders = self.catalog.folders().into_iter().rev();
        let mut all = folders
            .map(|folder| self.fit(folder))
            .collect::<Result<Vec<_>>>()?;
        let rank = |fitting: &Fitting| {
            let doubt: f32 = fitting.placed.iter().map(|placed| placed.place.doubt).sum();
            let (refused, placed) = (fitting.refused.len(), fitting.placed.len());
            // A share, or a renderer's three hooks would be the nearest miss for any GPUI.
            let refused = (1000 * refused).div_ceil((refused + placed).max(1));
            (
                refused,
                fitting.missing.len(),
                (1000.0 * doubt) as u32,
                usize::MAX - placed,
            )
        };
        all.sort_by_key(rank);
        all.into_iter()
            .next()
            .context("vendor/patches holds no patches")
    }

    pub fn fit(&mut self, folder: &str) -> Result<Fitting> {
        let rules = &self.catalog.rules;
        let mut recipe = self.catalog.recipe(folder)?;
        let mut left_out: Vec<_> = self.without.iter().map(|patch| patch.name()).collect();
        // Only HTML is drawn with those calls, and it needs the grid.
        if self.without.contains(&Optional::Grid) {
            left_out.push(Optional::Drawing.name());
        }
        recipe.inputs.retain(|(patch, _)| !left_out.contains(patch));
        let (mut placed, mut refused, mut missing) =
            (Vec::new(), Vec::new(), Vec::<Missing>::new());
        for (patch, site) in &recipe.sites {
            if left_out.contains(patch) || !rules.needs(&site.hook, &self.facts) {
                continue;
            }
            let hook = site.hook.clone();
            let reason = match self.finder.find(site) {
                Ok(place) => {
                    placed.push(Placed { patch, hook, place });
                    continue;
                }
                Err(reason) => reason,
            };
            let (feature, gives) = match (Optional::named(patch), rules.feature_of(&hook)) {
                (Some(optional), _) => {
                    left_out.push(patch);
                    (optional.name(), optional.gives())
                }
                (None, Some((name, feature))) => (name.as_str(), feature.gives.as_str()),
                (None, None) => {
                    let file = site.file.clone();
                    refused.push(Unplaced {
                        patch,
                        file,
                        hook,
                        reason,
                    });
                    continue;
                }
            };
            if !missing.iter().any(|known| known.feature == feature) {
                let (feature, gives) = (feature.to_owned(), gives.to_owned());
                missing.push(Missing {
                    feature,
                    hook,
                    gives,
                });
            }
        }
        placed.retain(|Placed { patch, hook, .. }| {
            let feature = rules.feature_of(hook).map(|(name, _)| name);
            !left_out.contains(patch) && !missing.iter().any(|lost| Some(&lost.feature) == feature)
        });
        recipe.added.retain(|(patch, _)| !left_out.contains(patch));
        Ok(Fitting {
            folder: folder.to_owned(),
            recipe,
            facts: self.facts.clone(),
            placed,
            refused,
            missing,
        })
    }
}

impl Fitting {
    /// The hooks that were placed although the lines around them have changed.
    pub fn in_changed_context(&self) -> Vec<&str> {
        let changed = self.placed.iter().filter(|placed| placed.place.doubt > 0.0);
        let mut hooks: Vec<_> = changed.map(|placed| placed.hook.as_str()).collect();
        hooks.dedup();
        hooks
    }
}
