//! Decides when a view transition starts.

use crate::{Page, kind::lineage};
use gpui_mcp_html_markup::{NodeId, geometry::Rect};
use std::rc::Rc;

/// A `view-transition-name`, and where its element is in the document.
pub type Named = (Rc<str>, Rect);

impl Page {
    /// The root is left out, as browsers name it of their own accord.
    fn transition_name(&self, node: NodeId) -> Option<&Rc<str>> {
        let style = self.styles.get(node).filter(|_| node != self.dom.root())?;
        style.view_transition_name.as_ref()
    }

    pub(crate) fn named_elements(&self) -> Vec<Named> {
        let fragments = self.layout.fragments().iter();
        let boxes = fragments.filter(|it| it.pseudo.is_none() && it.as_box().is_some());
        let named = boxes.filter_map(|it| Some((self.transition_name(it.node)?.clone(), it.rect)));
        named.collect()
    }

    pub(crate) fn start_transition(&mut self) {
        if self.environment.is_some_and(|it| it.reduced_motion) {
            return self.painter.cancel_transition();
        }
        let Some(before) = self.named.take().filter(|_| !self.altered.is_empty()) else {
            return;
        };
        let is_named =
            |node| self.transition_name(node).is_some() && self.layout.rect_of(node).is_some();
        let mut altered = self.altered.iter().filter_map(|key| self.node(*key));
        if before != self.named_elements() || altered.any(|it| lineage(&self.dom, it).any(is_named))
        {
            self.painter.begin_transition();
        }
    }
}
