//! A frame as the lines of a baseline, without what differs from run to run.

use crate::{
    args::quote::{quote, word},
    tree::{
        line::state_list, locator::Locator, outline::is_notable, secrets::Secrets, ui::Ui, varying,
    },
};
use gpui_mcp_protocol::{Flags, MASK, Node};
use std::collections::HashMap;

/// A private character, which stands for a wildcard while a line is put together.
const ANY: char = '\u{10fffd}';

pub struct Row {
    pub depth: usize,
    /// With the true text.
    pub text: String,
    node: Node,
}

/// What a file must not hold, beside the times and random numbers that any text may have.
pub struct Masks<'a> {
    pub secrets: &'a Secrets,
    /// The app's scratch home.
    pub home: Option<String>,
}

/// Also those that are out of view, so that the size of the window does not count.
pub fn rows(ui: &Ui, root: Option<usize>) -> Vec<Row> {
    let scope = root.map_or(ui.all(), |root| ui.subtree(root));
    let mut depths = HashMap::new();
    let row = |index: usize| {
        let outer = ui.ancestors(index).find_map(|outer| depths.get(&outer));
        let depth = outer.map_or(0, |depth| depth + 1);
        depths.insert(index, depth);
        let node = ui[index].clone();
        Row {
            depth,
            text: line(&node, &str::to_owned),
            node,
        }
    };
    // Whether a box scrolls depends on the fonts and on the size of the window.
    let only_scrolls = |node: &Node| {
        node.scroll.is_some() && line(node, &str::to_owned) == "group" && !node.is(Flags::CONTROL)
    };
    let is_listed = |index: &usize| is_notable(ui, *index) && !only_scrolls(&ui[*index]);
    scope
        .filter(|index| Some(*index) == root || is_listed(index))
        .map(row)
        .collect()
}

/// As the tree has it, but with whole texts, and no generated id, focus or scroll position.
fn line(node: &Node, shown: &dyn Fn(&str) -> String) -> String {
    let id = Locator::lasting_id(node).filter(|_| !node.is(Flags::INTERNAL));
    let id = id.filter(|id| varying::places(id).is_empty());
    let value = node.value.as_deref().filter(|value| !value.is_empty());
    let hint = node.placeholder.as_deref();
    let hint = hint
        .filter(|hint| value.is_none() && !hint.is_empty() && node.name.as_deref() != Some(hint));
    let texts = [
        ("", node.name.as_deref()),
        ("guess=", node.icon.as_deref()),
        ("text=", node.text.as_deref()),
        ("value=", value),
        ("placeholder=", hint),
    ];
    let mut stated = Node {
        text: None,
        value: None,
        placeholder: None,
        scroll: None,
        ..node.clone()
    };
    stated.flags.remove(Flags::FOCUSED);
    let mut states = state_list(&stated);
    states.retain(|state| value.is_none() || !state.starts_with("value="));
    let texts = texts.into_iter();
    let texts = texts.filter_map(|(key, text)| Some(format!("{key}{}", quote(&shown(text?)))));
    let words = [node.role.to_string()]
        .into_iter()
        .chain(id.map(|id| format!("#{}", word(id))));
    Vec::from_iter(words.chain(texts).chain(states)).join(" ")
}

impl Row {
    pub fn indented(&self) -> String {
        "  ".repeat(self.depth) + &self.text
    }

    /// Its line in a new file.
    pub fn written(&self, masks: &Masks) -> String {
        let any = ANY.to_string();
        let masked = |text: &str| {
            let mut text = masks.secrets.scrub(text.into()).replace(MASK, &any);
            if let Some(home) = &masks.home {
                text = text.replace(home, &any);
            }
            for place in varying::places(&text).into_iter().rev() {
                text.replace_range(place, &any);
            }
            text
        };
        let line = line(&self.node, &masked).replace('*', r"\*");
        "  ".repeat(self.depth) + &line.replace(ANY, "*")
    }
}
