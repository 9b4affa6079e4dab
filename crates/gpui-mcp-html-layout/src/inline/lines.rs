//! Fills a block with lines, around the floats.

use super::{Paragraph, Piece, PieceKind, line::Line, pretty};
use crate::{
    block::Context,
    boxes::LayoutBox,
    engine::{Engine, Height, Inner},
    floats::Band,
    fragment::Level,
    laid::{Flow, Laid, Placed},
    sizing::{Sizer, UNIT, across, down},
    widths::Auto,
};
use gpui_mcp_html_markup::{
    geometry::{Point, Sides, Size},
    style::{Float, TextWrapStyle},
};
use std::{ops::Range, rc::Rc};

/// Chromium balances no more lines than this.
const BALANCED_LINES: usize = 6;

/// An atomic or floating box, with its margins.
pub(super) type Sized<'a> = Option<(Rc<Laid<'a>>, Sides<f32>)>;

/// A paragraph while it is being set.
pub(super) struct Setting<'a> {
    pub paragraph: &'a Paragraph<'a>,
    pub pieces: Vec<Piece>,
    /// By their index in the paragraph. A float leaves once it has its place.
    pub boxes: Vec<Sized<'a>>,
    /// The inline boxes that go on from the line before.
    pub open: Vec<usize>,
    /// For each float, by its index: its entry among what is placed, and the entry that keeps its
    /// place inside an inline box.
    pub floats: Vec<[Option<usize>; 2]>,
    pub width: f32,
    pub flow: Flow<'a>,
}

impl<'a> Engine<'a, '_> {
    /// `origin` is the corner of the content box in the formatting context.
    pub fn lay_out_lines(
        &mut self,
        paragraph: &'a Paragraph<'a>,
        inner: &Inner,
        context: &mut Context,
        origin: Point,
    ) -> Flow<'a> {
        let mut setting = self.start_setting(paragraph, inner);
        let mut indent = paragraph.indent(inner.width);
        let cap = self.balanced_width(&setting, indent);
        let (mut start, mut offset) = (0, 0);
        while start < setting.pieces.len() {
            let (end, mut band) = self.find_line(&mut setting, context, origin, start, indent, cap);
            let has_more = end < setting.pieces.len();
            match setting.pieces[start].embedding.base.is_rtl() {
                true => band.right -= indent,
                false => band.left += indent,
            }
            let mut line = Line::set(&mut setting, start..end, band.left, &mut offset, self.text);
            let clamp = &mut context.clamp;
            let is_last_shown = !line.is_empty && clamp.lines_left == Some(1);
            if is_last_shown && has_more {
                self.add_ellipsis(&mut setting.flow.placed[line.first..], &line, band, true);
            } else if paragraph.ellipsis && line.right > band.right + 2. * UNIT {
                self.add_ellipsis(&mut setting.flow.placed[line.first..], &line, band, false);
            }
            line.finish(&mut setting, band, self.text);
            if !line.is_empty {
                indent = 0.;
                clamp.lines_left = clamp.lines_left.and_then(|it| it.checked_sub(1));
            }
            if is_last_shown {
                clamp.end = Some(origin.y + setting.flow.height);
            }
            for at in start..end {
                setting.place_float(at, context, origin);
            }
            for piece in &setting.pieces[start..end] {
                if let PieceKind::Break { clear, .. } = piece.kind {
                    let height = &mut setting.flow.height;
                    *height = height.max(context.clearance(clear) - origin.y);
                }
            }
            start = end;
        }
        let mut flow = setting.flow;
        for entries in setting.floats {
            if let [Some(own), Some(kept)] = entries {
                flow.placed.swap(own, kept);
            }
        }
        flow.hollow = flow.first_baseline.is_none();
        flow
    }

    fn start_setting(&mut self, paragraph: &'a Paragraph<'a>, inner: &Inner) -> Setting<'a> {
        let mut pieces = paragraph.pieces.clone();
        let mut boxes = vec![None; paragraph.boxes.len()];
        for piece in &mut pieces {
            match piece.kind {
                PieceKind::Open(index) | PieceKind::Close(index) => {
                    let start = matches!(piece.kind, PieceKind::Open(_));
                    let (margin, frame) = paragraph.inlines[index].edge(start, inner.width);
                    piece.width = margin + frame;
                }
                PieceKind::Atomic(index) | PieceKind::Float(index) => {
                    let (laid, margin) = self.shrink_to_fit(&paragraph.boxes[index], inner);
                    piece.width = laid.size.width + across(margin);
                    boxes[index] = Some((laid, margin));
                }
                _ => {}
            }
        }
        Setting {
            paragraph,
            pieces,
            boxes,
            open: Vec::new(),
            floats: vec![[None; 2]; paragraph.boxes.len()],
            width: inner.width,
            flow: Flow::default(),
        }
    }

    fn shrink_to_fit(
        &mut self,
        of: &'a LayoutBox<'a>,
        inner: &Inner,
    ) -> (Rc<Laid<'a>>, Sides<f32>) {
        let sizer = Sizer::new(of, inner.basis);
        let margin = of.margin(inner.width);
        let width = self.width(&sizer, Auto::Fit(inner.width - across(margin)), None);
        (self.lay_out(&sizer, width, Height::Styled), margin)
    }

    /// For `text-wrap: balance`, the least width that needs no more lines.
    fn balanced_width(&self, setting: &Setting, indent: f32) -> f32 {
        let paragraph = setting.paragraph;
        if paragraph.style.text_wrap_style != TextWrapStyle::Balance {
            return f32::INFINITY;
        }
        let count = |width: f32| {
            let mut pieces = setting.pieces.clone();
            let (mut start, mut lines, mut room) = (0, 0, width - indent);
            while start < pieces.len() && lines <= BALANCED_LINES {
                start = paragraph.fit_line(self.text, &mut pieces, start, room).0;
                (lines, room) = (lines + 1, width);
            }
            lines
        };
        let lines = count(setting.width);
        if !(2..=BALANCED_LINES).contains(&lines) {
            return f32::INFINITY;
        }
        let (mut narrow, mut wide) = (0., setting.width);
        for _ in 0..12 {
            let middle = (narrow + wide) / 2.;
            match count(middle) > lines {
                true => narrow = middle,
                false => wide = middle,
            }
        }
        wide
    }

    /// The end of the next line, and its room. Places the floats that fit beside it, and moves down
    /// past those that leave it too little.
    fn find_line(
        &self,
        setting: &mut Setting<'a>,
        context: &mut Context,
        origin: Point,
        start: usize,
        indent: f32,
        cap: f32,
    ) -> (usize, Band) {
        let paragraph = setting.paragraph;
        let whole = setting.band(origin);
        // The floats before this piece have their places, and `used` is the width up to it.
        let (mut seen, mut used, mut hang) = (start, 0., 0.);
        let mut height = paragraph.strut.height();
        loop {
            let top = origin.y + setting.flow.height;
            let band = context.floats.narrow(whole, top, height);
            let width = if band == whole {
                setting.width
            } else {
                band.width()
            };
            let room = width.min(cap) - indent;
            let (end, needed) = paragraph.fit_line(self.text, &mut setting.pieces, start, room);
            let mut placed_float = false;
            while seen < end {
                let piece = setting.pieces[seen];
                if !matches!(piece.kind, PieceKind::Float(_)) {
                    used += piece.width;
                    hang = if piece.width == 0. { hang } else { piece.hang };
                } else if used == 0. || used - hang + piece.width <= room + UNIT {
                    placed_float |= setting.place_float(seen, context, origin);
                } else {
                    break;
                }
                seen += 1;
                if placed_float && used > 0. {
                    break;
                }
            }
            if placed_float {
                continue;
            }
            let tallest = setting.tallest_box(start..end);
            if tallest > height && context.floats.narrow(whole, top, tallest) != band {
                height = tallest;
                continue;
            }
            if band != whole
                && needed > room + UNIT
                && let Some(next) = context.floats.next_end(top + 0.01)
                && next - origin.y > setting.flow.height
            {
                setting.flow.height = next - origin.y;
                continue;
            }
            let end = match paragraph.style.text_wrap_style {
                TextWrapStyle::Pretty => pretty::end_of_line(&setting.pieces, start, end, width),
                _ => end,
            };
            let left = band.left - origin.x;
            let right = left + width;
            return (end, Band { left, right });
        }
    }
}

impl Setting<'_> {
    fn band(&self, origin: Point) -> Band {
        Band {
            left: origin.x,
            right: origin.x + self.width,
        }
    }

    /// The height of the tallest atomic box among some pieces, with its margins.
    fn tallest_box(&self, pieces: Range<usize>) -> f32 {
        let boxes = self.pieces[pieces].iter().filter_map(|it| match it.kind {
            PieceKind::Atomic(index) => self.boxes[index].as_ref(),
            _ => None,
        });
        boxes.fold(0., |most, (laid, margin)| {
            most.max(laid.size.height + down(*margin))
        })
    }

    /// Says whether the piece was a float that had no place yet.
    fn place_float(&mut self, piece: usize, context: &mut Context, origin: Point) -> bool {
        let PieceKind::Float(index) = self.pieces[piece].kind else {
            return false;
        };
        let Some((laid, margin)) = self.boxes[index].take() else {
            return false;
        };
        let style = laid.of.style;
        let size = Size {
            width: laid.size.width + across(margin),
            height: laid.size.height + down(margin),
        };
        let top = context
            .clearance(style.clear)
            .max(origin.y + self.flow.height);
        let on_left = style.float == Float::Left;
        let corner = context.floats.place(size, on_left, self.band(origin), top);
        let at = Point {
            x: corner.x - origin.x + margin.left,
            y: corner.y - origin.y + margin.top,
        };
        let placed = Placed::boxed(laid, at, margin, Level::Float);
        self.floats[index][0] = Some(self.flow.placed.len());
        self.flow.placed.push(placed);
        true
    }
}
