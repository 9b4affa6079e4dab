//! A box that has been laid out. It does not know where it is, so it can be used again.

use crate::{
    boxes::{LayoutBox, Origin},
    fragment::{Bullet, Content, Level, Side},
    inline::{InlineBox, Span},
    items::GridLines,
};
use gpui_mcp_html_markup::geometry::{Point, Rect, Sides, Size};
use std::{ops::Range, rc::Rc};

#[derive(Clone)]
pub(crate) struct Laid<'a> {
    pub of: &'a LayoutBox<'a>,
    /// Of the border box.
    pub size: Size,
    pub padding: Sides<f32>,
    pub flow: Flow<'a>,
}

/// The content of a box. Coordinates start at the corner of its content box.
#[derive(Clone, Default)]
pub(crate) struct Flow<'a> {
    pub height: f32,
    pub placed: Vec<Placed<'a>>,
    pub first_baseline: Option<f32>,
    pub last_baseline: Option<f32>,
    /// The children's margins that collapse with the box's own.
    pub top: Margins,
    pub bottom: Margins,
    /// Whether the margins above and below it collapse with each other.
    pub hollow: bool,
    /// Its rectangles start at the corner of the border box.
    pub content: Option<Content>,
    /// The width that a table loses with its collapsed columns.
    pub lost_width: f32,
    /// Of a grid that is a containing block.
    pub grid: Option<Rc<GridLines>>,
}

/// Margins that touch.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Margins {
    positive: f32,
    negative: f32,
}

impl Margins {
    pub fn with(self, margin: f32) -> Self {
        self.join(Self {
            positive: margin,
            negative: margin,
        })
    }

    pub fn join(self, other: Self) -> Self {
        Self {
            positive: self.positive.max(other.positive),
            negative: self.negative.min(other.negative),
        }
    }

    pub fn sum(self) -> f32 {
        self.positive + self.negative
    }
}

#[derive(Clone)]
pub(crate) struct Placed<'a> {
    pub rect: Rect,
    pub what: What<'a>,
}

#[derive(Clone)]
pub(crate) enum What<'a> {
    Box(Rc<Laid<'a>>, Sides<f32>, Level),
    /// Laid out once its containing block has a place. The rectangle is where it would be if it were
    /// static, and the point is how far across and down in there it lies, from 0 to 1.
    Absolute(&'a LayoutBox<'a>, Point),
    /// A part of a span, in the span's own bytes.
    Text {
        span: &'a Span<'a>,
        range: Range<usize>,
        tail: Option<Tail>,
    },
    /// What follows, up to the matching `Close`, is inside this inline box.
    Open {
        inline: &'a InlineBox<'a>,
        first: bool,
        last: bool,
    },
    Close,
    /// The grid area of the sticky or absolute box that follows.
    Area,
    Bullet(Origin<'a>, Bullet),
    CollapsedBorder(Origin<'a>, Side),
    /// A line of a field.
    Line {
        start: usize,
        /// From its top.
        baseline: f32,
        rtl: bool,
    },
    /// Keeps a place for a float.
    Vacant,
    /// An offset in a field's line that no run of text marks.
    Stop(usize),
}

/// A hyphen or an ellipsis that is drawn with a run of text.
#[derive(Clone, Copy)]
pub(crate) struct Tail {
    pub text: &'static str,
    pub on_left: bool,
}

impl<'a> Placed<'a> {
    pub fn boxed(laid: Rc<Laid<'a>>, at: Point, margin: Sides<f32>, level: Level) -> Self {
        Self {
            rect: Rect::new(at.x, at.y, laid.size.width, laid.size.height),
            what: What::Box(laid, margin, level),
        }
    }
}

impl Flow<'_> {
    pub fn shift(&mut self, by: Point) {
        for placed in &mut self.placed {
            placed.rect = placed.rect.moved(by);
        }
        for baseline in [&mut self.first_baseline, &mut self.last_baseline] {
            *baseline = baseline.map(|it| it + by.y);
        }
    }
}

impl Laid<'_> {
    /// From the corner of the border box to that of the content box.
    pub fn content_offset(&self) -> Point {
        Point {
            x: self.of.border.left + self.padding.left,
            y: self.of.border.top + self.padding.top,
        }
    }

    /// From the top of the border box.
    pub fn first_baseline(&self) -> Option<f32> {
        Some(self.flow.first_baseline? + self.content_offset().y)
    }

    pub fn last_baseline(&self) -> Option<f32> {
        Some(self.flow.last_baseline? + self.content_offset().y)
    }
}
