//! Flex and grid containers. Taffy sees one container and its items at a time, and asks the engine
//! for the size of each item.

mod styles;
mod tree;

use crate::{
    block::{fraction, from_left},
    boxes::{Inside, LayoutBox, Role},
    engine::{Engine, Inner},
    fragment::Level,
    laid::{Flow, Laid, Placed, What},
    sizing::{Basis, Limits, Sizer, UNIT, down},
};
use gpui_mcp_html_markup::{
    ComputedStyle,
    geometry::{Point, Rect, Sides},
    style::{Align, Breadth, Dimension, FlexDirection, Length, Position, Track, TrackSize},
};
use std::rc::Rc;
use styles::Calcs;
use taffy::{AvailableSpace, DetailedGridInfo, LayoutInput, RequestedAxis, RunMode, Style};

#[derive(Clone, Copy, PartialEq)]
enum Arrangement {
    Row,
    Column,
    Grid,
}

struct Item<'a> {
    of: &'a LayoutBox<'a>,
    style: Style,
    laid: Option<Rc<Laid<'a>>>,
    layout: taffy::Layout,
    area_height: Option<f32>,
}

struct Container<'a, 'e, 'h> {
    engine: &'e mut Engine<'a, 'h>,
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
                of: child,
                style: self.item_style(&Sizer::new(child, basis), style, arrangement, &mut calcs),
                laid: None,
                layout: taffy::Layout::new(),
                area_height: None,
            });
        }
        Container {
            engine: self,
            arrangement,
            style: calcs.container_style(style, arrangement),
            items,
            calcs,
            basis,
            has_height: false,
            tracks: None,
        }
    }

    pub fn grid_widths(&mut self, of: &'a LayoutBox<'a>, items: &'a [LayoutBox<'a>]) -> Limits {
        let mut container = self.container(of, items, Basis::default());
        let mut width = |room| {
            let mut input = LayoutInput::HIDDEN;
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
        let mut output = container.run(input);
        // A greatest height squeezes a grid only if it has flexible rows.
        let is_too_tall = inner.height.is_none() && output.size.height > max.max(min);
        if is_grid && is_too_tall && has_flexible_rows(of.origin.style) {
            input.known_dimensions.height = Some(max.max(min));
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
        let mut bottom = 0f32;
        for child in children {
            if child.role == Role::Absolute {
                let tracks = container.tracks.as_ref();
                let area = tracks.and_then(|tracks| absolute_area(sizer, child, tracks, whole));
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
            location, margin, ..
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
            true => -overhang(&self.of.style.margin.right, margin.right),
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

fn has_flexible_rows(style: &ComputedStyle) -> bool {
    let is_flexible = |size: &TrackSize| matches!(size.max, Breadth::Fr(_));
    let mut rows = style.grid_template_rows.iter();
    style.grid_auto_rows.iter().any(is_flexible)
        || rows.any(|row| match row {
            Track::Name(_) => false,
            Track::Size(size) => is_flexible(size),
            Track::AutoRepeat { .. } => true,
        })
}

fn round(length: f32) -> f32 {
    match length.is_finite() {
        true => (length / UNIT).round() * UNIT,
        false => 0.,
    }
}

/// The containing block of an absolute child that names lines of the grid that contains it.
fn absolute_area(
    grid: &Sizer,
    child: &LayoutBox,
    tracks: &DetailedGridInfo<String>,
    content: Rect,
) -> Option<Rect> {
    let (style, padding) = (child.style, grid.padding);
    let rows = styles::placement(&style.grid_row_start, &style.grid_row_end);
    let columns = styles::placement(&style.grid_column_start, &style.grid_column_end);
    let contains = grid.of.contains_fixed()
        || (grid.of.style.position != Position::Static && style.position == Position::Absolute);
    if !contains || (rows == taffy::Line::default() && columns == rows) {
        return None;
    }
    let padding_box = taffy::Rect {
        left: -padding.left,
        right: content.width + padding.right,
        top: -padding.top,
        bottom: content.height + padding.bottom,
    };
    let area = tracks.resolve_absolute_grid_area(
        rows,
        columns,
        styles::direction(grid.of.origin.style),
        padding_box,
    );
    let (width, height) = (area.right - area.left, area.bottom - area.top);
    Some(Rect::new(area.left, area.top, width, height))
}

/// Where a child would be if it were the only item.
fn static_share(container: &LayoutBox, child: &LayoutBox, arrangement: Arrangement) -> Point {
    let style = container.origin.style;
    let own = |own, items| fraction(if own == Align::Auto { items } else { own }).unwrap_or(0.);
    let cross = own(child.style.align_self, style.align_items);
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
        Arrangement::Grid => (own(child.style.justify_self, style.justify_items), cross),
    };
    Point {
        x: from_left(x, style.is_rtl()),
        y,
    }
}
