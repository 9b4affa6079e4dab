//! The patch file format: a preamble with `Add:` lines, then one unified diff a file.

pub(crate) mod edit;
pub(crate) mod place;
#[cfg(test)]
mod properties;
mod similar;

use anyhow::{Context, Result, bail, ensure};
use diffy::patch_set::{FileOperation, FilePatch, ParseOptions, PatchKind, PatchSet};

pub(crate) struct Patch<'a> {
    pub preamble: &'a str,
    pub added: Vec<Added>,
    pub diffs: Vec<FileDiff<'a>>,
}

/// An `Add: PATH from MODULE` line.
#[derive(Clone)]
pub(crate) struct Added {
    pub path: String,
    /// Relative to `vendor/patches`.
    pub module: String,
}

pub(crate) struct FileDiff<'a> {
    pub path: String,
    pub creates: bool,
    pub deletes: bool,
    pub changes: diffy::Patch<'a, str>,
}

impl<'a> Patch<'a> {
    pub fn parse(text: &'a str) -> Result<Patch<'a>> {
        let lines = text.split_inclusive('\n');
        let preamble = lines.take_while(|line| !line.starts_with("--- "));
        let (preamble, diffs) = text.split_at(preamble.map(str::len).sum());
        ensure!(
            !preamble.lines().any(|line| line.starts_with("@@ ")),
            "its first hunk has no `--- a/PATH` and `+++ b/PATH` lines above it"
        );
        let added = preamble
            .lines()
            .filter_map(|line| line.strip_prefix("Add:"));
        let diffs = (!diffs.is_empty()).then(|| PatchSet::parse(diffs, ParseOptions::unidiff()));
        let diffs = diffs.into_iter().flatten();
        Ok(Patch {
            preamble,
            added: added.map(Added::parse).collect::<Result<_>>()?,
            diffs: diffs
                .map(|diff| FileDiff::new(diff.context("a diff is malformed")?))
                .collect::<Result<_>>()?,
        })
    }
}

impl Added {
    fn parse(rest: &str) -> Result<Added> {
        let (path, module) = rest
            .split_once(" from ")
            .with_context(|| format!("`Add:{rest}` should read `Add: PATH from MODULE`"))?;
        Ok(Added {
            path: inside(path.trim())?,
            module: format!("modules/{}", inside(module.trim())?),
        })
    }
}

impl<'a> FileDiff<'a> {
    fn new(diff: FilePatch<'a, str>) -> Result<FileDiff<'a>> {
        let (path, side, creates, deletes) = match diff.operation() {
            FileOperation::Create(path) => (path, "b/", true, false),
            FileOperation::Delete(path) => (path, "a/", false, true),
            FileOperation::Modify { modified, .. } => (modified, "b/", false, false),
            _ => bail!("it renames or copies a file; make it with `git diff --no-renames`"),
        };
        let path = inside(path.strip_prefix(side).unwrap_or(path))?;
        let PatchKind::Text(changes) = diff.into_patch() else {
            bail!("the diff of {path} is not text");
        };
        Ok(FileDiff {
            path,
            creates,
            deletes,
            changes,
        })
    }
}

/// Accepts only a path that stays inside the folder it is relative to.
fn inside(path: &str) -> Result<String> {
    let plain = |part: &str| !matches!(part, "" | "." | "..") && !part.contains(['\\', ':']);
    ensure!(
        path.split('/').all(plain),
        "`{path}` is not a plain path inside the crate, such as src/window.rs"
    );
    Ok(path.to_owned())
}
