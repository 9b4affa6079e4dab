//! Changes to the tree. One that changes nothing marks nothing.

use super::{Changes, Data, Dirt, Dom, Node, NodeId, State};
use crate::Damage;
use html5ever::LocalName;

impl Dom {
    /// Sets a text node's text, or makes the text an element's only child.
    pub fn set_text(&mut self, node: NodeId, text: &str) {
        if let Data::Text(old) = &mut self.node_mut(node).data {
            if old != text {
                let emptiness_changes = old.is_empty() != text.is_empty();
                text.clone_into(old);
                self.mark_direction(node);
                self.damage(Damage::Layout);
                if let Some(parent) = self.parent(node).filter(|_| emptiness_changes) {
                    self.mark_markup(parent).children = true;
                }
            }
            return;
        }
        let only = self
            .first_child(node)
            .filter(|&first| self.next_sibling(first).is_none() && self.text(first).is_some());
        if let Some(only) = only {
            return self.set_text(only, text);
        }
        while let Some(child) = self.first_child(node) {
            self.remove(child);
        }
        if !text.is_empty() {
            let child = self.create(Data::Text(text.to_owned()));
            self.insert(node, child, None);
        }
    }

    /// `None` removes the attribute.
    pub fn set_attribute(&mut self, node: NodeId, name: &str, value: Option<&str>) {
        let Some(element) = self.element_mut(node) else {
            return;
        };
        if element.attribute(name) == value {
            return;
        }
        let at = element.attributes.iter().position(|(n, _)| &**n == name);
        match (at, value) {
            (Some(at), Some(value)) => element.attributes[at].1 = value.into(),
            (Some(at), None) => drop(element.attributes.remove(at)),
            (None, Some(value)) => element
                .attributes
                .push((LocalName::from(name), value.into())),
            (None, None) => {}
        }
        if name == "class" {
            element.index_classes();
        }
        self.mark_markup(node).attributes = true;
        let only_styles = matches!(name, "class" | "style" | "id")
            || name.starts_with("aria-")
            || name.starts_with("data-");
        if !only_styles {
            self.damage(Damage::Layout);
        }
    }

    pub fn set_class(&mut self, node: NodeId, class: &str, on: bool) {
        let Some(element) = self.element(node).filter(|e| e.has_class(class) != on) else {
            return;
        };
        let others = element.classes().filter(|other| *other != class);
        let list: Vec<_> = others.chain(on.then_some(class)).collect();
        self.set_attribute(node, "class", Some(&list.join(" ")));
    }

    /// Tells whether anything changed.
    pub fn set_state(&mut self, node: NodeId, flags: State, on: bool) -> bool {
        let Some(element) = self.element_mut(node) else {
            return false;
        };
        let flipped = element.state.differences(element.state.with(flags, on));
        if flipped == State::NONE {
            return false;
        }
        element.state = element.state.with(flags, on);
        let tag = element.tag();
        let opens = flipped.contains(State::OPEN) && matches!(tag, "details" | "dialog");
        // Native controls show their state whatever the styles say.
        if matches!(
            tag,
            "input" | "button" | "select" | "option" | "textarea" | "progress"
        ) {
            self.damage(Damage::Paint);
        }
        if opens {
            self.set_attribute(node, "open", on.then_some(""));
        }
        if flipped.intersects(State::MODAL | State::POPOVER_OPEN) {
            self.damage(Damage::Layout);
        }
        self.changes.states = self.changes.states | flipped;
        let dirt = self.mark(node);
        dirt.state = dirt.state | flipped;
        true
    }

    pub fn set_key(&mut self, node: NodeId, key: u64) {
        if let Some(element) = self.element_mut(node) {
            element.key = key;
        }
    }

    /// A detached copy of a node and all under it. A copied `<template>` shares its content.
    pub fn clone_subtree(&mut self, node: NodeId) -> NodeId {
        let copy = self.create(self.node(node).data.clone());
        let mut next = self.node(node).first;
        while let Some(child) = next {
            let child_copy = self.clone_subtree(child);
            self.link(copy, child_copy, None);
            next = self.next_sibling(child);
        }
        copy
    }

    /// Detached copies of the nodes at the top of a template's content, text included.
    pub fn instantiate(&mut self, template: NodeId) -> Vec<NodeId> {
        let content = self.template_content(template).into_iter();
        let nodes: Vec<_> = content.flat_map(|content| self.children(content)).collect();
        nodes.into_iter().map(|n| self.clone_subtree(n)).collect()
    }

    /// Puts or moves `child` before `before`, which is a child of `parent`, or else at the end.
    pub fn insert(&mut self, parent: NodeId, child: NodeId, before: Option<NodeId>) {
        let old_parent = self.node(child).parent;
        if old_parent == Some(parent)
            && (before == Some(child) || self.next_sibling(child) == before)
        {
            return;
        }
        if old_parent == Some(parent) {
            self.unlink(child);
        } else {
            self.detach(child);
        }
        self.link(parent, child, before);
        self.mark_direction(parent);
        self.mark_markup(parent).children = true;
        self.mark_markup(child).attributes = true;
        self.damage(Damage::Layout);
    }

    /// Takes a node out of the tree and keeps it for a later [`Dom::insert`].
    pub fn detach(&mut self, node: NodeId) {
        if let Some(parent) = self.node(node).parent {
            self.unlink(node);
            self.mark_markup(parent).children = true;
            self.damage(Damage::Layout);
            for node in self.whole_subtree(node).collect::<Vec<_>>() {
                if !std::mem::replace(&mut self.node_mut(node).dirt.fresh, true) {
                    self.changes.detached.push(node);
                }
            }
        }
    }

    /// Takes a node out of the tree and frees it, with all under it.
    pub fn remove(&mut self, node: NodeId) {
        if matches!(self.node(node).data, Data::Free) {
            return;
        }
        self.detach(node);
        for node in self.whole_subtree(node).collect::<Vec<_>>() {
            *self.node_mut(node) = Node::new(Data::Free);
            self.free.push(node);
        }
    }

    pub(crate) fn create(&mut self, data: Data) -> NodeId {
        if let Some(node) = self.free.pop() {
            *self.node_mut(node) = Node::new(data);
            return node;
        }
        self.nodes.push(Node::new(data));
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub(crate) fn link(&mut self, parent: NodeId, child: NodeId, before: Option<NodeId>) {
        let previous = match before {
            Some(before) => self.node_mut(before).previous.replace(child),
            None => self.node_mut(parent).last.replace(child),
        };
        match previous {
            Some(previous) => self.node_mut(previous).next = Some(child),
            None => self.node_mut(parent).first = Some(child),
        }
        let node = self.node_mut(child);
        (node.parent, node.previous, node.next) = (Some(parent), previous, before);
    }

    pub(crate) fn unlink(&mut self, child: NodeId) {
        let node = self.node_mut(child);
        let (previous, next) = (node.previous.take(), node.next.take());
        let Some(parent) = node.parent.take() else {
            return;
        };
        match previous {
            Some(previous) => self.node_mut(previous).next = next,
            None => self.node_mut(parent).first = next,
        }
        match next {
            Some(next) => self.node_mut(next).previous = previous,
            None => self.node_mut(parent).last = previous,
        }
    }

    pub(super) fn mark_markup(&mut self, node: NodeId) -> &mut Dirt {
        self.changes.markup = true;
        self.mark(node)
    }

    /// Leads the next restyle to this node.
    pub(crate) fn mark(&mut self, node: NodeId) -> &mut Dirt {
        let mut next = Some(node);
        while let Some(node) = next {
            self.node_mut(node).dirt.below = true;
            next = self.node(node).parent;
        }
        &mut self.node_mut(node).dirt
    }

    pub(crate) fn dirt(&self, node: NodeId) -> Dirt {
        self.node(node).dirt
    }

    pub(crate) fn clean(&mut self, node: NodeId) {
        self.node_mut(node).dirt = Dirt::default();
    }

    pub(crate) fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    fn damage(&mut self, damage: Damage) {
        self.changes.damage = self.changes.damage.max(damage);
    }
}

impl Node {
    fn new(data: Data) -> Self {
        Self {
            parent: None,
            first: None,
            last: None,
            previous: None,
            next: None,
            dirt: Dirt {
                fresh: true,
                ..Dirt::default()
            },
            data,
        }
    }
}
