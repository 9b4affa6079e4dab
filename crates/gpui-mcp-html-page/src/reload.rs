//! Puts another version of the document in place of the one that shows.

use crate::{
    Changes, Compiled, Page, Property,
    bindings::{List, Stale},
    changes,
    keys::Key,
};
use gpui_mcp_html_markup::{Bundle, Damage, dom::Patch};

impl Page {
    /// Shows another document from the next frame on. Focus, scroll positions and what the user
    /// gave to controls stay with the elements that are still there.
    pub fn replace(&mut self, compiled: Compiled) -> Changes {
        let changes = changes::between(self.latest(), &compiled);
        self.altered.extend(changes.keys);
        self.pending = Some(compiled);
        changes.lines
    }

    /// The document that the next frame shows.
    pub fn latest(&self) -> &Compiled {
        self.pending.as_ref().unwrap_or(&self.compiled)
    }

    pub(crate) fn take_over(&mut self, compiled: Compiled) {
        self.warned.clear();
        self.checked_fonts.clear();
        self.popup = None;
        self.painter.set_bundle(&compiled.bundle);
        match self.patch(&compiled) {
            Some(()) => self.go_on_with(compiled),
            None => self.start_again_with(compiled),
        }
        self.stale = None;
    }

    /// Edits the tree and the styles that are in use, if the edit is one of rules, texts, classes
    /// or inline styles. Then only what it reaches is styled again.
    fn patch(&mut self, new: &Compiled) -> Option<()> {
        let old = &self.compiled;
        let is_asset = |(name, _): &(&str, _)| *name != Bundle::HTML && !name.ends_with(".css");
        let [before, after] = [old, new].map(|it| it.bundle.files().filter(is_asset));
        // A list that could not be virtual is tried again from the start.
        if !before.eq(after)
            || (&old.components, old.font_faces()) != (&new.components, new.font_faces())
            || self.lists.values().any(List::is_unstacked)
        {
            return None;
        }
        let has_bound_text = |node| {
            let bound = old.plan.of(&old.document.dom, node);
            bound.is_some_and(|it| it.properties.iter().any(|it| it.0 == Property::Text))
        };
        let patch = Patch::between(&old.document.dom, &new.document.dom, &has_bound_text)?;
        let is_revised = (self.styles).revise(new.document.sheets.clone(), &mut self.dom);
        is_revised.then(|| patch.apply(&mut self.dom))
    }

    fn go_on_with(&mut self, compiled: Compiled) {
        self.compiled = compiled;
        // For their warnings, which are given once for each document.
        let all = self.dom.subtree(self.dom.root());
        for image in Vec::from_iter(all.filter(|it| self.dom.tag(*it) == "img")) {
            self.measure_image(image);
        }
        self.apply_bindings(&Stale::All);
        self.repaint();
    }

    fn start_again_with(&mut self, compiled: Compiled) {
        if compiled.font_faces() != self.compiled.font_faces() {
            self.layout.forget_fonts();
            self.font_units.clear();
            self.styles.forget_fonts();
        }
        (self.styles).replace(compiled.document.sheets.clone(), &self.dom);
        self.dom = compiled.document.dom.clone();
        self.compiled = compiled;
        (self.boxes, self.looks, self.picture) = Default::default();
        (self.nodes, self.controls, self.rows, self.row_roots) = Default::default();
        self.lists.values_mut().for_each(List::detach);
        self.pointer.flagged.clear();
        self.bound = self.adopt(self.dom.root(), None);
        self.apply_bindings(&Stale::All);
        let nodes = &self.nodes;
        self.memory.retain(|key, _| nodes.contains_key(key));
        self.scrolls.retain(|key, _| nodes.contains_key(key));
        let (plan, dom) = (&self.compiled.plan, &self.dom);
        let bound = |key: &Key| plan.of(dom, *nodes.get(key)?);
        (self.lists).retain(|key, _| bound(key).is_some_and(|it| it.repeat.is_some()));
        self.damage = Damage::Layout;
    }
}
