//! Gives each key to the focused control first, and then to the page.

use crate::{EventKind, Modifiers, Page, kind::Kind};
use gpui_mcp_html_markup::NodeId;

impl Page {
    pub(crate) fn key_down(&mut self, key: &str, modifiers: Modifiers) -> bool {
        self.set_active(true);
        // Shortcuts and modifiers do not bring out the focus ring.
        let is_modifier = matches!(key, "shift" | "control" | "alt" | "platform" | "function");
        if modifiers.plain() && !is_modifier {
            (self.focus.by_keyboard, self.focus.visible) = (true, true);
        }
        let focused = self.focused();
        if let Some(node) = focused.or(self.top_modal()).or(self.dom.body()) {
            self.bubble(node, EventKind::KeyDown, modifiers.spell(key).into());
        }
        if focused.is_some_and(|node| self.control_key(node, key, modifiers)) {
            return true;
        }
        let types = focused.is_some_and(|node| Kind::of(&self.dom, node).is_field());
        match key {
            "tab" if modifiers.plain() => {
                self.tab(!modifiers.shift);
                true
            }
            "escape" => {
                self.close_popup() || self.dismiss_top_popover() || self.dismiss_modal(false)
            }
            "space" if types => false,
            "a" if modifiers.shortcut() && !modifiers.shift => self.select_all(),
            "c" if modifiers.shortcut() && !modifiers.shift => self.copy_selection(),
            "insert" if modifiers.control => self.copy_selection(),
            _ => self.scroll_key(key, modifiers),
        }
    }

    /// Space presses a button when it is let go.
    pub(crate) fn key_up(&mut self, key: &str) -> bool {
        let held = self.pointer.key_held.take_if(|_| key == "space");
        held.and_then(|key| self.node(key))
            .map(|node| self.click(node))
            .is_some()
    }

    /// Whether the left arrow goes forwards in a control. A field's text may decide that.
    pub(crate) fn is_rtl(&self, node: NodeId) -> bool {
        match self.layout.field(node) {
            Some(lines) => lines.is_rtl(self.shown_caret(node).unwrap_or(0)),
            None => self.styles.get(node).is_some_and(|it| it.is_rtl()),
        }
    }

    fn control_key(&mut self, node: NodeId, key: &str, modifiers: Modifiers) -> bool {
        let kind = match Kind::of(&self.dom, node) {
            // With no scripts, nothing else would let the keyboard press it.
            Kind::Other if self.listens(node, EventKind::Click) => Kind::Button,
            kind => kind,
        };
        let is_turned =
            (kind.is_field() || matches!(kind, Kind::Radio | Kind::Range)) && self.is_rtl(node);
        let key = match key {
            "left" if is_turned => "right",
            "right" if is_turned => "left",
            key => key,
        };
        match (kind, key) {
            (Kind::Field(field), _) => return self.field_key(node, field, key, modifiers),
            (Kind::Select, _) => return self.select_key(node, key, modifiers),
            (Kind::ListBox, _) => return self.list_key(node, key, modifiers),
            (Kind::Color, _) => return self.color_key(node, key, modifiers),
            _ if !modifiers.plain() => return false,
            (Kind::Button | Kind::File | Kind::Link | Kind::Summary, "enter") => self.click(node),
            (Kind::Checkbox | Kind::Radio | Kind::Range, "enter") => self.submit_around(node),
            (Kind::Button | Kind::File | Kind::Summary | Kind::Checkbox | Kind::Radio, "space") => {
                self.pointer.key_held = self.focus.key;
            }
            (Kind::Radio, "right" | "down") => self.next_radio(node, true),
            (Kind::Radio, "left" | "up") => self.next_radio(node, false),
            (Kind::Range, _) => return self.range_key(node, key),
            _ => return false,
        }
        true
    }

    fn next_radio(&mut self, node: NodeId, forward: bool) {
        let mut peers = self.peers(node);
        if !forward {
            peers.reverse();
        }
        let at = peers.iter().position(|it| *it == node).unwrap_or_default();
        peers.rotate_left(at);
        if let Some(&next) = peers[1..].iter().find(|it| self.can_focus(**it)) {
            self.focus_and_reveal(next, true);
            self.click(next);
        }
    }

    fn range_key(&mut self, node: NodeId, key: &str) -> bool {
        let bounds = self.bounds(node);
        let value = self.value_of(node).as_number().unwrap_or_default();
        let step = bounds.step.unwrap_or(bounds.span() / 100.);
        let page = step.max(bounds.span() / 10.);
        let new = match key {
            "right" | "up" => value + step,
            "left" | "down" => value - step,
            "pageup" => value + page,
            "pagedown" => value - page,
            "home" => bounds.at(0.),
            "end" => bounds.at(1.),
            _ => return false,
        };
        self.choose(node, &bounds.snap(new).into());
        self.commit(node);
        true
    }
}
