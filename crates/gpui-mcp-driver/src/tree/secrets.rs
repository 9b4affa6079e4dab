//! Keeps text that was typed as a secret out of all that the driver gives back.
//!
//! The app redacts its own password fields. This covers ordinary fields that were
//! given a secret, and the places where an app repeats one.

use crate::args::quote::{CUT, quote};
use gpui_mcp_protocol::{Flags, Key, Tree};
use std::{collections::HashSet, sync::RwLock};

const MASK: &str = "[secret]";
/// Masking shorter texts everywhere would garble results, and so give them away.
/// Their field is concealed all the same.
const SHORTEST: usize = 3;
const MOST: usize = 1024;

pub fn is_masked(text: &str) -> bool {
    text.contains(MASK)
}

#[derive(Default)]
pub struct Secrets(RwLock<Known>);

#[derive(Default)]
struct Known {
    /// As typed and as escaped, oldest first.
    texts: Vec<String>,
    fields: HashSet<Key>,
    revision: u64,
}

impl Secrets {
    /// Masks a text from now on, wherever it shows.
    pub fn add(&self, text: &str) {
        let mut known = self.0.write().unwrap();
        // A field of one line drops line breaks, or submits at them.
        for part in text
            .lines()
            .map(str::trim)
            .filter(|part| part.chars().count() >= SHORTEST)
        {
            let quoted = quote(part);
            for form in [part, &quoted[1..quoted.len() - 1]] {
                if !known.texts.iter().any(|text| text == form) {
                    known.texts.push(form.into());
                }
            }
        }
        let excess = known.texts.len().saturating_sub(MOST);
        known.texts.drain(..excess);
        known.revision += 1;
    }

    /// The secrets that stand in a text.
    pub fn within(&self, text: &str) -> Vec<String> {
        let known = self.0.read().unwrap();
        known
            .texts
            .iter()
            .filter(|secret| text.contains(*secret))
            .cloned()
            .collect()
    }

    /// Treats a field as redacted, or stops once its secret has been replaced.
    pub fn set_field(&self, key: Key, secret: bool) {
        let mut known = self.0.write().unwrap();
        let changed = if secret {
            known.fields.insert(key)
        } else {
            known.fields.remove(&key)
        };
        known.revision += u64::from(changed);
    }

    pub fn has_field(&self, key: Key) -> bool {
        self.0.read().unwrap().fields.contains(&key)
    }

    /// Rises whenever a tree would be concealed differently.
    pub fn revision(&self) -> u64 {
        self.0.read().unwrap().revision
    }

    /// Takes the secrets out of a tree, before anything can search or store it.
    pub fn conceal(&self, tree: &mut Tree) {
        let known = self.0.read().unwrap();
        if known.texts.is_empty() && known.fields.is_empty() {
            return;
        }
        // It is no longer what the app sent, so no patch fits it.
        tree.edition = 0;
        let mut inside = vec![false; tree.nodes.len()];
        for (index, node) in tree.nodes.iter_mut().enumerate() {
            let is_field = known.fields.contains(&node.key) && node.value.as_deref() != Some("");
            let in_field = node
                .parent
                .is_some_and(|parent| inside.get(parent as usize) == Some(&true));
            if is_field || in_field {
                inside[index] = true;
                node.flags.set(Flags::REDACTED, true);
                if node.name == node.value || (in_field && !node.is(Flags::CONTROL)) {
                    node.name = None;
                }
                (node.value, node.text, node.number) = (None, None, None);
            }
            let abridged = node.is(Flags::ABRIDGED);
            let texts = [
                &mut node.name,
                &mut node.text,
                &mut node.value,
                &mut node.placeholder,
                &mut node.description,
            ];
            for text in texts.into_iter().flatten() {
                *text = known.scrub(std::mem::take(text));
                if abridged {
                    known.mask_end(text);
                }
            }
        }
    }

    /// Masks the secrets in a text of the app's.
    pub fn scrub(&self, text: String) -> String {
        self.0.read().unwrap().scrub(text)
    }

    /// Masks them in the quoted parts of a result, which is where the app's text stands.
    pub fn scrub_quoted(&self, text: String) -> String {
        let known = self.0.read().unwrap();
        if !known.texts.iter().any(|secret| text.contains(secret)) {
            return known.mask_cuts(text);
        }
        let mut scrubbed = String::with_capacity(text.len());
        let mut rest = text.as_str();
        while let Some((before, after)) = rest.split_once('"') {
            let mut escaped = false;
            let closes = |c| {
                let closes = c == '"' && !escaped;
                escaped = c == '\\' && !escaped;
                closes
            };
            let end = after.find(closes).map_or(after.len(), |end| end + 1);
            scrubbed.extend([before, "\"", &known.scrub(after[..end].into())]);
            rest = &after[end..];
        }
        known.mask_cuts(scrubbed + rest)
    }
}

impl Known {
    fn scrub(&self, mut text: String) -> String {
        // The longest first, since one secret may hold another.
        let mut found: Vec<_> = self
            .texts
            .iter()
            .filter(|secret| text.contains(*secret))
            .collect();
        found.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        for secret in found {
            let parts: Vec<_> = text
                .split(MASK)
                .map(|part| part.replace(secret, MASK))
                .collect();
            text = parts.join(MASK);
        }
        self.mask_cuts(text)
    }

    /// A text that was cut short may hold the start of a secret, and not all of it.
    fn mask_cuts(&self, text: String) -> String {
        if self.texts.is_empty() || !text.contains(CUT) {
            return text;
        }
        let mut parts: Vec<String> = text.split(CUT).map(String::from).collect();
        parts
            .iter_mut()
            .rev()
            .skip(1)
            .for_each(|part| self.mask_end(part));
        parts.join(CUT)
    }

    fn mask_end(&self, text: &mut String) {
        let starts = self.texts.iter().flat_map(|secret| {
            let ends = secret.char_indices().skip(SHORTEST);
            ends.map(|(end, _)| &secret[..end])
        });
        let longest = starts
            .filter(|start| text.ends_with(start))
            .map(str::len)
            .max();
        if let Some(length) = longest {
            text.replace_range(text.len() - length.., MASK);
        }
    }
}
