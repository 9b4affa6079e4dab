//! Which elements of a frame a check counts, and whether the frame can show that there are no others.

use crate::tree::{
    line::brief,
    locator::{Ability, Locator},
    ui::Ui,
};
use gpui_mcp_protocol::{Code, Diagnostic, Flags, Result, Role, bail};
use std::cell::Cell;

pub struct Presence<'a> {
    target: &'a Locator,
    /// The ancestor has been there during this wait, so it is no mistake if it goes.
    had_scope: Cell<bool>,
}

impl<'a> Presence<'a> {
    pub fn of(target: &'a Locator) -> Self {
        Self {
            target,
            had_scope: Cell::new(false),
        }
    }

    /// The matches that a person could see, the best first. With `best_only`, those that no
    /// other beats.
    pub fn shown(&self, ui: &Ui, best_only: bool) -> Result<Vec<usize>> {
        let mut found = match self.target.matches(ui, Ability::Anything) {
            Err(fault) if fault.code == Code::NotFound && self.had_scope.get() => Vec::new(),
            found => found?,
        };
        self.had_scope.set(true);
        found.retain(|(index, _)| !ui[*index].is(Flags::HIDDEN | Flags::CLIPPED_AWAY));
        if best_only || self.target.nth.is_some() {
            let best = found.first().map(|(_, rank)| *rank);
            found.retain(|(_, rank)| Some(*rank) == best);
        }
        let found = found.into_iter().map(|(index, _)| index);
        Ok(match self.target.nth {
            Some(nth) => found.skip(nth.0 as usize).take(1).collect(),
            None => found.collect(),
        })
    }

    /// Fails if a match could lie in what the tree leaves out. Gives a note on the rows that
    /// the app itself leaves out.
    pub fn check_complete(&self, ui: &Ui) -> Result<String> {
        let Ok(scope) = self.target.scope(ui) else {
            return Ok(String::new());
        };
        let omitted = ui
            .tree
            .diagnostics
            .iter()
            .find_map(|diagnostic| match diagnostic {
                Diagnostic::Omitted { after, .. } => Some(after.map_or(0, |after| after as usize)),
                _ => None,
            });
        if omitted.is_some_and(|after| after < scope.end.max(1)) {
            bail!(
                Limit,
                "the tree was cut at its limit, so it cannot show that nothing else matches {}; name a part before the cut with `within`",
                self.target
            );
        }
        let role = self.target.role()?;
        let hides_text = |index: &usize| {
            let node = &ui[*index];
            node.is(Flags::ABRIDGED)
                && node.value.is_none()
                && ui.shows(*index)
                && role.is_none_or(|role| ui.layer(*index).any(|outer| ui[outer].role == role))
        };
        let reads_inside = self.target.is_by_query() && self.target.exact != Some(true);
        if let Some(long) = scope.clone().find(hides_text).filter(|_| reads_inside) {
            bail!(
                Limit,
                "the text of {} is too long for the tree, and {} could be in the rest; add `within`, `role` or `exact`",
                brief(ui, long),
                self.target
            );
        }
        let is_virtual = |index: &usize| {
            let node = &ui[*index];
            let drawn_all = || {
                ui.descendants(*index)
                    .any(|row| ui[row].is(Flags::OUT_OF_VIEW))
            };
            node.scroll.is_some_and(|scroll| {
                scroll.rows.is_some() || (node.role == Role::List && !drawn_all())
            })
        };
        let list = (scope.start.saturating_sub(1)..scope.end).find(is_virtual);
        let note = |list| {
            format!(
                "; {} draws only the rows near its view, and others were not checked",
                brief(ui, list)
            )
        };
        Ok(list.map(note).unwrap_or_default())
    }
}
