//! Whether a text has appeared in a window since an action's input.

use crate::tree::{
    matcher::{holds, normalize, occurrences},
    ui::Ui,
};
use gpui_mcp_protocol::{Flags, Node, Role};
use std::{collections::HashMap, sync::Arc};

/// The texts of a node that a person reads as its content. A placeholder is none.
pub fn contents(node: &Node) -> impl Iterator<Item = &str> {
    let drawn = [&node.name, &node.text].into_iter();
    let drawn = drawn.filter(|text| !node.is(Flags::UNSEEN_NAME) && **text != node.placeholder);
    drawn.chain([&node.value]).flatten().map(String::as_str)
}

/// How a text stands in a frame, from the least that can be said for it to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sighting {
    #[default]
    Absent,
    /// Only where it is transparent or clipped away.
    Unseen,
    /// Only as what was typed.
    Typed,
    AllAlong,
    OutOfView,
    InView,
}

/// Elements with no id change their keys when a sibling comes, so texts are counted by
/// what they say, and not followed by key.
type Kind = (Role, Option<String>, String);

#[derive(Clone, Copy, Default)]
struct Count {
    all: usize,
    in_view: usize,
}

pub struct Awaited {
    text: String,
    typed: String,
    /// The text went through Enter or Tab, so it may have been submitted.
    submits: bool,
    before: Arc<Ui>,
    /// The fewest that any frame has had, so that a text which goes and comes back is new.
    fewest: HashMap<Kind, Count>,
}

impl Awaited {
    /// `typed` is what the action itself wrote.
    pub fn new(text: &str, typed: &str, before: Arc<Ui>) -> Self {
        let mut awaited = Self {
            text: normalize(text),
            typed: normalize(typed),
            submits: typed.contains(['\n', '\t']),
            before,
            fewest: HashMap::new(),
        };
        awaited.fewest = count(&awaited.before, awaited.matches(&awaited.before));
        awaited
    }

    fn matches<'a>(&'a self, ui: &'a Ui) -> impl Iterator<Item = (usize, String)> {
        let texts = |index| contents(&ui[index]).map(move |text| (index, normalize(text)));
        ui.all()
            .flat_map(texts)
            .filter(|(_, label)| holds(label, &self.text))
    }

    /// Whether the match is no more than what the element held and what was typed into it.
    fn is_echo(&self, ui: &Ui, index: usize, label: &str) -> bool {
        // An app may draw its own field, which is then just text inside the focus.
        let in_focus = || ui.layer(index).any(|outer| ui[outer].is(Flags::FOCUSED));
        let takes_text = ui[index].is(Flags::EDITABLE)
            || (!self.submits && in_focus() && label.ends_with(&self.typed));
        if self.typed.is_empty() || !takes_text {
            return false;
        }
        let old = self
            .before
            .by_key(ui[index].key)
            .and_then(|old| contents(&self.before[old]).last());
        let old = normalize(old.unwrap_or_default());
        let explained =
            ["", " "].map(|gap| occurrences(&[&*old, &self.typed].join(gap), &self.text));
        explained
            .into_iter()
            .any(|count| occurrences(label, &self.text) <= count)
    }

    /// To be given each frame since the input, in order.
    pub fn look(&mut self, ui: &Ui) -> Sighting {
        let (echoes, others): (Vec<_>, Vec<_>) = self
            .matches(ui)
            .partition(|(index, label)| self.is_echo(ui, *index, label));
        let unseen = ui
            .tree
            .nodes
            .iter()
            .filter(|node| node.is(Flags::UNSEEN_NAME));
        let mut unseen = unseen.flat_map(|node| [&node.name, &node.text]).flatten();
        let mut best = if !echoes.is_empty() {
            Sighting::Typed
        } else if !others.is_empty() || unseen.any(|text| holds(&normalize(text), &self.text)) {
            Sighting::Unseen
        } else {
            Sighting::Absent
        };
        let now = count(ui, others.into_iter());
        for (kind, count) in &now {
            let fewest = self.fewest.get(kind).copied().unwrap_or_default();
            best = best.max(match count {
                _ if count.in_view > fewest.in_view => Sighting::InView,
                _ if count.all > fewest.all => Sighting::OutOfView,
                _ => Sighting::AllAlong,
            });
        }
        for (kind, fewest) in &mut self.fewest {
            let count = now.get(kind).copied().unwrap_or_default();
            fewest.all = fewest.all.min(count.all);
            fewest.in_view = fewest.in_view.min(count.in_view);
        }
        best
    }
}

fn count(ui: &Ui, matches: impl Iterator<Item = (usize, String)>) -> HashMap<Kind, Count> {
    let mut counts = HashMap::<_, Count>::new();
    for (index, label) in matches.filter(|(index, _)| ui.shows(*index)) {
        let node = &ui[index];
        // A row's number in its id changes with the rows above it.
        let id = node.own_id.as_ref().or(node.id.as_ref());
        let stem = id.map(|id| id.replace(char::is_numeric, ""));
        let count = counts.entry((node.role, stem, label)).or_default();
        count.all += 1;
        count.in_view += usize::from(node.visible().is_some());
    }
    counts
}
