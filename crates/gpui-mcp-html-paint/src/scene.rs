//! What one picture is made from, and a box's shapes in device pixels.

use crate::{
    Inputs,
    controls::number,
    rounded::{Rounded, enclosing, inset, sides, snapped, unit},
};
use gpui_mcp_html_layout::{BoxFragment, Fragment, FragmentId, Layout, Level, host::Font};
use gpui_mcp_html_markup::{
    Affine, ComputedStyle, Dom, NodeId, Styles,
    color::parse_hex,
    geometry::{Point, Rect, Sides},
    style::{BackgroundBox, FontStyle, Length},
};

pub(crate) struct Scene<'a> {
    pub dom: &'a Dom,
    pub styles: &'a Styles,
    pub layout: &'a Layout,
    pub inputs: &'a Inputs,
    pub fragments: &'a [Fragment],
    pub scale: f32,
    initial: &'a ComputedStyle,
}

impl<'a> Scene<'a> {
    pub fn new(
        dom: &'a Dom,
        styles: &'a Styles,
        layout: &'a Layout,
        inputs: &'a Inputs,
        initial: &'a ComputedStyle,
    ) -> Self {
        Self {
            dom,
            styles,
            layout,
            inputs,
            fragments: layout.fragments(),
            scale: if inputs.scale > 0. { inputs.scale } else { 1. },
            initial,
        }
    }

    pub fn style(&self, id: FragmentId) -> &'a ComputedStyle {
        let Fragment { node, pseudo, .. } = self.fragments[id];
        let style = pseudo.and_then(|it| self.styles.pseudo(node, it));
        let style = style.or_else(|| self.styles.get(node));
        style.map_or(self.initial, |style| style)
    }

    /// How far along a slider is, from 0 to 1.
    pub fn slider_fraction(&self, node: NodeId) -> f32 {
        let written = || {
            let number = |name| number(self.dom, node, name);
            let min = number("min").unwrap_or(0.);
            let span = number("max").unwrap_or(100.) - min;
            number("value").map_or(0.5, |value| (value - min) / span)
        };
        unit(
            self.inputs
                .fractions
                .get(&node)
                .copied()
                .unwrap_or_else(written),
        )
    }

    /// The value of a colour input.
    pub fn color(&self, node: NodeId) -> u32 {
        let written = || parse_hex(self.dom.attribute(node, "value")?);
        self.inputs
            .colors
            .get(&node)
            .copied()
            .or_else(written)
            .unwrap_or(0)
    }

    pub fn device_viewport(&self) -> Rect {
        let size = self.inputs.viewport;
        enclosing(Rect::new(
            0.,
            0.,
            size.width * self.scale,
            size.height * self.scale,
        ))
    }
}

pub(crate) fn font(style: &ComputedStyle) -> Font {
    Font {
        families: style.font_family.clone(),
        size: style.font_size,
        weight: style.font_weight,
        italic: style.font_style == FontStyle::Italic,
        features: style.font_features(),
    }
}

/// The radii of a border box, before they are made to fit it.
pub(crate) fn radii(rect: Rect, style: &ComputedStyle, stretch: Point) -> [Point; 4] {
    let radius = |(x, y): &(Length, Length)| Point {
        x: x.resolve(rect.width) * stretch.x,
        y: y.resolve(rect.height) * stretch.y,
    };
    let all = &style.border_radius;
    [
        radius(&all.top_left),
        radius(&all.top_right),
        radius(&all.bottom_right),
        radius(&all.bottom_left),
    ]
}

pub(crate) fn border_shape(rect: Rect, style: &ComputedStyle, device: Affine) -> Rounded {
    Rounded::new(snapped(device, rect), radii(rect, style, device.stretch()))
}

/// In whole pixels, and at least one where there is a border at all.
pub(crate) fn device_widths(widths: Sides<f32>, device: Affine) -> Sides<f32> {
    let [x, _, _, y, ..] = device.0;
    let whole = |width: f32| {
        if width > 0. {
            width.round().max(1.)
        } else {
            0.
        }
    };
    sides([
        whole(widths.top * y),
        whole(widths.right * x),
        whole(widths.bottom * y),
        whole(widths.left * x),
    ])
}

/// The boxes of a fragment.
pub(crate) struct Edges {
    pub border: Rounded,
    pub widths: Sides<f32>,
    content: Rect,
}

impl Edges {
    /// `rect` is what the background covers.
    pub fn new(rect: Rect, it: &BoxFragment, style: &ComputedStyle, device: Affine) -> Self {
        let mut radii = radii(rect, style, device.stretch());
        if let Level::Inline { first, last } = it.level {
            for (radius, kept) in radii.iter_mut().zip([first, last, last, first]) {
                *radius = if kept { *radius } else { Point::default() };
            }
        }
        Self {
            border: Rounded::new(snapped(device, rect), radii),
            widths: device_widths(it.border, device),
            content: snapped(device, inset(inset(rect, it.border), it.padding)),
        }
    }

    pub fn of(&self, which: BackgroundBox) -> Rounded {
        let (outer, inner) = (self.border.rect, self.content);
        match which {
            BackgroundBox::BorderBox | BackgroundBox::Text => self.border,
            BackgroundBox::PaddingBox => self.border.inset(self.widths),
            BackgroundBox::ContentBox => self.border.inset(sides([
                inner.y - outer.y,
                outer.right() - inner.right(),
                outer.bottom() - inner.bottom(),
                inner.x - outer.x,
            ])),
        }
    }
}
