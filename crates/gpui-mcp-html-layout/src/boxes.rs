//! The box tree: what CSS makes of the elements, before anything has a size.

mod build;
mod controls;
mod grouping;
mod markers;
mod parts;

pub(crate) use build::{Builder, Child};
pub use controls::SLIDER_THUMB;

use crate::{
    fragment::Content,
    inline::Paragraph,
    sizing::{ZERO_SIDES, map_sides, resolve},
    table::Table,
};
use gpui_mcp_html_markup::{
    ComputedStyle, NodeId, Pseudo,
    geometry::Sides,
    style::{Align, ContainerType, Display},
};

/// An element or one of its pseudo-elements.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    pub node: NodeId,
    pub pseudo: Option<Pseudo>,
    pub style: &'a ComputedStyle,
}

pub(crate) struct LayoutBox<'a> {
    /// Numbers the boxes of one layout from zero.
    pub id: usize,
    /// For an anonymous box, the element around it. Its style arranges the box's content.
    pub origin: Origin<'a>,
    /// Sizes and places the box itself. An anonymous box has the initial values.
    pub style: &'a ComputedStyle,
    pub identity: Identity,
    pub role: Role,
    pub inside: Inside<'a>,
    /// Differs from the style's where a table collapses its borders.
    pub border: Sides<f32>,
    /// A list item's marker, when it hangs outside.
    pub marker: Option<Box<LayoutBox<'a>>>,
    pub is_button: bool,
    pub control: Option<Control>,
    /// Whether it is a scroll container. The box that gave its `overflow` to the viewport is not.
    pub scrolls: bool,
    /// Whether its content can change when its height becomes definite.
    pub percent_heights: bool,
    /// Whether it is a scroll container whose percentage height is of a table cell. It adds nothing
    /// to its row's height.
    pub yields_to_cell: bool,
    /// The direction that its child blocks are placed in.
    pub rtl: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Identity {
    Element,
    Anonymous,
    /// Stands for an inline element around a block.
    Continuation,
}

/// A control whose content is boxes, and whose natural size is not simply theirs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Control {
    Slider,
    Progress,
    Color,
    /// With its natural width.
    File(f32),
    /// A `select` that shows this many rows.
    List(u16),
}

impl Control {
    /// Of the content box, whatever the content would need.
    pub fn width(self) -> Option<f32> {
        match self {
            Self::Slider => Some(controls::SLIDER_WIDTH),
            Self::Progress | Self::Color => Some(0.),
            Self::File(width) => Some(width),
            Self::List(_) => None,
        }
    }
}

/// The part that a box plays in its parent.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Block,
    Atomic,
    Float,
    Absolute,
    Section,
    Row,
    Cell,
    Caption,
    Column,
}

impl Role {
    /// Rows, columns and their groups have no padding, and a border only where borders collapse.
    pub fn is_track(self) -> bool {
        matches!(self, Self::Section | Self::Row | Self::Column)
    }

    pub fn is_table_part(self) -> bool {
        !matches!(
            self,
            Self::Block | Self::Atomic | Self::Float | Self::Absolute
        )
    }
}

pub(crate) enum Inside<'a> {
    Blocks(Vec<LayoutBox<'a>>),
    Lines(Box<Paragraph<'a>>),
    Flex(Vec<LayoutBox<'a>>),
    Grid(Vec<LayoutBox<'a>>),
    Table(Box<Table<'a>>),
    /// The legend, then the rest.
    Fieldset(Box<[LayoutBox<'a>; 2]>),
    Field(Box<Field<'a>>),
    Replaced(Replaced),
    Component(u64),
}

/// A control that shows text.
pub(crate) struct Field<'a> {
    pub text: Paragraph<'a>,
    pub content: Content,
    /// The natural width of the content box.
    pub width: f32,
    /// `None` for a single line, which is centred.
    pub rows: Option<f32>,
    /// The room that the control keeps around its text.
    pub inset: Sides<f32>,
    pub placeholder: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Replaced {
    pub content: Content,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub ratio: Option<f32>,
    /// Whether its baseline is its bottom border edge, and not its margin edge.
    pub ignores_margin: bool,
}

impl<'a> LayoutBox<'a> {
    pub fn padding(&self, basis: f32) -> Sides<f32> {
        match &self.inside {
            Inside::Table(table) if table.collapses() => ZERO_SIDES,
            _ if self.role.is_track() => ZERO_SIDES,
            _ => map_sides(&self.style.padding, |it| resolve(it, basis).max(0.)),
        }
    }

    /// `auto` counts as zero.
    pub fn margin(&self, basis: f32) -> Sides<f32> {
        margin_of(self.style, basis)
    }

    pub fn ratio(&self) -> Option<f32> {
        let natural = match &self.inside {
            Inside::Replaced(replaced) => replaced.ratio,
            _ => None,
        };
        let ratio = self.style.aspect_ratio.or(natural);
        ratio.filter(|ratio| (1e-6..1e6).contains(ratio))
    }

    /// Whether it is the containing block of every absolute and fixed box inside it.
    pub fn contains_fixed(&self) -> bool {
        let style = self.style;
        style.has_transform() || !style.filter.is_empty() || !style.backdrop_filter.is_empty()
    }

    pub fn is_image(&self) -> bool {
        matches!(self.inside, Inside::Replaced(it) if it.content == Content::Image)
    }

    /// Whether `width: auto` takes the content's width even for a block.
    pub fn shrinks_to_fit(&self) -> bool {
        match self.inside {
            Inside::Replaced(it) => it.width.is_some() || it.ratio.is_none(),
            Inside::Table(_) | Inside::Field(_) => true,
            _ => self.is_button || self.control.is_some(),
        }
    }

    /// Whether, as a block, it shares its parent's floats and collapses margins with its children.
    pub fn joins_flow(&self) -> bool {
        matches!(self.inside, Inside::Blocks(_) | Inside::Lines(_))
            && self.style.display != Display::FlowRoot
            && self.style.align_content == Align::Normal
            && !self.is_button
            && self.control.is_none()
            && !self.scrolls
            && !self.contains_width()
    }

    /// A query container's width must not depend on the content whose styles depend on it.
    pub fn contains_width(&self) -> bool {
        self.style.container_type == ContainerType::InlineSize
            && matches!(self.identity, Identity::Element)
            && matches!(
                self.inside,
                Inside::Blocks(_)
                    | Inside::Fieldset(_)
                    | Inside::Lines(_)
                    | Inside::Flex(_)
                    | Inside::Grid(_)
            )
    }
}

pub(crate) fn margin_of(style: &ComputedStyle, basis: f32) -> Sides<f32> {
    map_sides(&style.margin, |it| {
        it.as_ref().map_or(0., |it| resolve(it, basis))
    })
}
