//! The one error type of the bridge, the driver and the tools.

use serde::{Deserialize, Serialize};
use std::fmt;

/// What kind of thing went wrong. Its text starts every error of a tool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    NotFound,
    Ambiguous,
    NotVisible,
    Covered,
    Disabled,
    ReadOnly,
    Timeout,
    NoApp,
    AppExited,
    AppUnresponsive,
    LaunchFailed,
    InvalidArgument,
    StaleRevision,
    Mismatch,
    Io,
    Limit,
    Denied,
    /// Also stands for a code that only a newer peer knows.
    #[serde(other)]
    Unsupported,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A code, and a message that gives the cause and the next step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Error {
    pub code: Code,
    pub message: String,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { code, message }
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
