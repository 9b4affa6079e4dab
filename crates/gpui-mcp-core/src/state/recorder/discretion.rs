//! Keeps what the person types into a redacted field out of a recording: the keys, and the
//! text wherever the app repeats it.

use super::Sighting;
use crate::scene::Scene;
use gpui_mcp_protocol::{Flags, Key, MASK, Moment, Node, PersonInput, Tree};
use std::collections::HashMap;

/// A shorter text is inside a longer one by chance.
const SHORTEST: usize = 3;

#[derive(Default)]
pub struct Discretion {
    /// For each field that has been a secret's: what its keys typed, and what it last held.
    secrets: HashMap<Key, [String; 2]>,
}

impl Discretion {
    /// `after` is the frame that followed. A password field may look like any other until it
    /// holds a character.
    pub fn tell(&mut self, sighting: Sighting, after: Option<&Scene>) -> Moment {
        let scene = sighting.scene.clone();
        let mut moment = sighting.into_moment();
        if let PersonInput::Key {
            modifiers,
            key,
            text,
        } = &moment.input
            && let Some(field) = self.secret_field(&scene, after)
        {
            let [typed, held] = self.secrets.entry(field).or_default();
            if key == "backspace" {
                typed.pop();
            }
            *typed += text.as_deref().unwrap_or_default();
            if let Some(now) = after.and_then(|after| after.longest_erased_since(&scene)) {
                *held = now.into();
            }
            let is_command = text.is_none() && (modifiers.control || modifiers.platform);
            // As a paste does.
            let edits = after.is_some_and(|after| !after.erases_as(&scene));
            let leaves = ["enter", "tab", "escape"].contains(&key.as_str());
            if !leaves && (edits || !is_command) {
                moment.input = PersonInput::SecretKey { field };
            }
        }
        self.mask(&mut moment.tree);
        moment.place.title = self.masked(&moment.place.title);
        moment
    }

    /// The redacted element that a key would go to.
    fn secret_field(&self, before: &Scene, after: Option<&Scene>) -> Option<Key> {
        let nodes = &before.tree.nodes;
        let outwards = |node: &&Node| nodes.get(node.parent? as usize);
        let focused = nodes.iter().rfind(|node| node.is(Flags::FOCUSED));
        let field = std::iter::successors(focused, outwards).find(|node| node.is(Flags::EDITABLE));
        let may_have_grown = after.is_none_or(|after| !after.erases_as(before));
        let is_secret = |node: &&Node| {
            let later = after.map(|after| after.find(node.key));
            node.is(Flags::REDACTED)
                || self.secrets.contains_key(&node.key)
                || match later {
                    Some(Ok((later, _))) => later.is(Flags::REDACTED),
                    // The app has built the field anew, or closed its window.
                    _ => node.is(Flags::EDITABLE) && may_have_grown,
                }
        };
        // An app that draws its fields itself need not say which of them gets the keys.
        let drawn = (nodes.iter())
            .filter(|it| it.is(Flags::DRAWN_FIELD) && field.is_none() && may_have_grown);
        let found = drawn.chain(field.or(focused)).find(is_secret);
        found.map(|node| node.key)
    }

    fn masked(&self, text: &str) -> String {
        let secrets = self.secrets.values().flatten();
        let mut secrets = Vec::from_iter(secrets.filter(|it| it.chars().count() >= SHORTEST));
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        (secrets.into_iter()).fold(text.to_owned(), |text, secret| text.replace(secret, MASK))
    }

    fn mask(&self, tree: &mut Tree) {
        for node in &mut tree.nodes {
            // Also once the person has had the field show its text.
            if self.secrets.contains_key(&node.key) {
                node.flags |= Flags::REDACTED;
                (node.value, node.text) = (None, None);
            }
            let texts = [
                &mut node.name,
                &mut node.text,
                &mut node.value,
                &mut node.description,
            ];
            for text in texts.into_iter().flatten() {
                *text = self.masked(text);
            }
        }
    }
}
