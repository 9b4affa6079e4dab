//! The documents, and the states that `states.json` puts them in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::frameworks;

pub struct Document {
    pub name: String,
    pub file: PathBuf,
    /// Each starts from the one before it.
    pub states: Vec<State>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    pub name: String,
    pub steps: Vec<Step>,
    /// The id of the element whose pixels the steps must change.
    pub probe: String,
}

/// Elements are named by id.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Load(Preferences),
    Hover(String),
    Click(String),
    /// So many pixels down.
    Scroll(String, u32),
    Key(String),
    Type(String),
    /// Milliseconds since the document was loaded.
    Clock(u32),
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    dark: bool,
    reduced_motion: bool,
}

impl Document {
    pub fn picture_name(&self, state: &State) -> String {
        format!("{}@{}", self.name, state.name)
    }

    pub fn has_picture(&self, name: &str) -> bool {
        let mut states = self.states.iter();
        name == self.name || states.any(|state| name == self.picture_name(state))
    }
}

/// In the order of their names.
pub fn read(folder: &Path) -> Result<Vec<Document>> {
    let mut states: BTreeMap<String, Vec<State>> = read_json(&folder.join("states.json"))?;
    let mut documents = Vec::new();
    let screens = frameworks::ALL.iter();
    let screens = screens.map(|one| (one.screens(), format!("{}-", one.name)));
    for (folder, prefix) in screens.chain([(folder.join("documents"), String::new())]) {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if let Some(stem) = entry.file_name().to_string_lossy().strip_suffix(".html") {
                let name = format!("{prefix}{stem}");
                documents.push(Document {
                    states: states.remove(&name).unwrap_or_default(),
                    file: entry.path(),
                    name,
                });
            }
        }
    }
    if let Some(name) = states.keys().next() {
        bail!("states.json names `{name}`, which is no document");
    }
    documents.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(documents)
}

pub fn read_json<T: DeserializeOwned>(file: &Path) -> Result<T> {
    let read = || anyhow::Ok(serde_json::from_slice(&fs::read(file)?)?);
    read().with_context(|| format!("could not read {}", file.display()))
}
