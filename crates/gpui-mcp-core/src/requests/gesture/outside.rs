//! The steps of a gesture that stand in for the desktop around the window.

use super::Gesture;
use crate::{
    backend::Keystroke,
    requests::{clock, scenes::settle},
};
use gpui_mcp_protocol::{Answer, MenuItem, Question, Result, Scheme, bail};
use std::path::PathBuf;

impl Gesture<'_> {
    pub(super) fn close(&mut self) -> Result<()> {
        self.bridge.shared.missing.need("closing")?;
        self.performed.taken = self.window.close();
        Ok(())
    }

    /// A drop target may show itself only once a drag has begun.
    pub(super) fn drop_files(&mut self, paths: &[PathBuf]) {
        self.window.files_enter(self.at, paths);
        settle(self.window);
        self.pointer(super::PointerEvent::Move {
            held: Some(gpui_mcp_protocol::Button::Left),
        });
        settle(self.window);
        self.performed.taken = self.window.drop_files(self.at);
    }

    pub(super) fn answer(&mut self, id: u64, answer: &Answer) -> Result<()> {
        let open = self.window.status().and_then(|status| status.dialog);
        let Some(dialog) = open.filter(|dialog| dialog.id == id) else {
            bail!(Mismatch, "the dialog has closed, or another lies over it");
        };
        let fits = match (dialog.question, answer) {
            (Question::Prompt { buttons, .. }, Answer::Button(index)) => *index < buttons.len(),
            (Question::Prompt { .. }, _) | (_, Answer::Button(_)) => false,
            _ => true,
        };
        if !fits {
            bail!(InvalidArgument, "the dialog does not take that answer");
        }
        self.window.answer(id, answer.clone());
        Ok(())
    }

    /// macOS gives a shortcut that the window leaves alone to the menu item that shows it, whatever
    /// the context of its binding. Says whether one took it.
    pub(super) fn offer_to_menus(&mut self, key: &Keystroke) -> bool {
        let (desktop, window) = (self.bridge.host.desktop(), Some(self.handle));
        let is_shortcut = key.modifiers.platform || key.modifiers.control;
        let keystroke = key.modifiers.prefix() + &key.key;
        let menus = if is_shortcut {
            desktop.menus(window)
        } else {
            Vec::new()
        };
        let places = showing(&menus, &keystroke);
        places
            .inspect(|places| desktop.click_menu(window, places))
            .is_some()
    }

    pub(super) fn set_appearance(&mut self, scheme: Scheme) -> Result<()> {
        self.bridge.shared.missing.need("appearance")?;
        self.bridge.host.desktop().set_appearance(scheme);
        Ok(())
    }

    pub(super) fn pause_clock(&mut self) -> Result<()> {
        self.bridge.shared.missing.need("clock")?;
        clock::set_holder(self.bridge, Some(self.held.client));
        Ok(())
    }
}

/// The way to the first enabled item with this keystroke.
fn showing(items: &[MenuItem], keystroke: &str) -> Option<Vec<usize>> {
    let mut enabled = items.iter().enumerate().filter(|(_, item)| !item.disabled);
    enabled.find_map(|(place, item)| match item.keystroke.as_deref() {
        Some(own) if own == keystroke => Some(vec![place]),
        _ => Some([vec![place], showing(&item.items, keystroke)?].concat()),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortcut_goes_to_an_item_that_is_enabled_all_the_way() {
        let item = |keystroke: &str, disabled, items| MenuItem {
            keystroke: Some(keystroke.into()),
            disabled,
            items,
            ..MenuItem::default()
        };
        let save = |disabled| item("cmd-s", disabled, Vec::new());
        let menus = [
            item("", true, vec![save(false)]),
            item("", false, vec![save(true), save(false)]),
        ];
        assert_eq!(showing(&menus, "cmd-s"), Some(vec![1, 1]));
        assert_eq!(showing(&menus, "cmd-o"), None);
    }
}
