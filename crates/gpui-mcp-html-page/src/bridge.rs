//! What the bridge can do to an element, which it names by its key.

mod aria;
mod describe;

use crate::{
    Outcome, Page, Value,
    kind::{Kind, is_disabled},
};
use gpui_mcp_core::{backend::EditorState, protocol};
use gpui_mcp_html_markup::geometry::Point;

impl Page {
    /// A field's text and selection, or else the focused field's. A password is all dots.
    pub fn editor(&self, key: Option<u64>) -> Option<EditorState> {
        let node = self.node(key.or(self.focus.key)?)?;
        let is_field = Kind::of(&self.dom, node).is_field();
        let state = is_field.then(|| self.text_state_of(node))?;
        Some(EditorState {
            text: state.text,
            selection: Some(state.selection),
            reversed: state.reversed,
        })
    }

    pub fn focus(&mut self, key: u64) -> Option<Outcome> {
        let node = self.node(key).filter(|it| self.can_focus(*it))?;
        Some(self.act(|page| {
            page.focus_and_reveal(node, page.focus.by_keyboard);
            page.set_active(true);
            page.repaint();
            true
        }))
    }

    /// Of a range, a colour input or a field, with the events that the user's doing so would have.
    pub fn set_value(&mut self, key: u64, value: &protocol::Value) -> Option<Outcome> {
        let node = self.node(key).filter(|it| !self.is_inert(*it))?;
        let value = match value {
            protocol::Value::Number(number) => Value::from(*number),
            protocol::Value::Text(text) => text.into(),
        };
        let value = match Kind::of(&self.dom, node) {
            Kind::Range if !is_disabled(&self.dom, node) => value.as_number()?.into(),
            Kind::Color if !is_disabled(&self.dom, node) => {
                return Some(self.act(|page| page.enter_color(node, &value.to_string())));
            }
            Kind::Field(_) if self.is_writable(node) => {
                self.as_typed(node, &value.to_string()).into()
            }
            _ => return None,
        };
        Some(self.act(|page| {
            page.choose(node, &value);
            page.commit(node);
            true
        }))
    }

    /// Positive is right and down.
    pub fn scroll_by(&mut self, key: u64, delta: protocol::Point) -> Option<Outcome> {
        let delta = Point {
            x: delta.x,
            y: delta.y,
        };
        if key == describe::popup_key(self.popup.as_ref().map_or(0, |it| it.select)) {
            return Some(self.act(|page| {
                page.scroll_popup(delta.y);
                true
            }));
        }
        let scroller = self.picture.geometry.scroller(self.node(key)?)?.clone();
        Some(self.act(|page| page.scroll_within(&scroller, delta)))
    }

    /// For the scroll container of a virtual list.
    pub fn scroll_to_row(&mut self, key: u64, row: usize) -> Option<Outcome> {
        self.go_to_row(key, row)?;
        Some(self.act(|_| true))
    }
}
