//! The state of controls: what the markup says, until the user or a binding says otherwise.

mod activate;
mod color;
mod dialog;
mod editor;
mod field;
mod field_keys;
mod file;
mod form;
mod list_box;
mod popover;
mod range;
mod select;

pub use dialog::Modal;
pub use editor::words;
pub use popover::Popover;
pub use range::{Bounds, number};
pub use select::Popup;

use crate::{
    EventKind, Page, Value,
    kind::{Field, Kind, form_of, has},
};
use editor::Editor;
use gpui_mcp_html_markup::{NodeId, State};

#[derive(Default)]
pub struct Memory {
    kind: Kind,
    /// Of a field.
    editor: Option<Editor>,
    /// The editor's text no longer follows the markup.
    written: bool,
    /// Of a range, a drop-down, a colour or a hidden input.
    value: Option<String>,
    /// Of a list box.
    picks: list_box::Picks,
    /// The paths of a file input.
    files: Vec<String>,
    /// Checked or open.
    on: Option<bool>,
    /// The value before the edits for which no `Change` was sent yet.
    uncommitted: Option<Value>,
    /// The user has changed it.
    pub touched: bool,
    /// It is time to show whether it is valid.
    judged: bool,
    /// What its binding last gave it.
    pub bound: Option<Value>,
}

impl Page {
    pub(crate) fn memory(&self, node: NodeId) -> Option<&Memory> {
        self.memory.get(&self.dom.key(node))
    }

    pub(crate) fn memory_mut(&mut self, node: NodeId) -> &mut Memory {
        let dom = &self.dom;
        self.memory.entry(dom.key(node)).or_insert_with(|| Memory {
            kind: Kind::of(dom, node),
            ..Memory::default()
        })
    }

    /// Ties a new element to what is remembered under its key.
    pub(crate) fn recall(&mut self, node: NodeId, kind: Kind) {
        // Or else an edit of `type` would lay a typed password open.
        if self.memory(node).is_some_and(|memory| memory.kind != kind) {
            self.memory.remove(&self.dom.key(node));
        }
        if kind.is_control() || kind.opens() {
            self.controls.insert(node);
        }
    }

    pub(crate) fn is_on(&self, node: NodeId) -> bool {
        let remembered = |node| self.memory(node).and_then(|memory| memory.on);
        remembered(node).unwrap_or_else(|| match Kind::of(&self.dom, node) {
            Kind::Checkbox => has(&self.dom, node, "checked"),
            // Of several that are written as checked, the last one is.
            Kind::Radio if has(&self.dom, node, "checked") => {
                let peers = self.peers(node);
                let last = peers.iter().rfind(|it| has(&self.dom, **it, "checked"));
                last == Some(&node) && peers.iter().all(|it| remembered(*it) != Some(true))
            }
            kind => kind.opens() && has(&self.dom, node, "open"),
        })
    }

    /// The radio buttons or `<details>` with this one's name, itself too, in document order.
    pub(crate) fn peers(&self, node: NodeId) -> Vec<NodeId> {
        let dom = &self.dom;
        let (kind, form) = (Kind::of(dom, node), form_of(dom, node));
        let name = dom.attribute(node, "name").filter(|name| !name.is_empty());
        if name.is_none() || !matches!(kind, Kind::Radio | Kind::Details) {
            return vec![node];
        }
        let alike = |it: &NodeId| {
            dom.attribute(*it, "name") == name
                && Kind::of(dom, *it) == kind
                && form_of(dom, *it) == form
        };
        dom.subtree(dom.root()).filter(alike).collect()
    }

    /// Gives the peers that this turned off.
    pub(crate) fn set_on(&mut self, node: NodeId, on: bool) -> Vec<NodeId> {
        let peers = if on { self.peers(node) } else { Vec::new() };
        let others = peers.iter().filter(|it| **it != node && self.is_on(**it));
        let others: Vec<NodeId> = others.copied().collect();
        self.memory_mut(node).on = Some(on);
        for &other in &others {
            self.memory_mut(other).on = Some(false);
        }
        for changed in peers.into_iter().chain([node]) {
            self.refresh(changed);
        }
        others
    }

    /// The value as a form would send it.
    pub(crate) fn text_of(&self, node: NodeId) -> String {
        let (written, memory) = (self.dom.attribute(node, "value"), self.memory(node));
        let given = memory.and_then(|it| it.value.as_deref());
        match Kind::of(&self.dom, node) {
            Kind::Field(_) => match memory
                .filter(|it| it.written)
                .and_then(|it| it.editor.as_ref())
            {
                Some(editor) => editor.text().into(),
                None => self.default_text(node),
            },
            Kind::Range => {
                let (bounds, wanted) = (self.bounds(node), given.or(written).and_then(number));
                Value::from(wanted.map_or(bounds.at(0.5), |it| bounds.snap(it))).to_string()
            }
            Kind::Select => self
                .chosen(node)
                .map(|it| self.text_of(it))
                .unwrap_or_default(),
            Kind::ListBox => self
                .picked(node)
                .first()
                .map(|it| self.text_of(*it))
                .unwrap_or_default(),
            Kind::Color => format!("#{:06x}", self.color_of(node)),
            Kind::File => self.files(node).first().cloned().unwrap_or_default(),
            Kind::Option => match written {
                Some(value) => value.into(),
                None => crate::kind::collapsed(&self.dom.text_content(node)),
            },
            Kind::Checkbox | Kind::Radio => written.unwrap_or("on").into(),
            _ => given.or(written).unwrap_or_default().into(),
        }
    }

    /// The value as events and sources have it.
    pub(crate) fn value_of(&self, node: NodeId) -> Value {
        match Kind::of(&self.dom, node) {
            Kind::Checkbox => self.is_on(node).into(),
            Kind::Range | Kind::Field(Field::Number) => number(&self.text_of(node)).into(),
            Kind::Field(Field::Date(format)) => {
                let text = Some(self.text_of(node)).filter(|it| format.parse(it).is_some());
                text.unwrap_or_default().into()
            }
            Kind::ListBox if has(&self.dom, node, "multiple") => self
                .picked(node)
                .into_iter()
                .map(|it| self.text_of(it))
                .collect(),
            Kind::File if has(&self.dom, node, "multiple") => self.files(node).iter().collect(),
            Kind::Field(_)
            | Kind::File
            | Kind::Select
            | Kind::ListBox
            | Kind::Color
            | Kind::Radio
            | Kind::Hidden => self.text_of(node).into(),
            Kind::Button => self.dom.attribute(node, "value").into(),
            _ => Value::Null,
        }
    }

    pub(crate) fn bounds(&self, node: NodeId) -> Bounds {
        let slider = Kind::of(&self.dom, node) == Kind::Range;
        Bounds::new(|name| self.dom.attribute(node, name), slider)
    }

    /// Gives a value to a control that is not ticked, or to a hidden input, with no events.
    pub(crate) fn assign(&mut self, node: NodeId, value: &Value) {
        match Kind::of(&self.dom, node) {
            Kind::Field(_) => self.assign_text(node, &value.to_string()),
            Kind::ListBox => self.assign_picks(node, value),
            Kind::File => self.assign_files(node, value),
            _ => self.memory_mut(node).value = Some(value.to_string()),
        }
        self.refresh(node);
    }

    pub(crate) fn refresh_controls(&mut self) {
        self.update_top_layer();
        for node in self.controls.clone() {
            self.refresh(node);
        }
    }

    /// Makes the document show a control's state.
    pub(crate) fn refresh(&mut self, node: NodeId) {
        let kind = Kind::of(&self.dom, node);
        match kind {
            Kind::Field(_) => self.refresh_field(node),
            Kind::Select => self.refresh_select(node),
            Kind::ListBox => self.mark_options(node, &self.picked(node)),
            Kind::Color => self.refresh_color(node),
            Kind::File => self.refresh_files(node),
            Kind::Checkbox | Kind::Radio | Kind::Details | Kind::Dialog => {
                let flag = if kind.opens() {
                    State::OPEN
                } else {
                    State::CHECKED
                };
                let (on, key) = (self.is_on(node), self.dom.key(node));
                let modal = self.modals.iter().any(|modal| modal.key == key);
                if self.dom.set_state(node, flag, on)
                    | self.dom.set_state(node, State::MODAL, modal)
                {
                    self.repaint();
                }
            }
            Kind::Range => {
                let value = self.value_of(node).as_number().unwrap_or_default();
                let part = self.bounds(node).part(value) as f32;
                if self.looks.fractions.insert(node, part) != Some(part) {
                    self.repaint();
                }
            }
            _ => return,
        }
        if kind.is_control() {
            let invalid = self.complaint(node).is_some();
            let judged = self.memory(node).is_some_and(|memory| memory.judged);
            self.dom.set_state(node, State::INVALID, invalid);
            if self
                .dom
                .set_state(node, State::USER_INVALID, invalid && judged)
            {
                self.repaint();
            }
        }
    }

    /// The user has changed a control, whose value was `before`.
    pub(crate) fn edited(&mut self, node: NodeId, before: Value) {
        let memory = self.memory_mut(node);
        memory.touched = true;
        memory.uncommitted.get_or_insert(before);
        self.refresh(node);
        self.write_back(node);
        self.bubble(node, EventKind::Input, self.value_of(node));
    }

    /// The user is done with changing it.
    pub(crate) fn commit(&mut self, node: NodeId) {
        let memory = self.memory.get_mut(&self.dom.key(node));
        let Some(before) = memory.and_then(|it| it.uncommitted.take()) else {
            return;
        };
        self.memory_mut(node).judged = true;
        self.refresh(node);
        let value = self.value_of(node);
        if value != before {
            self.bubble(node, EventKind::Change, value);
        }
    }

    /// The user gives a range, a select or a field a whole new value.
    pub(crate) fn choose(&mut self, node: NodeId, value: &Value) {
        let before = self.value_of(node);
        let pending = self.memory_mut(node).uncommitted.take();
        self.assign(node, value);
        self.memory_mut(node).uncommitted = pending;
        if self.value_of(node) != before {
            self.edited(node, before);
        }
    }
}
