//! Inline content: text, inline boxes and atomic boxes, cut into the pieces that lines are made of.

mod bidi;
mod breaks;
mod collect;
mod ellipsis;
mod fitting;
mod line;
mod lines;
mod pretty;
mod steps;
mod tailoring;
mod words;

use crate::{
    block::from_left,
    boxes::{LayoutBox, Origin},
    fragment::Bullet,
    shaping::{FontId, Metrics, Run},
    sizing::snap,
};
use bidi::Embedding;
use gpui_mcp_html_markup::{
    ComputedStyle, NodeId,
    geometry::Rect,
    style::{Clear, LineHeight, TextAlign},
};
use std::{ops::Range, rc::Rc};

pub(crate) const ELLIPSIS: &str = "…";
const HYPHEN: &str = "-";
const SOFT_HYPHEN: char = '\u{ad}';

/// What a paragraph is for. All but `Styled` keep their text byte for byte.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    Styled,
    Marker,
    Input,
    TextArea,
    Select,
}

pub(crate) struct Paragraph<'a> {
    pub strut: Strut,
    /// Its place in the layout's text.
    pub range: Range<usize>,
    /// The atomic, floating and absolute boxes.
    pub boxes: Vec<LayoutBox<'a>>,
    /// Whether a line that overflows ends in an ellipsis.
    pub ellipsis: bool,
    /// Whether `text-indent` applies.
    pub indented: bool,
    style: &'a ComputedStyle,
    /// Whether the lines say where the caret can be.
    editable: bool,
    /// It is a control's, whose height the text does not change.
    one_line: bool,
    /// Whether any of it runs from right to left.
    pub bidi: bool,
    spans: Vec<Span<'a>>,
    inlines: Vec<InlineBox<'a>>,
    /// Each rectangle is relative to the piece's start on the baseline.
    bullets: Vec<(Origin<'a>, Bullet, Rect)>,
    pieces: Vec<Piece>,
}

impl Paragraph<'_> {
    /// How much of a line's spare room goes on its left.
    pub fn alignment(&self, rtl: bool) -> f32 {
        share_on_left(self.style.text_align, rtl)
    }
}

fn share_on_left(align: TextAlign, rtl: bool) -> f32 {
    match align {
        TextAlign::Start | TextAlign::Justify => from_left(0., rtl),
        TextAlign::End => from_left(1., rtl),
        TextAlign::Left => 0.,
        TextAlign::Center | TextAlign::WebkitCenter => 0.5,
        TextAlign::Right => 1.,
    }
}

/// A font, and how far its line height reaches from the baseline.
#[derive(Clone, Copy)]
pub(crate) struct Strut {
    font: Metrics,
    above: f32,
    below: f32,
}

impl Strut {
    fn new(font: Metrics, font_size: f32, line_height: LineHeight) -> Self {
        let height = match line_height {
            LineHeight::Normal => font.line_spacing,
            LineHeight::Number(factor) => snap(font_size * factor),
            LineHeight::Px(height) => snap(height),
        };
        let above = font.ascent + ((height - font.ascent - font.descent) / 2.).floor();
        Self {
            font,
            above,
            below: height - above,
        }
    }

    pub fn height(self) -> f32 {
        self.above + self.below
    }

    /// The font's ascent and descent.
    pub fn font_extent(self) -> (f32, f32) {
        (self.font.ascent, self.font.descent)
    }
}

/// Text in one style and direction with no line break or tab, which is shaped as a whole.
#[derive(Clone)]
pub(crate) struct Span<'a> {
    pub origin: Origin<'a>,
    pub source: Option<NodeId>,
    /// Its place in the layout's text.
    pub range: Range<usize>,
    pub font: FontId,
    pub metrics: Metrics,
    pub run: Rc<Run>,
    /// The width of a hyphen, if it holds a soft one.
    hyphen: f32,
    /// The kerning between its last character and the first of the next span.
    kerning: f32,
    /// Whether nothing that takes room parts its first letter from the last one of the span before.
    joined: bool,
    spaces: Spaces,
    split: Split,
    embedding: Embedding,
}

/// What becomes of spaces at the end of a line.
#[derive(Clone, Copy, PartialEq)]
enum Spaces {
    Removed,
    Hang,
    Kept,
}

/// Whether a word that is too long for a line is broken.
#[derive(Clone, Copy, PartialEq)]
enum Split {
    Never,
    OnOverflow,
    /// Also when the min-content width is found.
    Anywhere,
}

pub(crate) struct InlineBox<'a> {
    pub origin: Origin<'a>,
    strut: Strut,
    /// Whether it starts, and ends, in this paragraph.
    first: bool,
    last: bool,
}

#[derive(Clone, Copy)]
struct Piece {
    kind: PieceKind,
    /// Known from the start only for text and bullets.
    width: f32,
    /// The part of the width that is spaces, which need not fit at the end of a line. Negative
    /// after a soft hyphen, which takes room only there.
    hang: f32,
    /// Whether a line may start with it.
    breakable: bool,
    embedding: Embedding,
}

/// The numbers are indices into the paragraph's lists.
#[derive(Clone, Copy)]
enum PieceKind {
    Text(Word),
    /// `at` is its offset in the paragraph.
    Tab {
        at: usize,
        stop: f32,
        spaces: Spaces,
    },
    Break {
        at: usize,
        clear: Clear,
    },
    Open(usize),
    Close(usize),
    Atomic(usize),
    Float(usize),
    Absolute(usize),
    Bullet(usize),
}

/// Bytes of a span: a word, then the spaces after it.
#[derive(Clone, Copy)]
struct Word {
    span: usize,
    start: usize,
    spaces: usize,
    end: usize,
}

impl Span<'_> {
    fn width_of(&self, range: Range<usize>) -> f32 {
        let at_end = range.end == self.range.len() && !range.is_empty();
        self.run.width_of(range) + if at_end { self.kerning } else { 0. }
    }

    fn piece(&self, word: Word, breakable: bool) -> Piece {
        Piece {
            kind: PieceKind::Text(word),
            width: self.width_of(word.start..word.end),
            hang: self.run.width_of(word.spaces..word.end),
            breakable,
            embedding: self.embedding,
        }
    }
}
