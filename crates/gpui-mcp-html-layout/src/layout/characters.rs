//! Where the characters of the document's text are, for selecting them. Offsets are bytes of all
//! the text of one layout, and `x` counts from the left of a run.

use super::Layout;
use crate::fragment::{FragmentId, Kind, TextRun};
use gpui_mcp_html_markup::NodeId;
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// A grapheme, with the `x` of its start and of its end. From right to left the start is greater.
struct Cell {
    bytes: Range<usize>,
    start: f32,
    end: f32,
}

impl Layout {
    fn run(&self, id: FragmentId) -> Option<&TextRun> {
        match &self.fragments()[id].kind {
            Kind::Text(run) => Some(run),
            _ => None,
        }
    }

    /// What a text node shows from its first run to its last, and the offset at which that starts.
    pub fn text_of(&self, node: NodeId) -> Option<(usize, &str)> {
        let runs = self.fragments_of(node).filter_map(|id| self.run(id));
        let ranges = runs.map(|run| run.range.clone());
        let all = ranges.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))?;
        Some((all.start, &self.text[all]))
    }

    /// The letters of a ligature share its width.
    fn cells(&self, id: FragmentId) -> Option<Vec<Cell>> {
        let (run, width) = (self.run(id)?, self.fragments()[id].rect.width);
        let (text, mut cells) = (self.text(run), Vec::new());
        let clusters = run.glyphs.chunk_by(|a, b| a.index == b.index);
        let lefts = clusters.clone().map(|it| it[0].x);
        let spans = lefts.clone().zip(lefts.skip(1).chain([width]));
        let clusters = clusters.map(|it| it[0].index).zip(spans);
        // A hyphen or an ellipsis has the index of the text's end.
        let mut clusters = Vec::from_iter(clusters.filter(|it| it.0 < text.len()));
        let rtl = clusters.first()?.0 > clusters.last()?.0;
        clusters.sort_by_key(|it| it.0);
        let ends = clusters.iter().skip(1).map(|it| it.0).chain([text.len()]);
        for (&(index, (left, right)), end) in clusters.iter().zip(ends) {
            let graphemes = text.get(index..end)?.grapheme_indices(true);
            let (from, to) = if rtl { (right, left) } else { (left, right) };
            let step = (to - from) / graphemes.clone().count().max(1) as f32;
            cells.extend(graphemes.enumerate().map(|(place, (at, grapheme))| {
                let offset = run.range.start + index + at;
                Cell {
                    bytes: offset..offset + grapheme.len(),
                    start: from + step * place as f32,
                    end: from + step * (place + 1) as f32,
                }
            }));
        }
        Some(cells)
    }

    /// The nearest place between two graphemes, or with `inside` the start of the nearest one.
    pub fn offset_in_run(&self, id: FragmentId, x: f32, inside: bool) -> Option<usize> {
        let off = |it: &Cell| (it.start.min(it.end) - x).max(x - it.start.max(it.end));
        let cells = self.cells(id)?.into_iter();
        let cell = cells.min_by(|a, b| off(a).total_cmp(&off(b)))?;
        Some(
            match inside || (x - cell.start).abs() <= (x - cell.end).abs() {
                true => cell.bytes.start,
                false => cell.bytes.end,
            },
        )
    }

    /// The left and the right of the part of a run that lies in `range`, if any does.
    pub fn part_of_run(&self, id: FragmentId, range: &Range<usize>) -> Option<(f32, f32)> {
        let cells = self.cells(id)?.into_iter();
        let cells = cells.filter(|it| range.contains(&it.bytes.start));
        let spans = cells.map(|it| (it.start.min(it.end), it.start.max(it.end)));
        spans.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }
}
