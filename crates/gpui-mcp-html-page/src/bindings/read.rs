//! Reads a binding document, and says where and why when it cannot.

use super::format::BindingDocument;

/// A fault at a byte of the source.
pub struct Fault {
    pub offset: usize,
    pub message: String,
}

pub struct Lines<'a> {
    source: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a str) -> Self {
        let later = source.match_indices('\n').map(|(at, _)| at + 1);
        let starts = std::iter::once(0).chain(later).collect();
        Self { source, starts }
    }

    /// The line and the column, both from 1. Columns are UTF-16 units, as in editors.
    pub fn position(&self, offset: usize) -> (u32, u32) {
        let offset = self.source.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset);
        let before = &self.source[self.starts[line - 1]..offset];
        (line as u32, before.encode_utf16().count() as u32 + 1)
    }
}

#[cfg(any(feature = "json", feature = "ron"))]
fn line_start(source: &str, line: usize) -> usize {
    let before = source.split_inclusive('\n').take(line.saturating_sub(1));
    before.map(str::len).sum()
}

/// The format is told by the file's extension. A blank file, as an editor leaves for a moment
/// while it saves, is refused like any other that has no `version`.
pub fn read(file: &str, source: &str) -> Result<BindingDocument, Fault> {
    let message = match file.rsplit('.').next().unwrap_or_default() {
        _ if source.trim().is_empty() => {
            "the file is empty; it needs `version` and `bindings`".into()
        }
        _ if source.trim_start().starts_with("```") => {
            "the file is wrapped in a Markdown code fence; remove it".into()
        }
        #[cfg(feature = "ron")]
        "ron" => return from_ron(source),
        #[cfg(feature = "json")]
        "json" => return from_json(source),
        format => format!("reading this file needs the feature `{format}` of gpui-mcp-html"),
    };
    Err(Fault { offset: 0, message })
}

/// A word that has no meaning at its place, which is near `offset`.
#[cfg(any(feature = "json", feature = "ron"))]
fn unknown(source: &str, offset: usize, word: &str, known: &[&str]) -> Fault {
    let reach = source.floor_char_boundary(offset + word.len());
    Fault {
        offset: source[..reach].rfind(word).unwrap_or(offset),
        message: format!(
            "`{word}` is unknown here{}",
            crate::nearest::advice(word, known.iter().copied())
        ),
    }
}

#[cfg(feature = "ron")]
fn from_ron(source: &str) -> Result<BindingDocument, Fault> {
    use ron::Error;
    ron::from_str(source).map_err(|error| {
        let [start, end] = [error.span.start, error.span.end].map(|at| {
            let line = line_start(source, at.line);
            let before = source[line..].chars().take(at.col.saturating_sub(1));
            line + before.map(char::len_utf8).sum::<usize>()
        });
        let message = match error.code {
            Error::NoSuchEnumVariant {
                expected, found, ..
            }
            | Error::NoSuchStructField {
                expected, found, ..
            } => return unknown(source, end, &found, expected),
            Error::MissingStructField { field, .. } => format!("`{field}` is missing"),
            Error::ExpectedIdentifier if source[end..].starts_with('"') => {
                "expected a word without quotes, as in `target: Id(\"save\"), event: Click`".into()
            }
            Error::ExpectedString => "expected a name in double quotes".into(),
            other => other.to_string(),
        };
        let offset = end - source[start.min(end)..end].trim_start().len();
        Fault { offset, message }
    })
}

#[cfg(feature = "json")]
fn from_json(source: &str) -> Result<BindingDocument, Fault> {
    serde_json::from_str(source).map_err(|error| {
        let offset = line_start(source, error.line()) + error.column().saturating_sub(1);
        let text = error.to_string();
        let message = text.rsplit_once(" at line ").map_or(&*text, |part| part.0);
        // Serde gives the word and the known ones only as part of its message.
        let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
        match &quoted[..] {
            [word, known @ ..] if message.starts_with("unknown ") => {
                unknown(source, offset.saturating_sub(word.len()), word, known)
            }
            _ => {
                let rest = &source[source.floor_char_boundary(offset)..];
                let message = match rest.chars().next() {
                    Some('/' | '#') => "JSON has no comments",
                    // How serde_json refuses an enum with no variant, or with two.
                    Some(_) if message == "expected value" && serde_json::from_str::<serde::de::IgnoredAny>(source).is_ok() => {
                        "a binding, a target or a property is an object with exactly one key, as in {\"Id\": \"save\"}"
                    }
                    _ => message,
                };
                Fault { offset, message: message.into() }
            }
        }
    })
}
