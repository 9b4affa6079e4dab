//! Which bindings must be applied again, so that a change of one source costs no list that does
//! not read it.

use super::plan::Source;
use crate::Page;
use gpui_mcp_html_markup::NodeId;
use rustc_hash::FxHashSet;

pub enum Stale {
    All,
    /// Those that read these sources.
    Sources(FxHashSet<String>),
}

impl Page {
    pub(crate) fn source_changed(&mut self, name: &str) {
        let stale = (self.stale).get_or_insert_with(|| Stale::Sources(FxHashSet::default()));
        if let Stale::Sources(names) = stale {
            names.insert(name.into());
        }
    }

    pub(crate) fn apply_bindings(&mut self, stale: &Stale) {
        let altered = self.altered.len();
        for node in self.bound.clone() {
            let is_list = self.dom.template_content(node).is_some();
            match stale {
                Stale::Sources(names) if is_list && !self.reads_any(node, names) => {}
                _ => self.apply_to(node),
            }
        }
        let is_due = std::mem::take(&mut self.stale_controls) || self.altered.len() > altered;
        if is_due || matches!(stale, Stale::All) {
            self.refresh_controls();
        }
    }

    /// For a template, that covers its content.
    fn reads_any(&self, node: NodeId, names: &FxHashSet<String>) -> bool {
        let is_named = |it: &Source| it.name.as_ref().is_some_and(|it| names.contains(it));
        let own = self.compiled.plan.of(&self.dom, node).is_some_and(|bound| {
            let properties = bound.properties.iter().map(|it| &it.1);
            let mut sources = properties.chain(bound.repeat.iter().map(|it| &it.0));
            sources.any(is_named)
        });
        let content = self.dom.template_content(node).unwrap_or(node);
        own || (self.dom.child_elements(content)).any(|it| self.reads_any(it, names))
    }
}
