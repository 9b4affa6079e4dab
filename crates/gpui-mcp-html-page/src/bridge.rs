//! What the bridge can do to an element, which it names by its key.

mod describe;
mod semantics;

use crate::{Outcome, Page, kind::Kind};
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
