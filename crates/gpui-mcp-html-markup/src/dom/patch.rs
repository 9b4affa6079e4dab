//! Carries an edit of texts, classes and inline styles into a tree that is in use.

use super::{Data, Dom, Element, NodeId};

/// The attributes that mean nothing but styles.
const STYLING: [&str; 2] = ["class", "style"];

/// The nodes in which two versions of a document differ. Each has the same id in both.
pub struct Patch<'a> {
    old: &'a Dom,
    new: &'a Dom,
    nodes: Vec<NodeId>,
}

impl<'a> Patch<'a> {
    /// `None` if they differ in more than that and the places of their tags, or at all in a
    /// template. It passes over the content of the elements that are `overwritten`.
    pub fn between(
        old: &'a Dom,
        new: &'a Dom,
        overwritten: &dyn Fn(NodeId) -> bool,
    ) -> Option<Self> {
        let nodes = Vec::new();
        let mut patch = Self { old, new, nodes };
        (old.root == new.root && patch.compare(old.root, overwritten)).then_some(patch)
    }

    fn compare(&mut self, node: NodeId, overwritten: &dyn Fn(NodeId) -> bool) -> bool {
        let (old, new) = (self.old, self.new);
        match (&old.node(node).data, &new.node(node).data) {
            (Data::Text(a), Data::Text(b)) => self.nodes.extend((a != b).then_some(node)),
            (Data::Element(a), Data::Element(b)) if is_alike(a, b) => {
                let differs =
                    (a.line, a.column, &a.attributes) != (b.line, b.column, &b.attributes);
                self.nodes.extend(differs.then_some(node));
                if let Some(content) = a.content {
                    // Its copies have ids of their own.
                    let known = self.nodes.len();
                    return self.compare(content, &|_| false) && self.nodes.len() == known;
                }
            }
            (Data::Fragment, Data::Fragment) => {}
            _ => return false,
        }
        let mut children = old.all_children(node);
        overwritten(node)
            || (old.all_children(node).eq(new.all_children(node))
                && children.all(|child| self.compare(child, overwritten)))
    }

    /// The elements that differ, themselves or in a text directly in them.
    pub fn elements(&self) -> Vec<NodeId> {
        let element = |node: &NodeId| match self.new.text(*node) {
            Some(_) => self.new.parent(*node),
            None => Some(*node),
        };
        let mut elements = Vec::from_iter(self.nodes.iter().filter_map(element));
        elements.sort_unstable();
        elements.dedup();
        elements
    }

    /// `live` began as a copy of the old version.
    pub fn apply(&self, live: &mut Dom) {
        for &node in &self.nodes {
            let Some((old, new)) = self.old.element(node).zip(self.new.element(node)) else {
                live.set_text(node, self.new.text(node).unwrap_or_default());
                continue;
            };
            for name in STYLING {
                if old.attribute(name) != new.attribute(name) {
                    live.set_attribute(node, name, new.attribute(name));
                }
            }
            if let Some(element) = live.element_mut(node) {
                (element.line, element.column) = (new.line, new.column);
            }
        }
    }
}

fn is_alike(a: &Element, b: &Element) -> bool {
    let [own, other] = [a, b].map(|it| it.attributes().filter(|it| !STYLING.contains(&it.0)));
    (&a.tag, a.key, a.state, a.content, &a.svg) == (&b.tag, b.key, b.state, b.content, &b.svg)
        && (a.attributes == b.attributes || own.eq(other))
}
