//! Rules, in the order of the cascade and filed for fast matching.

use super::Pseudo;
use crate::{
    State,
    css::{
        declaration::Block,
        registered::Registry,
        selector::{self, Component, PseudoElement, Selector},
        sheet::{Keyframes, Loaded, Media},
    },
    dom::{Element, hash_name},
};
use html5ever::LocalName;
use rustc_hash::FxHashMap;
use selectors::{
    matching::QuirksMode,
    parser::{AncestorHashes, Combinator},
};
use std::rc::Rc;

/// One selector of a style rule.
#[derive(Debug)]
pub struct Rule {
    pub selector: Selector,
    pub ancestors: AncestorHashes,
    pub pseudo: Option<Pseudo>,
    /// Whether being found in its file is all that the selector asks.
    pub simple: bool,
    pub block: Rc<Block>,
    pub media: Option<usize>,
    /// The rank of its layer.
    pub layer: u32,
    pub starting: bool,
}

/// What some selector depends on in elements other than the one it styles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach {
    pub states: State,
    /// Attributes, or the lists of children.
    pub markup: bool,
}

impl Reach {
    pub fn is_hit(self, states: State, markup: bool) -> bool {
        self.states.intersects(states) || (self.markup && markup)
    }
}

#[derive(Debug, Default)]
pub struct Sheets {
    /// Weakest first.
    pub(super) rules: Vec<Rule>,
    by_id: FxHashMap<u64, Vec<u32>>,
    by_class: FxHashMap<u64, Vec<u32>>,
    by_tag: FxHashMap<LocalName, Vec<u32>>,
    by_attribute: FxHashMap<LocalName, Vec<u32>>,
    others: Vec<u32>,
    pub(super) view_transitions: Vec<u32>,
    pub(super) media: Vec<Media>,
    pub(super) keyframes: Vec<Keyframes>,
    pub(super) registry: Registry,
    /// The document's `style` attributes, by their text.
    pub(super) inline: FxHashMap<Rc<str>, Rc<Block>>,
    /// In ancestors, in earlier siblings, and anywhere.
    pub(super) above: Reach,
    pub(super) beside: Reach,
    pub(super) anywhere: Reach,
}

/// The part of a selector's last compound that the fewest elements have.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum File {
    Id(u64),
    Class(u64),
    Tag(LocalName),
    Attribute(LocalName),
    Others,
}

fn file_of(selector: &Selector) -> File {
    let subject = selector.iter_raw_match_order().take_while(|component| {
        !matches!(component, Component::Combinator(combinator) if *combinator != Combinator::PseudoElement)
    });
    let files = subject.map(|component| match component {
        Component::ID(id) => File::Id(id.hash),
        Component::Class(class) => File::Class(class.hash),
        Component::LocalName(name) => File::Tag(name.lower_name.0.clone()),
        Component::AttributeInNoNamespaceExists {
            local_name_lower: name,
            ..
        }
        | Component::AttributeInNoNamespace {
            local_name: name, ..
        } => File::Attribute(name.0.clone()),
        // What nesting makes of `&`.
        Component::Is(list) | Component::Where(list) if list.len() == 1 => {
            file_of(&list.slice()[0])
        }
        _ => File::Others,
    });
    files.min().unwrap_or(File::Others)
}

fn is_simple(selector: &Selector) -> bool {
    let mut conditions = selector.iter_raw_match_order().filter(|component| {
        !matches!(
            component,
            Component::ExplicitUniversalType
                | Component::PseudoElement(_)
                | Component::Combinator(Combinator::PseudoElement)
        )
    });
    matches!(
        conditions.next(),
        None | Some(Component::ID(_) | Component::Class(_) | Component::LocalName(_))
    ) && conditions.next().is_none()
}

/// Where a compound lies from the element that is styled.
#[derive(Clone, Copy, Default)]
struct Whereabouts {
    above: bool,
    beside: bool,
    anywhere: bool,
}

impl Sheets {
    pub(crate) fn new(loaded: Loaded, inline: FxHashMap<Rc<str>, Rc<Block>>) -> Self {
        let ranks = loaded.layer_ranks();
        let mut rules = Vec::new();
        for rule in &loaded.rules {
            rules.extend(rule.selectors.slice().iter().map(|selector| Rule {
                selector: selector.clone(),
                ancestors: AncestorHashes::new(selector, QuirksMode::NoQuirks),
                pseudo: match selector.pseudo_element() {
                    Some(PseudoElement::Of(pseudo)) => Some(*pseudo),
                    _ => None,
                },
                simple: is_simple(selector),
                block: rule.block.clone(),
                media: rule.media,
                layer: ranks[rule.layer],
                starting: rule.starting,
            }));
        }
        rules.sort_by_key(|rule| (rule.layer, rule.selector.specificity()));
        let mut sheets = Self {
            media: loaded.media,
            keyframes: loaded.keyframes,
            registry: loaded.registry,
            inline,
            ..Self::default()
        };
        for (index, Rule { selector, .. }) in (0..).zip(&rules) {
            let file = match (selector.pseudo_element(), file_of(selector)) {
                (Some(PseudoElement::Missing(_)), _) => continue,
                (Some(PseudoElement::ViewTransition(..)), _) => &mut sheets.view_transitions,
                (_, File::Id(id)) => sheets.by_id.entry(id).or_default(),
                (_, File::Class(class)) => sheets.by_class.entry(class).or_default(),
                (_, File::Tag(tag)) => sheets.by_tag.entry(tag).or_default(),
                (_, File::Attribute(name)) => sheets.by_attribute.entry(name).or_default(),
                (_, File::Others) => &mut sheets.others,
            };
            file.push(index);
            sheets.note_reach(selector, Whereabouts::default());
        }
        Self { rules, ..sheets }
    }

    fn note_reach(&mut self, selector: &Selector, mut at: Whereabouts) {
        for component in selector.iter_raw_match_order() {
            match component {
                Component::Combinator(Combinator::Child | Combinator::Descendant) => {
                    at.above = true
                }
                Component::Combinator(Combinator::NextSibling | Combinator::LaterSibling) => {
                    at.beside = true
                }
                _ => {}
            }
            let states = match component {
                Component::NonTSPseudoClass(class) => class.states(),
                _ => State::NONE,
            };
            for (reach, applies) in [
                (&mut self.above, at.above),
                (&mut self.beside, at.beside),
                (&mut self.anywhere, at.anywhere),
            ] {
                if applies {
                    *reach = Reach {
                        states: reach.states | states,
                        markup: true,
                    };
                }
            }
            let anywhere =
                at.anywhere || matches!(component, Component::Has(_) | Component::NthOf(_));
            for inner in selector::nested(component) {
                self.note_reach(inner, Whereabouts { anywhere, ..at });
            }
        }
    }

    /// The indices of the rules that could match, in no order.
    pub(super) fn candidates(&self, element: &Element, mut visit: impl FnMut(u32)) {
        let mut file = |indices: Option<&Vec<u32>>| {
            indices
                .into_iter()
                .flatten()
                .for_each(|index| visit(*index))
        };
        file(Some(&self.others));
        file(self.by_tag.get(&element.tag));
        if !self.by_id.is_empty() {
            file(element.id().and_then(|id| self.by_id.get(&hash_name(id))));
        }
        element
            .classes
            .iter()
            .for_each(|class| file(self.by_class.get(class)));
        element
            .attributes
            .iter()
            .for_each(|(name, _)| file(self.by_attribute.get(name)));
    }
}
