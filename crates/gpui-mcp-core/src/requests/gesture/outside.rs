//! The steps of a gesture that stand in for the desktop around the window.

use super::Gesture;
use crate::requests::{clock, scenes::settle};
use gpui_mcp_protocol::{Answer, Question, Result, Scheme, bail};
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
