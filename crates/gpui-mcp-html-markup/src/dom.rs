//! The document tree: an arena of elements and text. Changes mark what must be restyled.

mod date;
mod direction;
mod element;
mod mutation;
mod patch;

pub use date::DateFormat;
pub(crate) use element::hash_name;
pub use element::{Element, State};
pub use patch::Patch;

/// Stays valid until its node is removed, after which a new node may take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

impl NodeId {
    /// Below [`Dom::capacity`], for tables that lie beside the arena.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Data {
    Element(Element),
    Text(String),
    /// Holds the root, or the content of a `<template>`.
    Fragment,
    Free,
}

/// What the next restyle must do at a node.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dirt {
    /// The node is new here, so whatever is stored under its id is another's.
    pub fresh: bool,
    pub attributes: bool,
    pub children: bool,
    /// The states that flipped.
    pub state: State,
    pub below: bool,
}

#[derive(Clone, Debug)]
struct Node {
    parent: Option<NodeId>,
    first: Option<NodeId>,
    last: Option<NodeId>,
    previous: Option<NodeId>,
    next: Option<NodeId>,
    dirt: Dirt,
    data: Data,
}

/// Comments and the doctype are left out. Documents are always in standards mode.
#[derive(Clone, Debug)]
pub struct Dom {
    nodes: Vec<Node>,
    free: Vec<NodeId>,
    root: NodeId,
    changes: Changes,
}

/// What happened since the last restyle.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    pub damage: crate::Damage,
    pub detached: Vec<NodeId>,
    /// The states that flipped anywhere.
    pub states: State,
    /// Whether any attribute or any list of children changed.
    pub markup: bool,
}

impl Dom {
    pub(crate) fn empty() -> Self {
        Self {
            nodes: Vec::new(),
            free: Vec::new(),
            root: NodeId(0),
            changes: Changes::default(),
        }
    }

    pub(crate) fn set_root(&mut self, root: NodeId) {
        self.root = root;
    }

    /// The parent, also when it is no element.
    pub(crate) fn container(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).parent
    }

    pub(crate) fn text_mut(&mut self, node: NodeId) -> Option<&mut String> {
        match &mut self.node_mut(node).data {
            Data::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The `<html>` element.
    pub fn root(&self) -> NodeId {
        self.root
    }

    pub fn body(&self) -> Option<NodeId> {
        self.children(self.root).find(|&n| self.tag(n) == "body")
    }

    pub fn capacity(&self) -> usize {
        self.nodes.len()
    }

    fn node(&self, node: NodeId) -> &Node {
        &self.nodes[node.index()]
    }

    fn node_mut(&mut self, node: NodeId) -> &mut Node {
        &mut self.nodes[node.index()]
    }

    pub fn element(&self, node: NodeId) -> Option<&Element> {
        match &self.node(node).data {
            Data::Element(element) => Some(element),
            _ => None,
        }
    }

    pub(crate) fn element_mut(&mut self, node: NodeId) -> Option<&mut Element> {
        match &mut self.node_mut(node).data {
            Data::Element(element) => Some(element),
            _ => None,
        }
    }

    /// All of them, in no order.
    pub(crate) fn elements_mut(&mut self) -> impl Iterator<Item = &mut Element> {
        self.nodes
            .iter_mut()
            .filter_map(|node| match &mut node.data {
                Data::Element(element) => Some(element),
                _ => None,
            })
    }

    /// The text of a text node.
    pub fn text(&self, node: NodeId) -> Option<&str> {
        match &self.node(node).data {
            Data::Text(text) => Some(text),
            _ => None,
        }
    }

    /// In lower case. Empty for text.
    pub fn tag(&self, node: NodeId) -> &str {
        self.element(node).map_or("", Element::tag)
    }

    pub fn attribute(&self, node: NodeId, name: &str) -> Option<&str> {
        self.element(node)?.attribute(name)
    }

    pub fn state(&self, node: NodeId) -> State {
        self.element(node).map_or(State::NONE, Element::state)
    }

    pub fn key(&self, node: NodeId) -> u64 {
        self.element(node).map_or(0, Element::key)
    }

    /// The parent element: `None` for the root and at the top of a template's content.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        let parent = self.node(node).parent;
        parent.filter(|&parent| self.element(parent).is_some())
    }

    /// To all but the cascade, an inline `<svg>` is a leaf.
    fn shows_children(&self, node: NodeId) -> bool {
        self.element(node)
            .is_none_or(|element| element.svg.is_none())
    }

    pub fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).first.filter(|_| self.shows_children(node))
    }

    pub fn last_child(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).last.filter(|_| self.shows_children(node))
    }

    /// With the insides of an `<svg>`.
    pub(crate) fn all_children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(self.node(node).first, |&child| self.next_sibling(child))
    }

    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).next
    }

    pub fn previous_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).previous
    }

    /// Elements and text. A `<template>` has none: see [`Dom::template_content`].
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + Clone + '_ {
        std::iter::successors(self.first_child(node), |&child| self.next_sibling(child))
    }

    pub fn child_elements(&self, node: NodeId) -> impl Iterator<Item = NodeId> + Clone + '_ {
        self.children(node).filter(|&n| self.element(n).is_some())
    }

    /// From the parent up to the root.
    pub fn ancestors(&self, node: NodeId) -> impl Iterator<Item = NodeId> + Clone + '_ {
        std::iter::successors(self.parent(node), |&node| self.parent(node))
    }

    /// `top` itself, then the elements and text under it, in document order.
    pub fn subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> + Clone + '_ {
        self.walk(top, Self::first_child)
    }

    /// With the insides of each `<svg>`.
    pub(crate) fn whole_subtree(&self, top: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        self.walk(top, |dom, node| dom.node(node).first)
    }

    fn walk(
        &self,
        top: NodeId,
        first: impl Fn(&Self, NodeId) -> Option<NodeId> + Clone,
    ) -> impl Iterator<Item = NodeId> + Clone {
        std::iter::successors(Some(top), move |&node| {
            first(self, node).or_else(|| {
                std::iter::successors(Some(node), |&node| self.node(node).parent)
                    .take_while(|&node| node != top)
                    .find_map(|node| self.next_sibling(node))
            })
        })
    }

    pub fn text_content(&self, node: NodeId) -> String {
        self.subtree(node).filter_map(|n| self.text(n)).collect()
    }

    /// Walks the document, without the content of templates.
    pub fn by_id(&self, id: &str) -> Option<NodeId> {
        let mut nodes = self.subtree(self.root);
        nodes.find(|&node| self.element(node).and_then(Element::id) == Some(id))
    }

    /// A node that is neither element nor text, whose children are the template's content.
    pub fn template_content(&self, template: NodeId) -> Option<NodeId> {
        self.element(template)?.content
    }
}
