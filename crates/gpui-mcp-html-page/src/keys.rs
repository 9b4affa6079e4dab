//! Keys, by which an element is the same one after a reload or a change of its list.

use gpui_mcp_html_markup::{Dom, NodeId};
use rustc_hash::FxHashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

pub type Key = u64;

pub fn key_of(parts: impl Hash) -> Key {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

/// Every element in document order, the content of templates included, with the template
/// that it lies in.
pub fn written_elements(dom: &Dom) -> Vec<(NodeId, Option<NodeId>)> {
    let mut found = Vec::new();
    let mut waiting = vec![(dom.root(), None)];
    while let Some((node, template)) = waiting.pop() {
        found.push((node, template));
        let content = dom.template_content(node);
        let inner = content.map(|_| node).or(template);
        let first = waiting.len();
        let children = dom.child_elements(content.unwrap_or(node));
        waiting.extend(children.map(|child| (child, inner)));
        waiting[first..].reverse();
    }
    found
}

/// An element is known by its id, or a control by its name, wherever it moves. Any other
/// is known by its parent, its tag, its first class and its place among its like.
pub fn assign(dom: &mut Dom) {
    let mut twins: FxHashMap<Key, u32> = FxHashMap::default();
    for (node, template) in written_elements(dom) {
        let Some(element) = dom.element(node) else {
            continue;
        };
        let likeness = match (element.id(), element.attribute("name")) {
            (Some(id), _) => key_of(id),
            (None, Some(name)) => {
                let ticks = matches!(element.attribute("type"), Some("radio" | "checkbox"));
                let value = element.attribute("value").filter(|_| ticks);
                key_of((element.tag(), name, value))
            }
            (None, None) => {
                let parent = dom.parent(node).or(template).map(|it| dom.key(it));
                let unique = matches!(element.tag(), "html" | "body");
                let class = element.classes().next().filter(|_| !unique);
                key_of((parent, element.tag(), class))
            }
        };
        let earlier = twins.entry(likeness).or_default();
        let key = match *earlier {
            0 => likeness,
            count => key_of((likeness, count)),
        };
        *earlier += 1;
        dom.set_key(node, key);
    }
}
