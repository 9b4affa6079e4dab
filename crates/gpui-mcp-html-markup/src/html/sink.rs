//! Builds the tree as `html5ever` directs.

use super::{DEEPEST, Parsed};
use crate::{
    Dom, NodeId,
    dom::{Data, Element},
};
use html5ever::{
    Attribute, QualName, local_name, ns,
    tendril::StrTendril,
    tree_builder::{ElementFlags, NodeOrText, QuirksMode, TreeSink},
};
use std::{
    borrow::Cow,
    cell::{Cell, Ref, RefCell},
};

pub struct Sink {
    pub dom: RefCell<Dom>,
    document: NodeId,
    /// Stands for every comment, and is never linked.
    comment: NodeId,
    names: RefCell<Vec<QualName>>,
    depths: RefCell<Vec<usize>>,
    /// The line and column of the tag that is being read.
    pub position: Cell<(u32, u32)>,
    pub too_deep: Cell<bool>,
    /// Whether the last token broke HTML's rules.
    pub misplaced: Cell<bool>,
    pub new_style: Cell<Option<NodeId>>,
    pub new_text: Cell<Option<NodeId>>,
}

impl Sink {
    pub fn new() -> Self {
        let mut dom = Dom::empty();
        Self {
            document: dom.create(Data::Fragment),
            comment: dom.create(Data::Fragment),
            dom: RefCell::new(dom),
            names: RefCell::default(),
            depths: RefCell::default(),
            position: Cell::new((1, 1)),
            too_deep: Cell::new(false),
            misplaced: Cell::new(false),
            new_style: Cell::new(None),
            new_text: Cell::new(None),
        }
    }

    fn put(&self, parent: NodeId, child: NodeOrText<NodeId>, before: Option<NodeId>) {
        let dom = &mut *self.dom.borrow_mut();
        match child {
            NodeOrText::AppendNode(node) if node == self.comment => {}
            NodeOrText::AppendNode(node) => {
                dom.unlink(node);
                dom.link(parent, node, before);
                let depths = &mut *self.depths.borrow_mut();
                depths.resize(dom.capacity(), 0);
                let depth = depths[parent.index()] + 1;
                depths[dom.template_content(node).unwrap_or(node).index()] = depth;
                self.too_deep.set(self.too_deep.get() || depth > DEEPEST);
            }
            NodeOrText::AppendText(text) => {
                let previous = before.map_or(dom.last_child(parent), |before| {
                    dom.previous_sibling(before)
                });
                if let Some(earlier) = previous.and_then(|previous| dom.text_mut(previous)) {
                    earlier.push_str(&text);
                } else {
                    let node = dom.create(Data::Text((*text).to_owned()));
                    dom.link(parent, node, before);
                    self.new_text.set(Some(node));
                }
            }
        }
    }
}

impl TreeSink for Sink {
    type Handle = NodeId;
    type Output = Parsed;
    type ElemName<'a> = Ref<'a, QualName>;

    fn finish(self) -> Parsed {
        let mut dom = self.dom.into_inner();
        dom.set_root(
            dom.first_child(self.document)
                .expect("the parser always makes <html>"),
        );
        Parsed {
            dom,
            names: self.names.into_inner(),
            style_starts: Vec::new(),
            texts: Default::default(),
        }
    }

    fn parse_error(&self, _: Cow<'static, str>) {
        self.misplaced.set(true);
    }

    fn get_document(&self) -> NodeId {
        self.document
    }

    fn elem_name<'a>(&'a self, target: &'a NodeId) -> Ref<'a, QualName> {
        Ref::map(self.names.borrow(), |names| &names[target.index()])
    }

    fn create_element(
        &self,
        name: QualName,
        attributes: Vec<Attribute>,
        flags: ElementFlags,
    ) -> NodeId {
        let dom = &mut *self.dom.borrow_mut();
        let attributes = attributes
            .into_iter()
            .filter(|attribute| attribute.name.ns != ns!(xmlns));
        let attributes =
            attributes.map(|attribute| (attribute.name.local, (*attribute.value).into()));
        let mut element = Element::new(
            name.local.clone(),
            attributes.collect(),
            self.position.get(),
        );
        element.content = flags.template.then(|| dom.create(Data::Fragment));
        let node = dom.create(Data::Element(element));
        if name.local == local_name!("style") {
            self.new_style.set(Some(node));
        }
        self.names.borrow_mut().resize(node.index() + 1, name);
        node
    }

    fn create_comment(&self, _: StrTendril) -> NodeId {
        self.comment
    }

    fn create_pi(&self, _: StrTendril, _: StrTendril) -> NodeId {
        self.comment
    }

    fn append(&self, parent: &NodeId, child: NodeOrText<NodeId>) {
        self.put(*parent, child, None);
    }

    fn append_before_sibling(&self, sibling: &NodeId, child: NodeOrText<NodeId>) {
        let parent = self.dom.borrow().container(*sibling);
        if let Some(parent) = parent {
            self.put(parent, child, Some(*sibling));
        }
    }

    fn append_based_on_parent_node(
        &self,
        element: &NodeId,
        previous: &NodeId,
        child: NodeOrText<NodeId>,
    ) {
        let parent = self.dom.borrow().container(*element);
        self.put(parent.unwrap_or(*previous), child, parent.map(|_| *element));
    }

    fn append_doctype_to_document(&self, _: StrTendril, _: StrTendril, _: StrTendril) {}

    fn get_template_contents(&self, target: &NodeId) -> NodeId {
        self.dom
            .borrow()
            .template_content(*target)
            .unwrap_or(*target)
    }

    fn same_node(&self, a: &NodeId, b: &NodeId) -> bool {
        a == b
    }

    fn set_quirks_mode(&self, _: QuirksMode) {}

    fn add_attrs_if_missing(&self, target: &NodeId, attributes: Vec<Attribute>) {
        let dom = &mut *self.dom.borrow_mut();
        for Attribute { name, value } in attributes {
            if dom.attribute(*target, &name.local).is_none() {
                dom.set_attribute(*target, &name.local, Some(&value));
            }
        }
    }

    fn remove_from_parent(&self, target: &NodeId) {
        self.dom.borrow_mut().unlink(*target);
    }

    fn reparent_children(&self, node: &NodeId, new_parent: &NodeId) {
        let dom = &mut *self.dom.borrow_mut();
        while let Some(child) = dom.first_child(*node) {
            dom.unlink(child);
            dom.link(*new_parent, child, None);
        }
    }

    fn allow_declarative_shadow_roots(&self, _: &NodeId) -> bool {
        false
    }
}
