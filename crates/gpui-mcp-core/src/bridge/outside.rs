//! Hears of the effects that GPUI has held, and decides whose they are.

use super::Bridge;
use gpui_mcp_protocol::{HeldEffect, Secret, limits, now_ms};
use std::time::Instant;

/// The first four are called in the middle of an update.
impl Bridge {
    pub fn effect_held(&self, effect: HeldEffect) {
        let is_dialog = matches!(effect, HeldEffect::Dialog { .. });
        let agent_has_left = self.shared.change(|state| {
            let scenes = state.scenes();
            state.effects.add(effect, &scenes);
            state.epoch += 1;
            (state.actor).is_some_and(|actor| !state.clients.contains_key(&actor))
        });
        if is_dialog && agent_has_left {
            (self.remote).post(|bridge| bridge.host.desktop().hand_over_dialogs());
        }
    }

    /// The app has asked its platform to end it.
    pub fn quits(&self) {
        self.shared.state().quit_by = Some(Instant::now() + limits::QUIT);
    }

    /// The app has copied a text, or with none a picture.
    pub fn copied(&self, text: Option<String>) {
        self.shared.change(|state| {
            let scenes = state.scenes();
            state.effects.copied(text, &scenes);
            state.epoch += 1;
        });
    }

    /// The app has read the agent's clipboard. A secret from there may now show anywhere.
    pub fn pasted(&self) {
        let mut state = self.shared.state();
        let scenes = state.scenes();
        let secret = state.effects.secret(&scenes);
        for line in secret.iter().flat_map(|secret| secret.lines()) {
            let is_known = state.secrets.secrets.iter().any(|kept| kept.text == line);
            if !is_known && !line.trim().is_empty() {
                state.secrets.keep(Secret {
                    text: line.into(),
                    since_ms: now_ms(),
                    ..Secret::default()
                });
            }
        }
        for window in state.windows.values_mut() {
            window.concealment.pasted.clone_from(&secret);
        }
    }

    /// Before a driver's input reaches the app. `continues` if it goes on with the last action.
    pub(crate) fn agent_acts(&self, client: u64, continues: bool) {
        self.host.desktop().hold_effects();
        let mut state = self.shared.state();
        state.actor = Some(client);
        if !continues {
            state.effects.action_begins();
        }
    }
}
