//! Which element has the focus, and where Tab takes it.

use crate::{
    Effect, EventKind, Page,
    keys::Key,
    kind::{Field, Kind, has, holds, is_disabled, lineage},
};
use gpui_mcp_html_markup::{NodeId, geometry::Point, style::Visibility};

pub struct Focus {
    pub key: Option<Key>,
    /// The page has the keyboard.
    pub active: bool,
    /// For `:focus-visible`.
    pub visible: bool,
    /// The last input was not the pointer's, so a focus that moves by itself shows.
    pub by_keyboard: bool,
    /// With no focus, where Tab and the scrolling keys start.
    pub start: Option<Key>,
    /// Granted after the next layout, which tells what can have the focus.
    pub wish: Option<Wish>,
    /// To be scrolled into view after the next layout.
    pub reveal: Option<Key>,
    /// Where the caret aims for while it goes up and down.
    pub goal_x: Option<f32>,
    /// What was last sent a `Focus` event.
    announced: Option<Key>,
}

#[derive(Clone, Copy)]
pub enum Wish {
    Autofocus,
    Element(Key),
    /// For a dialog that has opened.
    Inside(Key),
}

impl Focus {
    pub fn new() -> Self {
        Self {
            key: None,
            active: false,
            visible: false,
            by_keyboard: true,
            start: None,
            wish: Some(Wish::Autofocus),
            reveal: None,
            goal_x: None,
            announced: None,
        }
    }
}

impl Page {
    /// Whether an element has the focus, or will once the page has the keyboard.
    pub fn has_focus(&self) -> bool {
        self.focused().is_some()
    }

    pub(crate) fn focused(&self) -> Option<NodeId> {
        self.node(self.focus.key?)
    }

    /// None for what cannot have the focus, and below zero for what Tab passes over.
    pub(crate) fn tab_index(&self, node: NodeId) -> Option<i32> {
        let written = self.dom.attribute(node, "tabindex");
        written
            .and_then(|it| it.trim().parse().ok())
            .or_else(|| match Kind::of(&self.dom, node) {
                kind if kind.is_interactive() => Some(0),
                Kind::Dialog => Some(-1),
                // So that the keyboard can scroll what holds nothing to stop at.
                _ if self.user_scrolls(node) => {
                    let stops = |it| {
                        let stops = Kind::of(&self.dom, it).is_interactive()
                            || has(&self.dom, it, "tabindex");
                        stops && self.layout.rect_of(it).is_some()
                    };
                    (!self.dom.subtree(node).any(stops)).then_some(0)
                }
                _ => None,
            })
    }

    pub(crate) fn can_focus(&self, node: NodeId) -> bool {
        self.tab_index(node).is_some()
            && self
                .styles
                .get(node)
                .is_some_and(|it| it.visibility == Visibility::Visible)
            && self.layout.rect_of(node).is_some()
            && !is_disabled(&self.dom, node)
            && !self.is_inert(node)
    }

    pub(crate) fn set_focus(&mut self, node: Option<NodeId>, visible: bool) {
        let is_field = node.is_some_and(|it| Kind::of(&self.dom, it).is_field());
        self.focus.wish = None;
        self.focus.visible = visible || is_field;
        if node == self.focused() && node.is_some() == self.focus.key.is_some() {
            return;
        }
        self.unmark();
        self.close_popup();
        let is_line =
            |it: &NodeId| matches!(Kind::of(&self.dom, *it), Kind::Field(f) if f != Field::Area);
        if let Some(left) = self.focused().filter(is_line) {
            self.set_scroll(left, Point::default());
        }
        self.focus.start = self.focus.key;
        self.focus.key = node.map(|it| self.dom.key(it));
        (self.focus.goal_x, self.focus.reveal) = (None, None);
        self.pointer.key_held = None;
        if let Some(field) = node.filter(|_| is_field) {
            self.selection = None;
            self.enter_field(field, false);
        }
        self.repaint();
        self.announce_focus();
    }

    pub(crate) fn focus_and_reveal(&mut self, node: NodeId, visible: bool) {
        self.set_focus(Some(node), visible);
        self.focus.reveal = self.focus.key;
    }

    /// To the nearest element around a node that can have it, or else to none.
    pub(crate) fn move_focus_near(&mut self, node: NodeId) {
        let target = lineage(&self.dom, node).find(|it| self.can_focus(*it));
        let stays = target == self.focused() && self.focus.visible;
        self.set_focus(target, stays || self.focus.by_keyboard);
        self.focus.start = Some(self.dom.key(node));
    }

    pub(crate) fn set_active(&mut self, active: bool) {
        if active != self.focus.active {
            self.focus.active = active;
            self.close_popup();
            self.repaint();
            self.announce_focus();
        }
    }

    pub(crate) fn announce_focus(&mut self) {
        let now = self.focus.key.filter(|_| self.focus.active);
        let before = std::mem::replace(&mut self.focus.announced, now);
        if before == now {
            return;
        }
        if let Some(node) = before.and_then(|key| self.node(key)) {
            self.commit(node);
            self.emit(node, EventKind::Blur, self.value_of(node));
        }
        if let Some(node) = now.and_then(|key| self.node(key)) {
            self.emit(node, EventKind::Focus, self.value_of(node));
        }
    }

    /// Lets Tab go on from where a row was, which is about to be removed with the focus in it.
    pub(crate) fn leave_focus_before(&mut self, root: NodeId) {
        let place = self
            .focus
            .key
            .or(self.focus.start)
            .and_then(|key| self.node(key));
        if place.is_some_and(|it| holds(&self.dom, root, it)) {
            let dom = &self.dom;
            let mut earlier =
                std::iter::successors(dom.previous_sibling(root), |it| dom.previous_sibling(*it));
            let is_element = |it: &NodeId| dom.element(*it).is_some();
            let last = earlier
                .find(is_element)
                .and_then(|it| dom.subtree(it).filter(is_element).last());
            (self.focus.key, self.focus.start) = (None, last.map(|it| dom.key(it)));
        }
    }

    /// Grants a wish, and takes the focus from what can no longer have it. Gives whether it moved.
    pub(crate) fn settle_focus(&mut self) -> bool {
        let before = self.focus.key;
        let under = |top| {
            self.dom
                .subtree(top)
                .filter(|it| self.dom.element(*it).is_some())
        };
        let marked =
            |top| under(top).find(|it| has(&self.dom, *it, "autofocus") && self.can_focus(*it));
        let wanted = match self.focus.wish {
            None => None,
            Some(Wish::Autofocus) => marked(self.dom.root()),
            Some(Wish::Element(key)) => self.node(key).filter(|it| self.can_focus(*it)),
            Some(Wish::Inside(key)) => self.node(key).and_then(|dialog| {
                let stop = |it: &NodeId| self.can_focus(*it) && self.tab_index(*it) >= Some(0);
                let itself = Some(dialog).filter(|it| self.can_focus(*it));
                marked(dialog)
                    .or_else(|| under(dialog).skip(1).find(stop))
                    .or(itself)
            }),
        };
        self.focus.wish = None;
        match (wanted, self.focused()) {
            (Some(node), _) => self.focus_and_reveal(node, self.focus.by_keyboard),
            (None, Some(node)) if self.can_focus(node) => {}
            (None, _) => self.set_focus(None, false),
        }
        self.focus.key != before
    }

    /// The stop that follows or precedes a place, or the first or last of all.
    fn next_stop(&self, from: Option<NodeId>, forward: bool) -> Option<NodeId> {
        let top = self.top_modal().unwrap_or(self.dom.root());
        let elements = self
            .dom
            .subtree(top)
            .filter(|it| self.dom.element(*it).is_some());
        let rank = |index: i32| {
            if index > 0 {
                i64::from(index)
            } else {
                i64::MAX
            }
        };
        let mut order: Vec<(i64, NodeId)> = elements
            .filter_map(|node| match self.tab_index(node) {
                index if Some(node) == from => Some((rank(index.unwrap_or(0)), node)),
                index => Some((rank(index.filter(|index| *index >= 0)?), node)),
            })
            .collect();
        order.sort_by_key(|(rank, _)| *rank);
        if !forward {
            order.reverse();
        }
        let passed = order.iter().position(|(_, node)| Some(*node) == from);
        // A group of radio buttons is one stop, which is the checked one if there is any.
        let stands_for_group = |node: NodeId| {
            Kind::of(&self.dom, node) != Kind::Radio || {
                let peers = self.peers(node);
                let checked = |it: &NodeId| self.is_on(*it) && self.can_focus(*it);
                !self
                    .focused()
                    .is_some_and(|it| from.is_some() && peers.contains(&it))
                    && (self.is_on(node) || !peers.iter().any(checked))
            }
        };
        let mut rest = order[passed.map_or(0, |at| at + 1)..].iter().map(|it| it.1);
        rest.find(|&node| self.can_focus(node) && stands_for_group(node))
    }

    fn stop_at(&mut self, node: NodeId) {
        self.focus_and_reveal(node, true);
        if Kind::of(&self.dom, node).is_field() {
            self.enter_field(node, true);
        }
        self.repaint();
    }

    pub(crate) fn tab(&mut self, forward: bool) {
        let from = self.focused().or_else(|| self.node(self.focus.start?));
        let trapped = self.top_modal().is_some();
        let around = || trapped.then(|| self.next_stop(None, forward)).flatten();
        match self.next_stop(from, forward).or_else(around) {
            Some(node) => self.stop_at(node),
            None if trapped => {}
            None => {
                self.set_focus(None, false);
                self.focus.start = None;
                self.effects.push(Effect::FocusLeaves { forward });
            }
        }
    }

    pub(crate) fn focus_enters(&mut self, forward: bool) -> bool {
        let first = self.next_stop(None, forward);
        if let Some(node) = first {
            self.stop_at(node);
            self.focus.by_keyboard = true;
            self.set_active(true);
        }
        first.is_some()
    }
}
