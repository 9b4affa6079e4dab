//! The fragments that a picture drew, so that one in which only a field differs can pass over
//! all the others.

use gpui_mcp_html_layout::{Fragment, FragmentId};
use std::ops::Range;

/// It always holds the ancestors of what it holds.
#[derive(Clone, Debug)]
pub(crate) enum Shown {
    /// By fragment, while all of them are walked.
    Marks(Vec<bool>),
    /// In order.
    Known(Vec<FragmentId>),
}

impl Default for Shown {
    fn default() -> Self {
        Self::Known(Vec::new())
    }
}

impl Shown {
    pub fn is_known(&self) -> bool {
        matches!(self, Self::Known(_))
    }

    pub fn add(&mut self, fragments: &[Fragment], id: FragmentId) {
        let Self::Marks(marks) = self else { return };
        let mut next = Some(id);
        while let Some(id) = next.filter(|it| !marks[*it]) {
            (marks[id], next) = (true, fragments[id].parent);
        }
    }

    pub fn finish(self) -> Self {
        let Self::Marks(marks) = self else {
            return self;
        };
        Self::Known((0..marks.len()).filter(|id| marks[*id]).collect())
    }

    /// The next that may show.
    pub fn first_from(&self, id: FragmentId) -> FragmentId {
        let Self::Known(ids) = self else { return id };
        let found = ids.get(ids.partition_point(|it| *it < id));
        found.copied().unwrap_or(FragmentId::MAX)
    }

    /// The runs of a field, which were at `old`, now reach to `end`.
    pub fn replace_runs(&mut self, old: Range<FragmentId>, end: FragmentId) {
        let Self::Known(ids) = self else { return };
        let [from, to] = [old.start, old.end].map(|id| ids.partition_point(|it| *it < id));
        for later in &mut ids[to..] {
            *later = *later + end - old.end;
        }
        if ids[..from].last() == Some(&(old.start - 1)) {
            ids.splice(from..to, old.start..end);
        }
    }
}
