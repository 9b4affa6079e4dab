//! Finds where each edit of a patch belongs in a source that may have changed since.

use std::fmt;

use anyhow::Result;
use diffy::Hunk;

use super::edit::{self, Edit};
use super::{Patch, similar};
use crate::files::{self, Files};

/// How well the lines around an edit match the patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    Exact,
    Moved,
    ChangedContext,
}

pub(crate) struct Placed {
    pub patch: String,
    pub file: String,
    pub hook: String,
    pub edit: Edit,
    pub fit: Fit,
}

pub(crate) struct Unplaced {
    pub patch: String,
    pub file: String,
    pub hook: String,
    pub reason: String,
}

impl fmt::Display for Unplaced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "hook `{}` of {}.patch in {}: {}",
            self.hook, self.patch, self.file, self.reason
        )
    }
}

#[derive(Default)]
pub(crate) struct Placement {
    pub placed: Vec<Placed>,
    pub unplaced: Vec<Unplaced>,
}

/// Places every patch on the unpatched source, so that none depends on another.
pub(crate) fn place(patches: &[Patch], source: &Files) -> Result<Placement> {
    let mut placement = Placement::default();
    for patch in patches {
        for diff in &patch.diffs {
            let text = source
                .get(&diff.path)
                .map(|content| files::text(content))
                .transpose()?;
            let lines = text.as_deref().map(edit::lines);
            let mut hook = String::from("unnamed");
            for hunk in diff.parsed()?.hunks() {
                let (old, edits) = edit::split(hunk);
                if let Some(name) = edits.iter().find_map(Edit::hook) {
                    hook = name.to_owned();
                }
                let whole = lines
                    .as_ref()
                    .and_then(|lines| unchanged(lines, &old, hunk));
                // The header says where the hunk's first edit is, and nothing of the others.
                let mut heading = hunk.function_context();
                for edit in edits {
                    if let Some(name) = edit.hook() {
                        hook = name.to_owned();
                    }
                    let found = match (&lines, whole) {
                        (None, _) => Err("the file does not exist".to_owned()),
                        (_, Some((start, fit))) => Ok((start + edit.at, fit)),
                        (Some(lines), None) => similar::find(lines, &old, &edit, heading.take())
                            .map(|at| (at, Fit::ChangedContext)),
                    };
                    let (patch, file, hook) = (patch.name.clone(), diff.path.clone(), hook.clone());
                    match found {
                        Ok((at, fit)) => {
                            let edit = Edit { at, ..edit };
                            placement.placed.push(Placed {
                                patch,
                                file,
                                hook,
                                edit,
                                fit,
                            });
                        }
                        Err(reason) => placement.unplaced.push(Unplaced {
                            patch,
                            file,
                            hook,
                            reason,
                        }),
                    }
                }
            }
        }
    }
    Ok(placement)
}

/// How many hunks have changed context in `source`, and how many only moved. Far quicker than [`place`].
pub(crate) fn drift(patches: &[Patch], source: &Files) -> Result<(usize, usize)> {
    let (mut changed, mut moved) = (0, 0);
    for diff in patches.iter().flat_map(|patch| &patch.diffs) {
        let text = files::text(source.get(&diff.path).map_or(&[], Vec::as_slice))?;
        let lines = edit::lines(&text);
        for hunk in diff.parsed()?.hunks() {
            match unchanged(&lines, &edit::split(hunk).0, hunk) {
                Some((_, fit)) => moved += usize::from(fit == Fit::Moved),
                None => changed += 1,
            }
        }
    }
    Ok((changed, moved))
}

/// Where all of a hunk's lines stand unchanged: at its own line number, or at one other place.
fn unchanged(file: &[&str], old: &[&str], hunk: &Hunk<'_, str>) -> Option<(usize, Fit)> {
    let matches = |&start: &usize| file.get(start..start + old.len()) == Some(old);
    let stated = edit::start(hunk);
    if matches(&stated) {
        return Some((stated, Fit::Exact));
    }
    match (0..file.len()).filter(matches).collect::<Vec<_>>()[..] {
        [only] => Some((only, Fit::Moved)),
        _ => None,
    }
}
