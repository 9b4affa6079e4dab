//! What is wrong with a document, and where.

use serde::{Deserialize, Serialize};
use std::{fmt, rc::Rc};

mod report;

pub(crate) use report::Report;
pub use report::arrange;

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
    /// The lines of the file's other places that have the same warning.
    #[serde(default)]
    pub also: Vec<u32>,
    /// It is about CSS that would change nothing on this page, such as a rule that matches no
    /// element.
    #[serde(default)]
    pub unused: bool,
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
            also: Vec::new(),
            unused: false,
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
        write!(f, "{file}:{line}:{column}: {kind}: {}", self.message)?;
        match self.also.len() {
            0 => Ok(()),
            more => write!(f, " ({} times)", more + 1),
        }
    }
}

impl std::error::Error for Diagnostic {}

/// A place in a file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub file: Rc<str>,
    pub line: u32,
    pub column: u32,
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
