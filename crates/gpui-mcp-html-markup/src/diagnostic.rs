//! What is wrong with a document, and where.

use serde::{Deserialize, Serialize};
use std::{cmp::Ordering, fmt, rc::Rc};

/// Whether a [`Diagnostic`] keeps a document from being shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[warn(missing_docs)]
pub enum Severity {
    /// The document is refused.
    Error,
    /// The document is shown without the part in question.
    Warning,
}

/// Something that is wrong or unsupported in a source file, and where.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[warn(missing_docs)]
pub struct Diagnostic {
    /// Whether the document is refused for it.
    pub severity: Severity,
    /// The file's name in its bundle, or the path of one that could not be read.
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1, in UTF-16 units as editors count.
    pub column: u32,
    /// What is wrong.
    pub message: String,
}

#[warn(missing_docs)]
impl Diagnostic {
    /// A reason to refuse the document.
    pub fn error(file: &str, line: u32, column: u32, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            file: file.to_owned(),
            line,
            column,
            message: message.into(),
        }
    }

    /// A remark on a document that is still shown.
    pub fn warning(file: &str, line: u32, column: u32, message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(file, line, column, message)
        }
    }

    /// Whether the document is refused for it.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = if self.is_error() { "error" } else { "warning" };
        let (file, line, column) = (&self.file, self.line, self.column);
        write!(f, "{file}:{line}:{column}: {kind}: {}", self.message)
    }
}

impl std::error::Error for Diagnostic {}

/// A place in a file.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub file: Rc<str>,
    pub line: u32,
    pub column: u32,
}

/// Collects diagnostics: each once, and not without end.
#[derive(Default)]
pub(crate) struct Report {
    /// Errors, then warnings.
    lists: [Vec<Diagnostic>; 2],
}

impl Report {
    const MOST: usize = 200;

    pub fn add(&mut self, severity: Severity, place: &Place, message: impl Into<String>) {
        let list = &mut self.lists[severity as usize];
        let message = match list.len().cmp(&Self::MOST) {
            Ordering::Less => message.into(),
            Ordering::Equal => format!(
                "there are more, but only the first {} are listed",
                Self::MOST
            ),
            Ordering::Greater => return,
        };
        let diagnostic = Diagnostic {
            severity,
            ..Diagnostic::error(&place.file, place.line, place.column, message)
        };
        if !list.contains(&diagnostic) {
            list.push(diagnostic);
        }
    }

    pub fn error(&mut self, place: &Place, message: impl Into<String>) {
        self.add(Severity::Error, place, message);
    }

    pub fn warn(&mut self, place: &Place, message: impl Into<String>) {
        self.add(Severity::Warning, place, message);
    }

    pub fn has_errors(&self) -> bool {
        !self.lists[Severity::Error as usize].is_empty()
    }

    /// Errors first, and then by place.
    pub fn finish(self) -> Vec<Diagnostic> {
        let mut all = self.lists.concat();
        all.sort_by(|a, b| {
            (a.severity, &a.file, a.line, a.column).cmp(&(b.severity, &b.file, b.line, b.column))
        });
        all
    }
}

/// Source text for a message: on one line, and short.
pub(crate) fn excerpt(text: &str) -> String {
    let mut words = text
        .split_whitespace()
        .flat_map(|word| [' '].into_iter().chain(word.chars()))
        .skip(1);
    let mut short: String = words.by_ref().take(80).collect();
    short.extend(words.next().map(|_| '…'));
    short
}

/// The line and column at the end of `text`.
pub(crate) fn advance((mut line, mut column): (u32, u32), text: &str) -> (u32, u32) {
    for byte in text.bytes() {
        match byte {
            b'\n' => (line, column) = (line + 1, 1),
            0x80..0xc0 => {}
            0xf0.. => column += 2,
            _ => column += 1,
        }
    }
    (line, column)
}
