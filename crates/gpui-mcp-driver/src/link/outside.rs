//! What a driver hears of an app beside its frames: held effects, and a paused clock.

use crate::{args::quote::counted, link::app::App, tree::effects};
use gpui_mcp_protocol::{GetEffects, HeldEffect, Result, limits};
use std::collections::VecDeque;

#[derive(Default)]
pub struct Outside {
    /// The number of the newest effect that it has heard of.
    known: Option<u64>,
    /// The latest of them, each with its number.
    effects: VecDeque<(u64, HeldEffect)>,
    pub clock_paused: bool,
}

impl Outside {
    pub fn newest(&self) -> u64 {
        self.known.unwrap_or(0)
    }

    pub fn effects_after(&self, number: u64) -> impl Iterator<Item = &HeldEffect> {
        let later = self.effects.iter().filter(move |(own, _)| *own > number);
        later.map(|(_, effect)| effect)
    }
}

impl App {
    /// Makes news of the effects that it has not heard of, and says whether there were any.
    /// `newest` is the number of the app's last, if it has said.
    pub fn learn_effects(&self, newest: Option<u64>) -> Result<bool> {
        let mut outside = self.outside();
        if newest.is_some_and(|newest| newest <= outside.newest()) {
            outside.known = outside.known.or(newest);
            return Ok(false);
        }
        let request = GetEffects {
            after: outside.known,
            wait_ms: 0,
        };
        let heard = self.request(&request)?;
        let lost = (heard.lost > 0).then(|| {
            let count = counted(heard.lost as usize, "earlier effect");
            format!("{count} of the app cannot be told any more")
        });
        let lines = heard
            .effects
            .iter()
            .map(|(_, effect)| effects::line(effect));
        self.windows().tell(lost.into_iter().chain(lines));
        let any = !heard.effects.is_empty();
        outside.known = Some(heard.newest);
        outside.effects.extend(heard.effects);
        let excess = outside.effects.len().saturating_sub(limits::EFFECTS);
        outside.effects.drain(..excess);
        Ok(any)
    }
}
