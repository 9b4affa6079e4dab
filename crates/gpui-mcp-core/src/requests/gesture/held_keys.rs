//! The steps of a gesture that keep a key down, and let it go.

use super::Gesture;
use crate::{
    requests::{keystroke, scenes::settle},
    state::held_input::HeldKey,
};
use gpui_mcp_protocol::{Result, bail, limits};

impl Gesture<'_> {
    /// With the modifiers of the keys that are down.
    pub(super) fn with_held(&self, spelling: &str) -> String {
        self.held.modifiers_of_keys().prefix() + spelling
    }

    fn place_of(&self, spelling: &str) -> Option<usize> {
        (self.held.keys.iter()).position(|key| key.spelling == spelling)
    }

    pub(super) fn key_down(&mut self, spelling: &str) -> Result<()> {
        let (modifiers, _) = keystroke::parse(spelling)?;
        let (_, keystroke) = keystroke::parse(&self.with_held(spelling))?;
        let repeats = self.place_of(spelling).is_some();
        if !repeats {
            if self.held.keys.len() == limits::HELD_KEYS {
                bail!(
                    Limit,
                    "{} keys are held; let one go with key_up",
                    limits::HELD_KEYS
                );
            }
            self.held.keys.push(HeldKey {
                spelling: spelling.into(),
                modifiers,
                keystroke: keystroke.clone(),
            });
        }
        self.hold(self.held.asked);
        settle(self.window);
        let taken = keystroke
            .as_ref()
            .is_none_or(|key| keystroke::down(self.window, key, repeats));
        self.performed.taken |= taken;
        self.performed.written += keystroke.as_ref().map_or("", keystroke::written);
        Ok(())
    }

    pub(super) fn key_up(&mut self, spelling: &str) -> Result<()> {
        let Some(place) = self.place_of(spelling) else {
            bail!(
                InvalidArgument,
                "that key is not held in this window; give key_up the keystroke that key_down had"
            );
        };
        self.release_key(place);
        Ok(())
    }

    pub(super) fn release_keys(&mut self) {
        (0..self.held.keys.len())
            .rev()
            .for_each(|place| self.release_key(place));
    }

    fn release_key(&mut self, place: usize) {
        if let Some(keystroke) = self.held.keys.remove(place).keystroke {
            self.window.key_up(&keystroke);
        }
        self.hold(self.held.asked);
    }
}
