//! `rules.toml`: how the folders build on each other, and what depends on a source's content.

use std::collections::BTreeMap;

use serde::Deserialize;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Rules {
    /// For each folder, the one whose hooks it has unless it replaces them.
    pub bases: BTreeMap<String, String>,
    pub facts: BTreeMap<String, Fact>,
    /// The hooks that a source needs only if it has a fact.
    pub needed_with: BTreeMap<String, Vec<String>>,
    /// The hooks that a source does not need if it has a fact.
    pub needless_with: BTreeMap<String, Vec<String>>,
    pub features: BTreeMap<String, Feature>,
    pub caps: Vec<Cap>,
}

/// Text that some sources have and others lack.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fact {
    /// The start of the paths of the files to search.
    #[serde(rename = "in")]
    within: String,
    text: String,
}

/// Hooks that the bridge works without. They are placed all or none.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Feature {
    pub hooks: Vec<String>,
    /// What is lost without them.
    pub gives: String,
}

/// A dependency whose later versions break the build of the sources that have a fact.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cap {
    pub with: String,
    /// Any source gets the cap too if its app has this package, as `NAME VERSION`.
    pub beside: Option<String>,
    pub dependency: String,
    pub version: String,
}

impl Rules {
    /// Whether `source` has each fact.
    pub fn facts_of(&self, source: &BTreeMap<String, String>) -> BTreeMap<String, bool> {
        let facts = self.facts.iter();
        facts
            .map(|(name, fact)| (name.clone(), fact.holds(source)))
            .collect()
    }

    /// Whether a source with these facts needs the hook.
    pub fn needs(&self, hook: &String, facts: &BTreeMap<String, bool>) -> bool {
        let tables = [(&self.needed_with, true), (&self.needless_with, false)];
        tables.into_iter().all(|(table, wanted)| {
            let mut about_it = table.iter().filter(|(_, hooks)| hooks.contains(hook));
            about_it.all(|(fact, _)| (facts.get(fact) == Some(&true)) == wanted)
        })
    }

    pub fn feature_of(&self, hook: &str) -> Option<(&String, &Feature)> {
        let mut features = self.features.iter();
        features.find(|(_, feature)| feature.hooks.iter().any(|own| own == hook))
    }
}

impl Fact {
    /// A space stands for any white space or none, since rustfmt wraps a signature when it grows.
    fn holds(&self, source: &BTreeMap<String, String>) -> bool {
        let wanted: Vec<_> = self.text.split_ascii_whitespace().collect();
        let starts_so = |text: &str| {
            let mut words = wanted.iter();
            let rest = words.try_fold(text, |rest, word| {
                rest.trim_ascii_start().strip_prefix(word)
            });
            rest.is_some()
        };
        let mut within = source
            .iter()
            .filter(|file| file.0.starts_with(&self.within));
        within.any(|(_, text)| {
            let mut starts = text.match_indices(wanted.first().unwrap_or(&""));
            starts.any(|(at, _)| starts_so(&text[at..]))
        })
    }
}
