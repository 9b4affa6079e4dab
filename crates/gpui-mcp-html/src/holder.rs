//! The `div` that holds a custom element's children, styled after the element's CSS.

use crate::units;
// A glob, so that without the grid patch the first error is the one in `lib.rs`, with its advice.
use gpui::{prelude::*, *};
use gpui_mcp_html_layout::host::FontMetrics;
use gpui_mcp_html_markup::style::{
    Align, Breadth, ComputedStyle, Display, FlexDirection, FlexWrap, Length, LineHeight, Track,
    TrackSize,
};

pub fn of(style: &ComputedStyle, font: Font, metrics: FontMetrics) -> Div {
    let line_height = match style.line_height {
        LineHeight::Normal => metrics.ascent.round() + metrics.descent.round() + metrics.line_gap,
        LineHeight::Number(times) => times * style.font_size,
        LineHeight::Px(height) => height,
    };
    let holder = div()
        .size_full()
        .font(font)
        .text_size(px(style.font_size.max(1.)))
        .line_height(px(line_height.max(1.)))
        .text_color(units::color(style.color));
    let mut holder = match style.display {
        Display::Grid | Display::InlineGrid => grid(holder, style),
        Display::Flex | Display::InlineFlex => flex(holder, style),
        _ => return holder,
    };
    holder.style().align_items = items(style.align_items);
    holder.style().align_content = content(style.align_content);
    holder.style().justify_content = content(style.justify_content);
    (holder.gap_x(length(&style.column_gap))).gap_y(length(&style.row_gap))
}

fn flex(holder: Div, style: &ComputedStyle) -> Div {
    let holder = match style.flex_direction {
        FlexDirection::Row => holder.flex().flex_row(),
        FlexDirection::RowReverse => holder.flex().flex_row_reverse(),
        FlexDirection::Column => holder.flex().flex_col(),
        FlexDirection::ColumnReverse => holder.flex().flex_col_reverse(),
    };
    match style.flex_wrap {
        FlexWrap::NoWrap => holder,
        FlexWrap::Wrap => holder.flex_wrap(),
        FlexWrap::WrapReverse => holder.flex_wrap_reverse(),
    }
}

fn grid(holder: Div, style: &ComputedStyle) -> Div {
    let flow = match (style.grid_auto_flow.column, style.grid_auto_flow.dense) {
        (false, false) => GridAutoFlow::Row,
        (false, true) => GridAutoFlow::RowDense,
        (true, false) => GridAutoFlow::Column,
        (true, true) => GridAutoFlow::ColumnDense,
    };
    holder
        .grid()
        .grid_template_columns(tracks(&style.grid_template_columns))
        .grid_template_rows(tracks(&style.grid_template_rows))
        .grid_auto_columns(style.grid_auto_columns.iter().map(track))
        .grid_auto_rows(style.grid_auto_rows.iter().map(track))
        .grid_auto_flow(flow)
}

fn tracks(list: &[Track]) -> Vec<GridTrack> {
    let convert = |entry: &Track| match entry {
        Track::Name(_) | Track::Subgrid(_) => None,
        Track::Size(size) => Some(track(size)),
        Track::AutoRepeat { fit, tracks: list } => {
            let times = match fit {
                true => GridRepeat::AutoFit,
                false => GridRepeat::AutoFill,
            };
            Some(GridTrack::repeat(times, tracks(list)))
        }
    };
    list.iter().filter_map(convert).collect()
}

fn track(TrackSize { min, max }: &TrackSize) -> GridTrack {
    let size = |breadth: &Breadth| match breadth {
        Breadth::Auto | Breadth::FitContent(_) => GridSize::Auto,
        Breadth::Length(size) => length(size).into(),
        Breadth::MinContent => GridSize::MinContent,
        Breadth::MaxContent => GridSize::MaxContent,
        Breadth::Fr(share) => GridSize::Fr(*share),
    };
    match max {
        Breadth::FitContent(limit) => GridTrack::fit_content(length(limit)),
        _ => GridTrack::minmax(size(min), size(max)),
    }
}

/// GPUI has no `calc()`. Of a sum the percentage stays, and `min()`, `max()` and `clamp()` are
/// taken at a width of 1,000 pixels.
fn length(length: &Length) -> DefiniteLength {
    // `relative` gives a type of its own in some releases.
    fn definite(length: impl Into<DefiniteLength>) -> DefiniteLength {
        length.into()
    }
    match length {
        Length::Px(pixels) => px(*pixels).into(),
        Length::Percent { fraction, .. } => definite(relative(*fraction)),
        Length::Calc(_) => px(length.resolve(1000.)).into(),
    }
}

fn items(align: Align) -> Option<AlignItems> {
    Some(match align.plain() {
        Align::Stretch => AlignItems::Stretch,
        Align::Start => AlignItems::Start,
        Align::End => AlignItems::End,
        Align::FlexStart => AlignItems::FlexStart,
        Align::FlexEnd => AlignItems::FlexEnd,
        Align::Center => AlignItems::Center,
        Align::Baseline => AlignItems::Baseline,
        _ => return None,
    })
}

fn content(align: Align) -> Option<AlignContent> {
    Some(match align.plain() {
        Align::Stretch => AlignContent::Stretch,
        Align::Start => AlignContent::Start,
        Align::End => AlignContent::End,
        Align::FlexStart => AlignContent::FlexStart,
        Align::FlexEnd => AlignContent::FlexEnd,
        Align::Center => AlignContent::Center,
        Align::SpaceBetween => AlignContent::SpaceBetween,
        Align::SpaceAround => AlignContent::SpaceAround,
        Align::SpaceEvenly => AlignContent::SpaceEvenly,
        _ => return None,
    })
}
