//! Turns a frame into a tree: pure functions over plain data.

mod component;
mod dialog;
mod document;
mod drafts;
mod fields;
mod frame;
mod ids;
mod keyed;
mod kit;
mod labels;
pub mod looks;
mod meaning;
mod node;
mod outline;
pub mod picture;
mod pointing;
mod reach;
mod redact;
mod roles;
mod rows;
mod sources;
mod withheld;

pub use document::{Document, Embedded, Member};
pub use frame::*;
pub use redact::Concealment;
pub(crate) use redact::MASKS;
pub use roles::{Declared, FieldKind};

use gpui_mcp_protocol::{
    Diagnostic, Flags, Guard, Key, Node, Point, Rect, Result, Tree, bail, error, limits,
};
use outline::Outline;
use reach::Reach;
use std::sync::atomic::{AtomicU64, Ordering};

static EDITIONS: AtomicU64 = AtomicU64::new(1);

/// A frame's tree, with what is needed to act on it.
pub struct Scene {
    pub tree: Tree,
    /// The places that a picture must not show.
    pub redacted: Vec<Rect>,
    /// The texts of those places.
    erased: Vec<String>,
    parts: Vec<Parts>,
    frame: Frame,
    outline: Outline,
}

/// The elements behind a node.
#[derive(Clone, Copy)]
pub(crate) struct Parts {
    element: usize,
    pub itself: Address,
    pub focus: Address,
    pub value: Address,
    pub handler: Option<Address>,
    /// Its value is one that the app states, and not the text that it draws.
    pub says_value: bool,
    pub one_line: bool,
}

impl Scene {
    /// Whether it is a drawn field to which the app may pass keys, as no other field has the focus.
    fn may_get_keys(&self, node: &Node) -> bool {
        let has_them = |other: &Node| other.flags.contains(Flags::EDITABLE | Flags::FOCUSED);
        node.is(Flags::DRAWN_FIELD)
            && !node.is(Flags::FOCUSABLE)
            && !self.tree.nodes.iter().any(has_them)
    }

    pub fn new(frame: Frame) -> Self {
        Self::concealing(frame, &Concealment::default())
    }

    pub fn concealing(mut frame: Frame, concealment: &Concealment) -> Self {
        let outline = Outline::new(&frame);
        component::declare(&mut frame, &outline);
        let fields = fields::find(&frame);
        redact::mark_passwords(&mut frame, &outline, &fields);
        let concealed = redact::conceal(&mut frame, &outline, &fields, concealment);
        let (redacted, erased) = redact::apply(&mut frame, &outline);
        let (mut tree, parts) = tree(&frame, &outline, drafts::choose(&frame, &outline, &fields));
        for node in tree
            .nodes
            .iter_mut()
            .filter(|node| concealed.contains(&node.key))
        {
            node.flags |= Flags::CONCEALED;
        }
        Self {
            tree,
            redacted,
            erased,
            parts,
            frame,
            outline,
        }
    }

    pub(crate) fn find(&self, key: Key) -> Result<(&Node, Parts)> {
        let index = self.tree.nodes.iter().position(|node| node.key == key);
        let index = index.ok_or_else(|| error!(Mismatch, "the element is gone"))?;
        Ok((&self.tree.nodes[index], self.parts[index]))
    }

    /// Whether the element is still as a driver saw it.
    pub fn check(&self, guard: &Guard, pointer: Point) -> Result<()> {
        let (node, Parts { element, .. }) = self.find(guard.key)?;
        let pointer = guard.pointer.unwrap_or(pointer);
        let has_focus = |&at: &usize| {
            let focus = self.frame.elements[at].own_focus();
            focus.is_some() && focus == self.frame.focus
        };
        let declares = |state| node.is(state) && !node.is(Flags::STATE_INFERRED);
        let fault = if guard.name.is_some() && guard.name != node.name {
            "has another name now"
        } else if guard.enabled && declares(Flags::DISABLED) {
            "is disabled now"
        } else if guard.writable && declares(Flags::READ_ONLY) {
            "is read-only now"
        } else if guard.focused
            && !self.outline.subtree(element).iter().any(has_focus)
            && !self.may_get_keys(node)
        {
            "does not have the focus"
        } else if !guard.under_pointer {
            return Ok(());
        } else if !node
            .visible()
            .is_some_and(|visible| visible.contains(pointer))
        {
            "has moved from under the pointer"
        } else if Reach::new(&self.frame, &self.outline)
            .cover_at(element, pointer)
            .is_some()
        {
            "is covered now"
        } else {
            return Ok(());
        };
        bail!(Mismatch, "the element {fault}")
    }
}

fn tree(frame: &Frame, outline: &Outline, drafts: Vec<drafts::Draft>) -> (Tree, Vec<Parts>) {
    let reach = Reach::new(frame, outline);
    let mut sources = sources::Sources::default();
    let mut budget = node::Budget::default();
    let most = drafts.len().min(limits::NODES);
    let mut tree = Tree {
        edition: EDITIONS.fetch_add(1, Ordering::Relaxed),
        nodes: Vec::with_capacity(most),
        ..Tree::default()
    };
    let mut parts = Vec::with_capacity(most);
    // For each draft that was kept, its node and depth.
    let mut kept: Vec<Option<(u32, usize)>> = Vec::with_capacity(drafts.len());
    let mut node_of = vec![None; frame.elements.len()];
    let mut covers = Vec::new();
    let mut omitted = None;
    for draft in &drafts {
        let index = tree.nodes.len() as u32;
        let parent = draft.parent.map(|parent| kept[parent]);
        let depth = parent.map_or(0, |parent| {
            parent.map_or(usize::MAX, |(_, depth)| depth + 1)
        });
        if depth >= limits::DEPTH || tree.nodes.len() >= limits::NODES {
            omitted.get_or_insert((0, index.checked_sub(1))).0 += 1;
            kept.push(None);
            continue;
        }
        kept.push(Some((index, depth)));
        node_of[draft.element].get_or_insert(index);

        let place = &outline.places[draft.element];
        let mut node = node::build(frame, outline, draft, &mut budget);
        node.parent = parent.flatten().map(|(parent, _)| parent);
        // The picture of a control stands for that control.
        let in_control = |parent: u32| tree.nodes[parent as usize].is(Flags::CONTROL);
        node.icon
            .take_if(|_| !draft.control && node.parent.is_some_and(in_control));
        let joins = (parts.last())
            .map(|last: &Parts| outline.common_depth(frame, last.element, draft.element));
        node.joins = u16::try_from(joins.unwrap_or(0)).unwrap_or(u16::MAX);
        if let Some(member) = &frame.elements[draft.element].member {
            node.source = Some(sources.index_written(member));
        } else {
            node.source = place.source.map(|source| sources.index(source));
            node.app_source = place
                .app_source
                .map(|source| sources.index(source))
                .filter(|&app| Some(app) != node.source);
        }
        if let Some(visible) = node.visible() {
            match reach.point(
                draft.element,
                visible,
                draft.control && draft.field.is_none(),
            ) {
                Ok(point) => node.press_at = (point != visible.center()).then_some(point),
                Err(cover) => covers.push((index, cover)),
            }
        }
        if place.duplicate && draft.id.is_some() {
            tree.diagnostics
                .push(Diagnostic::DuplicateId { node: index });
        }
        let nameless = [&node.name, &node.text, &node.placeholder]
            .iter()
            .all(|text| text.is_none());
        if nameless && roles::is_control(node.role) && !node.is(Flags::REDACTED | Flags::HIDDEN) {
            tree.diagnostics.push(Diagnostic::Unnamed { node: index });
        }
        tree.nodes.push(node);
        let (element, field) = (draft.element, draft.field);
        let said = frame.elements[draft.described_by()].semantics.as_ref();
        parts.push(Parts {
            element,
            itself: frame.address(element),
            focus: frame.address(field.and_then(|field| field.focus).unwrap_or(element)),
            value: frame.address(draft.described_by()),
            says_value: said.is_some_and(|said| said.value.is_some()),
            one_line: said.is_some_and(|said| said.one_line),
            handler: field.and_then(|field| Some(frame.address(field.handler?))),
        });
    }
    for (index, cover) in covers {
        let node = &mut tree.nodes[index as usize];
        node.flags.set(Flags::COVERED, true);
        node.covered_by = std::iter::once(cover)
            .chain(outline::ancestors(frame, cover))
            .find_map(|at| node_of[at]);
    }
    tree.diagnostics.truncate(limits::DIAGNOSTICS);
    tree.diagnostics
        .extend(omitted.map(|(count, after)| Diagnostic::Omitted { count, after }));
    keyed::mark(frame, outline, &parts, &mut tree.nodes);
    ids::name_fields(&mut tree.nodes);
    ids::tell_twins_apart(&mut tree.nodes);
    tree.sources = sources.lines;
    (tree, parts)
}
