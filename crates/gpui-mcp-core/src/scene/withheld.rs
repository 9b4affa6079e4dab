//! Recognises a frame's redacted texts in what the app sends out of its window.

use super::{MASKS, Scene};
use gpui_mcp_protocol::MASK;

/// A shorter text is inside a longer one by chance.
const SHORTEST: usize = 4;

impl Scene {
    /// What shows in the open is no secret, and a mask on it would tell what one holds.
    fn shows(&self, wanted: &str) -> bool {
        let texts = (self.tree.nodes.iter()).flat_map(|node| [&node.name, &node.text, &node.value]);
        texts.flatten().any(|text| text.contains(wanted))
    }

    /// A selection in a document may begin and end anywhere, and so match none of its texts.
    fn redacts_a_document(&self) -> bool {
        let elements = &self.frame.elements;
        let mut members = elements.iter().filter(|it| it.member.is_some());
        members.any(|it| {
            let parent = it.parent.map(|at| &elements[at]);
            parent.is_some_and(|host| host.member.is_none() && host.traits.redacted)
        })
    }

    fn withheld_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let erased = self.erased.iter().map(|erased| erased.trim());
        erased.filter(move |erased| {
            erased.chars().count() >= SHORTEST && text.contains(erased) && !self.shows(erased)
        })
    }

    /// Whether a copy holds a redacted text, is a part of one, or is what a row of dots stands for.
    pub fn withholds(&self, copy: &str) -> bool {
        let (part, length) = (copy.trim(), copy.chars().count());
        let is_its_source = |erased: &String| {
            let is_dots = erased.chars().all(|c| MASKS.contains(&c));
            erased.contains(part) || (is_dots && erased.chars().count() == length)
        };
        let may_be_erased = self.erased.iter().any(is_its_source) || self.redacts_a_document();
        (may_be_erased && !part.is_empty() && !self.shows(part))
            || self.withheld_in(copy).next().is_some()
    }

    /// Whether both frames redact the same texts.
    pub fn erases_as(&self, other: &Self) -> bool {
        self.erased == other.erased
    }

    /// Of the redacted texts that an earlier frame lacked, leaving out rows of dots.
    pub fn longest_erased_since(&self, earlier: &Self) -> Option<&str> {
        let is_new = |text: &&String| {
            !earlier.erased.contains(text) && !text.chars().all(|c| MASKS.contains(&c))
        };
        let new = self.erased.iter().filter(is_new).map(String::as_str);
        new.max_by_key(|text| text.len())
    }

    pub fn mask(&self, text: &str) -> String {
        let mut found: Vec<_> = self.withheld_in(text).collect();
        found.sort_by_key(|erased| std::cmp::Reverse(erased.len()));
        (found.into_iter()).fold(text.to_owned(), |text, erased| text.replace(erased, MASK))
    }
}
