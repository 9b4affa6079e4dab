//! How cargo would run a program. As cargo's runner we only note that, so that the old app can
//! stay until the new one is built, and cargo need not start a second time.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    env,
    ffi::OsString,
    path::Path,
    process::{Command, ExitCode},
};

pub(crate) const WORD: &str = "describe-run";

#[derive(Serialize, Deserialize)]
pub struct Run {
    words: Vec<OsString>,
    variables: Vec<(OsString, OsString)>,
}

impl Run {
    /// The flag for `cargo run` with which it has `server` describe the run in `file`.
    pub fn flag(server: &Path, file: &Path) -> String {
        let words = [server, WORD.as_ref(), file].map(Path::to_string_lossy);
        // A JSON array of strings is one in TOML too.
        let words = serde_json::json!(words);
        format!("--config=target.'cfg(all())'.runner={words}")
    }

    pub fn read(file: &Path) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(file).ok()?).ok()
    }

    /// The program in the place of `cargo`, with the variables that cargo added to `given`.
    pub fn instead_of(&self, cargo: &Command, given: &BTreeMap<OsString, OsString>) -> Command {
        let folder = cargo.get_current_dir().unwrap_or(".".as_ref());
        let mut command = Command::new(folder.join(&self.words[0]));
        command.args(&self.words[1..]).current_dir(folder);
        command.envs(
            cargo
                .get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        );
        let is_added = |(name, value): &&(OsString, OsString)| given.get(name) != Some(value);
        command.envs(self.variables.iter().filter(is_added).cloned());
        command
    }
}

pub(crate) fn describe(words: &[OsString]) -> Result<ExitCode> {
    let (file, words) = (words.split_first())
        .filter(|(_, words)| !words.is_empty())
        .context("a file and a program are needed")?;
    let run = Run {
        words: words.into(),
        variables: env::vars_os().collect(),
    };
    std::fs::write(file, serde_json::to_vec(&run)?)?;
    Ok(ExitCode::SUCCESS)
}
