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
    pub rtl: bool,
    /// By offset. Never empty.
    pub stops: Vec<Stop>,
}

/// The start of a character, or the end of a run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stop {
    pub offset: usize,
    pub x: f32,
    /// To the character's other side. Negative from right to left.
    pub advance: f32,
}

impl FieldLine {
    fn range(&self) -> Range<usize> {
        self.stops[0].offset..self.stops[self.stops.len() - 1].offset
    }

    fn x_of(&self, offset: usize) -> f32 {
        let after = self.stops.partition_point(|stop| stop.offset <= offset);
        self.stops[after.saturating_sub(1)].x
    }

    /// The left and right of each stretch that the characters in `range` cover.
    fn stretches(&self, range: &Range<usize>) -> Vec<(f32, f32)> {
        let inside = self
            .stops
            .iter()
            .filter(|it| range.contains(&it.offset) && it.advance != 0.);
        let mut cells = Vec::from_iter(
            inside.map(|it| (it.x.min(it.x + it.advance), it.x.max(it.x + it.advance))),
        );
        cells.sort_by(|a, b| a.0.total_cmp(&b.0));
        cells.dedup_by(|next, joined| {
            let touches = next.0 < joined.1 + 0.1;
            joined.1 = if touches {
                joined.1.max(next.1)
            } else {
                joined.1
            };
            touches
        });
        cells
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

    /// One rectangle for each line that `range` touches, or more where the direction changes.
    pub fn selection(&self, range: Range<usize>) -> Vec<Rect> {
        if range.is_empty() {
            return Vec::new();
        }
        self.lines[self.line_of(range.start)..=self.line_of(range.end - 1)]
            .iter()
            .flat_map(|line| {
                let (mut stretches, end) = (line.stretches(&range), line.range().end);
                if range.end > end && self.text[end..].starts_with('\n') {
                    let (x, mark) = (line.x_of(end), line.caret.1 / 4.);
                    if stretches.is_empty() {
                        stretches.push((x, x));
                    }
                    let last = stretches.len() - 1;
                    match line.rtl {
                        true => stretches[0].0 -= mark,
                        false => stretches[last].1 += mark,
                    }
                }
                (stretches.into_iter())
                    .map(|(left, right)| Rect::new(left, line.top, right - left, line.height))
            })
            .collect()
    }

    /// Whether the line with this offset runs from right to left.
    pub fn is_rtl(&self, offset: usize) -> bool {
        self.lines[self.line_of(offset)].rtl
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
