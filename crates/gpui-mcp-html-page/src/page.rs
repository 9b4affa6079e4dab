//! The running document: all that it holds, and how elements enter and leave it.

use crate::{
    Accessible, Compiled, Effect, Environment, Input, Outcome, Value,
    bindings::{List, Row, Stale},
    controls::{Memory, Modal, Popover, Popup},
    field_damage::FieldDamage,
    focus::Focus,
    keys::{Key, key_of},
    kind::Kind,
    pointer::Pointer,
    selection::Selection,
    transition::Named,
};
use gpui_mcp_html_layout::Layout;
use gpui_mcp_html_markup::{
    Damage, Diagnostic, Dom, FontUnits, NodeId, Styles, UnitFont, geometry::Point,
};
use gpui_mcp_html_paint::{Painter, Picture};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// Faults in the data can be without number.
const MOST_WARNINGS: usize = 200;

/// Elements come and go only while a frame is made, so input always meets the document that
/// the user sees. What must outlast an element is kept under its key.
pub struct Page {
    pub(crate) compiled: Compiled,
    /// Takes over with the next frame.
    pub(crate) pending: Option<Compiled>,
    pub(crate) dom: Dom,
    pub(crate) styles: Styles,
    pub(crate) layout: Layout,
    pub(crate) font_units: Vec<(UnitFont, FontUnits)>,
    /// The families for which a warning was given or is not due.
    pub(crate) checked_fonts: FxHashSet<std::sync::Arc<str>>,
    pub(crate) painter: Painter,
    pub(crate) boxes: gpui_mcp_html_layout::Inputs,
    pub(crate) looks: gpui_mcp_html_paint::Inputs,
    pub(crate) picture: Picture,
    /// Of the latest frame.
    pub(crate) environment: Option<Environment>,
    /// What the next frame must do again.
    pub(crate) damage: Damage,
    pub(crate) field_damage: Option<FieldDamage>,

    pub(crate) nodes: FxHashMap<Key, NodeId>,
    /// The elements that have a state of their own.
    pub(crate) controls: BTreeSet<NodeId>,
    pub(crate) memory: FxHashMap<Key, Memory>,
    pub(crate) scrolls: FxHashMap<Key, Point>,
    /// From the bottom up.
    pub(crate) modals: Vec<Modal>,
    pub(crate) popovers: Vec<Popover>,
    pub(crate) popup: Option<Popup>,
    pub(crate) focus: Focus,
    pub(crate) pointer: Pointer,
    /// Of the document's text. A field has its own.
    pub(crate) selection: Option<Selection>,

    pub(crate) values: FxHashMap<String, Value>,
    /// The sources that password fields have been bound to, in this document or an earlier one.
    pub(crate) secrets: FxHashSet<String>,
    /// The bindings that are to be applied again.
    pub(crate) stale: Option<Stale>,
    /// A binding has given a control a state, which may change what others show.
    pub(crate) stale_controls: bool,
    /// The targets of bindings, without those in rows.
    pub(crate) bound: Vec<NodeId>,
    /// By the key of the template.
    pub(crate) lists: FxHashMap<Key, List>,
    pub(crate) rows: FxHashMap<Key, Row>,
    pub(crate) row_roots: FxHashMap<NodeId, Key>,
    /// What bindings or a reload changed for the coming frame.
    pub(crate) altered: Vec<Key>,
    /// The elements with a `view-transition-name`, before those changes.
    pub(crate) named: Option<Vec<Named>>,
    /// The same for the last whole picture, once they have been looked for.
    pub(crate) named_in_picture: Option<Vec<Named>>,

    pub(crate) effects: Vec<Effect>,
    warnings: Vec<Diagnostic>,
    pub(crate) warned: FxHashSet<Diagnostic>,
    pub(crate) accessible: Option<std::rc::Rc<[Accessible]>>,
    #[cfg(feature = "bridge")]
    pub(crate) description: Option<std::sync::Arc<gpui_mcp_core::scene::Document>>,
}

impl Page {
    pub fn new(compiled: Compiled) -> Self {
        let mut page = Self {
            dom: compiled.document.dom.clone(),
            styles: Styles::new(compiled.document.sheets.clone()),
            compiled,
            pending: None,
            layout: Layout::default(),
            font_units: Vec::new(),
            checked_fonts: Default::default(),
            painter: Painter::default(),
            boxes: Default::default(),
            looks: Default::default(),
            picture: Picture::default(),
            environment: None,
            damage: Damage::Layout,
            field_damage: None,
            nodes: Default::default(),
            controls: Default::default(),
            memory: Default::default(),
            scrolls: Default::default(),
            modals: Vec::new(),
            popovers: Vec::new(),
            popup: None,
            focus: Focus::new(),
            pointer: Pointer::default(),
            selection: None,
            values: Default::default(),
            secrets: Default::default(),
            stale: Some(Stale::All),
            stale_controls: false,
            bound: Vec::new(),
            lists: Default::default(),
            rows: Default::default(),
            row_roots: Default::default(),
            altered: Vec::new(),
            named: None,
            named_in_picture: None,
            effects: Vec::new(),
            warnings: Vec::new(),
            warned: Default::default(),
            accessible: None,
            #[cfg(feature = "bridge")]
            description: None,
        };
        page.painter.set_bundle(&page.compiled.bundle);
        page.bound = page.adopt(page.dom.root(), None);
        page
    }

    /// The registered names that the bindings read.
    pub fn sources(&self) -> &[String] {
        &self.latest().plan.sources
    }

    /// Shows with the next frame.
    pub fn set_source(&mut self, name: &str, value: Value) {
        if self.values.get(name) != Some(&value) {
            self.source_changed(name);
        }
        // An equal value is taken too, as the next comparison is then one of pointers.
        match self.values.get_mut(name) {
            Some(old) => *old = value,
            None => drop(self.values.insert(name.into(), value)),
        }
    }

    pub fn input(&mut self, input: Input) -> Outcome {
        self.act(|page| match input {
            Input::PointerMove { at } => page.pointer_move(Some(at)),
            Input::PointerLeave => page.pointer_move(None),
            Input::PointerDown {
                at,
                count,
                modifiers,
            } => page.pointer_down(at, count, modifiers),
            Input::PointerUp { at } => page.pointer_up(at),
            Input::Wheel { at, delta } => page.wheel(at, delta),
            Input::KeyDown { key, modifiers } => page.key_down(&key, modifiers),
            Input::KeyUp { key } => page.key_up(&key),
            Input::Paste(text) => page.paste(&text),
            Input::Replace { range, text } => page.type_text(range, &text),
            Input::ReplaceAndMark {
                range,
                text,
                selection,
            } => page.compose(range, &text, selection),
            Input::Unmark => page.unmark(),
            Input::FilesChosen { key, paths } => page.take_files(key, paths),
            Input::FilesDropped { at, paths } => page.drop_files(at, paths),
            Input::FocusEnters { forward } => page.focus_enters(forward),
        })
    }

    /// Runs something that the user does, which gives whether it was handled.
    pub(crate) fn act(&mut self, action: impl FnOnce(&mut Self) -> bool) -> Outcome {
        let cursor = self.cursor();
        let handled = action(self);
        self.announce_focus();
        let flipped = self.update_flags();
        let effects = self.take_effects();
        let due = self.stale.is_some() || self.is_damaged() || !effects.is_empty();
        Outcome {
            handled,
            redraw: flipped || due || cursor != self.cursor(),
            effects,
        }
    }

    /// Those that arose while a frame was made, such as the `Focus` event of `autofocus`.
    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// What went wrong while the page ran. Each is given once for a document.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    pub(crate) fn warn(&mut self, warning: Diagnostic) {
        if self.warned.len() < MOST_WARNINGS && self.warned.insert(warning.clone()) {
            self.warnings.push(warning);
        }
    }

    pub(crate) fn node(&self, key: Key) -> Option<NodeId> {
        self.nodes.get(&key).copied()
    }

    pub(crate) fn repaint(&mut self) {
        self.damage = self.damage.max(Damage::Paint);
    }

    /// Takes in new elements, which may be those of a row. Gives the targets of bindings.
    pub(crate) fn adopt(&mut self, top: NodeId, row: Option<Key>) -> Vec<NodeId> {
        let mut bound = Vec::new();
        let elements = self
            .dom
            .subtree(top)
            .filter(|it| self.dom.element(*it).is_some());
        for node in Vec::from_iter(elements) {
            if let Some(row) = row {
                self.dom.set_key(node, key_of((row, self.dom.key(node))));
            }
            self.nodes.insert(self.dom.key(node), node);
            self.recall(node, Kind::of(&self.dom, node));
            match self.dom.tag(node) {
                "img" => self.measure_image(node),
                tag if self.compiled.components.contains(tag) => {
                    self.boxes.components.insert(node);
                }
                _ => {}
            }
            bound.extend(self.compiled.plan.of(&self.dom, node).map(|_| node));
        }
        bound
    }

    /// Lets go of elements that are about to be removed. Gives what it remembered of them.
    pub(crate) fn forget(&mut self, top: NodeId) -> Vec<(Key, Memory)> {
        let mut memories = Vec::new();
        for node in Vec::from_iter(self.dom.subtree(top)) {
            let key = self.dom.key(node);
            if self.nodes.remove(&key).is_none() {
                continue;
            }
            memories.extend(self.forget_list(key));
            memories.extend(self.memory.remove_entry(&key));
            self.scrolls.remove(&key);
            self.controls.remove(&node);
            self.boxes.fields.remove(&node);
            self.boxes.images.remove(&node);
            self.boxes.components.remove(&node);
            self.boxes.space_before.remove(&node);
            self.boxes.space_after.remove(&node);
            self.looks.fractions.remove(&node);
            self.looks.colors.remove(&node);
        }
        memories
    }

    pub(crate) fn measure_image(&mut self, node: NodeId) {
        self.boxes.images.remove(&node);
        let bound = self.compiled.plan.of(&self.dom, node).is_some();
        match self.painter.image_size(&self.dom, node) {
            Ok(size) => drop(self.boxes.images.insert(node, size)),
            Err(_) if bound && self.dom.attribute(node, "src").is_none() => {}
            Err(warning) => self.warn(warning),
        }
    }
}
