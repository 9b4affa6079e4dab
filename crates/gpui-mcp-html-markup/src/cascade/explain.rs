//! The rules that match an element, and which of their declarations lost to which.

use super::{
    Styles,
    compute::{Origin, strength},
    engine::Variant,
};
use crate::{
    Bundle, Dom, NodeId,
    css::declaration::{Block, StandsFor, Written},
};
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub struct AppliedRule {
    /// For what is no rule, a description such as `style attribute`.
    pub selector: Rc<str>,
    /// The file and the line. The default styles have none.
    pub source: Option<(Rc<str>, u32)>,
    pub declarations: Vec<AppliedDeclaration>,
}

pub struct AppliedDeclaration {
    pub name: Rc<str>,
    pub value: String,
    pub standing: Standing,
    /// Its line and column in its rule's file.
    pub position: (u32, u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Applies,
    Unsupported,
    /// With the indices of the rule and of the declaration in it that won. A shorthand may lose
    /// only a part.
    Overridden {
        by: (usize, usize),
        partly: bool,
    },
}

/// What two declarations can compete for.
#[derive(PartialEq, Eq, Hash)]
enum Target<'a> {
    Longhand(usize),
    Custom(&'a str),
}

/// Each with whether it is important.
fn targets<'a>(block: &'a Block, written: &Written, rtl: bool) -> Vec<(Target<'a>, bool)> {
    match &written.stands_for {
        StandsFor::Nothing => Vec::new(),
        StandsFor::Custom(at) => {
            let custom = &block.customs[*at];
            vec![(Target::Custom(&custom.name), custom.important)]
        }
        StandsFor::Declarations(range) => {
            let all = block.declarations[range.clone()].iter();
            Vec::from_iter(all.map(|it| (Target::Longhand(it.target(rtl) as usize), it.important)))
        }
    }
}

impl Styles {
    /// The strongest rule comes first.
    pub fn explain(&self, dom: &Dom, node: NodeId) -> Vec<AppliedRule> {
        let Some((entry, element)) = self.entry(node).zip(dom.element(node)) else {
            return Vec::new();
        };
        let (rtl, mut blocks) = (entry.own.shown.is_rtl(), Vec::new());
        // A rule is there once for each of its selectors that matches.
        for next in self
            .engine
            .blocks(&entry.own.matched, &Variant::Normal)
            .into_iter()
            .rev()
        {
            if !blocks
                .iter()
                .any(|it: &(Origin, &Block)| std::ptr::eq(it.1, next.1))
            {
                blocks.push(next);
            }
        }
        let mut winners = FxHashMap::default();
        for (rule, &(origin, block)) in blocks.iter().enumerate().rev() {
            for (at, written) in block.written.iter().enumerate() {
                for (target, important) in targets(block, written, rtl) {
                    let rival = (strength(origin, important), (rule, at));
                    let winner = winners.entry(target).or_insert(rival);
                    if rival.0 >= winner.0 {
                        *winner = rival;
                    }
                }
            }
        }
        let standing = |block, written: &Written, own| {
            let targets = targets(block, written, rtl);
            let won = Vec::from_iter(targets.iter().map(|(target, _)| winners[target].1));
            match won.iter().find(|it| **it != own) {
                _ if matches!(written.stands_for, StandsFor::Nothing) => Standing::Unsupported,
                None => Standing::Applies,
                Some(&by) => Standing::Overridden {
                    by,
                    partly: won.contains(&own),
                },
            }
        };
        let rule = |(rule, &(origin, block)): (usize, &(Origin, _))| {
            let block: &Block = block;
            let in_tag = |what: &str| (what.into(), Some((Bundle::HTML.into(), element.line)));
            let (selector, source) = match (origin, &block.rule) {
                (Origin::Layer(_), Some((selector, place))) => {
                    (selector.clone(), Some((place.file.clone(), place.line)))
                }
                (Origin::Inline, _) => in_tag("style attribute"),
                (Origin::Hint, _) => in_tag("attributes"),
                _ => ("default styles".into(), None),
            };
            let declaration = |(at, written): (usize, &Written)| AppliedDeclaration {
                name: written.name.clone(),
                value: written.value.to_string(),
                standing: standing(block, written, (rule, at)),
                position: match origin {
                    Origin::Inline | Origin::Hint => (element.line, element.column),
                    _ => (written.place.line, written.place.column),
                },
            };
            AppliedRule {
                selector,
                source,
                declarations: block.written.iter().enumerate().map(declaration).collect(),
            }
        };
        blocks.iter().enumerate().map(rule).collect()
    }
}
