//! The maintainers' tasks on a checkout's `vendor/patches`.

mod port;
mod tolerance;
mod write_back;

use std::collections::BTreeMap;

use anyhow::Result;

pub use port::{Port, Ported};
pub use tolerance::{Tolerance, Trial};
pub use write_back::WriteBack;

use crate::files::{self, Files};
use crate::patch::Patch;
use crate::patch::edit::{self, Edit};
use crate::patch::place::Placed;

/// The text of `patch` with those of `placed` that belong to it, against `source`.
fn render(patch: &Patch, placed: &[Placed], source: &Files) -> Result<String> {
    let mut by_file: BTreeMap<&str, Vec<Edit>> = BTreeMap::new();
    for placed in placed.iter().filter(|placed| placed.patch == patch.name) {
        by_file
            .entry(&placed.file)
            .or_default()
            .push(placed.edit.clone());
    }
    let mut text = patch.preamble.clone();
    for (path, edits) in by_file {
        text += &format!("--- a/{path}\n+++ b/{path}\n");
        text += &edit::render(&edit::lines(&files::text(&source[path])?), &edits)?;
    }
    Ok(text)
}
