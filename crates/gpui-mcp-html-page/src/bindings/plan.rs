//! The bindings of a document, checked and sorted by their targets.

use super::format::{EventKind, Mode, Property};
use rustc_hash::FxHashMap;

#[derive(Debug, Default)]
pub struct Plan {
    /// The binding document's name.
    pub file: String,
    pub by_id: FxHashMap<String, Bound>,
    /// The registered names that it reads.
    pub sources: Vec<String>,
}

/// The bindings of one element.
#[derive(Debug, Default, PartialEq)]
pub struct Bound {
    pub events: Vec<(EventKind, String)>,
    pub properties: Vec<(Property, Source, Mode)>,
    /// The list, and the fields that lead from an item to its key.
    pub repeat: Option<(Source, Option<Vec<String>>)>,
}

impl Bound {
    pub fn handler(&self, kind: EventKind) -> Option<&str> {
        let found = self.events.iter().find(|(other, _)| *other == kind);
        found.map(|(_, handler)| handler.as_str())
    }
}

/// The default is `item`.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// As written.
    pub text: String,
    /// None for `item`.
    pub name: Option<String>,
    pub fields: Vec<String>,
    /// The line and column.
    pub place: (u32, u32),
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}
