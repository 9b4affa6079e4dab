//! The engine's geometry and colours as GPUI's.

use gpui::{Bounds, Corners, Edges, Hsla, Pixels, Point, hsla, point, px, size};
use gpui_mcp_html_markup::{color::Color, geometry};

/// `origin` is where the viewport starts in the window.
pub fn bounds(rect: geometry::Rect, origin: Point<Pixels>) -> Bounds<Pixels> {
    Bounds::new(
        origin + point(px(rect.x), px(rect.y)),
        size(px(rect.width), px(rect.height)),
    )
}

pub fn to_point(at: Point<Pixels>) -> geometry::Point {
    geometry::Point {
        x: at.x.into(),
        y: at.y.into(),
    }
}

pub fn to_size(size: gpui::Size<Pixels>) -> geometry::Size {
    geometry::Size {
        width: size.width.into(),
        height: size.height.into(),
    }
}

pub fn corners(radii: geometry::Corners<f32>) -> Corners<Pixels> {
    Corners {
        top_left: px(radii.top_left),
        top_right: px(radii.top_right),
        bottom_right: px(radii.bottom_right),
        bottom_left: px(radii.bottom_left),
    }
}

pub fn edges(sides: geometry::Sides<f32>) -> Edges<Pixels> {
    Edges {
        top: px(sides.top),
        right: px(sides.right),
        bottom: px(sides.bottom),
        left: px(sides.left),
    }
}

/// Through `hsla`, the one constructor that takes fractions in every GPUI.
pub fn color(Color { r, g, b, a }: Color) -> Hsla {
    let (high, low) = (r.max(g).max(b), r.min(g).min(b));
    let (chroma, lightness) = (high - low, (high + low) / 2.);
    if chroma < 1e-6 {
        return hsla(0., 0., lightness, a);
    }
    let sector = match high {
        _ if high == r => ((g - b) / chroma).rem_euclid(6.),
        _ if high == g => (b - r) / chroma + 2.,
        _ => (r - g) / chroma + 4.,
    };
    let saturation = chroma / (1. - (2. * lightness - 1.).abs());
    hsla((sector / 6.).fract(), saturation, lightness, a)
}
