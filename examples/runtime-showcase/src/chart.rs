//! `<bar-chart values="0.5 1 0">`, a custom element that plain GPUI code draws.

use gpui::{AnyElement, IntoElement, ParentElement, Styled, div, relative, rgb, rgba};

const COLORS: [u32; 3] = [0xec6aa6, 0x7c6cf6, 0x22b8a0];

/// A bar for each value from 0 to 1. The element's CSS grid places them.
pub fn bars(values: &str) -> Vec<AnyElement> {
    let values = values.split(' ').filter_map(|value| value.parse().ok());
    let bar = |(value, color): (f32, &u32)| {
        let filled = div()
            .w_full()
            .h(relative(value.clamp(0., 1.)))
            .rounded_md()
            .bg(rgb(*color));
        div()
            .flex()
            .items_end()
            .rounded_md()
            .bg(rgba(color << 8 | 0x2a))
            .child(filled)
            .into_any_element()
    };
    values.zip(COLORS.iter().cycle()).map(bar).collect()
}
