//! Replaces the one occurrence of a text in a file, or says where it looked.

use gpui_mcp_protocol::{LiveDocument, Result, SourceFile, TextEdit, bail, error, limits};
use gpui_mcp_suggest::did_you_mean;

const MOST_LINES: usize = 8;

pub fn find<'a>(document: &'a LiveDocument, name: &str) -> Result<&'a SourceFile> {
    document.files().find(|it| it.file == name).ok_or_else(|| {
        let near = did_you_mean(name, document.files().map(|it| &*it.file));
        let end = if near.is_empty() { "." } else { "" };
        let name = limits::cut(name, limits::LABEL_BYTES).escape_debug();
        error!(
            InvalidArgument,
            "the interface has no text file `{name}`{near}{end} get_live_document names them all"
        )
    })
}

/// `index` is the edit's place in its list.
pub fn apply(text: &str, edit: &TextEdit, index: usize, document: &LiveDocument) -> Result<String> {
    let TextEdit { file, old, new } = edit;
    let line_of = |at: usize| 1 + text[..at].matches('\n').count();
    let places = Vec::from_iter(occurrences(text, old).take(MOST_LINES + 1));
    let cause = match places[..] {
        [_] if text.len() - old.len() + new.len() > limits::SOURCE_BYTES => bail!(
            Limit,
            "{file} would have more than {} bytes; nothing was changed",
            limits::SOURCE_BYTES
        ),
        [at] => return Ok([&text[..at], new, &text[at + old.len()..]].concat()),
        _ if old.is_empty() => {
            format!("is empty, which fits only an empty file, and {file} is not")
        }
        [] => {
            let mut others = document.files().filter(|it| it.file != *file);
            let hint = match (loosely(text, old), others.find(|it| it.text.contains(old))) {
                (Some(at), _) => format!(
                    ", but line {} starts it with other white space",
                    line_of(at)
                ),
                (_, Some(other)) => format!(", but it is in {}", other.file),
                _ => String::new(),
            };
            let lines = text.lines().count();
            format!("is not in the {lines} lines of {file} as it shows now{hint}")
        }
        _ => {
            let lines = places
                .iter()
                .take(MOST_LINES)
                .map(|at| line_of(*at).to_string());
            let lines = Vec::from_iter(lines);
            let more = if places.len() > MOST_LINES {
                " or more"
            } else {
                ""
            };
            format!(
                "is in {file} {} times{more}, at lines {}; give more of the text around it",
                lines.len(),
                lines.join(", ")
            )
        }
    };
    bail!(
        InvalidArgument,
        "the `old` of edits[{index}] {cause}; nothing was changed"
    )
}

/// Also those that overlap.
fn occurrences(text: &str, part: &str) -> impl Iterator<Item = usize> {
    std::iter::successors(text.find(part), move |&last| {
        let from = last + text[last..].chars().next()?.len_utf8();
        Some(from + text[from..].find(part)?)
    })
}

/// Where `part` starts if white space does not count.
fn loosely(text: &str, part: &str) -> Option<usize> {
    let dense = |text: &str| String::from_iter(text.split_whitespace());
    let whole = dense(text);
    let before = whole[..whole.find(&dense(part))?].chars().count();
    let mut marks = text.char_indices().filter(|it| !it.1.is_whitespace());
    Some(marks.nth(before)?.0)
}
