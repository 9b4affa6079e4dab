//! The selection in the document's text: how it is made, drawn and copied.

mod prose;
mod spot;

use crate::{Effect, Page, controls::words, kind::lineage};
use gpui_mcp_html_markup::{NodeId, geometry::Point, style::UserSelect};
use prose::Piece;
use rustc_hash::FxHashMap;
use spot::Spot;
use std::ops::Range;

/// It reaches from where it was begun to where it is being extended, in either direction.
#[derive(Clone, Copy, PartialEq)]
pub struct Selection {
    anchor: Spot,
    head: Spot,
}

impl Selection {
    pub fn is_empty(self) -> bool {
        self.anchor == self.head
    }
}

impl Page {
    /// Whether the text directly in an element can be selected. A secret's cannot, so no copy
    /// ever holds it.
    pub(crate) fn is_selectable(&self, element: NodeId) -> bool {
        let style = self.styles.get(element);
        style.is_some_and(|it| it.user_select != UserSelect::None)
            && !self.is_inert(element)
            && !lineage(&self.dom, element).any(|it| self.is_secret(it))
    }

    fn select(&mut self, selection: Option<Selection>) {
        let shown = |it: Option<Selection>| it.filter(|it| !it.is_empty());
        if shown(std::mem::replace(&mut self.selection, selection)) != shown(selection) {
            self.repaint();
        }
    }

    /// From the start of the first text among these to the end of the last.
    fn spanning(&self, pieces: &[Piece]) -> Option<Selection> {
        let mut texts = pieces.iter().filter_map(Piece::text);
        let first = texts.next()?;
        let last = texts.next_back().unwrap_or(first.clone());
        Some(Selection {
            anchor: self.spot(first.0, first.1.start)?,
            head: self.spot(last.0, last.1.end)?,
        })
    }

    pub(crate) fn select_all(&mut self) -> bool {
        let all = self.spanning(&self.prose(self.dom.root()));
        self.select(all);
        all.is_some()
    }

    /// Gives what a drag from here keeps selected. As in browsers, a press on what cannot be
    /// selected leaves the selection alone.
    pub(crate) fn press_text(
        &mut self,
        pressed: NodeId,
        at: Point,
        count: u32,
        extends: bool,
    ) -> Option<Selection> {
        let is_own = |it| self.boxes.components.contains(&it) || self.swallows_presses(it);
        if !self.is_selectable(pressed) || lineage(&self.dom, pressed).any(is_own) {
            return None;
        }
        let origin = match self.selection.filter(|_| extends && count == 1) {
            Some(Selection { anchor, .. }) => Some(Selection {
                anchor,
                head: anchor,
            }),
            None => self.unit_of_text_at(at, count),
        };
        self.select(origin);
        origin
    }

    pub(crate) fn drag_selection(
        &mut self,
        origin: Selection,
        at: Point,
        count: u32,
    ) -> Option<()> {
        let unit = self.unit_of_text_at(at, count)?;
        let (anchor, head) = match self.precedes(unit.anchor, origin.anchor)? {
            true => (origin.head, unit.anchor),
            false if self.precedes(unit.head, origin.head)? => (origin.anchor, origin.head),
            false => (origin.anchor, unit.head),
        };
        self.select(Some(Selection { anchor, head }));
        Some(())
    }

    /// What so many presses select at a point: a place, a word or a paragraph. It runs forwards.
    fn unit_of_text_at(&self, at: Point, count: u32) -> Option<Selection> {
        let (node, offset) = self.text_at(at, count > 1)?;
        let is_whole = |it: &NodeId| {
            let style = self.styles.get(*it);
            style.is_some_and(|it| it.user_select == UserSelect::All)
        };
        if let Some(whole) = self.dom.ancestors(node).take_while(is_whole).last() {
            return self.spanning(&self.prose(whole));
        }
        let range = match count {
            0 | 1 => offset..offset,
            2 => (words(self.dom.text(node)?).take_while(|it| it.start <= offset)).last()?,
            _ => {
                let all = self.prose(self.dom.root());
                let holds = |it: &Piece| {
                    it.text()
                        .is_some_and(|it| it.0 == node && offset <= it.1.end)
                };
                let mut lines = all.split(|it| it.text().is_none());
                return self.spanning(lines.find(|line| line.iter().any(holds))?);
            }
        };
        self.spanning(&[Piece::Text(node, range)])
    }

    fn selected_prose(&self) -> Option<Vec<Piece>> {
        let Selection { anchor, head } = self.selection.filter(|it| !it.is_empty())?;
        let (start, end) = match self.precedes(head, anchor)? {
            true => (head, anchor),
            false => (anchor, head),
        };
        Some(self.prose_between(self.find(start)?, self.find(end)?))
    }

    /// For each text node with a selected part, that part of the layout's text.
    pub(crate) fn selected_ranges(&self) -> FxHashMap<NodeId, Range<usize>> {
        let mut ranges = FxHashMap::<_, Range<usize>>::default();
        let pieces = self.selected_prose().unwrap_or_default();
        for (node, range) in pieces.iter().filter_map(Piece::text) {
            ranges.entry(node).or_insert(range.clone()).end = range.end;
        }
        let laid = |(node, range): (NodeId, Range<usize>)| {
            let [start, end] = [range.start, range.end].map(|it| self.laid_offset(node, it));
            Some((node, start?..end?))
        };
        ranges.into_iter().filter_map(laid).collect()
    }

    /// Gives whether there was anything to copy.
    pub(crate) fn copy_selection(&mut self) -> bool {
        let text = self.spell(&self.selected_prose().unwrap_or_default());
        let any = !text.is_empty();
        self.effects.extend(any.then_some(Effect::Copy(text)));
        any
    }
}
