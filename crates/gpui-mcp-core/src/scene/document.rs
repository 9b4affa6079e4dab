//! Documents: what one GPUI element drew by itself and describes in full, as the HTML
//! renderer does.

use super::{Address, Element, FocusId, Frame, Hitbox, outline::mix};
use gpui_mcp_protocol::MatchedRule;
use std::{collections::HashMap, sync::Arc};

/// Positions start at the corner of the element that drew it, and an index is one into
/// `elements`.
#[derive(Clone, Debug, Default)]
pub struct Document {
    /// Parents first. Each has a `member`, and a `kind` that is not empty. Its `identity`
    /// may be left out, and one that can have the focus gives its key as `focus`.
    pub elements: Vec<Element>,
    /// From the bottom to the top. As in a browser, only the topmost gets a press.
    pub hitboxes: Vec<Hitbox>,
    pub focus: Option<FocusId>,
}

/// What an element of a document has that GPUI's elements do not.
#[derive(Clone, Debug)]
pub struct Member {
    /// Names it in its document, from frame to frame.
    pub key: u64,
    /// Higher is painted later.
    pub stacking: u32,
    pub file: Arc<str>,
    pub line: u32,
    /// Given only in a frame with styles.
    pub rules: Vec<MatchedRule>,
}

/// A document in a frame.
pub struct Embedded {
    /// The element that drew it.
    pub host: usize,
    pub document: Arc<Document>,
    /// For each child that the host has in GPUI, the key of the member that holds it.
    pub holders: Vec<u64>,
}

impl Frame {
    /// Puts each document's elements after its host. `documents` are in the hosts' order.
    pub fn embed(&mut self, documents: &[Embedded]) {
        if documents.is_empty() {
            return;
        }
        let drawn = std::mem::take(&mut self.elements);
        let mut moved = Vec::with_capacity(drawn.len());
        let mut holders: HashMap<usize, std::vec::IntoIter<Option<usize>>> = HashMap::new();
        for (index, mut element) in drawn.into_iter().enumerate() {
            element.parent = element.parent.map(|parent| {
                let holder = holders.get_mut(&parent).and_then(Iterator::next);
                holder.flatten().unwrap_or(moved[parent])
            });
            moved.push(self.elements.len());
            self.elements.push(element);
            self.origins.push(index);
            if let Some(embedded) = documents.iter().find(|embedded| embedded.host == index) {
                holders.insert(index, self.append(embedded).into_iter());
                self.origins.resize(self.elements.len(), index);
            }
        }

        let mut waiting: Vec<_> = documents.iter().collect();
        for hitbox in std::mem::take(&mut self.hitboxes) {
            let owner = moved[hitbox.owner];
            if let Some(at) = waiting.iter().position(|e| e.host == hitbox.owner) {
                let host = self.elements[owner].bounds;
                let regions = waiting.remove(at).document.hitboxes.iter();
                self.hitboxes.extend(regions.filter_map(|region| {
                    Some(Hitbox {
                        owner: owner + 1 + region.owner,
                        bounds: (region.bounds.moved(host.x, host.y)).intersect(&hitbox.bounds)?,
                        blocks: false,
                    })
                }));
            } else if documents.iter().all(|e| e.host != hitbox.owner) {
                self.hitboxes.push(Hitbox { owner, ..hitbox });
            }
        }
    }

    /// Adds a document to its host, the last element, and gives the indices of its holders.
    fn append(&mut self, embedded: &Embedded) -> Vec<Option<usize>> {
        let at = self.elements.len() - 1;
        let host = &mut self.elements[at];
        // The host takes all input for its members, and is no control itself.
        host.input = None;
        host.traits.wheel = false;
        let own_focus = host.focus.take();
        let (origin, clip) = (host.bounds, host.clip);
        let mut identity = host.identity;
        // An element around it may hold the same focus, to make it a tab stop.
        if let Some(wrapper) = host.parent.map(|parent| &mut self.elements[parent]) {
            wrapper.focus.take_if(|focus| Some(*focus) == own_focus);
            identity = identity.or(wrapper.identity);
        }
        let salt = identity.unwrap_or(embedded.host as u64);
        let document = &embedded.document;
        if own_focus.is_some() && own_focus == self.focus {
            self.focus = document.focus.map(|key| mix(salt, key)).or(own_focus);
        }
        let mut by_key = HashMap::new();
        for member in &document.elements {
            let mut element = member.clone();
            let key = element.member.as_ref().map_or(0, |member| member.key);
            if !embedded.holders.is_empty() {
                by_key.insert(key, self.elements.len());
            }
            element.parent = Some(element.parent.map_or(at, |parent| at + 1 + parent));
            element.identity = Some(mix(salt, key));
            element.focus = element.focus.map(|key| mix(salt, key));
            if let Some((focus, _)) = &mut element.input {
                *focus = mix(salt, *focus);
            }
            element.bounds = element.bounds.moved(origin.x, origin.y);
            element.clip =
                (element.clip.moved(origin.x, origin.y).intersect(&clip)).unwrap_or_default();
            for text in &mut element.texts {
                text.bounds = text.bounds.moved(origin.x, origin.y);
            }
            self.elements.push(element);
        }
        let holder = |key| by_key.get(key).copied();
        embedded.holders.iter().map(holder).collect()
    }

    /// How the backend knows an element.
    pub(super) fn address(&self, element: usize) -> Address {
        Address {
            element: self.origins.get(element).copied().unwrap_or(element),
            member: self.elements[element]
                .member
                .as_ref()
                .map(|member| member.key),
        }
    }
}
