//! What differs between two versions of a bundle, in a few lines.

use crate::{
    Compiled,
    keys::{Key, written_elements},
};
use gpui_mcp_html_markup::{Bundle, Dom, NodeId, dom::Patch};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

const MOST_LINES: usize = 30;

#[derive(Default)]
pub struct Difference {
    pub lines: Vec<String>,
    /// The elements that are new, or changed, or lost a child.
    pub keys: Vec<Key>,
    /// The lines past the limit.
    more: usize,
}

impl Difference {
    fn say(&mut self, line: impl FnOnce() -> String) {
        match self.lines.len() < MOST_LINES {
            true => self.lines.push(line()),
            false => self.more += 1,
        }
    }
}

pub fn between(old: &Compiled, new: &Compiled) -> Difference {
    let mut difference = Difference::default();
    let files = old.bundle.files().chain(new.bundle.files());
    for name in BTreeSet::from_iter(files.map(|(name, _)| name)) {
        let verb = match (old.bundle.get(name), new.bundle.get(name)) {
            (before, after) if before == after => continue,
            (None, _) => "added",
            (_, None) => "removed",
            _ => "changed",
        };
        difference.say(|| format!("{verb} {name}"));
        difference
            .keys
            .push(new.document.dom.key(new.document.dom.root()));
    }
    let ids = old.plan.by_id.keys().chain(new.plan.by_id.keys());
    for id in BTreeSet::from_iter(ids) {
        let verb = match (old.plan.by_id.get(id), new.plan.by_id.get(id)) {
            (before, after) if before == after => continue,
            (None, _) => "bound",
            (_, None) => "unbound",
            _ => "changed the bindings of",
        };
        difference.say(|| format!("{verb} #{id}"));
    }
    if old.bundle.get(Bundle::HTML) != new.bundle.get(Bundle::HTML) {
        elements(&old.document.dom, &new.document.dom, &mut difference);
    }
    if difference.more > 0 {
        let line = format!("and {} more", difference.more);
        difference.lines.push(line);
    }
    difference
}

fn elements(old: &Dom, new: &Dom, difference: &mut Difference) {
    let [before, after] = match Patch::between(old, new, &|_| false) {
        Some(patch) => {
            let edited = Vec::from_iter(patch.elements().into_iter().map(|it| (it, None)));
            [edited.clone(), edited]
        }
        None => [old, new].map(written_elements),
    };
    let by_key = |dom: &Dom, all: &[(NodeId, Option<NodeId>)]| -> FxHashMap<Key, NodeId> {
        all.iter().map(|it| (dom.key(it.0), it.0)).collect()
    };
    let (in_old, in_new) = (by_key(old, &before), by_key(new, &after));
    let parent = |dom: &Dom, node, template| dom.parent(node).or(template).map(|it| dom.key(it));
    // What comes or goes with its parent is not listed.
    for &(node, template) in &before {
        let parent = parent(old, node, template).filter(|key| in_new.contains_key(key));
        if let Some(parent) = parent.filter(|_| !in_new.contains_key(&old.key(node))) {
            difference.say(|| format!("removed {}", name(old, node)));
            difference.keys.push(parent);
        }
    }
    for &(node, template) in &after {
        let (key, parent) = (new.key(node), parent(new, node, template));
        let (verb, detail) = match in_old.get(&key) {
            None if parent.is_none_or(|key| in_old.contains_key(&key)) => ("added", String::new()),
            None => continue,
            Some(&was) => match aspects(old, was, new, node) {
                aspects if aspects.is_empty() => continue,
                aspects => ("changed", format!(": {}", aspects.join(", "))),
            },
        };
        let line = new.element(node).map_or(0, |element| element.line);
        difference.say(|| format!("{verb} {} at line {line}{detail}", name(new, node)));
        difference.keys.push(key);
    }
}

/// In what ways an element differs from what it was.
fn aspects<'a>(old: &'a Dom, was: NodeId, new: &'a Dom, node: NodeId) -> Vec<&'a str> {
    let Some((before, after)) = old.element(was).zip(new.element(node)) else {
        return Vec::new();
    };
    fn words(dom: &Dom, node: NodeId) -> impl Iterator<Item = &str> {
        let texts = dom.children(node).filter_map(|it| dom.text(it));
        texts.flat_map(str::split_ascii_whitespace)
    }
    let parent = |dom: &Dom, node| dom.parent(node).map(|it| dom.key(it));
    let lost = before
        .attributes()
        .filter(|(name, _)| !after.has_attribute(name));
    let set = after
        .attributes()
        .filter(|(name, value)| before.attribute(name) != Some(value));
    let others = [
        ("tag", before.tag() != after.tag()),
        ("text", !words(old, was).eq(words(new, node))),
        ("drawing", before.svg() != after.svg()),
        ("parent", parent(old, was) != parent(new, node)),
    ];
    let others = others.into_iter().filter(|it| it.1).map(|it| it.0);
    others
        .chain(set.chain(lost).map(|(name, _)| name))
        .collect()
}

/// As a selector, such as `#save` or `div.card`.
fn name(dom: &Dom, node: NodeId) -> String {
    let class = dom.element(node).and_then(|it| it.classes().next());
    match (dom.attribute(node, "id"), class) {
        (Some(id), _) => format!("#{id}"),
        (None, Some(class)) => format!("{}.{class}", dom.tag(node)),
        (None, None) => dom.tag(node).into(),
    }
}
