//! Holds `docs/css.md` to what the parser knows.

use crate::{
    css::{selector::PSEUDO_CLASSES, shorthand::Property},
    html::vocabulary::{ELEMENTS, INPUT_TYPES},
};
use std::collections::BTreeSet;

const MANUAL: &str = include_str!("../../../docs/css.md");

fn section(heading: &str) -> &'static str {
    let (_, after) = MANUAL
        .split_once(&format!("\n## {heading}\n"))
        .expect(heading);
    after.split("\n## ").next().unwrap_or(after)
}

fn code_spans(text: &str) -> impl Iterator<Item = &str> {
    text.split('`').skip(1).step_by(2)
}

#[test]
fn the_tables_of_properties_list_exactly_the_known_ones() {
    let first_cells = section("Properties")
        .lines()
        .filter_map(|line| line.strip_prefix('|')?.split('|').next());
    let mut listed = BTreeSet::new();
    for name in first_cells.flat_map(code_spans) {
        listed.extend(
            ["top", "right", "bottom", "left"]
                .map(|side| name.replace("SIDE", side))
                .iter()
                .flat_map(|name| {
                    ["inline-start", "inline-end", "block-start", "block-end"]
                        .map(|edge| name.replace("EDGE", edge))
                }),
        );
    }
    let known: BTreeSet<String> = Property::names().map(str::to_owned).collect();
    assert_eq!(
        known.symmetric_difference(&listed).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn every_element_input_type_and_pseudo_class_is_listed() {
    let listed: BTreeSet<&str> = ["Elements", "Selectors"]
        .into_iter()
        .map(section)
        .flat_map(code_spans)
        .collect();
    let classes = PSEUDO_CLASSES.iter().map(|(name, _)| format!(":{name}"));
    let known = ELEMENTS
        .iter()
        .chain(INPUT_TYPES)
        .map(|name| name.to_string())
        .chain(classes);
    let missing: Vec<_> = known
        .filter(|name| !name.is_empty() && !listed.contains(&**name))
        .collect();
    assert_eq!(missing, [""; 0]);
}
