//! Gives a held file dialog, which nothing draws, its place in a frame.

use super::{Element, Frame, Hitbox, Layer, Semantics};
use gpui_mcp_protocol::{Dialog, Rect};

/// No element of GPUI's has it, since theirs are hashes.
const IDENTITY: u64 = 1;

impl Frame {
    /// It covers the whole window. A prompt is drawn, and so is in the frame already.
    pub fn add_dialog(&mut self, dialog: &Dialog) {
        let Some(title) = dialog.question.title() else {
            return;
        };
        let bounds = Rect::new(0.0, 0.0, self.width, self.height);
        self.hitboxes.push(Hitbox {
            owner: self.elements.len(),
            bounds,
            blocks: true,
        });
        self.elements.push(Element {
            layer: Some(Layer::Prompt),
            kind: "file dialog",
            id: Some("file-dialog".into()),
            identity: Some(IDENTITY + dialog.id),
            bounds,
            clip: bounds,
            semantics: Some(Box::new(Semantics {
                label: Some(title.into()),
                ..Semantics::default()
            })),
            ..Element::default()
        });
    }
}
