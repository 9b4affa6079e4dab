//! Absolute and fixed boxes, and the offset of relative ones.

use crate::{
    block::{fraction, from_left},
    boxes::{Inside, LayoutBox},
    engine::{Engine, Height},
    fragment::Level,
    laid::Placed,
    sizing::{Basis, Sizer, resolve, snap},
    widths::Auto,
};
use gpui_mcp_html_markup::{
    ComputedStyle,
    geometry::{Point, Rect},
    style::{Align, Dimension, Length, Position},
};

/// One axis of an absolute box: the room that its insets leave, and where in there it goes.
struct Axis {
    start: f32,
    end: f32,
    margins: (Option<f32>, Option<f32>),
    /// Whether both insets are set.
    pinned: bool,
    /// How much of the spare room goes before the box. `None` stretches it.
    share: Option<f32>,
    /// Whether it goes to the start when it overflows.
    safe: bool,
    /// Whether its start is on the right. `start` and `end` are still its left and right.
    rtl: bool,
}

impl Axis {
    /// `block` and `rest` are the start and end of the containing block and of the static position.
    fn new(
        insets: (&Option<Length>, &Option<Length>),
        margins: (Option<f32>, Option<f32>),
        (align, rtl): (Align, bool),
        block: (f32, f32),
        (rest, rest_share): ((f32, f32), f32),
    ) -> Self {
        let inset = |it: &Option<Length>| Some(resolve(it.as_ref()?, block.1 - block.0));
        let insets = (inset(insets.0), inset(insets.1));
        let (start, end, share) = match insets {
            (Some(start), Some(end)) => (
                block.0 + start,
                block.1 - end,
                fraction(align).map(|it| from_left(it, rtl)),
            ),
            (Some(start), None) => (block.0 + start, block.1, Some(0.)),
            (None, Some(end)) => (block.0, block.1 - end, Some(1.)),
            (None, None) if rest_share == 0. => (rest.0, block.1, Some(0.)),
            (None, None) if rest_share == 1. => (block.0, rest.1, Some(1.)),
            (None, None) => {
                let middle = (rest.0 + rest.1) / 2.;
                let reach = (middle - block.0).min(block.1 - middle);
                (middle - reach, middle + reach, Some(0.5))
            }
        };
        Self {
            start,
            end,
            margins,
            pinned: insets.0.is_some() && insets.1.is_some(),
            share,
            safe: align.is_safe(),
            rtl,
        }
    }

    fn room(&self) -> f32 {
        self.end - self.start - self.margins.0.unwrap_or(0.) - self.margins.1.unwrap_or(0.)
    }

    /// `overhangs` is whether automatic margins may go below zero.
    fn place(&self, size: f32, overhangs: bool) -> f32 {
        let (spare, start) = (self.room() - size, from_left(0., self.rtl));
        let share = match self.margins {
            (None, None) if self.pinned && (spare > 0. || overhangs) => 0.5,
            (None, None) if self.pinned => start,
            (None, Some(_)) if self.pinned => 1.,
            (_, None) if self.pinned => 0.,
            _ if self.pinned && self.safe && spare < 0. => start,
            _ => self.share.unwrap_or(start),
        };
        self.start + self.margins.0.unwrap_or(0.) + snap(spare * share)
    }
}

impl<'a> Engine<'a, '_> {
    /// `rest` and `share` are the static position. Both rectangles and the result are in the
    /// document's coordinates.
    pub fn lay_out_absolute(
        &mut self,
        of: &'a LayoutBox<'a>,
        block: Rect,
        rest: Rect,
        share: Point,
        rtl: bool,
    ) -> Placed<'a> {
        let ComputedStyle { inset, margin, .. } = of.style;
        let resolved = |it: &Option<Length>| Some(resolve(it.as_ref()?, block.width));
        let x = Axis::new(
            (&inset.left, &inset.right),
            (resolved(&margin.left), resolved(&margin.right)),
            (
                of.style.justify_self.for_item(of.style.is_rtl() != rtl),
                rtl,
            ),
            (block.x, block.right()),
            ((rest.x, rest.right()), share.x),
        );
        let y = Axis::new(
            (&inset.top, &inset.bottom),
            (resolved(&margin.top), resolved(&margin.bottom)),
            (of.style.align_self, false),
            (block.y, block.bottom()),
            ((rest.y, rest.bottom()), share.y),
        );
        let basis = Basis {
            width: Some(block.width),
            height: Some(block.height),
        };
        let sizer = Sizer::new(of, basis);
        let stretches = !of.is_image() && !matches!(of.inside, Inside::Table(_));
        let fills_width = stretches && x.share.is_none();
        let has_width = fills_width || of.style.width != Dimension::Auto;
        let fills_height = stretches
            && y.share.is_none()
            && of.style.height == Dimension::Auto
            && !(has_width && of.ratio().is_some());
        let height = fills_height.then(|| sizer.height_limits().clamp(y.room()));
        let auto = match fills_width {
            true => Auto::Fill(x.room()),
            false => Auto::Fit(x.room()),
        };
        let width = self.width(&sizer, auto, height);
        let height = height.map_or(Height::Styled, |height| Height::Imposed {
            height,
            definite: true,
        });
        let laid = self.lay_out(&sizer, width, height);
        let at = Point {
            x: x.place(laid.size.width, false),
            y: y.place(laid.size.height, true),
        };
        Placed::boxed(laid, at, of.margin(block.width), Level::Block)
    }
}

/// `rtl` is the parent's direction.
pub(crate) fn relative_offset(style: &ComputedStyle, basis: Basis, rtl: bool) -> Point {
    if style.position != Position::Relative {
        return Point::default();
    }
    let offset = |start: &Option<Length>, end: &Option<Length>, basis| {
        let resolved = |it: &Option<Length>| Some(snap(it.as_ref()?.try_resolve(basis)?));
        let end = resolved(end).map(|it| -it);
        resolved(start).or(end).unwrap_or(0.)
    };
    let inset = &style.inset;
    Point {
        x: match rtl {
            true => -offset(&inset.right, &inset.left, basis.width),
            false => offset(&inset.left, &inset.right, basis.width),
        },
        y: offset(&inset.top, &inset.bottom, basis.height),
    }
}
