//! Virtual lists: which rows exist, and how much room stands in for the others.

use super::List;
use crate::{Page, keys::Key};
use gpui_mcp_html_markup::{Damage, Diagnostic, NodeId, geometry::Rect};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Shown before anything is known of the rows' heights.
const FIRST_ROWS: usize = 40;
/// Rows with no height must not bring in the whole list.
const MOST_LIVE: usize = 400;
/// Rows come in batches of this part of the view, so that most scrolling needs no layout.
const SPARE: f64 = 0.5;

pub struct Window {
    shown: Range<usize>,
    /// The row with the focus, which exists wherever it is.
    pub pinned: Option<usize>,
    /// For each row that was seen, the distance from its top to the next one's.
    pitches: Vec<Option<f32>>,
    /// For the rest. It is fixed at the first layout, so that the room they take stays put.
    estimate: Option<f32>,
    /// The top of each row below that of the first, and then the end of the last.
    tops: Vec<f64>,
    /// After the next layout, the view starts this far below the top of this row.
    anchor: Option<(usize, f32)>,
    /// It was scrolled to its end, and stays there whatever heights its new rows have.
    at_end: bool,
    /// The key of its scroll container, and the first row in view.
    pub view: Option<(Key, usize)>,
}

impl Window {
    pub fn new(count: usize) -> Self {
        Self {
            shown: 0..FIRST_ROWS,
            pinned: None,
            pitches: vec![None; count],
            estimate: None,
            tops: vec![0.; count + 1],
            anchor: None,
            at_end: false,
            view: None,
        }
    }

    pub fn rekey(&mut self, old: &[Key], new: &[Key]) {
        if old == new {
            return;
        }
        let seen = old.iter().zip(&self.pitches);
        let seen: FxHashMap<_, _> = seen.filter_map(|(key, it)| Some((key, (*it)?))).collect();
        self.pitches = new.iter().map(|key| seen.get(key).copied()).collect();
        let start = self
            .shown
            .start
            .min(new.len().saturating_sub(self.shown.len()))
            & !1;
        self.shown = start..(start + self.shown.len()).min(new.len());
        self.anchor = None;
        self.add_up();
    }

    /// Rows come in pairs, so that `:nth-child(odd)` stays with the same ones.
    pub fn rows(&mut self, pinned: Option<usize>) -> Vec<usize> {
        self.pinned = pinned;
        let pair = pinned.into_iter().flat_map(|row| [row & !1, row | 1]);
        let mut rows: Vec<usize> = self.shown.clone().chain(pair).collect();
        rows.retain(|&row| row < self.pitches.len());
        rows.sort_unstable();
        rows.dedup();
        rows
    }

    fn add_up(&mut self) {
        let mut top = 0.;
        self.tops.clear();
        self.tops.push(top);
        for pitch in &self.pitches {
            top += f64::from(pitch.or(self.estimate).unwrap_or(0.));
            self.tops.push(top);
        }
    }

    fn row_at(&self, y: f64) -> usize {
        let after = self.tops.partition_point(|&top| top <= y);
        after.clamp(1, self.pitches.len()) - 1
    }

    fn between(&self, from: f64, to: f64) -> Range<usize> {
        let start = self.row_at(from) & !1;
        let end = (self.row_at(to) | 1) + 1;
        start..end.min(start + MOST_LIVE).min(self.pitches.len())
    }

    /// Takes note of where the live rows are. Gives whether that is news to the layout.
    fn measure(&mut self, rows: &[(usize, Rect)]) -> bool {
        let pairs = || rows.windows(2).filter(|pair| pair[0].0 + 1 == pair[1].0);
        let gap = pairs()
            .next()
            .map_or(0., |pair| pair[1].1.y - pair[0].1.bottom());
        let mut changed = false;
        for (at, &(index, rect)) in rows.iter().enumerate() {
            let next = rows.get(at + 1).filter(|next| next.0 == index + 1);
            let pitch = next
                .map_or(rect.height + gap, |next| next.1.y - rect.y)
                .max(0.);
            // Far down a list, an `f32` is only so exact.
            if self.pitches[index].is_none_or(|known| (known - pitch).abs() > 0.25) {
                (self.pitches[index], changed) = (Some(pitch), true);
            }
        }
        let first = self.estimate.is_none();
        if first {
            let sum: f32 = self.pitches.iter().flatten().sum();
            self.estimate = Some((sum / rows.len() as f32).max(1.));
        }
        if changed {
            self.add_up();
        }
        first
    }
}

impl Page {
    fn live_rows(&self, list: &List) -> impl Iterator<Item = (usize, NodeId)> {
        list.live.iter().filter_map(|key| {
            let row = self.rows.get(key)?;
            let root = row.roots.iter().find(|it| self.dom.element(**it).is_some());
            Some((row.index, *root?))
        })
    }

    /// Tells layout how much room the absent rows take.
    pub(super) fn space_rows(&mut self, list: &List) {
        let rows: Vec<_> = self.live_rows(list).collect();
        let mut next = 0;
        for (at, &(index, node)) in rows.iter().enumerate() {
            let room = |from: usize, to: usize| {
                let window = list.window.as_ref().filter(|_| from < to)?;
                Some((window.tops[to] - window.tops[from]) as f32)
            };
            let after = room(index + 1, list.keys.len()).filter(|_| at + 1 == rows.len());
            for (spaces, room) in [
                (&mut self.boxes.space_before, room(next, index)),
                (&mut self.boxes.space_after, after),
            ] {
                let old = match room {
                    Some(room) => spaces.insert(node, room),
                    None => spaces.remove(&node),
                };
                if old != room {
                    self.damage = Damage::Layout;
                }
            }
            next = index + 1;
        }
    }

    /// Brings each virtual list's rows under its view. Gives whether any changed.
    pub(crate) fn fit_lists(&mut self) -> bool {
        let virtuals = self.lists.iter().filter(|(_, list)| list.window.is_some());
        let mut changed = false;
        for key in Vec::from_iter(virtuals.map(|(key, _)| *key)) {
            let Some(template) = self.node(key) else {
                continue;
            };
            if let Some(mut list) = self.lists.remove(&key) {
                if self.fit(template, &mut list) {
                    self.show_rows(template, &mut list);
                    changed = true;
                }
                self.lists.insert(key, list);
            }
            // The layout no longer tells of this document.
            if changed {
                self.refresh_controls();
                break;
            }
        }
        changed
    }

    fn fit(&mut self, template: NodeId, list: &mut List) -> bool {
        let live: Vec<_> = self.live_rows(list).collect();
        let Some(window) = &mut list.window else {
            return false;
        };
        let boxed = |&(index, node): &(usize, NodeId)| Some((index, self.layout.rect_of(node)?));
        let rows: Vec<(usize, Rect)> = live.iter().filter_map(boxed).collect();
        let shown = self
            .dom
            .parent(template)
            .and_then(|it| self.layout.rect_of(it));
        if rows.is_empty() && shown.is_none() {
            window.view = None;
            return false;
        }
        let abreast = |pair: &[(usize, Rect)]| pair[1].1.y < pair[0].1.y + pair[0].1.height / 2.;
        if rows.len() < live.len() || rows.windows(2).any(abreast) {
            let message = "every row of this long list is laid out, which is slow; it would be \
                           virtual if each row had a box, below the one before";
            let (line, column) = self
                .dom
                .element(template)
                .map_or((1, 1), |it| (it.line, it.column));
            self.warn(Diagnostic::warning(
                gpui_mcp_html_markup::Bundle::HTML,
                line,
                column,
                message,
            ));
            (list.window, list.unstacked) = (None, true);
            return true;
        }

        let (scroller, port, most) = self.vertical_scroller(live[0].1);
        let mut offset = self.scroll_of(scroller);
        let top_of = |index| rows.iter().find(|row| row.0 == index).map(|row| row.1.y);
        if let Some((index, below)) = window.anchor.take() {
            let wanted = top_of(index).map_or(offset.y, |top| top + below - port.y);
            offset.y = if window.at_end { most } else { wanted };
            self.set_scroll(scroller, offset);
        }
        offset.y = offset.y.min(most);
        let first_layout = window.measure(&rows);

        // Measuring moves no row, so a live one ties the list's own scale to the document's.
        let &(index, rect) = rows
            .iter()
            .find(|row| window.shown.contains(&row.0))
            .unwrap_or(&rows[0]);
        let from = window.tops[index] + f64::from(port.y + offset.y - rect.y);
        let height = f64::from(port.height);
        let first = window.row_at(from + 0.5);
        window.view = Some((self.dom.key(scroller), first));
        // A little beyond the view, so that Tab finds the next row.
        let needed = window.between(from - height / 8., from + height + height / 8.);
        let covers = window.shown.start <= needed.start && needed.end <= window.shown.end;
        if covers && !first_layout {
            return false;
        }
        let wanted = window.between(from - height * SPARE, from + height * (1. + SPARE));
        let shown = if wanted.end < needed.end {
            needed
        } else {
            wanted
        };
        // A row that stays is where the user sees it, while the place of a new one is a guess.
        let stays = shown.start.max(window.shown.start)..shown.end.min(window.shown.end);
        let anchor = stays.min_by_key(|row| row.abs_diff(first)).unwrap_or(first);
        window.anchor = (from > 0.).then(|| (anchor, (from - window.tops[anchor]) as f32));
        window.shown = shown;
        window.at_end = !first_layout && offset.y >= most - 0.5;
        true
    }

    /// For a scroll container with a virtual list: the first row in view, and their number.
    #[cfg(feature = "bridge")]
    pub(crate) fn rows_in_view(&self, scroller: Key) -> Option<(usize, usize)> {
        self.lists.values().find_map(|list| {
            let (key, first) = list.window.as_ref()?.view?;
            (key == scroller).then_some((first, list.keys.len()))
        })
    }

    /// Puts a row of the virtual list in a scroll container at the top of the view.
    #[cfg(feature = "bridge")]
    pub(crate) fn go_to_row(&mut self, scroller: Key, row: usize) -> Option<()> {
        let window = self.lists.values_mut().find_map(|list| {
            let window = list.window.as_mut()?;
            (window.view?.0 == scroller).then_some(window)
        })?;
        let row = row.min(window.pitches.len() - 1);
        window.shown = row & !1..(row & !1) + FIRST_ROWS;
        (window.anchor, window.at_end) = (Some((row, 0.)), false);
        (self.stale, self.damage) = (Some(super::Stale::All), Damage::Layout);
        Some(())
    }
}
