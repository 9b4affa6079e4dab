//! Keeps the work of a frame to one field, while nothing else has changed.

use crate::Page;
use gpui_mcp_html_layout::host::Host;
use gpui_mcp_html_markup::{Damage, NodeId};

/// What the next frame must do again inside a field.
#[derive(Clone, Copy)]
pub struct FieldDamage {
    node: NodeId,
    /// `Layout` for its text, and `Paint` for its caret or its scrolling.
    damage: Damage,
}

impl Page {
    pub(crate) fn is_damaged(&self) -> bool {
        self.damage != Damage::None || self.field_damage.is_some()
    }

    pub(crate) fn damage_field(&mut self, node: NodeId, damage: Damage) {
        let known = (self.field_damage).get_or_insert(FieldDamage { node, damage });
        let most = match known.node == node {
            true => &mut known.damage,
            false => &mut self.damage,
        };
        *most = damage.max(*most);
    }

    /// Brings the layout and the last picture's geometry up to date with the field, or else
    /// raises the page's damage.
    pub(crate) fn mend_field(&mut self, host: &mut dyn Host) {
        let Some(FieldDamage { node, damage }) = self.field_damage.take() else {
            return;
        };
        if damage == Damage::Layout && self.damage != Damage::Layout {
            let sources = (&self.dom, &self.styles, &self.boxes);
            if self.layout.update_field(sources, node, host).is_none() {
                self.damage = Damage::Layout;
            }
        }
        if self.damage == Damage::None {
            self.update_scroll_looks();
            let sources = (&self.dom, &self.styles, &self.layout, &self.looks);
            let followed = self.painter.follow_field(&mut self.picture, sources, node);
            if followed.is_none() {
                self.repaint();
            }
        }
    }
}
