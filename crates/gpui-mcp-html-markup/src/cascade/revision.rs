//! Takes edited sheets, and keeps the styles that the edit cannot have changed.

use super::{
    Styles,
    engine::Matched,
    rules::{Rule, Sheets},
};
use crate::{Dom, css::sheet::Keyframes};
use std::rc::Rc;

/// Stands for a rule that has been removed or changed.
const GONE: u32 = u32::MAX;

/// What became of the rules of one set of sheets in the next.
pub struct Revision {
    /// The number of the author's first rule.
    first: u32,
    /// For each old rule its new number. Those that are kept stay in their order.
    numbers: Vec<u32>,
    /// For each new rule, whether it is an old one.
    kept: Vec<bool>,
}

impl Revision {
    /// `None` if more than rules have changed.
    pub fn between(old: &Sheets, new: &Sheets, first: u32) -> Option<Self> {
        let same_frames = |(a, b): (&Keyframes, &Keyframes)| {
            let mut frames = a.frames.iter().zip(&b.frames);
            (&a.name, a.frames.len()) == (&b.name, b.frames.len())
                && same_media((old, a.media), (new, b.media))
                && frames.all(|(a, b)| a.0 == b.0 && a.1.acts_as(&b.1))
        };
        if old.registry != new.registry
            || old.keyframes.len() != new.keyframes.len()
            || !old.keyframes.iter().zip(&new.keyframes).all(same_frames)
        {
            return None;
        }
        let mut revision = Self {
            first,
            numbers: vec![GONE; old.rules.len()],
            kept: vec![false; new.rules.len()],
        };
        let is_same = |&(a, b): &(usize, usize)| {
            let (a, b) = (&old.rules[a], &new.rules[b]);
            (&a.selector, a.starting) == (&b.selector, b.starting)
                && a.block.acts_as(&b.block)
                && same_media((old, a.media), (new, b.media))
        };
        // Among rules of one strength, those before the edit and those after it are kept.
        let strength = |rule: &Rule| (rule.layer, rule.selector.specificity());
        let mut end = 0;
        for group in old.rules.chunk_by(|a, b| strength(a) == strength(b)) {
            let (own, wanted) = (end..end + group.len(), strength(&group[0]));
            end = own.end;
            let other = new.rules.partition_point(|it| strength(it) < wanted)
                ..new.rules.partition_point(|it| strength(it) <= wanted);
            let mut pairs = Vec::from_iter(own.clone().zip(other.clone()).take_while(is_same));
            let rest = own.skip(pairs.len()).rev();
            let rest = rest.zip(other.skip(pairs.len()).rev());
            pairs.extend(rest.take_while(is_same));
            for (was, is) in pairs {
                (revision.numbers[was], revision.kept[is]) = (first + is as u32, true);
            }
        }
        Some(revision)
    }

    /// Gives whether all of its rules are kept.
    pub fn renumber(&self, matched: &mut Matched) -> bool {
        for rule in matched.rules.iter_mut().filter(|it| **it >= self.first) {
            *rule = self.numbers[(*rule - self.first) as usize];
        }
        !matched.rules.contains(&GONE)
    }
}

fn same_media((old, a): (&Sheets, Option<usize>), (new, b): (&Sheets, Option<usize>)) -> bool {
    let Some((a, b)) = a.zip(b).map(|(a, b)| (&old.media[a], &new.media[b])) else {
        return a.is_none() && b.is_none();
    };
    (&a.queries, &a.about) == (&b.queries, &b.about) && same_media((old, a.outer), (new, b.outer))
}

impl Styles {
    /// As [`Styles::replace`], where the tree stays. A restyle must follow at once. If it gives
    /// false, nothing has changed, and the styles must be replaced after all.
    pub fn revise(&mut self, sheets: Rc<Sheets>, dom: &mut Dom) -> bool {
        if !Rc::ptr_eq(&sheets, &self.engine.sheets) {
            let Some(revision) = self.engine.revise(sheets) else {
                return false;
            };
            self.mark_revised(&revision, dom);
        }
        // The parts of view transitions have rules and no element.
        dom.mark(dom.root());
        self.revised = true;
        true
    }

    /// Has those elements matched again that lost a rule, or might gain one.
    fn mark_revised(&mut self, revision: &Revision, dom: &mut Dom) {
        let in_tree = Vec::from_iter(dom.whole_subtree(dom.root()));
        for node in in_tree {
            let entry = self.entries.get_mut(node.index()).and_then(Option::as_mut);
            let Some((entry, element)) = entry.zip(dom.element(node)) else {
                continue;
            };
            let mut is_kept = revision.renumber(&mut entry.own.matched);
            for (_, slot) in &mut entry.pseudos {
                is_kept &= revision.renumber(&mut slot.matched);
            }
            (self.engine.sheets).candidates(element, |it| is_kept &= revision.kept[it as usize]);
            if !is_kept {
                dom.mark(node).attributes = true;
            }
        }
    }
}
