//! An element as the `selectors` crate sees it.

use crate::{
    Dom, NodeId, State,
    css::selector::{Name, PseudoClass, PseudoElement, Tag, Vocabulary},
    dom::{Element, hash_name},
};
use html5ever::local_name;
use precomputed_hash::PrecomputedHash;
use selectors::{
    OpaqueElement,
    attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint},
    bloom::{BLOOM_HASH_MASK, BloomFilter},
    matching::{ElementSelectorFlags, MatchingContext},
};
use std::iter::successors;

#[derive(Clone, Copy, Debug)]
pub struct Subject<'a> {
    pub dom: &'a Dom,
    pub node: NodeId,
    pub element: &'a Element,
}

/// What an element adds to the filter of ancestors.
pub fn hashes(element: &Element) -> impl Iterator<Item = u32> {
    let names = element
        .classes
        .iter()
        .copied()
        .chain(element.id().map(hash_name));
    names
        .map(|hash| hash as u32)
        .chain([element.tag.precomputed_hash()])
        .map(|hash| hash & BLOOM_HASH_MASK)
}

impl<'a> Subject<'a> {
    pub fn new(dom: &'a Dom, node: NodeId) -> Option<Self> {
        Some(Self {
            dom,
            node,
            element: dom.element(node)?,
        })
    }

    fn first(
        &self,
        start: Option<NodeId>,
        step: fn(&Dom, NodeId) -> Option<NodeId>,
    ) -> Option<Self> {
        successors(start, |node| step(self.dom, *node)).find_map(|node| Self::new(self.dom, node))
    }

    fn is_disabled(&self) -> bool {
        let disables = |node| {
            self.dom.state(node).contains(State::DISABLED)
                && matches!(self.dom.tag(node), "fieldset" | "optgroup")
        };
        self.element.state.contains(State::DISABLED)
            || (self.element.can_be_disabled() && self.dom.ancestors(self.node).any(disables))
    }

    fn is_field(&self) -> bool {
        matches!(self.element.tag(), "input" | "select" | "textarea")
    }

    fn is_writable(&self) -> bool {
        let kind = self.element.attribute("type").unwrap_or_default();
        matches!(self.element.tag(), "input" | "textarea")
            && !matches!(
                kind,
                "checkbox" | "radio" | "range" | "color" | "button" | "submit" | "reset" | "hidden"
            )
            && !self.element.has_attribute("readonly")
            && !self.is_disabled()
    }

    fn speaks(&self, wanted: &str) -> bool {
        let mut outwards = [self.node].into_iter().chain(self.dom.ancestors(self.node));
        let language = outwards
            .find_map(|node| self.dom.attribute(node, "lang"))
            .unwrap_or_default()
            .to_ascii_lowercase();
        language
            .strip_prefix(wanted)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
    }
}

impl selectors::Element for Subject<'_> {
    type Impl = Vocabulary;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::new(self.element)
    }

    fn parent_element(&self) -> Option<Self> {
        Self::new(self.dom, self.dom.container(self.node)?)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.first(self.dom.previous_sibling(self.node), Dom::previous_sibling)
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.first(self.dom.next_sibling(self.node), Dom::next_sibling)
    }

    fn first_element_child(&self) -> Option<Self> {
        self.first(self.dom.all_children(self.node).next(), Dom::next_sibling)
    }

    fn has_local_name(&self, name: &Tag) -> bool {
        self.element.tag == name.0
    }

    fn has_namespace(&self, _: &Tag) -> bool {
        false
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.element.tag == other.element.tag
    }

    fn attr_matches(
        &self,
        _: &NamespaceConstraint<&Tag>,
        name: &Tag,
        operation: &AttrSelectorOperation<&Name>,
    ) -> bool {
        self.element
            .get(&name.0)
            .is_some_and(|value| operation.eval_str(value))
    }

    fn match_non_ts_pseudo_class(
        &self,
        class: &PseudoClass,
        _: &mut MatchingContext<Vocabulary>,
    ) -> bool {
        match class {
            PseudoClass::State(state) => self.element.state.contains(*state),
            PseudoClass::Disabled => self.is_disabled(),
            PseudoClass::Enabled => self.element.can_be_disabled() && !self.is_disabled(),
            PseudoClass::Link => self.is_link(),
            PseudoClass::Required => self.is_field() && self.element.has_attribute("required"),
            PseudoClass::Optional => self.is_field() && !self.element.has_attribute("required"),
            PseudoClass::ReadOnly => !self.is_writable(),
            PseudoClass::ReadWrite => self.is_writable(),
            PseudoClass::Valid => self.is_field() && !self.element.state.contains(State::INVALID),
            PseudoClass::Lang(language) => self.speaks(language),
            PseudoClass::Dir(rtl) => self.dom.is_rtl(self.node) == *rtl,
            PseudoClass::Constant(matches) => *matches,
        }
    }

    fn is_link(&self) -> bool {
        self.element.tag == local_name!("a") && self.element.has_attribute("href")
    }

    fn has_id(&self, id: &Name, _: CaseSensitivity) -> bool {
        self.element.id() == Some(&id.text)
    }

    fn has_class(&self, class: &Name, _: CaseSensitivity) -> bool {
        self.element.classes.contains(&class.hash)
    }

    fn is_empty(&self) -> bool {
        self.dom
            .children(self.node)
            .all(|child| self.dom.text(child) == Some(""))
    }

    fn is_root(&self) -> bool {
        self.node == self.dom.root()
    }

    fn add_element_unique_hashes(&self, filter: &mut BloomFilter) -> bool {
        hashes(self.element).for_each(|hash| filter.insert_hash(hash));
        true
    }

    fn is_html_element_in_html_document(&self) -> bool {
        true
    }

    // There are no shadow trees, and pseudo-elements are matched through their element.

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &PseudoElement, _: &mut MatchingContext<Vocabulary>) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Name) -> bool {
        false
    }

    fn imported_part(&self, _: &Name) -> Option<Name> {
        None
    }

    fn is_part(&self, _: &Name) -> bool {
        false
    }
}
