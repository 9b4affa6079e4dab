//! One contiguous change to a file, and the way between such edits and unified diffs.

use std::fmt::Write;

use anyhow::{Result, ensure};
use diffy::{Hunk, Line};

/// Lines of context around an edit. More than the usual three, since they are
/// all that placement has to go by in a later release.
const CONTEXT: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Edit {
    /// Index of the first line removed, or of the line to insert before.
    pub at: usize,
    pub removed: usize,
    pub inserted: Vec<String>,
}

impl Edit {
    pub fn end(&self) -> usize {
        self.at + self.removed
    }

    /// The name in the edit's `// gpui-mcp: NAME` comment.
    pub fn hook(&self) -> Option<&str> {
        self.inserted.iter().find_map(|line| {
            let name = line
                .split_once("// gpui-mcp: ")?
                .1
                .split_whitespace()
                .next()?;
            Some(name.trim_end_matches(['.', ',', ':']))
        })
    }

    /// The inserted lines, shifted so that the first of them is indented as `model` is.
    pub fn indented_like(&self, model: &str) -> Vec<String> {
        let first = self.inserted.iter().find(|line| !line.trim().is_empty());
        let own = first.map_or(0, |line| indent(line));
        let shift = |line: &String| match line.trim() {
            "" => line.clone(),
            _ => " ".repeat((indent(line) + indent(model)).saturating_sub(own)) + line.trim_start(),
        };
        self.inserted.iter().map(shift).collect()
    }
}

pub(crate) fn indent(line: &str) -> usize {
    line.len() - line.trim_ascii_start().len()
}

pub(crate) fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// A hunk's lines before the change, and its edits, counted from the first of these lines.
pub(crate) fn split<'a>(hunk: &Hunk<'a, str>) -> (Vec<&'a str>, Vec<Edit>) {
    let mut old = Vec::new();
    let mut edits: Vec<Edit> = Vec::new();
    for line in hunk.lines() {
        if !matches!(line, Line::Context(_))
            && edits.last().is_none_or(|edit| edit.end() < old.len())
        {
            edits.push(Edit {
                at: old.len(),
                removed: 0,
                inserted: Vec::new(),
            });
        }
        match (*line, edits.last_mut()) {
            (Line::Delete(text), Some(edit)) => {
                edit.removed += 1;
                old.push(text);
            }
            (Line::Insert(text), Some(edit)) => edit.inserted.push(text.to_owned()),
            (Line::Context(text) | Line::Delete(text) | Line::Insert(text), _) => old.push(text),
        }
    }
    (old, edits)
}

/// The edits that turn `original` into `edited`.
pub(crate) fn between(original: &str, edited: &str) -> Vec<Edit> {
    let patch = diffy::create_patch(original, edited);
    let edits = patch.hunks().iter().flat_map(|hunk| {
        let start = start(hunk);
        split(hunk).1.into_iter().map(move |edit| Edit {
            at: start + edit.at,
            ..edit
        })
    });
    edits.collect()
}

/// The index of a hunk's first line in the file that it was made from.
pub(crate) fn start(hunk: &Hunk<'_, str>) -> usize {
    let range = hunk.old_range();
    range.start().saturating_sub(usize::from(!range.is_empty()))
}

/// Between the item and the function in a hunk's header.
pub(crate) const IN_FUNCTION: &str = " > fn ";

/// The line that `git diff` would name after `@@`: the last unindented one before `at`.
pub(crate) fn item<'a>(file: &[&'a str], at: usize) -> Option<&'a str> {
    let line = file[..at]
        .iter()
        .rfind(|line| line.starts_with(char::is_alphabetic))?;
    Some(line.trim_end())
}

/// The name of the function that `at` is in, going by rustfmt's indentation.
pub(crate) fn function<'a>(file: &[&'a str], at: usize) -> Option<&'a str> {
    let mut closed = usize::MAX;
    for line in file[..at].iter().rev() {
        let code = line.trim_ascii();
        if code == "}" {
            closed = closed.min(indent(line));
        } else if indent(line) < closed
            && let Some((before, rest)) = code.split_once("fn ")
            && before
                .chars()
                .all(|c| c.is_ascii_lowercase() || "() ".contains(c))
            && !code.ends_with([';', '}'])
        {
            return rest.split(['(', '<']).next();
        }
    }
    None
}

/// The hunks of a unified diff that makes `edits` to `file`.
pub(crate) fn render(file: &[&str], edits: &[Edit]) -> Result<String> {
    let mut edits = edits.to_vec();
    edits.sort_by_key(|edit| (edit.at, edit.removed));
    for pair in edits.windows(2) {
        ensure!(
            pair[0].end() <= pair[1].at,
            "two edits overlap at line {}",
            pair[1].at + 1
        );
    }
    let mut out = String::new();
    let (mut added, mut removed) = (0, 0);
    for group in edits.chunk_by(|a, b| b.at - a.end() <= 2 * CONTEXT) {
        let first = group[0].at.saturating_sub(CONTEXT);
        let last = file.len().min(group[group.len() - 1].end() + CONTEXT);
        let new_first = first + added - removed;
        let mut body = String::new();
        let mut cursor = first;
        for edit in group {
            push(&mut body, ' ', &file[cursor..edit.at]);
            push(&mut body, '-', &file[edit.at..edit.end()]);
            push(&mut body, '+', &edit.inserted);
            cursor = edit.end();
            added += edit.inserted.len();
            removed += edit.removed;
        }
        push(&mut body, ' ', &file[cursor..last]);
        let new_last = last + added - removed;
        let mut heading = item(file, group[0].at)
            .map(|item| format!(" {item}"))
            .unwrap_or_default();
        if let Some(function) = function(file, group[0].at) {
            heading += &format!("{IN_FUNCTION}{function}");
        }
        writeln!(
            out,
            "@@ -{},{} +{},{} @@{heading}",
            first + 1,
            last - first,
            new_first + 1,
            new_last - new_first
        )?;
        out.push_str(&body);
    }
    Ok(out)
}

fn push(out: &mut String, sign: char, lines: &[impl AsRef<str>]) {
    for line in lines {
        out.push(sign);
        out.push_str(line.as_ref());
        if !out.ends_with('\n') {
            out.push_str("\n\\ No newline at end of file\n");
        }
    }
}

/// `text` with `edits` made.
pub(crate) fn apply(text: &str, edits: &[Edit]) -> Result<String> {
    let diff = render(&lines(text), edits)?;
    Ok(diffy::apply(text, &diffy::Patch::from_str(&diff)?)?)
}
