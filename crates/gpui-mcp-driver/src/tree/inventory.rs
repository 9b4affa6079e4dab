//! A frame's elements as a person inspects them: each with its place, locator and source line.

use crate::{
    args::quote::pixels,
    tree::{
        line::{built_at, line, obstacle},
        locator::{Locator, labels},
        matcher::normalize,
        outline::is_notable,
        secrets::Secrets,
        ui::Ui,
    },
};
use gpui_mcp_protocol::{Flags, Rect};
use std::collections::HashMap;

const MOST_ELEMENTS: usize = 3000;
/// A search for a locator looks at every node, and so many looks are spent on one frame.
const MOST_LOOKS: usize = 100_000;

/// One element, with its secrets masked.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Item {
    pub depth: usize,
    pub line: String,
    /// The part that shows.
    pub area: Option<[f64; 4]>,
    pub covered: bool,
    /// Nothing if none was found that another run would know.
    pub locator: Option<Locator>,
    pub source: String,
}

pub fn area(rect: Rect) -> [f64; 4] {
    <[f32; 4]>::from(rect).map(pixels)
}

/// In the order of the tree, and the number left out. Those out of view are left out first.
pub fn inventory(ui: &Ui, secrets: &Secrets) -> (Vec<Item>, usize) {
    let mut listed = Vec::from_iter(ui.all().filter(|index| is_notable(ui, *index)));
    let count = listed.len();
    if count > MOST_ELEMENTS {
        listed.retain(|index| ui[*index].visible().is_some());
        listed.truncate(MOST_ELEMENTS);
    }
    let mut label_counts = HashMap::<String, usize>::new();
    for label in ui.tree.nodes.iter().flat_map(labels) {
        *label_counts.entry(normalize(label)).or_default() += 1;
    }
    let mut searches = MOST_LOOKS / ui.all().len().max(1);
    let mut locator = |index: usize| {
        let node = &ui[index];
        let only_label = labels(node).next();
        let only_label = only_label.filter(|label| label_counts[&normalize(label)] == 1);
        match (Locator::lasting_id(node), only_label) {
            (Some(id), _) => Some(Locator::id(id)),
            (None, Some(label)) => Some(Locator::labelled(node.role, label)),
            (None, None) => {
                searches = searches.checked_sub(1)?;
                Locator::lasting(ui, index)
            }
        }
    };
    let mut depths = HashMap::new();
    let item = |&index: &usize| {
        let outer = ui.ancestors(index).find_map(|outer| depths.get(&outer));
        let depth = outer.map_or(0, |depth| depth + 1);
        depths.insert(index, depth);
        Item {
            depth,
            line: secrets.scrub_result(line(ui, index), false) + obstacle(&ui[index]),
            area: ui[index].visible().map(area),
            covered: ui[index].is(Flags::COVERED),
            locator: locator(index).map(|locator| Locator {
                query: locator.query.map(|text| secrets.scrub(text)),
                near: locator.near.map(|text| secrets.scrub(text)),
                ..locator
            }),
            source: built_at(ui, index).trim_start_matches(" at ").into(),
        }
    };
    (listed.iter().map(item).collect(), count - listed.len())
}
