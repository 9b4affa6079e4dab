//! The one error type of the bridge, the driver and the tools.
#![warn(missing_docs)]

use serde::{Deserialize, Serialize};
use std::fmt;

/// What kind of thing went wrong. Its text starts every error of a tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// Nothing has that name, or matches that description.
    NotFound,
    /// Several things match equally well.
    Ambiguous,
    /// The element is hidden, or cannot be scrolled into view.
    NotVisible,
    /// Something else would get the press.
    Covered,
    /// The element is disabled.
    Disabled,
    /// The element does not take text or a value.
    ReadOnly,
    /// What was waited for did not happen in time.
    Timeout,
    /// No app is running, or none is connected.
    NoApp,
    /// The app has ended, or has stopped its bridge.
    AppExited,
    /// The app's UI thread is busy or stuck.
    AppUnresponsive,
    /// The app could not be built or started.
    LaunchFailed,
    /// An argument is missing, malformed or was rejected.
    InvalidArgument,
    /// A form or document has changed since it was read.
    StaleRevision,
    /// The app is not as it was expected to be.
    Mismatch,
    /// A file, a socket or one of the app's callbacks failed.
    Io,
    /// Something is too large, or there are too many.
    Limit,
    /// The app, the person or an option forbids it.
    Denied,
    /// The element, the app or the platform cannot do that. It also stands for a code
    /// that only a newer peer knows.
    #[serde(other)]
    Unsupported,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How much of a call's input had reached the app when the call failed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Delivered {
    /// None of it, so the call can safely be made again.
    #[default]
    No,
    /// Some of it did, or may have.
    Partly,
    /// All of it. The same call would do it a second time.
    Yes,
}

impl Delivered {
    /// What an error says of it.
    pub fn advice(self) -> &'static str {
        match self {
            Self::No => "no input was delivered",
            Self::Partly => {
                "the input may have been delivered in part; look at the app before you send more"
            }
            Self::Yes => "the input was delivered, so do not repeat it",
        }
    }
}

/// A code, and a message that gives the cause and the next step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Error {
    /// The kind of error, for a program to match on.
    pub code: Code,
    /// The cause and the next step, for a person to read.
    pub message: String,
    /// Whether the input reached the app all the same.
    #[serde(default)]
    pub delivered: Delivered,
}

/// A result whose error is an [`Error`] unless another is named.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error of this kind, with this message.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            code,
            message,
            delivered: Delivered::No,
        }
    }

    /// The same error, after at least this much of the input was delivered.
    #[must_use]
    pub fn after(mut self, delivered: Delivered) -> Self {
        self.delivered = self.delivered.max(delivered);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.code, self.message)
    }
}

impl std::error::Error for Error {}

/// Builds an [`Error`]: `error!(NotFound, "no window {id}")`.
#[macro_export]
macro_rules! error {
    ($code:ident, $($message:tt)+) => {
        $crate::Error::new($crate::Code::$code, format!($($message)+))
    };
}

/// Returns an [`Error`] from the calling function.
#[macro_export]
macro_rules! bail {
    ($($error:tt)+) => {
        return Err($crate::error!($($error)+))
    };
}
