//! Text that an agent gave to the app as a secret. The app keeps it for every driver, so
//! that one which did not type it still masks it.

use crate::Key;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Secret {
    pub text: String,
    /// The field that keys were pressed in, so that later keys there can add to the text.
    pub field: Option<Key>,
    /// Texts that held it before it was a secret. Masking it in those would give it away.
    pub shown: Vec<String>,
    /// When the typing began and ended, by [`crate::now_ms`].
    pub since_ms: u64,
    pub until_ms: u64,
    /// The app has seen parts of it: it went in key by key, or was cut short.
    pub in_parts: bool,
    /// Its field holds more than this text, or has been edited since. What that holds now is
    /// a secret too, and only the app knows it.
    pub mingled: bool,
}

impl std::fmt::Debug for Secret {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Secret").finish_non_exhaustive()
    }
}

/// All that an app keeps, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct KeptSecrets {
    /// Rises with each change.
    pub revision: u64,
    pub secrets: Vec<Secret>,
}

impl KeptSecrets {
    /// Takes the place of the same text, or of its start if that was typed in the same field.
    pub fn keep(&mut self, mut new: Secret) {
        if self.secrets.contains(&new) {
            return;
        }
        let goes_on = |old: &Secret| {
            old.field.is_some() && old.field == new.field && new.text.starts_with(&old.text)
        };
        let earlier = |old: &mut Secret| old.text == new.text || goes_on(old);
        let earlier: Vec<_> = self.secrets.extract_if(.., earlier).collect();
        for old in earlier {
            new.since_ms = new.since_ms.min(old.since_ms);
            new.until_ms = new.until_ms.max(old.until_ms);
            new.in_parts |= old.in_parts || old.text != new.text;
            new.mingled |= old.mingled;
            // What has shown since then may be the secret itself.
            new.shown = old.shown;
        }
        self.secrets.push(new);
        self.revision += 1;
        let size = |it: &Secret| it.text.len() + it.shown.iter().map(String::len).sum::<usize>();
        while self.secrets.len() > crate::limits::SECRETS
            || self.secrets.iter().map(size).sum::<usize>() > crate::limits::SECRET_BYTES
        {
            self.secrets.remove(0);
        }
    }
}
