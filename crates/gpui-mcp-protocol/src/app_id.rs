//! The name by which tools and flows refer to an app.
#![warn(missing_docs)]

use crate::{Error, Result, bail};
use serde::{Deserialize, Serialize};
use std::fmt;

const LONGEST: usize = 64;

/// The name by which tools and flows refer to an app.
///
/// It has 1 to 64 ASCII letters, digits, `-`, `_` and `.`, starting with a letter or digit.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct AppId(String);

fn allowed(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '.')
}

impl AppId {
    /// Refuses an id that is empty, too long or has other characters.
    pub fn new(id: impl Into<String>) -> Result<Self> {
        let id = id.into();
        let starts_well = id.starts_with(|c: char| c.is_ascii_alphanumeric());
        if !starts_well || id.len() > LONGEST || !id.chars().all(allowed) {
            bail!(
                InvalidArgument,
                "{id:?} is not an app id: use 1 to {LONGEST} ASCII letters, digits, '-', '_' \
                 and '.', starting with a letter or digit"
            );
        }
        Ok(Self(id))
    }

    /// The valid id that is closest to any name.
    #[doc(hidden)]
    pub fn nearest(name: &str) -> Self {
        let name = name.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
        let id = name.chars().map(|c| if allowed(c) { c } else { '-' });
        Self::new(id.take(LONGEST).collect::<String>()).unwrap_or_else(|_| Self("app".into()))
    }

    /// The id as it was given.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for AppId {
    type Error = Error;

    fn try_from(id: String) -> Result<Self> {
        Self::new(id)
    }
}

impl fmt::Display for AppId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
