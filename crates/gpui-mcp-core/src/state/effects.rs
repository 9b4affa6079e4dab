//! The effects that were held for the agent, and the agent's clipboard.

use crate::scene::Scene;
use gpui_mcp_protocol::{Clipboard, HeldEffect, HeldEffects, limits};
use std::{collections::VecDeque, sync::Arc};

#[derive(Default)]
pub struct Effects {
    kept: VecDeque<(u64, HeldEffect)>,
    /// The number of the newest.
    pub newest: u64,
    /// That of the newest that any driver has been given.
    given: u64,
    before_action: u64,
    clipboard: Board,
}

#[derive(Default)]
enum Board {
    #[default]
    Nothing,
    Picture,
    /// The app copied it, and a later frame may yet show it to be redacted.
    Copied(Arc<str>),
    /// A driver put it there. A check for secrets would tell that driver what they hold.
    Given(Arc<str>),
    Secret(Arc<str>),
}

fn text_within(text: &str, bytes: usize) -> Clipboard {
    let start = limits::cut(text, bytes);
    Clipboard::Text {
        text: start.into(),
        cut: text.len() - start.len(),
    }
}

/// Takes out what these frames redact.
fn mask(effect: &mut HeldEffect, scenes: &[Arc<Scene>]) {
    if let HeldEffect::Copied { content } = effect
        && let Clipboard::Text { text, .. } = content
        && scenes.iter().any(|scene| scene.withholds(text))
    {
        *content = Clipboard::Secret;
    }
    for text in effect.texts() {
        scenes.iter().for_each(|scene| *text = scene.mask(text));
    }
}

impl Effects {
    /// `scenes` are the latest of the app's windows, here and below.
    pub fn add(&mut self, mut effect: HeldEffect, scenes: &[Arc<Scene>]) {
        mask(&mut effect, scenes);
        for text in effect.texts() {
            text.truncate(limits::cut(text, limits::EFFECT_BYTES).len());
        }
        self.newest += 1;
        self.kept.push_back((self.newest, effect));
        if self.kept.len() > limits::EFFECTS {
            self.kept.pop_front();
        }
    }

    /// The app has copied a text, or with none a picture.
    pub fn copied(&mut self, text: Option<String>, scenes: &[Arc<Scene>]) {
        self.clipboard = match text {
            Some(text) if text.is_empty() => Board::Nothing,
            Some(text) => Board::Copied(text.into()),
            None => Board::Picture,
        };
        let content = self.clipboard(limits::EFFECT_BYTES, scenes);
        self.add(HeldEffect::Copied { content }, scenes);
    }

    pub fn set_clipboard(&mut self, text: &str, secret: bool) {
        self.clipboard = match secret {
            _ if text.is_empty() => Board::Nothing,
            true if !text.trim().is_empty() => Board::Secret(text.into()),
            _ => Board::Given(text.into()),
        };
    }

    pub fn clipboard(&mut self, bytes: usize, scenes: &[Arc<Scene>]) -> Clipboard {
        self.secret(scenes);
        match &self.clipboard {
            Board::Nothing => Clipboard::Nothing,
            Board::Picture => Clipboard::Picture,
            Board::Copied(text) | Board::Given(text) => text_within(text, bytes),
            Board::Secret(_) => Clipboard::Secret,
        }
    }

    /// The clipboard's text, if that is a secret.
    pub fn secret(&mut self, scenes: &[Arc<Scene>]) -> Option<Arc<str>> {
        if let Board::Copied(text) = &self.clipboard
            && scenes.iter().any(|scene| scene.withholds(text))
        {
            self.clipboard = Board::Secret(text.clone());
        }
        match &self.clipboard {
            Board::Secret(text) => Some(text.clone()),
            _ => None,
        }
    }

    pub fn action_begins(&mut self) {
        self.before_action = self.newest;
    }

    /// Where a driver starts that has been given none.
    pub fn start(&self, after: Option<u64>) -> u64 {
        after.unwrap_or(self.given)
    }

    pub fn give(&mut self, after: u64, scenes: &[Arc<Scene>]) -> HeldEffects {
        let wanted = self.kept.iter_mut().filter(|(number, _)| *number > after);
        let effects = Vec::from_iter(wanted.map(|(number, effect)| {
            mask(effect, scenes);
            (*number, effect.clone())
        }));
        self.given = self.newest;
        HeldEffects {
            lost: self.newest.saturating_sub(after) - effects.len() as u64,
            effects,
            newest: self.newest,
            before_action: self.before_action,
        }
    }
}
