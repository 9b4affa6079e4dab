//! Sets the pieces of one line side by side, and aligns them on and around its baseline.

use super::{
    HYPHEN, Piece, PieceKind, Spaces, Strut, Word,
    lines::Setting,
    share_on_left,
    steps::{self, Step},
};
use crate::{
    block::from_left,
    boxes::Inside,
    floats::Band,
    fragment::Level,
    laid::{Laid, Placed, Tail, What},
    sizing::{down, map_sides, resolve, snap, snap_up},
};
use gpui_mcp_html_markup::{
    ComputedStyle,
    geometry::{Point, Rect},
    style::{LineHeight, TextAlign, VerticalAlign},
};
use std::ops::Range;

/// How far something reaches above and below its baseline.
#[derive(Clone, Copy)]
struct Extent {
    above: f32,
    below: f32,
}

/// The line itself, or an inline box that is open on it.
struct Nest {
    strut: Strut,
    extent: Extent,
    /// The index of its `Open` among what is placed.
    entry: usize,
}

/// A box that goes to the line's top or bottom, which are not known until the end.
struct AtEdge {
    entries: Range<usize>,
    extent: Extent,
    top: bool,
    /// Where its first entry was while its baseline was at zero.
    y: f32,
}

/// Until `finish`, what it placed is relative to its baseline.
pub(super) struct Line {
    /// The index of its first entry among what is placed.
    pub first: usize,
    pub right: f32,
    /// A line that holds nothing to see has no height.
    pub is_empty: bool,
    pub rtl: bool,
    hang: f32,
    root: Nest,
    nests: Vec<Nest>,
    at_edges: Vec<AtEdge>,
    /// The entries of absolute boxes, and whether content lies to the left of each.
    absolutes: Vec<(usize, bool)>,
    align: TextAlign,
    /// Where the spaces at its end start, in the layout's text.
    ink_end: usize,
}

impl Nest {
    fn new(strut: Strut, entry: usize) -> Self {
        let Strut { above, below, .. } = strut;
        Self {
            strut,
            extent: Extent { above, below },
            entry,
        }
    }
}

impl Line {
    /// `offset` follows the start of the line in a field's text.
    pub fn set(
        setting: &mut Setting,
        range: Range<usize>,
        left: f32,
        offset: &mut usize,
        text: &str,
    ) -> Self {
        let paragraph = setting.paragraph;
        let is_break = |it: &Piece| matches!(it.kind, PieceKind::Break { .. });
        let wrapped =
            range.end < setting.pieces.len() && !setting.pieces[range.clone()].iter().any(is_break);
        let first = setting.flow.placed.len();
        let base = setting.pieces[range.start].embedding.base;
        let (hang, ink_end) = trim(setting, range.clone(), wrapped, text);
        let style = paragraph.style;
        let mut line = Self {
            first,
            right: left,
            is_empty: true,
            rtl: base.is_rtl(),
            hang,
            ink_end,
            root: Nest::new(paragraph.strut, first),
            nests: Vec::new(),
            at_edges: Vec::new(),
            absolutes: Vec::new(),
            align: match (style.text_align, style.text_align_last) {
                (align, _) if wrapped => align,
                (_, Some(last)) => last,
                (TextAlign::Justify, None) => TextAlign::Start,
                (align, None) => align,
            },
        };
        if paragraph.editable {
            let (start, baseline, rtl) = (*offset, 0., line.rtl);
            line.push(
                setting,
                0.,
                What::Line {
                    start,
                    baseline,
                    rtl,
                },
            );
        }
        let mut steps =
            steps::in_text_order(setting, range, wrapped, line.align == TextAlign::Justify);
        let end_of = |step: &Step| match *step {
            Step::Text(word, _) => {
                Some(paragraph.spans[word.span].range.start - paragraph.range.start + word.end)
            }
            Step::Other(Piece {
                kind: PieceKind::Break { at, .. } | PieceKind::Tab { at, .. },
                ..
            }) => Some(at + 1),
            _ => None,
        };
        *offset = steps.iter().rev().find_map(end_of).unwrap_or(*offset);
        if paragraph.bidi {
            steps = steps::reordered(paragraph, &steps, base);
        }
        for step in steps {
            match step {
                Step::Open(index, edge) => line.open(setting, index, edge),
                Step::Close(index, edge) => line.close(setting, index, edge),
                Step::Text(word, hyphenated) => line.add_text(setting, word, hyphenated),
                Step::Other(piece) => line.add(setting, piece),
            }
        }
        line
    }

    fn push<'a>(&self, setting: &mut Setting<'a>, width: f32, what: What<'a>) {
        let rect = Rect::new(self.right, 0., width, 0.);
        setting.flow.placed.push(Placed { rect, what });
    }

    fn add_text(&mut self, setting: &mut Setting, word: Word, hyphenated: bool) {
        let span = &setting.paragraph.spans[word.span];
        let range = word.start..word.end;
        if range.is_empty() {
            return;
        }
        let hyphen = if hyphenated { span.hyphen } else { 0. };
        let width = snap_up(span.width_of(range.clone())) + snap_up(hyphen);
        let font = span.metrics;
        let is_one_line = setting.paragraph.one_line;
        if span.origin.style.line_height == LineHeight::Normal && !is_one_line {
            let extent = &mut self.nests.last_mut().unwrap_or(&mut self.root).extent;
            for (bytes, fallback) in &span.run.fallbacks {
                if bytes.start < range.end && range.start < bytes.end {
                    let strut = Strut::new(*fallback, fallback.size, LineHeight::Normal);
                    extent.above = extent.above.max(strut.above);
                    extent.below = extent.below.max(strut.below);
                }
            }
        }
        setting.flow.placed.push(Placed {
            rect: Rect::new(self.right, -font.ascent, width, font.ascent + font.descent),
            what: What::Text {
                span,
                range,
                tail: hyphenated.then_some(Tail {
                    text: HYPHEN,
                    on_left: span.run.rtl,
                }),
            },
        });
        self.right += width;
        self.is_empty = false;
    }

    fn add(&mut self, setting: &mut Setting, piece: Piece) {
        let paragraph = setting.paragraph;
        let entry = setting.flow.placed.len();
        match piece.kind {
            PieceKind::Float(index) if !self.nests.is_empty() => {
                setting.floats[index][1] = Some(entry);
                return self.push(setting, 0., What::Vacant);
            }
            PieceKind::Text(_) | PieceKind::Float(_) | PieceKind::Open(_) | PieceKind::Close(_) => {
                return;
            }
            PieceKind::Absolute(index) => {
                self.absolutes.push((entry, !self.is_empty));
                let of = &paragraph.boxes[index];
                let rtl = match of.style.was_inline {
                    true => piece.embedding.level.is_rtl(),
                    false => self.rtl,
                };
                let what = What::Absolute(
                    of,
                    Point {
                        x: from_left(0., rtl),
                        y: 0.,
                    },
                );
                return self.push(setting, 0., what);
            }
            PieceKind::Break { at, .. } | PieceKind::Tab { at, .. } => {
                if paragraph.editable {
                    self.push(setting, piece.width, What::Stop(at));
                }
            }
            PieceKind::Bullet(index) => {
                let (origin, bullet, rect) = paragraph.bullets[index];
                setting.flow.placed.push(Placed {
                    rect: rect.moved(Point {
                        x: self.right,
                        y: 0.,
                    }),
                    what: What::Bullet(origin, bullet),
                });
            }
            PieceKind::Atomic(index) => {
                let Some((laid, margin)) = setting.boxes[index].take() else {
                    return;
                };
                let height = laid.size.height + down(margin);
                let above = baseline(&laid).map_or(height, |it| it + margin.top);
                let below = height - above;
                let at = Point {
                    x: self.right + margin.left,
                    y: margin.top - above,
                };
                let style = laid.of.style;
                let placed = &mut setting.flow.placed;
                placed.push(Placed::boxed(laid, at, margin, Level::Atomic));
                self.align(placed, entry, Extent { above, below }, style);
            }
        }
        self.right += piece.width;
        self.is_empty = false;
    }

    fn open(&mut self, setting: &mut Setting, index: usize, first: bool) {
        let inline = &setting.paragraph.inlines[index];
        let edge = first.then(|| inline.side(true, setting.width));
        let (margin, frame) = edge.unwrap_or_default();
        self.is_empty &= margin == 0. && frame == 0.;
        self.right += margin;
        let nest = Nest::new(inline.strut, setting.flow.placed.len());
        self.nests.push(nest);
        let what = What::Open {
            inline,
            first,
            last: false,
        };
        self.push(setting, 0., what);
        self.right += frame;
    }

    fn close(&mut self, setting: &mut Setting, index: usize, is_last: bool) {
        let Some(nest) = self.nests.pop() else { return };
        let inline = &setting.paragraph.inlines[index];
        let style = inline.origin.style;
        let edge = is_last.then(|| inline.side(false, setting.width));
        let (margin, frame) = edge.unwrap_or_default();
        self.is_empty &= margin == 0. && frame == 0.;
        self.right += frame;
        let padding = map_sides(&style.padding, |it| resolve(it, setting.width).max(0.));
        let (font, border) = (nest.strut.font, style.border_width);
        let Placed { rect, what } = &mut setting.flow.placed[nest.entry];
        rect.y = -(font.ascent + padding.top + border.top);
        rect.width = (self.right - rect.x).max(0.);
        rect.height = font.ascent + font.descent + down(padding) + down(border);
        if let What::Open { last, .. } = what {
            *last = is_last;
        }
        self.right += margin;
        self.push(setting, 0., What::Close);
        self.align(&mut setting.flow.placed, nest.entry, nest.extent, style);
    }

    /// Applies `vertical-align` to the box that was placed last, whose entries start at `entry`.
    fn align(&mut self, placed: &mut [Placed], entry: usize, own: Extent, style: &ComputedStyle) {
        let parent = self.nests.last_mut().unwrap_or(&mut self.root);
        let font = parent.strut.font;
        let lowered = match &style.vertical_align {
            VerticalAlign::Baseline => 0.,
            VerticalAlign::Sub => snap(font.size / 5.) + 1.,
            VerticalAlign::Super => -(snap(font.size / 3.) + 1.),
            VerticalAlign::TextTop => own.above - font.ascent,
            VerticalAlign::TextBottom => font.descent - own.below,
            VerticalAlign::Middle => snap((own.above - own.below) / 2.) - snap(font.x_height / 2.),
            VerticalAlign::Length(length) => -resolve(
                length,
                Strut::new(font, style.font_size, style.line_height).height(),
            ),
            edge @ (VerticalAlign::Top | VerticalAlign::Bottom) => {
                return self.at_edges.push(AtEdge {
                    entries: entry..placed.len(),
                    extent: own,
                    top: *edge == VerticalAlign::Top,
                    y: placed[entry].rect.y,
                });
            }
        };
        parent.extent.above = parent.extent.above.max(own.above - lowered);
        parent.extent.below = parent.extent.below.max(own.below + lowered);
        if lowered != 0. {
            lower(&mut placed[entry..], lowered);
        }
    }

    /// Aligns the line in its room, and puts it under those before it.
    pub fn finish(&mut self, setting: &mut Setting, band: Band, text: &str) {
        let flow = &mut setting.flow;
        let Extent { above, below } = self.align_edges(&mut flow.placed);
        let top = flow.height;
        let height = if self.is_empty { 0. } else { above + below };
        let spare = band.right - self.right + self.hang;
        let share = match spare < 0. {
            true => from_left(0., self.rtl),
            false
                if self.align == TextAlign::Justify
                    && justify(&mut flow.placed[self.first..], spare, &text[..self.ink_end]) =>
            {
                0.
            }
            false => share_on_left(self.align, self.rtl),
        };
        let x = snap(spare * share) - if self.rtl { self.hang } else { 0. };
        for Placed { rect, what } in &mut flow.placed[self.first..] {
            *rect = rect.moved(Point { x, y: top + above });
            if let What::Line { baseline, .. } = what {
                (rect.y, rect.height, *baseline) = (top, height, above);
            } else if self.is_empty {
                (rect.y, rect.height) = (top, 0.);
            }
        }
        let is_content = |it: &Placed| matches!(it.what, What::Text { .. } | What::Box(..));
        for &(entry, on_left) in &self.absolutes {
            let after_content = match self.rtl {
                true => flow.placed[entry..].iter().any(is_content),
                false => on_left,
            };
            let Placed { rect, what } = &mut flow.placed[entry];
            rect.y = top;
            if matches!(what, What::Absolute(of, _) if !of.style.was_inline) {
                rect.x = from_left(0., self.rtl) * setting.width;
                rect.y += if after_content { height } else { 0. };
            }
        }
        if !self.is_empty {
            flow.height += height;
            flow.first_baseline.get_or_insert(top + above);
            flow.last_baseline = Some(top + above);
        }
    }

    fn align_edges(&self, placed: &mut [Placed]) -> Extent {
        let mut line = self.root.extent;
        for AtEdge { extent, top, .. } in &self.at_edges {
            let excess = (extent.above + extent.below - line.above - line.below).max(0.);
            match top {
                true => line.below += excess,
                false => line.above += excess,
            }
        }
        for it in self.at_edges.iter().rev() {
            let baseline = match it.top {
                true => it.extent.above - line.above,
                false => line.below - it.extent.below,
            };
            let entries = &mut placed[it.entries.clone()];
            lower(entries, baseline - (entries[0].rect.y - it.y));
        }
        line
    }
}

fn lower(entries: &mut [Placed], by: f32) {
    entries.iter_mut().for_each(|it| it.rect.y += by);
}

/// Removes the collapsible space at a line's end. Gives the width of the spaces that hang there,
/// and where in `text` they start.
fn trim(setting: &mut Setting, range: Range<usize>, wrapped: bool, text: &str) -> (f32, usize) {
    let (mut hang, mut ink_end) = (0., text.len());
    for piece in setting.pieces[range].iter_mut().rev() {
        let is_blank = piece.hangs_wholly();
        let word = match &mut piece.kind {
            PieceKind::Text(word) => word,
            PieceKind::Tab { .. } if is_blank && wrapped => {
                hang += piece.width;
                continue;
            }
            PieceKind::Atomic(_) | PieceKind::Tab { .. } | PieceKind::Bullet(_) => break,
            _ => continue,
        };
        let span = &setting.paragraph.spans[word.span];
        match span.spaces {
            Spaces::Removed if hang == 0. => {
                let spaces = &text[span.range.clone()][word.spaces..word.end];
                word.end = word.spaces + spaces.trim_end_matches(' ').len();
            }
            Spaces::Removed => {}
            Spaces::Hang if wrapped => {}
            _ => break,
        }
        hang += span.run.width_of(word.spaces..word.end);
        ink_end = span.range.start + word.spaces;
        if !is_blank {
            break;
        }
    }
    (hang, ink_end)
}

/// Shares `spare` among the spaces that lie in `text`, if there are any. Each word is an entry of its own.
fn justify(entries: &mut [Placed], spare: f32, text: &str) -> bool {
    let has_space = |it: &Placed| match &it.what {
        What::Text { span, range, .. } => {
            let before = text.get(..span.range.start + range.end);
            before.is_some_and(|it| it.ends_with(' '))
        }
        _ => false,
    };
    let count = entries.iter().filter(|it| has_space(it)).count();
    let share = spare / count.max(1) as f32;
    let (mut added, mut open) = (0., Vec::new());
    for at in 0..entries.len() {
        entries[at].rect.x += added;
        match entries[at].what {
            What::Open { .. } => open.push((at, added)),
            What::Close => {
                if let Some((at, before)) = open.pop() {
                    entries[at].rect.width += added - before;
                }
            }
            What::Text { span, .. } if span.run.rtl && has_space(&entries[at]) => {
                entries[at].rect.x += share;
                added += share;
            }
            _ if has_space(&entries[at]) => {
                entries[at].rect.width += share;
                added += share;
            }
            _ => {}
        }
    }
    count > 0
}

/// Of an atomic box, from its top border edge. `None` is its bottom margin edge.
fn baseline(laid: &Laid) -> Option<f32> {
    let of = laid.of;
    let content_bottom = laid.size.height - of.border.bottom - laid.padding.bottom;
    match &of.inside {
        Inside::Blocks(_) | Inside::Lines(_) => match of.is_button {
            true => Some(laid.last_baseline().unwrap_or(content_bottom)),
            false => laid.last_baseline().filter(|_| !of.scrolls),
        },
        Inside::Field(field) if field.rows.is_some() => None,
        _ => laid.first_baseline(),
    }
}
