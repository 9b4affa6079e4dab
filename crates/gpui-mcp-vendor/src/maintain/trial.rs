//! Reports how the patches fit a release when only its content chooses them.

use std::path::Path;

use anyhow::Result;
use semver::Version;

use crate::catalog::Catalog;
use crate::copy::fitting::Fitter;
use crate::source::Source;

#[derive(Debug)]
pub struct Trial {
    /// The folder that fits best.
    pub folder: String,
    pub placed: usize,
    /// The hooks that were placed although the lines around them have changed.
    pub in_changed_context: Vec<String>,
    /// Each hook that found no place, with what follows from that.
    pub unplaced: Vec<String>,
    /// The release's facts, which choose among the lines of the modules.
    pub facts: Vec<String>,
}

impl Trial {
    /// Cargo runs in `dir`.
    pub fn run(catalog: &Catalog, name: &str, version: &Version, dir: &Path) -> Result<Trial> {
        let source = Source::fetch(name, version, dir)?;
        let fitting = Fitter::new(catalog, &source, &[]).best()?;
        let refused = fitting.refused.iter().map(ToString::to_string);
        let facts = fitting.facts.iter().filter(|(_, holds)| **holds);
        Ok(Trial {
            placed: fitting.placed.len(),
            in_changed_context: fitting
                .in_changed_context()
                .into_iter()
                .map(Into::into)
                .collect(),
            unplaced: refused
                .chain(fitting.missing.iter().map(ToString::to_string))
                .collect(),
            facts: facts.map(|(name, _)| name.clone()).collect(),
            folder: fitting.folder,
        })
    }
}
