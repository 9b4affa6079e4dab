//! The sources of an interface that is written in HTML, and edits to them.

use serde::{Deserialize, Serialize};

/// The sources that an app shows now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct LiveDocument {
    /// Rises whenever the sources that show have changed, whoever changed them.
    pub revision: u64,
    pub html: SourceFile,
    pub css: SourceFile,
    pub bindings: SourceFile,
    pub diagnostics: Vec<SourceDiagnostic>,
}

impl LiveDocument {
    pub fn sources(&self) -> [&SourceFile; 3] {
        [&self.html, &self.css, &self.bindings]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SourceFile {
    /// The name that diagnostics give it.
    pub file: String,
    pub text: String,
}

/// Something wrong or unsupported in a source.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SourceDiagnostic {
    /// Sources with an error are not shown. Otherwise it is a warning.
    pub error: bool,
    pub file: String,
    /// From 1.
    pub line: u32,
    /// From 1.
    pub column: u32,
    pub message: String,
}

/// New texts. A source without one stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DocumentEdit {
    pub html: Option<String>,
    pub css: Option<String>,
    pub bindings: Option<String>,
}

impl DocumentEdit {
    /// In the order of [`LiveDocument::sources`].
    pub fn texts(&self) -> [Option<&str>; 3] {
        [&self.html, &self.css, &self.bindings].map(Option::as_deref)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Previewed {
    /// The edit has errors, and the document is as it was.
    pub refused: bool,
    pub revision: u64,
    pub diagnostics: Vec<SourceDiagnostic>,
    pub changed: Vec<ChangedLines>,
}

/// The one run of lines that holds all of a source's changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChangedLines {
    pub file: String,
    /// The first line that differs, from 1.
    pub line: usize,
    /// The length of the run before the edit.
    pub removed: usize,
    /// Its length now.
    pub added: usize,
}
