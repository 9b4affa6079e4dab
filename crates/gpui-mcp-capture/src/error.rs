//! What can go wrong, sorted by the tool error code that it becomes.

use std::fmt;

/// A result with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// A failure. Each text gives the cause and the next step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// This system cannot do it.
    Unsupported(String),
    /// A permission is missing, or the window or file is not ours to touch.
    Denied(String),
    /// The display or the file system failed.
    Io(String),
    /// A bound was reached.
    Limit(String),
    /// The caller's value is wrong.
    InvalidArgument(String),
    /// No such window, image or file.
    NotFound(String),
    /// The window is minimised, or the area lies outside it.
    NotVisible(String),
    /// The renderer drew nothing.
    Blank(String),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Unsupported(text)
        | Self::Denied(text)
        | Self::Io(text)
        | Self::Limit(text)
        | Self::InvalidArgument(text)
        | Self::NotFound(text)
        | Self::NotVisible(text)
        | Self::Blank(text)) = self;
        f.write_str(text)
    }
}

impl std::error::Error for Error {}
