//! Decides how many pieces go on a line, and how wide a paragraph would like to be.

use super::{InlineBox, Paragraph, Piece, PieceKind, Spaces, Span, Split, Word};
use crate::{
    boxes::margin_of,
    engine::Engine,
    sizing::{Limits, UNIT, resolve, snap_up},
};
use gpui_mcp_html_markup::style::Clear;
use unicode_segmentation::UnicodeSegmentation;

impl InlineBox<'_> {
    /// The margin on the left or right, then the border and padding there.
    pub(super) fn side(&self, left: bool, basis: f32) -> (f32, f32) {
        let style = self.origin.style;
        let (margin, border) = (margin_of(style, basis), style.border_width);
        let padding = |length| resolve(length, basis).max(0.);
        match left {
            true => (margin.left, border.left + padding(&style.padding.left)),
            false => (margin.right, border.right + padding(&style.padding.right)),
        }
    }

    /// The same at its start or its end, if that is in this paragraph.
    pub(super) fn edge(&self, start: bool, basis: f32) -> (f32, f32) {
        match if start { self.first } else { self.last } {
            true => self.side(start != self.origin.style.is_rtl(), basis),
            false => (0., 0.),
        }
    }
}

impl Span<'_> {
    /// The end of the most graphemes from `start` up to `end` that fit in `room`.
    pub(super) fn fitting(&self, text: &str, start: usize, end: usize, room: f32) -> usize {
        let ends = self.grapheme_ends(text, start, end);
        let fitting = ends.take_while(|&end| self.run.width_of(start..end) <= room + UNIT);
        fitting.last().unwrap_or(start)
    }

    pub(super) fn grapheme_ends(
        &self,
        text: &str,
        start: usize,
        end: usize,
    ) -> impl Iterator<Item = usize> {
        let graphemes = text[self.range.clone()][start..end].grapheme_indices(true);
        graphemes.map(move |(at, it)| start + at + it.len())
    }
}

impl Piece {
    pub(super) fn hangs_wholly(&self) -> bool {
        match self.kind {
            PieceKind::Text(word) => word.spaces == word.start,
            PieceKind::Tab { spaces, .. } => spaces == Spaces::Hang,
            _ => false,
        }
    }
}

pub(super) fn tab_width(x: f32, stop: f32) -> f32 {
    match stop > 0. {
        true => ((x + stop / 16.) / stop).floor() * stop + stop - x,
        false => 0.,
    }
}

impl Paragraph<'_> {
    pub(super) fn indent(&self, basis: f32) -> f32 {
        match self.indented {
            true => resolve(&self.style.text_indent, basis),
            false => 0.,
        }
    }

    /// The end of the line that starts at `start`, and its width. Splits a word if it has to.
    pub(super) fn fit_line(
        &self,
        text: &str,
        pieces: &mut Vec<Piece>,
        start: usize,
        room: f32,
    ) -> (usize, f32) {
        let (mut x, mut hang) = (0., 0.);
        let (mut has_content, mut last_break) = (false, None);
        for at in start..pieces.len() {
            let piece = &mut pieces[at];
            if piece.breakable && has_content {
                last_break = Some((at, x - hang));
            }
            match piece.kind {
                PieceKind::Break { .. } => {
                    let is_close = |it: &&Piece| matches!(it.kind, PieceKind::Close(_));
                    let closes = pieces[at + 1..].iter().take_while(is_close).count();
                    return (at + 1 + closes, x - hang);
                }
                PieceKind::Float(_) | PieceKind::Absolute(_) => continue,
                PieceKind::Open(_) | PieceKind::Close(_) if piece.width == 0. => continue,
                PieceKind::Tab { stop, spaces, .. } => {
                    piece.width = tab_width(x, stop);
                    piece.hang = if spaces == Spaces::Hang {
                        piece.width
                    } else {
                        0.
                    };
                }
                _ => {}
            }
            let (piece, left, had_content) = (*piece, x, has_content);
            x += piece.width;
            match piece.kind {
                PieceKind::Open(_) | PieceKind::Close(_) => {}
                _ if piece.hangs_wholly() => {
                    (hang, has_content) = (hang + piece.hang, true);
                    continue;
                }
                _ => (hang, has_content) = (piece.hang, true),
            }
            if x - hang <= room + UNIT {
                continue;
            }
            if let Some(last_break) = last_break {
                return last_break;
            }
            let PieceKind::Text(word) = piece.kind else {
                continue;
            };
            let span = &self.spans[word.span];
            if span.split == Split::Never {
                continue;
            }
            let mut end = span.fitting(text, word.start, word.spaces, room - left);
            if end == word.start && had_content {
                return (at, left);
            } else if end == word.start {
                let mut ends = span.grapheme_ends(text, word.start, word.spaces);
                end = ends.next().unwrap_or(word.spaces);
            }
            if end < word.spaces {
                let head = Word {
                    spaces: end,
                    end,
                    ..word
                };
                pieces[at] = span.piece(head, piece.breakable);
                pieces.insert(at + 1, span.piece(Word { start: end, ..word }, false));
                return (at + 1, left + pieces[at].width);
            }
        }
        (pieces.len(), x - hang)
    }
}

/// A stretch of pieces that is being measured.
#[derive(Default)]
struct Stretch {
    widest: f32,
    width: f32,
    hang: f32,
}

impl Stretch {
    fn add(&mut self, width: f32, hang: f32) {
        self.width += width;
        self.hang = if width == hang {
            self.hang + hang
        } else {
            hang
        };
    }

    fn end(&mut self) {
        self.widest = self.widest.max(snap_up(self.width - self.hang));
        (self.width, self.hang) = (0., 0.);
    }
}

impl<'a> Engine<'a, '_> {
    pub fn paragraph_widths(
        &mut self,
        paragraph: &'a Paragraph<'a>,
        height: Option<f32>,
    ) -> Limits {
        let (mut word, mut line) = (Stretch::default(), Stretch::default());
        word.width = paragraph.indent(0.);
        line.width = word.width;
        for piece in &paragraph.pieces {
            if piece.breakable {
                word.end();
            }
            match piece.kind {
                PieceKind::Text(it) => {
                    let span = &paragraph.spans[it.span];
                    if it.start == 0 {
                        line.width = snap_up(line.width);
                    }
                    let removed = span.spaces == Spaces::Removed;
                    line.add(piece.width, if removed { piece.hang } else { 0. });
                    if span.split != Split::Anywhere {
                        word.add(piece.width, piece.hang);
                        continue;
                    }
                    let mut start = it.start;
                    for end in span.grapheme_ends(self.text, it.start, it.spaces) {
                        word.add(span.run.width_of(start..end), 0.);
                        word.end();
                        start = end;
                    }
                }
                PieceKind::Tab { stop, .. } => {
                    let width = tab_width(word.width, stop);
                    word.add(width, if piece.hangs_wholly() { width } else { 0. });
                    line.add(tab_width(line.width, stop), 0.);
                }
                PieceKind::Break { .. } => {
                    word.end();
                    line.end();
                }
                PieceKind::Open(index) | PieceKind::Close(index) => {
                    let start = matches!(piece.kind, PieceKind::Open(_));
                    let (margin, frame) = paragraph.inlines[index].edge(start, 0.);
                    word.width += margin + frame;
                    line.width += margin + frame;
                }
                PieceKind::Atomic(index) => {
                    let widths = self.contribution(&paragraph.boxes[index], height);
                    word.add(widths.min, 0.);
                    line.add(widths.max, 0.);
                }
                PieceKind::Float(index) => {
                    let float = &paragraph.boxes[index];
                    let widths = self.contribution(float, height);
                    if float.style.clear != Clear::None {
                        line.end();
                    }
                    word.widest = word.widest.max(widths.min);
                    line.width += widths.max;
                }
                PieceKind::Bullet(_) => {
                    word.add(piece.width, 0.);
                    line.add(piece.width, 0.);
                }
                PieceKind::Absolute(_) => {}
            }
        }
        word.end();
        line.end();
        Limits {
            min: word.widest,
            max: line.widest,
        }
    }
}
