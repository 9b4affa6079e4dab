//! The sources of an interface that is written in HTML, and edits to them.

use crate::{Result, bail, limits};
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
    /// The other text files, by name.
    pub others: Vec<SourceFile>,
    pub diagnostics: Vec<SourceDiagnostic>,
}

impl LiveDocument {
    pub fn sources(&self) -> [&SourceFile; 3] {
        [&self.html, &self.css, &self.bindings]
    }

    pub fn files(&self) -> impl Iterator<Item = &SourceFile> + Clone {
        self.sources().into_iter().chain(&self.others)
    }
}

/// Which of a document's files come with their text. The others come with none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WithText {
    /// The HTML, the CSS and the bindings.
    #[default]
    Sources,
    File(String),
    None,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SourceFile {
    /// The name that diagnostics give it.
    pub file: String,
    pub text: String,
    /// It shows with a text that is not saved.
    pub previewed: bool,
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
    /// How often the file has it.
    pub times: usize,
    /// The lines of the first few repeats.
    pub also: Vec<u32>,
    /// It is about CSS that would change nothing on this page.
    pub unused: bool,
}

/// New texts, and then replacements in them or in other files. The rest stays as it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DocumentEdit {
    pub html: Option<String>,
    pub css: Option<String>,
    pub bindings: Option<String>,
    /// Each is made in the result of those before it.
    pub edits: Vec<TextEdit>,
}

/// Replaces the one occurrence of a text in a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TextEdit {
    pub file: String,
    pub old: String,
    pub new: String,
}

impl DocumentEdit {
    /// In the order of [`LiveDocument::sources`].
    pub fn texts(&self) -> [Option<&str>; 3] {
        [&self.html, &self.css, &self.bindings].map(Option::as_deref)
    }

    /// Refuses one that is too large to send.
    pub fn check_size(&self) -> Result<()> {
        let parts = self
            .edits
            .iter()
            .flat_map(|it| [&*it.file, &it.old, &it.new]);
        let bytes: usize = self
            .texts()
            .into_iter()
            .flatten()
            .chain(parts)
            .map(str::len)
            .sum();
        if bytes > limits::DOCUMENT_BYTES {
            bail!(
                Limit,
                "the texts have {bytes} bytes together, and may have {}; nothing was changed",
                limits::DOCUMENT_BYTES
            );
        }
        Ok(())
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

/// The one run of lines that holds all that a new text, or one replacement, changed.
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
