//! Opens and closes `<details>` and `<dialog>`, and keeps the stack of modals.

use crate::{
    EventKind, Page,
    focus::Wish,
    keys::Key,
    kind::{Kind, has, holds, lineage, lower},
};
use gpui_mcp_html_markup::{Damage, NodeId, State};

pub struct Modal {
    pub key: Key,
    /// What had the focus, and gets it back.
    opener: Option<Key>,
}

impl Page {
    /// Gives whether that changed it. A dialog opens as a modal.
    pub(crate) fn set_open(&mut self, node: NodeId, open: bool) -> bool {
        let (key, changes) = (self.dom.key(node), self.is_on(node) != open);
        if !changes {
            return false;
        }
        if Kind::of(&self.dom, node) == Kind::Dialog {
            let at = self.modals.iter().position(|modal| modal.key == key);
            let closed = at.map(|at| self.modals.remove(at));
            if open {
                self.dismiss_popovers(&[node]);
                // One dialog may follow another before the focus has gone back.
                let opener = match self.focus.wish {
                    Some(Wish::Element(key)) => Some(key),
                    _ => self.focus.key,
                };
                self.modals.push(Modal { key, opener });
                self.focus.wish = Some(Wish::Inside(key));
                self.popup = None;
            } else if let Some(closed) = closed {
                match self.modals.get_mut(at.unwrap_or_default()) {
                    Some(above) => above.opener = closed.opener,
                    None => self.focus.wish = closed.opener.map(Wish::Element),
                }
            }
            self.update_top_layer();
        }
        self.set_on(node, open);
        true
    }

    pub(crate) fn update_top_layer(&mut self) {
        let (dom, nodes) = (&self.dom, &self.nodes);
        let is_dialog = |node: &NodeId| Kind::of(dom, *node) == Kind::Dialog;
        self.modals
            .retain(|modal| nodes.get(&modal.key).is_some_and(is_dialog));
        let mut layer = Vec::from_iter(self.modals.iter().filter_map(|it| self.node(it.key)));
        for popover in self.refresh_popovers() {
            layer.retain(|it| *it != popover);
            layer.push(popover);
        }
        if layer != self.boxes.top_layer {
            self.boxes.top_layer = layer;
            self.damage = Damage::Layout;
        }
    }

    /// `answer` is what a dialog's `Close` event says.
    pub(crate) fn user_opens(&mut self, node: NodeId, open: bool, answer: &str) {
        let rivals = self.peers(node).into_iter();
        let rivals: Vec<_> = rivals
            .filter(|it| open && *it != node && self.is_on(*it))
            .collect();
        if !self.set_open(node, open) {
            return;
        }
        for changed in rivals.into_iter().chain([node]) {
            self.memory_mut(changed).touched = true;
            self.write_back(changed);
            self.emit(changed, EventKind::Toggle, self.is_on(changed).into());
        }
        if !open {
            self.emit(node, EventKind::Close, answer.into());
        }
    }

    /// The modal that has the input. One that is not shown would lock the page, and has none.
    pub(crate) fn top_modal(&self) -> Option<NodeId> {
        let mut layer = self.boxes.top_layer.iter().copied();
        layer.rfind(|it| {
            self.dom.state(*it).contains(State::MODAL) && self.layout.rect_of(*it).is_some()
        })
    }

    /// Whether it is out of reach of the pointer and the focus.
    pub(crate) fn is_inert(&self, node: NodeId) -> bool {
        let modal = self.top_modal();
        let mut around = lineage(&self.dom, node).take_while(|it| Some(*it) != modal);
        around.any(|it| has(&self.dom, it, "inert"))
            || modal.is_some_and(|it| !holds(&self.dom, it, node))
    }

    /// Escape, or a click on the backdrop. Gives whether there is a modal.
    pub(crate) fn dismiss_modal(&mut self, by_pointer: bool) -> bool {
        let Some(dialog) = self.top_modal() else {
            return false;
        };
        let closed_by = lower(&self.dom, dialog, "closedby");
        if closed_by == "any" || (!by_pointer && closed_by != "none") {
            self.user_opens(dialog, false, "");
        }
        true
    }
}
