//! Flex and grid containers. Taffy sees one container and its items at a time, and asks the engine
//! for the size of each item.

mod areas;
mod baselines;
mod styles;
mod subgrid;
mod tree;

pub(crate) use areas::GridLines;
pub(crate) use subgrid::Inherited;

use crate::{
    block::{fraction, from_left},
    boxes::{Inside, LayoutBox, Role},
    engine::{Engine, Inner},
    fragment::{Level, inset},
    laid::{Flow, Laid, Placed, What},
    sizing::{Basis, Limits, Sizer, UNIT, down, map_sides},
};
use gpui_mcp_html_markup::{
    ComputedStyle,
    geometry::{Point, Rect, Sides},
    style::{
        Align, Breadth, Dimension, FlexDirection, FlexWrap, Length, Position, Track, TrackSize,
    },
};
use std::rc::Rc;
use styles::Calcs;
use subgrid::Part;
use taffy::{AvailableSpace, DetailedGridInfo, LayoutInput, RequestedAxis, RunMode, Style};

#[derive(Clone, Copy, PartialEq)]
enum Arrangement {
    Row,
    Column,
    Grid,
}

/// How much of its items a run of taffy needs to know.
#[derive(Clone, Copy, PartialEq)]
enum Measuring {
    /// Enough to place them in a grid.
    Nothing,
    Widths,
    All,
}

struct Item<'a> {
    part: Part,
    of: &'a LayoutBox<'a>,
    style: Style,
    laid: Option<Rc<Laid<'a>>>,
    layout: taffy::Layout,
    area_height: Option<f32>,
}

struct Container<'a, 'e, 'h> {
    engine: &'e mut Engine<'a, 'h>,
    of: &'a LayoutBox<'a>,
    measuring: Measuring,
    arrangement: Arrangement,
    style: Style,
    items: Vec<Item<'a>>,
    calcs: Calcs<'a>,
    basis: Basis,
    has_height: bool,
    tracks: Option<DetailedGridInfo<String>>,
}

impl<'a, 'h> Engine<'a, 'h> {
    fn container(
        &mut self,
        of: &'a LayoutBox<'a>,
        children: &'a [LayoutBox<'a>],
        basis: Basis,
    ) -> Container<'a, '_, 'h> {
        let style = of.origin.style;
        let arrangement = match (&of.inside, style.flex_direction) {
            (Inside::Grid(_), _) => Arrangement::Grid,
            (_, FlexDirection::Row | FlexDirection::RowReverse) => Arrangement::Row,
            _ => Arrangement::Column,
        };
        let mut calcs = Calcs::default();
        let mut items = Vec::with_capacity(children.len());
        for child in children.iter().filter(|it| it.role != Role::Absolute) {
            items.push(Item {
                part: Part::Plain,
                of: child,
                style: self.item_style(&Sizer::new(child, basis), style, arrangement, &mut calcs),
                laid: None,
                layout: taffy::Layout::new(),
                area_height: None,
            });
        }
        Container {
            engine: self,
            of,
            measuring: Measuring::All,
            arrangement,
            style: calcs.container_style(style, arrangement),
            items,
            calcs,
            basis,
            has_height: false,
            tracks: None,
        }
    }

    pub fn grid_widths(
        &mut self,
        of: &'a LayoutBox<'a>,
        items: &'a [LayoutBox<'a>],
        height: Option<f32>,
    ) -> Limits {
        let mut container = self.container(
            of,
            items,
            Basis {
                width: None,
                height,
            },
        );
        let mut input = LayoutInput::HIDDEN;
        input.known_dimensions.height = height;
        input.known_dimensions_are_definite.height = height.is_some();
        container.place_subgrids(input);
        let mut width = |room| {
            input.run_mode = RunMode::ComputeSize;
            input.axis = RequestedAxis::Horizontal;
            input.available_space.width = room;
            container.run(input).size.width
        };
        Limits {
            min: width(AvailableSpace::MinContent),
            max: width(AvailableSpace::MaxContent),
        }
    }

    pub fn lay_out_items(
        &mut self,
        sizer: &Sizer<'a>,
        children: &'a [LayoutBox<'a>],
        inner: &Inner,
    ) -> Flow<'a> {
        let of = sizer.of;
        let mut container = self.container(of, children, inner.basis);
        container.has_height = inner.height.is_some();
        if container.arrangement == Arrangement::Column && inner.height.is_none() {
            // Taffy would size the column by its items' heights, which their bases override.
            for item in &mut container.items {
                if item.of.style.flex_basis != Dimension::Auto {
                    item.style.size.height = taffy::Dimension::auto();
                }
            }
        }
        let Limits { min, max } = inner.height_limits;
        if inner.height.is_none() && min > 0. {
            container.style.min_size.height = taffy::LengthPercentageAuto::length(min);
        }
        let is_grid = container.arrangement == Arrangement::Grid;
        if inner.height.is_none() && max.is_finite() && !is_grid {
            container.style.max_size.height = taffy::LengthPercentageAuto::length(max);
        }
        let mut input = LayoutInput::HIDDEN;
        input.run_mode = RunMode::PerformLayout;
        input.known_dimensions.width = Some(inner.width);
        input.known_dimensions.height = inner.height;
        input.known_dimensions_are_definite.height =
            inner.basis.height.is_some() || !of.percent_heights;
        input.available_space.width = AvailableSpace::Definite(inner.width);
        let has_subgrids = container.place_subgrids(input);
        if has_subgrids {
            container.size_subgrid_columns(input);
        }
        let mut output = container.run(input);
        if container.align_last_baselines() {
            output = container.run(input);
        }
        // A greatest height squeezes a grid only if it has flexible rows.
        let is_too_tall = inner.height.is_none() && output.size.height > max.max(min);
        if is_grid && is_too_tall && has_flexible_rows(of.origin.style, f32::INFINITY) {
            input.known_dimensions.height = Some(max.max(min));
            output = container.run(input);
        } else if is_grid && inner.height.is_none() && has_flexible_rows(of.origin.style, 1.) {
            // Rows under `1fr` take their share of the height that they have just given the grid.
            input.known_dimensions.height = Some(output.size.height);
            output = container.run(input);
        }
        if has_subgrids && container.hand_down_tracks(subgrid::ROWS) {
            output = container.run(input);
        }

        let mut flow = Flow {
            height: round(output.size.height),
            placed: Vec::with_capacity(children.len()),
            first_baseline: output.baselines.first.map(round),
            last_baseline: output.baselines.first.map(round),
            ..Flow::default()
        };
        let whole = Rect::new(0., 0., inner.width, flow.height);
        let (arrangement, mut items) = (container.arrangement, container.items.into_iter());
        let contains = of.contains_fixed() || of.style.position != Position::Static;
        let tracks = container.tracks.filter(|_| contains);
        flow.grid = tracks.map(|it| Rc::new(GridLines::new(it, of.origin.style)));
        let mut bottom = 0f32;
        for child in children {
            if child.role == Role::Absolute {
                let is_contained =
                    of.contains_fixed() || child.style.position == Position::Absolute;
                let lines = flow.grid.as_ref().filter(|_| is_contained);
                let padded = inset(whole, map_sides(&sizer.padding, |it| -it));
                let area = lines.and_then(|it| it.area(child.style, whole, padded));
                flow.placed.extend(area.map(|rect| Placed {
                    rect,
                    what: What::Area,
                }));
                flow.placed.push(Placed {
                    rect: area.unwrap_or(whole),
                    what: What::Absolute(child, static_share(of, child, arrangement)),
                });
            } else if let Some(item) = items.next() {
                let placed_bottom = item.place(of, arrangement, whole, &mut flow.placed);
                bottom = bottom.max(placed_bottom);
            }
        }
        if inner.height.is_some() {
            flow.height = bottom;
        }
        flow
    }
}

impl<'a> Item<'a> {
    /// Gives its bottom margin edge.
    fn place(
        self,
        parent: &LayoutBox,
        arrangement: Arrangement,
        whole: Rect,
        into: &mut Vec<Placed<'a>>,
    ) -> f32 {
        let Some(laid) = self.laid else { return 0. };
        let taffy::Layout {
            location,
            margin,
            size,
            ..
        } = self.layout;
        let margin = Sides {
            top: margin.top,
            right: margin.right,
            bottom: margin.bottom,
            left: margin.left,
        };
        // Taffy lets an automatic margin go below zero.
        let overhang = |style: &Option<Length>, used: f32| match style {
            None => used.min(0.),
            Some(_) => 0.,
        };
        let across = match parent.origin.style.is_rtl() {
            // It also lets an item be narrower than its padding and border.
            true => {
                round(laid.size.width - size.width)
                    - overhang(&self.of.style.margin.right, margin.right)
            }
            false => overhang(&self.of.style.margin.left, margin.left),
        };
        let at = Point {
            x: round(location.x - across),
            y: round(location.y - overhang(&self.of.style.margin.top, margin.top)),
        };
        if self.of.style.position == Position::Sticky
            && let Some(height) = self
                .area_height
                .filter(|_| arrangement == Arrangement::Grid)
        {
            let spare = height - laid.size.height - down(margin);
            let y = at.y - margin.top - spare * static_share(parent, self.of, arrangement).y;
            into.push(Placed {
                rect: Rect { y, height, ..whole },
                what: What::Area,
            });
        }
        let bottom = at.y + laid.size.height + margin.bottom;
        into.push(Placed::boxed(laid, at, margin, Level::Item));
        bottom
    }
}

/// Whether any row has a share in `fr`, above zero and below this.
fn has_flexible_rows(style: &ComputedStyle, below: f32) -> bool {
    let is_flexible =
        |size: &TrackSize| matches!(size.max, Breadth::Fr(it) if it > 0. && it < below);
    let mut rows = style.grid_template_rows.iter();
    style.grid_auto_rows.iter().any(is_flexible)
        || rows.any(|row| match row {
            Track::Name(_) | Track::Subgrid(_) => false,
            Track::Size(size) => is_flexible(size),
            Track::AutoRepeat { .. } => below.is_infinite(),
        })
}

fn round(length: f32) -> f32 {
    match length.is_finite() {
        true => (length / UNIT).round() * UNIT,
        false => 0.,
    }
}

/// An item's `justify-self` and `align-self`, without `auto`, `self-start` or `self-end`.
fn alignment(
    container: &ComputedStyle,
    item: &ComputedStyle,
    arrangement: Arrangement,
) -> (Align, Align) {
    let opposed = container.is_rtl() != item.is_rtl();
    let own = |own, items| if own == Align::Auto { items } else { own };
    (
        own(item.justify_self, container.justify_items).for_item(opposed),
        own(item.align_self, container.align_items)
            .for_item(opposed && arrangement == Arrangement::Column),
    )
}

/// Where a child would be if it were the only item.
fn static_share(container: &LayoutBox, child: &LayoutBox, arrangement: Arrangement) -> Point {
    let style = container.origin.style;
    let (justify, align) = alignment(style, child.style, arrangement);
    let mut cross = fraction(align).unwrap_or(0.);
    let follows_lines = matches!(
        align.plain(),
        Align::Normal | Align::Stretch | Align::FlexStart | Align::FlexEnd
    );
    if style.flex_wrap == FlexWrap::WrapReverse && arrangement != Arrangement::Grid && follows_lines
    {
        cross = 1. - cross;
    }
    let mut main = fraction(style.justify_content).unwrap_or(0.);
    if matches!(
        style.flex_direction,
        FlexDirection::RowReverse | FlexDirection::ColumnReverse
    ) && !matches!(style.justify_content.plain(), Align::Start | Align::End)
    {
        main = 1. - main;
    }
    let (x, y) = match arrangement {
        Arrangement::Row => (main, cross),
        Arrangement::Column => (cross, main),
        Arrangement::Grid => (fraction(justify).unwrap_or(0.), cross),
    };
    Point {
        x: from_left(x, style.is_rtl()),
        y,
    }
}
