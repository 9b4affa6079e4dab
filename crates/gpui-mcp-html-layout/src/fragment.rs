//! The result of layout: a tree of rectangles, in the document's coordinates, before
//! scrolling, sticking and transforms.

use crate::host::Glyph;
use gpui_mcp_html_markup::{
    NodeId, Pseudo,
    geometry::{Point, Rect, Sides, Size},
};
use std::{ops::Range, rc::Rc};

/// An index into [`Layout::fragments`](crate::Layout::fragments).
pub type FragmentId = usize;

/// Anonymous boxes leave no fragment. A positioned box stays under the box of its parent element.
#[derive(Clone, Debug, PartialEq)]
pub struct Fragment {
    /// Always an element. With `pseudo`, it names the style to draw in.
    pub node: NodeId,
    pub pseudo: Option<Pseudo>,
    /// The border box. For text, its advance by its font's ascent and descent.
    pub rect: Rect,
    pub parent: Option<FragmentId>,
    /// One past its last descendant. The descendants follow it directly, in order.
    pub end: FragmentId,
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Box(BoxFragment),
    Text(TextRun),
    /// A list marker that is a shape, in the text's colour. It fills the rectangle.
    Bullet(Bullet),
    /// A stretch of a table's collapsed borders. It fills the rectangle, in the style and colour
    /// of the element's border on this side. These are a table's last children.
    CollapsedBorder(Side),
}

#[derive(Clone, Debug, PartialEq)]
pub struct BoxFragment {
    pub level: Level,
    pub content: Content,
    pub margin: Sides<f32>,
    /// Zero on a side where an inline box was cut by a line's end.
    pub border: Sides<f32>,
    pub padding: Sides<f32>,
    /// The box whose scrolling and clipping reach this one: the parent, or the containing block
    /// of an absolute or fixed box. `None` is the viewport, or for an absolute box the document.
    pub container: Option<FragmentId>,
    /// What can be scrolled into view: the padding box, and what overflows it. It starts above or
    /// left of the padding box only in a reversed flex container, or from right to left.
    pub overflow: Rect,
    /// The area that the border box of a sticky box must not leave.
    pub sticky_limit: Rect,
}

/// How a box takes part in its parent, which decides when it is painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Also the parts of a table, and absolute and fixed boxes.
    Block,
    Float,
    /// A flex or grid item.
    Item,
    /// An inline block, or an image or control on a line.
    Atomic,
    /// A part of an inline box on one line, with whether it has the box's left and right edge.
    Inline {
        first: bool,
        last: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    /// Nothing but its child fragments.
    Children,
    /// An `img` or `svg`.
    Image,
    Component,
    /// A text `input` or a `textarea`. Its text runs are its children, and need clipping.
    Field,
    /// A drop-down `select`. Its label is its child.
    Select,
    /// A checkbox, radio, range, `progress` or `meter`.
    Widget,
    /// The background and border cover `grid`, which leaves out the captions.
    Table {
        grid: Rect,
        collapsed: bool,
    },
    /// A part of a table with collapsed borders, which draws no border of its own.
    CollapsedPart,
    /// The background and border cover `frame`, and the border is left out behind `legend`.
    Fieldset {
        frame: Rect,
        legend: Rect,
    },
}

/// Text in one style on one line.
#[derive(Clone, Debug, PartialEq)]
pub struct TextRun {
    /// The text node. Generated content, markers and fields have none.
    pub source: Option<NodeId>,
    /// For [`Layout::text`](crate::Layout::text).
    pub range: Range<usize>,
    /// On the baseline.
    pub origin: Point,
    pub font_size: f32,
    /// With letter and word spacing applied.
    pub glyphs: Rc<[Glyph]>,
    /// An ellipsis hides text after this run. Its glyph is among `glyphs`.
    pub truncated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bullet {
    Disc,
    Circle,
    Square,
    /// A triangle that points along the line.
    Closed,
    /// A triangle that points down.
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Fragment {
    pub fn as_box(&self) -> Option<&BoxFragment> {
        match &self.kind {
            Kind::Box(fragment) => Some(fragment),
            _ => None,
        }
    }

    /// The node that this is a box or a run of, unless it was generated.
    pub(crate) fn owner(&self) -> Option<NodeId> {
        match &self.kind {
            Kind::Box(_) if self.pseudo.is_none() => Some(self.node),
            Kind::Text(run) => run.source,
            _ => None,
        }
    }

    pub fn padding_rect(&self) -> Rect {
        self.as_box()
            .map_or(self.rect, |it| inset(self.rect, it.border))
    }

    pub fn content_rect(&self) -> Rect {
        self.as_box()
            .map_or(self.rect, |it| inset(self.padding_rect(), it.padding))
    }

    /// How far its content can be scrolled to the left and upwards.
    pub fn scroll_range(&self) -> Size {
        let port = self.padding_rect();
        let overflow = self.as_box().map_or(port, |it| it.overflow);
        Size {
            width: overflow.right() - port.right(),
            height: overflow.bottom() - port.bottom(),
        }
    }
}

pub(crate) fn inset(rect: Rect, by: Sides<f32>) -> Rect {
    Rect::new(
        rect.x + by.left,
        rect.y + by.top,
        (rect.width - by.left - by.right).max(0.),
        (rect.height - by.top - by.bottom).max(0.),
    )
}
