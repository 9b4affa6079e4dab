//! Why an interface was refused.

use gpui_mcp_html_markup::Diagnostic;
use std::fmt;

/// At least one error, with the warnings that were found on the way.
#[derive(Clone)]
pub struct Error(pub(crate) Vec<Diagnostic>);

impl Error {
    pub(crate) fn of_file(file: &str, cause: impl fmt::Display) -> Self {
        Self(vec![Diagnostic::error(file, 1, 1, cause.to_string())])
    }

    /// Each error and warning, with its file and line.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

/// A line for each diagnostic.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lines = Vec::from_iter(self.0.iter().map(Diagnostic::to_string));
        f.write_str(&lines.join("\n"))
    }
}

/// The same lines, since this is what `main` and `expect` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
