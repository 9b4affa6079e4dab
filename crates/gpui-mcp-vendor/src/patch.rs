//! The patch file format: a preamble with `Add:` lines, then one unified diff a file.

pub(crate) mod edit;
pub(crate) mod place;
#[cfg(test)]
mod properties;
mod similar;

use anyhow::{Context, Result, ensure};

pub(crate) struct Patch {
    /// `automation`, `font-fallback`, `grid`, or the file name of a user's patch.
    pub name: String,
    pub preamble: String,
    pub added: Vec<Added>,
    pub diffs: Vec<FileDiff>,
}

/// An `Add: PATH from MODULE` line.
pub(crate) struct Added {
    pub path: String,
    /// Relative to `vendor/patches`.
    pub module: String,
}

pub(crate) struct FileDiff {
    pub path: String,
    pub creates: bool,
    pub deletes: bool,
    text: String,
}

impl Patch {
    pub fn parse(name: &str, text: &str) -> Result<Patch> {
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let is_header = |&at: &usize| {
            matches!(lines[at..], [old, new, hunk, ..]
                if old.starts_with("--- ") && new.starts_with("+++ ") && hunk.starts_with("@@ "))
        };
        let mut starts: Vec<usize> = (0..lines.len()).filter(is_header).collect();
        starts.push(lines.len());

        let preamble = lines[..starts[0]].concat();
        let added = preamble
            .lines()
            .filter_map(|line| line.strip_prefix("Add:"))
            .map(|rest| {
                let (path, module) = rest
                    .split_once(" from ")
                    .with_context(|| format!("`Add:{rest}` should read `Add: PATH from MODULE`"))?;
                let module = format!("modules/{}", inside(module.trim())?);
                Ok(Added {
                    path: inside(path.trim())?,
                    module,
                })
            });
        let added = added.collect::<Result<Vec<_>>>()?;
        let diffs = starts
            .windows(2)
            .map(|range| FileDiff::parse(&lines[range[0]..range[1]]));
        let diffs = diffs.collect::<Result<Vec<_>>>()?;
        ensure!(
            !preamble.lines().any(|line| line.starts_with("@@ ")),
            "its first hunk has no `--- a/PATH` and `+++ b/PATH` lines above it"
        );
        Ok(Patch {
            name: name.to_owned(),
            preamble,
            added,
            diffs,
        })
    }
}

impl FileDiff {
    fn parse(lines: &[&str]) -> Result<FileDiff> {
        let name = |line: &str| {
            line[4..]
                .split(['\t', '\n'])
                .next()
                .unwrap_or("")
                .to_owned()
        };
        let (old, new) = (name(lines[0]), name(lines[1]));
        let (creates, deletes) = (old == "/dev/null", new == "/dev/null");
        let path = if deletes {
            old.strip_prefix("a/").unwrap_or(&old)
        } else {
            new.strip_prefix("b/").unwrap_or(&new)
        };
        let body = lines[2..]
            .iter()
            .take_while(|line| !line.starts_with("diff "));
        let diff = FileDiff {
            path: inside(path)?,
            creates,
            deletes,
            text: body.copied().collect(),
        };
        diff.parsed()?;
        Ok(diff)
    }

    pub fn parsed(&self) -> Result<diffy::Patch<'_, str>> {
        diffy::Patch::from_str(&self.text)
            .with_context(|| format!("the diff of {} is malformed", self.path))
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
