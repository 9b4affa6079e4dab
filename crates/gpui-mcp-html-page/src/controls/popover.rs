//! Shows and hides popovers, and dismisses those that the user has left.

use crate::{
    Page,
    focus::Wish,
    keys::Key,
    kind::{by_id_near, has, holds, lineage, lower},
};
use gpui_mcp_html_markup::{NodeId, State};

pub struct Popover {
    pub key: Key,
    /// The button that showed it. A popover that holds the button stays open under this one.
    invoker: Key,
}

impl Page {
    /// The popover that a button operates, and whether it would show it or hide it.
    pub(crate) fn popover_of(&self, button: NodeId) -> Option<(NodeId, bool)> {
        let (id, action) = match self.dom.attribute(button, "commandfor") {
            Some(id) => (
                id,
                lower(&self.dom, button, "command")
                    .strip_suffix("-popover")?
                    .to_owned(),
            ),
            None => (
                self.dom.attribute(button, "popovertarget")?,
                lower(&self.dom, button, "popovertargetaction").to_string(),
            ),
        };
        let popover =
            by_id_near(&self.dom, button, id).filter(|it| has(&self.dom, *it, "popover"))?;
        let show = match &*action {
            "show" => true,
            "hide" => false,
            _ => !self.shows_popover(popover),
        };
        Some((popover, show))
    }

    pub(crate) fn shows_popover(&self, node: NodeId) -> bool {
        self.dom.state(node).contains(State::POPOVER_OPEN)
    }

    pub(crate) fn set_popover(&mut self, node: NodeId, show: bool, invoker: NodeId) {
        if show == self.shows_popover(node) {
            return;
        }
        let key = self.dom.key(node);
        if !show {
            return self.hide_popovers(|page, it| page.lies_in(it, node));
        }
        if self.is_light(node) {
            self.dismiss_popovers(&[invoker, node]);
        }
        self.popovers.push(Popover {
            key,
            invoker: self.dom.key(invoker),
        });
        if self
            .dom
            .subtree(node)
            .any(|it| has(&self.dom, it, "autofocus"))
        {
            self.focus.wish = Some(Wish::Inside(key));
        }
        self.update_top_layer();
    }

    /// A press closes the popovers that it is not in. One on a popover's own button is left to
    /// the click, which would otherwise show it again.
    pub(crate) fn press_outside_popovers(&mut self, node: NodeId) {
        let operated = lineage(&self.dom, node).find_map(|it| self.popover_of(it));
        self.dismiss_popovers(&[node, operated.map_or(node, |(popover, _)| popover)]);
    }

    /// Closes all that are not manual and hold none of `kept`.
    pub(crate) fn dismiss_popovers(&mut self, kept: &[NodeId]) {
        self.hide_popovers(|page, popover| {
            page.is_light(popover) && !kept.iter().any(|it| page.lies_in(*it, popover))
        });
    }

    /// Escape. Gives whether it closed one.
    pub(crate) fn dismiss_top_popover(&mut self) -> bool {
        let mut open = self.popovers.iter().filter_map(|it| self.node(it.key));
        let top = open.rfind(|it| self.is_light(*it) && self.layout.rect_of(*it).is_some());
        top.map(|top| self.hide_popovers(|_, it| it == top))
            .is_some()
    }

    fn is_light(&self, popover: NodeId) -> bool {
        matches!(&*lower(&self.dom, popover, "popover"), "" | "auto" | "hint")
    }

    /// Whether `node` is in `popover`, or in another that was opened from within it.
    fn lies_in(&self, mut node: NodeId, popover: NodeId) -> bool {
        for open in self.popovers.iter().rev() {
            if holds(&self.dom, popover, node) {
                break;
            }
            if self
                .node(open.key)
                .is_some_and(|it| holds(&self.dom, it, node))
            {
                node = self.node(open.invoker).unwrap_or(node);
            }
        }
        holds(&self.dom, popover, node)
    }

    fn hide_popovers(&mut self, hides: impl Fn(&Self, NodeId) -> bool) {
        let open = self
            .popovers
            .iter()
            .filter_map(|it| Some((self.node(it.key)?, it.invoker)));
        let hidden: Vec<_> = open.filter(|(node, _)| hides(self, *node)).collect();
        for &(node, invoker) in hidden.iter().rev() {
            if self.focused().is_some_and(|it| holds(&self.dom, node, it)) {
                self.focus.wish = Some(Wish::Element(invoker));
            }
            let key = self.dom.key(node);
            self.popovers.retain(|it| it.key != key);
            self.dom.set_state(node, State::POPOVER_OPEN, false);
        }
        self.update_top_layer();
    }

    /// The open ones from the bottom up, after a change to the document or to the stack.
    pub(super) fn refresh_popovers(&mut self) -> Vec<NodeId> {
        let (dom, nodes) = (&self.dom, &self.nodes);
        self.popovers.retain(|it| {
            nodes
                .get(&it.key)
                .is_some_and(|it| has(dom, *it, "popover"))
        });
        let open = Vec::from_iter(self.popovers.iter().filter_map(|it| self.node(it.key)));
        for node in &open {
            self.dom.set_state(*node, State::POPOVER_OPEN, true);
        }
        open
    }
}
