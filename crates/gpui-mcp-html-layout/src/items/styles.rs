//! Computed styles in taffy's terms.

use super::{Arrangement, alignment};
use crate::{
    boxes::Inside,
    engine::Engine,
    sizing::{Sizer, is_percent, snap},
    widths::is_compressible,
};
use gpui_mcp_html_markup::{
    ComputedStyle,
    geometry::Sides,
    style::{
        Align, BoxSizing, Breadth, Dimension, FlexDirection, FlexWrap, GridLine, Length, Track,
        TrackSize,
    },
};
use taffy::{
    AlignContent, AlignItems, CalcHandle, GridPlacement, GridTemplateComponent, LengthPercentage,
    LengthPercentageAuto, MaxTrackSizingFunction as Max, MinTrackSizingFunction as Min, Style,
    TrackSizingFunction,
    style_helpers::{TaffyFitContent, TaffyGridLine},
};

/// The lengths that taffy knows only by a handle.
#[derive(Default)]
pub(super) struct Calcs<'a>(Vec<&'a Length>);

impl<'a> Calcs<'a> {
    pub fn resolve(&self, handle: CalcHandle, basis: f32) -> f32 {
        snap(self.0[(handle.to_bits() >> 3) as usize - 1].resolve(basis))
    }

    fn length(&mut self, length: &'a Length) -> LengthPercentage {
        match *length {
            Length::Px(px) => LengthPercentage::length(snap(px)),
            Length::Percent { fraction, px: 0. } => LengthPercentage::percent(fraction),
            _ => {
                self.0.push(length);
                // A handle is never zero, and taffy keeps its low three bits.
                LengthPercentage::calc(CalcHandle::from_bits((self.0.len() as u64) << 3))
            }
        }
    }

    fn limit(&mut self, dimension: &'a Dimension) -> LengthPercentageAuto {
        match dimension {
            Dimension::Length(length) => self.length(length).into(),
            _ => LengthPercentageAuto::auto(),
        }
    }

    fn dimension(&mut self, dimension: &'a Dimension) -> taffy::Dimension {
        match dimension {
            Dimension::Auto => taffy::Dimension::auto(),
            Dimension::Length(length) => self.length(length).into(),
            Dimension::MinContent => taffy::Dimension::min_content(),
            Dimension::MaxContent => taffy::Dimension::max_content(),
            Dimension::FitContent => taffy::Dimension::fit_content(),
            Dimension::Stretch => taffy::Dimension::stretch(),
        }
    }

    /// For the container's content box: the engine adds the padding and border.
    pub fn container_style(&mut self, from: &'a ComputedStyle, arrangement: Arrangement) -> Style {
        let mut style = Style {
            direction: direction(from),
            gap: taffy::Size {
                width: self.length(&from.column_gap),
                height: self.length(&from.row_gap),
            },
            align_content: align_content(from.align_content),
            justify_content: align_content(from.justify_content),
            flex_direction: match from.flex_direction {
                FlexDirection::Row => taffy::FlexDirection::Row,
                FlexDirection::RowReverse => taffy::FlexDirection::RowReverse,
                FlexDirection::Column => taffy::FlexDirection::Column,
                FlexDirection::ColumnReverse => taffy::FlexDirection::ColumnReverse,
            },
            flex_wrap: match from.flex_wrap {
                FlexWrap::NoWrap => taffy::FlexWrap::NoWrap,
                FlexWrap::Wrap => taffy::FlexWrap::Wrap,
                FlexWrap::WrapReverse => taffy::FlexWrap::WrapReverse,
            },
            ..Style::DEFAULT
        };
        if arrangement == Arrangement::Grid {
            self.add_grid(from, &mut style);
        }
        style
    }

    fn add_grid(&mut self, from: &'a ComputedStyle, style: &mut Style) {
        style.display = taffy::Display::Grid;
        (style.grid_template_rows, style.grid_template_row_names) =
            self.tracks(&from.grid_template_rows);
        (
            style.grid_template_columns,
            style.grid_template_column_names,
        ) = self.tracks(&from.grid_template_columns);
        let mut sizes = |sizes: &'a [TrackSize]| sizes.iter().map(|it| self.track(it)).collect();
        style.grid_auto_rows = sizes(&from.grid_auto_rows);
        style.grid_auto_columns = sizes(&from.grid_auto_columns);
        style.grid_auto_flow = match (from.grid_auto_flow.column, from.grid_auto_flow.dense) {
            (false, false) => taffy::GridAutoFlow::Row,
            (false, true) => taffy::GridAutoFlow::RowDense,
            (true, false) => taffy::GridAutoFlow::Column,
            (true, true) => taffy::GridAutoFlow::ColumnDense,
        };
        let template = &from.grid_template_areas;
        let areas = template.areas.iter().map(|area| taffy::GridTemplateArea {
            name: area.name.to_string(),
            row_start: area.rows.start + 1,
            row_end: area.rows.end + 1,
            column_start: area.columns.start + 1,
            column_end: area.columns.end + 1,
        });
        style.grid_template_areas = (template.rows > 0).then(|| taffy::GridTemplateAreas {
            areas: areas.collect(),
            row_count: template.rows,
            column_count: template.columns,
        });
    }

    /// The tracks, and the names of each line around them.
    fn tracks(
        &mut self,
        list: &'a [Track],
    ) -> (Vec<GridTemplateComponent<String>>, Vec<Vec<String>>) {
        let (mut tracks, mut names, mut line) = (Vec::new(), Vec::new(), Vec::new());
        for track in list {
            tracks.push(match track {
                Track::Name(name) => {
                    line.push(name.to_string());
                    continue;
                }
                Track::Subgrid(_) => continue,
                Track::Size(size) => GridTemplateComponent::Single(self.track(size)),
                Track::AutoRepeat { fit, tracks } => {
                    let (tracks, line_names) = self.tracks(tracks);
                    let sizes = tracks.into_iter().filter_map(|track| match track {
                        GridTemplateComponent::Single(size) => Some(size),
                        GridTemplateComponent::Repeat(_) => None,
                    });
                    GridTemplateComponent::Repeat(taffy::GridTemplateRepetition {
                        count: match fit {
                            true => taffy::RepetitionCount::AutoFit,
                            false => taffy::RepetitionCount::AutoFill,
                        },
                        tracks: sizes.collect(),
                        line_names,
                    })
                }
            });
            names.push(std::mem::take(&mut line));
        }
        names.push(line);
        (tracks, names)
    }

    fn track(&mut self, size: &'a TrackSize) -> TrackSizingFunction {
        TrackSizingFunction {
            min: match &size.min {
                Breadth::Length(length) => self.length(length).into(),
                Breadth::MinContent => Min::min_content(),
                Breadth::MaxContent => Min::max_content(),
                Breadth::Auto | Breadth::Fr(_) | Breadth::FitContent(_) => Min::auto(),
            },
            max: match &size.max {
                Breadth::Auto => Max::auto(),
                Breadth::Length(length) => self.length(length).into(),
                Breadth::MinContent => Max::min_content(),
                Breadth::MaxContent => Max::max_content(),
                Breadth::Fr(share) => Max::fr(*share),
                Breadth::FitContent(limit) => TaffyFitContent::fit_content(self.length(limit)),
            },
        }
    }
}

impl<'a> Engine<'a, '_> {
    /// Taffy is not told of aspect ratios. The engine applies them when it measures the item.
    pub(super) fn item_style(
        &mut self,
        sizer: &Sizer<'a>,
        container: &ComputedStyle,
        arrangement: Arrangement,
        calcs: &mut Calcs<'a>,
    ) -> Style {
        let (of, from) = (sizer.of, sizer.of.style);
        let overflow = match of.scrolls {
            true => taffy::Overflow::Hidden,
            false => taffy::Overflow::Visible,
        };
        let (justify, align) = alignment(container, from, arrangement);
        let mut style = Style {
            item_is_replaced: of.is_image(),
            item_is_compressible_replaced: is_compressible(of),
            box_sizing: match from.box_sizing {
                BoxSizing::ContentBox => taffy::BoxSizing::ContentBox,
                BoxSizing::BorderBox => taffy::BoxSizing::BorderBox,
            },
            overflow: taffy::Point {
                x: overflow,
                y: overflow,
            },
            size: taffy::Size {
                width: calcs.dimension(&from.width),
                height: calcs.dimension(&from.height),
            },
            min_size: taffy::Size {
                width: calcs.limit(&from.min_width),
                height: calcs.limit(&from.min_height),
            },
            max_size: taffy::Size {
                width: calcs.limit(&from.max_width),
                height: calcs.limit(&from.max_height),
            },
            margin: rect(&from.margin, |it| match it {
                Some(length) => calcs.length(length).into(),
                None => LengthPercentageAuto::auto(),
            }),
            padding: rect(&from.padding, |it| calcs.length(it)),
            border: rect(&of.border, |it| LengthPercentage::length(*it)),
            align_self: Some(align_items(align)),
            justify_self: Some(align_items(justify)),
            flex_basis: calcs.dimension(&from.flex_basis),
            flex_grow: from.flex_grow,
            flex_shrink: from.flex_shrink,
            grid_row: placement(&from.grid_row_start, &from.grid_row_end),
            grid_column: placement(&from.grid_column_start, &from.grid_column_end),
            ..Style::DEFAULT
        };

        let is_keyword = |it: &Dimension| !matches!(it, Dimension::Auto | Dimension::Length(_));
        let is_table = matches!(of.inside, Inside::Table(_));
        if is_table || is_keyword(&from.min_width) || is_keyword(&from.max_width) {
            let limits = self.width_limits(sizer, sizer.basis.width.unwrap_or(f32::INFINITY));
            let length = |width: f32| match from.box_sizing {
                BoxSizing::ContentBox => LengthPercentageAuto::length(width - sizer.frame.width),
                BoxSizing::BorderBox => LengthPercentageAuto::length(width),
            };
            if is_table || is_keyword(&from.min_width) {
                style.min_size.width = length(limits.min);
            }
            if is_keyword(&from.max_width) && limits.max.is_finite() {
                style.max_size.width = length(limits.max);
            }
        }
        if is_compressible(of) && is_percent(&from.width) && from.min_width == Dimension::Auto {
            style.min_size.width = LengthPercentageAuto::length(0.);
        }
        // Taffy would shrink an item that has a minimum to less than its padding and border.
        if from.box_sizing == BoxSizing::BorderBox {
            let floor = |min: &mut LengthPercentageAuto, frame| {
                if *min == LengthPercentageAuto::length(0.) || (min.is_auto() && of.scrolls) {
                    *min = LengthPercentageAuto::length(frame);
                }
            };
            floor(&mut style.min_size.width, sizer.frame.width);
            floor(&mut style.min_size.height, sizer.frame.height);
        }
        if arrangement == Arrangement::Grid && align == Align::Normal && of.ratio().is_some() {
            style.align_self = Some(AlignItems::START);
        }
        // An automatic margin turns alignment off, also for an item that overflows.
        let margin = &from.margin;
        let across = margin.left.is_none() || margin.right.is_none();
        let down = margin.top.is_none() || margin.bottom.is_none();
        if across {
            style.justify_self = Some(AlignItems::START);
        }
        let is_column = arrangement == Arrangement::Column;
        if (is_column && across) || (!is_column && down) {
            style.align_self = Some(AlignItems::START);
        }
        style
    }
}

fn rect<'s, T, U>(sides: &'s Sides<T>, mut map: impl FnMut(&'s T) -> U) -> taffy::Rect<U> {
    taffy::Rect {
        left: map(&sides.left),
        right: map(&sides.right),
        top: map(&sides.top),
        bottom: map(&sides.bottom),
    }
}

pub(super) fn direction(style: &ComputedStyle) -> taffy::Direction {
    match style.is_rtl() {
        true => taffy::Direction::Rtl,
        false => taffy::Direction::Ltr,
    }
}

pub(super) fn placement(start: &GridLine, end: &GridLine) -> taffy::Line<GridPlacement> {
    let line = |line: &GridLine| match line {
        GridLine::Auto => GridPlacement::Auto,
        GridLine::Line(index, None) => GridPlacement::from_line_index(*index),
        GridLine::Line(index, Some(name)) => GridPlacement::NamedLine(name.to_string(), *index),
        GridLine::Span(count, None) => GridPlacement::Span(*count),
        GridLine::Span(count, Some(name)) => GridPlacement::NamedSpan(name.to_string(), *count),
        GridLine::Name(name) => GridPlacement::NamedLine(name.to_string(), 0),
    };
    taffy::Line {
        start: line(start),
        end: line(end),
    }
}

fn align_items(align: Align) -> AlignItems {
    match align {
        Align::Stretch => AlignItems::STRETCH,
        Align::Start => AlignItems::START,
        Align::End => AlignItems::END,
        Align::FlexStart => AlignItems::FLEX_START,
        Align::FlexEnd => AlignItems::FLEX_END,
        Align::Center => AlignItems::CENTER,
        Align::Baseline => AlignItems::BASELINE,
        Align::LastBaseline => AlignItems::END,
        Align::SafeCenter => AlignItems::SAFE_CENTER,
        Align::SafeEnd => AlignItems::SAFE_END,
        Align::SafeFlexStart => AlignItems::SAFE_FLEX_START,
        Align::SafeFlexEnd => AlignItems::SAFE_FLEX_END,
        _ => AlignItems::NORMAL,
    }
}

fn align_content(align: Align) -> AlignContent {
    match align {
        Align::Normal | Align::Auto => AlignContent::NORMAL,
        Align::Stretch => AlignContent::STRETCH,
        Align::Start | Align::SelfStart | Align::Baseline => AlignContent::START,
        Align::End | Align::SelfEnd => AlignContent::END,
        Align::FlexStart => AlignContent::FLEX_START,
        Align::FlexEnd => AlignContent::FLEX_END,
        Align::Center => AlignContent::CENTER,
        Align::SpaceBetween => AlignContent::SPACE_BETWEEN,
        Align::SpaceAround => AlignContent::SPACE_AROUND,
        Align::SpaceEvenly => AlignContent::SPACE_EVENLY,
        Align::SafeCenter => AlignContent::SAFE_CENTER,
        Align::SafeEnd | Align::LastBaseline => AlignContent::SAFE_END,
        Align::SafeFlexStart => AlignContent::SAFE_FLEX_START,
        Align::SafeFlexEnd => AlignContent::SAFE_FLEX_END,
    }
}
