//! Collects diagnostics, folds the repeats, and puts first what matters most.

use super::{Diagnostic, Place, Severity};
use crate::Bundle;
use rustc_hash::{FxHashMap, FxHashSet};

/// Of errors, and of warnings.
const MOST_LISTED: usize = 200;
/// A framework's warnings must not crowd out those that follow them, so many more are collected.
const MOST_COLLECTED: usize = 50_000;

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Errors, then warnings.
    lists: [FxHashSet<Diagnostic>; 2],
    /// What is reported now is [`Diagnostic::unused`].
    pub unused: bool,
}

impl Report {
    pub fn add(&mut self, severity: Severity, place: &Place, message: impl Into<String>) {
        let list = &mut self.lists[severity as usize];
        if list.len() < MOST_COLLECTED {
            list.insert(Diagnostic {
                severity,
                unused: self.unused && severity == Severity::Warning,
                ..Diagnostic::error(&place.file, place.line, place.column, message)
            });
        }
    }

    pub fn error(&mut self, place: &Place, message: impl Into<String>) {
        self.add(Severity::Error, place, message);
    }

    pub fn warn(&mut self, place: &Place, message: impl Into<String>) {
        self.add(Severity::Warning, place, message);
    }

    /// Runs `check` with what it reports marked as unused, if `unused`.
    pub fn marked(&mut self, unused: bool, check: impl FnOnce(&mut Self)) {
        let outer = self.unused;
        self.unused |= unused;
        check(self);
        self.unused = outer;
    }

    pub fn append(&mut self, other: &Self) {
        for (own, other) in self.lists.iter_mut().zip(&other.lists) {
            own.extend(other.iter().cloned());
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Diagnostic> {
        self.lists.iter().flatten()
    }

    pub fn has_errors(&self) -> bool {
        !self.lists[Severity::Error as usize].is_empty()
    }

    pub fn finish(self) -> Vec<Diagnostic> {
        arrange(self.lists.into_iter().flatten().collect())
    }
}

/// Errors first, then the warnings that affect the page, and of those first the likely slips and
/// the page's own files. A warning that a file has several times is given once.
pub fn arrange(mut all: Vec<Diagnostic>) -> Vec<Diagnostic> {
    all.sort_by_cached_key(|it| {
        let is_slip = !it.is_error() && it.message.ends_with('?');
        let own = [Bundle::HTML, Bundle::CSS]
            .iter()
            .position(|own| *own == it.file);
        let place = (own.unwrap_or(2), it.file.clone(), it.line, it.column);
        (it.severity, it.unused, !is_slip, place, it.message.clone())
    });
    let mut listed: Vec<Diagnostic> = Vec::new();
    let mut firsts: FxHashMap<_, usize> = FxHashMap::default();
    let mut counts = [0; 2];
    for mut next in all {
        let key = (next.file.clone(), next.message.clone());
        if let Some(&first) = firsts.get(&key) {
            listed[first].also.push(next.line);
            listed[first].also.append(&mut next.also);
            continue;
        }
        let count = &mut counts[next.severity as usize];
        *count += 1;
        if *count == MOST_LISTED + 1 {
            next.message = format!("there are more, but only the first {MOST_LISTED} are listed");
            next.also.clear();
        } else if *count > MOST_LISTED {
            continue;
        } else if !next.is_error() {
            firsts.insert(key, listed.len());
        }
        listed.push(next);
    }
    listed
}
