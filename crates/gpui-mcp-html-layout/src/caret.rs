//! Where the characters of a field are. Offsets are bytes of the text that the field shows, and
//! points are in the document's coordinates, before the field or anything else is scrolled.

use gpui_mcp_html_markup::geometry::{Point, Rect};
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// The lines of one field. There is at least one.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldLines {
    pub(crate) text: String,
    pub(crate) lines: Vec<FieldLine>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FieldLine {
    pub top: f32,
    pub height: f32,
    /// The top and height of the font on this line, which are the caret's.
    pub caret: (f32, f32),
    /// The offset and x of each character's start, and of the line's end. Never empty.
    pub stops: Vec<(usize, f32)>,
}

impl FieldLine {
    fn range(&self) -> Range<usize> {
        self.stops[0].0..self.stops[self.stops.len() - 1].0
    }

    fn x_of(&self, offset: usize) -> f32 {
        let after = self.stops.partition_point(|stop| stop.0 <= offset);
        self.stops[after.saturating_sub(1)].1
    }
}

impl FieldLines {
    /// Has no width. Where a line wraps, it is at the start of the later line.
    pub fn caret(&self, offset: usize) -> Rect {
        let line = &self.lines[self.line_of(offset)];
        Rect::new(line.x_of(offset), line.caret.0, 0., line.caret.1)
    }

    /// The nearest place between two graphemes.
    pub fn offset_at(&self, point: Point) -> usize {
        let below = self.lines.partition_point(|line| line.top <= point.y);
        self.offset_in(below.saturating_sub(1), point.x)
    }

    /// One rectangle for each line that `range` touches.
    pub fn selection(&self, range: Range<usize>) -> Vec<Rect> {
        if range.is_empty() {
            return Vec::new();
        }
        self.lines[self.line_of(range.start)..=self.line_of(range.end - 1)]
            .iter()
            .map(|line| {
                let (left, right) = (line.x_of(range.start), line.x_of(range.end));
                let end = line.range().end;
                let holds_newline = range.end > end && self.text[end..].starts_with('\n');
                let newline = if holds_newline { line.caret.1 / 4. } else { 0. };
                Rect::new(left, line.top, right - left + newline, line.height)
            })
            .collect()
    }

    /// The place nearest to `x` that is `lines` further down, or up when negative. Beyond the
    /// first or last line, it is the start or end of the text.
    pub fn offset_by_lines(&self, offset: usize, lines: isize, x: f32) -> usize {
        match self.line_of(offset).checked_add_signed(lines) {
            None => 0,
            Some(line) if line >= self.lines.len() => self.text.len(),
            Some(line) => self.offset_in(line, x),
        }
    }

    /// Where Home and End go.
    pub fn line_range(&self, offset: usize) -> Range<usize> {
        self.reach(self.line_of(offset))
    }

    fn line_of(&self, offset: usize) -> usize {
        let after = self.lines.partition_point(|it| it.range().start <= offset);
        after.saturating_sub(1)
    }

    /// The first and last offset whose caret is on this line.
    fn reach(&self, line: usize) -> Range<usize> {
        let range = self.lines[line].range();
        let next = self.lines.get(line + 1);
        if next.is_none_or(|next| next.range().start != range.end) {
            return range;
        }
        let last = self.text[range.clone()].grapheme_indices(true).next_back();
        range.start..range.start + last.map_or(0, |(at, _)| at)
    }

    fn offset_in(&self, line: usize, x: f32) -> usize {
        let range = self.reach(line);
        let distance = |offset: &usize| (self.lines[line].x_of(*offset) - x.clamp(-1e6, 1e6)).abs();
        self.text[range.clone()]
            .grapheme_indices(true)
            .map(|(at, _)| range.start + at)
            .chain([range.end])
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(range.start)
    }
}
