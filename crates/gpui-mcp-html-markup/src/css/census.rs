//! Tells the rules that cannot match any element of a document, whatever its state.

use super::selector::{Component, PseudoElement, Selector, SelectorList};
use crate::{
    Dom, NodeId, Pseudo,
    dom::{Element, hash_name},
};
use html5ever::LocalName;
use rustc_hash::FxHashSet;
use selectors::attr::AttrSelectorOperator;

/// The names that occur in a document, its templates included.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Census {
    tags: FxHashSet<LocalName>,
    ids: FxHashSet<u64>,
    classes: FxHashSet<u64>,
    attributes: FxHashSet<LocalName>,
    types: FxHashSet<String>,
}

impl Census {
    pub fn new(dom: &Dom, elements: &[NodeId]) -> Self {
        let mut census = Self::default();
        for &node in elements {
            let is_svg = dom.element(node).is_some_and(|it| it.svg.is_some());
            let nodes = dom
                .whole_subtree(node)
                .take(if is_svg { usize::MAX } else { 1 });
            nodes
                .filter_map(|it| dom.element(it))
                .for_each(|it| census.add(it));
        }
        census
    }

    fn add(&mut self, element: &Element) {
        self.tags.insert(element.tag.clone());
        self.ids.extend(element.id().map(hash_name));
        self.classes.extend(&element.classes);
        (self.attributes).extend(element.attributes.iter().map(|it| it.0.clone()));
        (self.types).extend(element.attribute("type").map(str::to_ascii_lowercase));
    }

    pub fn may_match(&self, list: &SelectorList) -> bool {
        list.slice().iter().any(|it| self.has_all_of(it))
    }

    fn has_all_of(&self, selector: &Selector) -> bool {
        selector.iter_raw_match_order().all(|it| match it {
            Component::LocalName(name) => self.tags.contains(&name.lower_name.0),
            Component::ID(id) => self.ids.contains(&id.hash),
            Component::Class(class) => self.classes.contains(&class.hash),
            Component::AttributeInNoNamespace {
                local_name,
                operator: AttrSelectorOperator::Equal,
                value,
                ..
            } if &*local_name.0 == "type" => self.types.contains(&value.text.to_ascii_lowercase()),
            Component::AttributeInNoNamespace {
                local_name: name, ..
            }
            | Component::AttributeInNoNamespaceExists {
                local_name_lower: name,
                ..
            } => self.attributes.contains(&name.0) || &*name.0 == "open",
            Component::Is(list) | Component::Where(list) => self.may_match(list),
            Component::PseudoElement(PseudoElement::Of(Pseudo::FileButton)) => {
                self.types.contains("file")
            }
            Component::PseudoElement(PseudoElement::Missing(name)) => self.has_owner_of(name),
            _ => true,
        })
    }

    /// Whether there is an element that has this pseudo-element in Chromium.
    pub fn has_owner_of(&self, pseudo: &str) -> bool {
        const DATES: &[&str] = &["date", "time", "datetime-local", "month", "week"];
        const OWNERS: [(&str, &[&str]); 6] = [
            ("date", DATES),
            ("calendar", DATES),
            ("clear-button", DATES),
            ("spin-button", &["number"]),
            ("search", &["search"]),
            ("slider", &["range"]),
        ];
        let owners = OWNERS.iter().find(|(part, _)| pseudo.contains(part));
        owners.is_none_or(|(_, types)| types.iter().any(|it| self.types.contains(*it)))
    }
}
