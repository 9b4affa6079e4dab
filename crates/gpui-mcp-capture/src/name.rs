//! The name of a stored image or file, which can never be a path.

use std::fmt;

use crate::{Error, Result};

const MAX_LENGTH: usize = 100;

/// A name that means one plain file on every system.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    pub fn new(text: &str) -> Result<Self> {
        let allowed = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.');
        let fault = if text.contains(['/', '\\']) {
            "is a path"
        } else if !text.chars().all(allowed) {
            "has a character that is not allowed"
        } else if text.len() > MAX_LENGTH {
            "is too long"
        } else if !text.starts_with(|c: char| c.is_ascii_alphanumeric()) {
            "does not start with a letter or digit"
        } else if text.ends_with('.') || text.contains("..") {
            "has a stray dot"
        } else if is_device(text) {
            "is a device on Windows"
        } else {
            return Ok(Self(text.to_owned()));
        };
        let shown: String = text.chars().take(MAX_LENGTH).collect();
        Err(Error::InvalidArgument(format!(
            "the name {shown:?} {fault}; use up to {MAX_LENGTH} ASCII letters, digits, `-`, `_` \
             and `.`, as in \"login-2\""
        )))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Refused everywhere, since flows and baselines are checked in and travel between systems.
fn is_device(text: &str) -> bool {
    let stem = text.split('.').next().unwrap_or(text).to_ascii_lowercase();
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul")
        || matches!(
            stem.as_bytes(),
            [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
        )
}

/// Ends an error about a name that was not found.
pub(crate) fn those_that_exist(names: &[&str]) -> String {
    const SHOWN: usize = 20;
    match names.len() {
        0 => "there are none yet, so save one first".to_owned(),
        1..=SHOWN => format!("choose from: {}", names.join(", ")),
        count => format!(
            "choose from: {} and {} more",
            names[..SHOWN].join(", "),
            count - SHOWN
        ),
    }
}
