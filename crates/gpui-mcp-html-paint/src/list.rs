//! The display list. It holds only what every GPUI can draw: the rest arrives as bitmaps.

use gpui_mcp_html_layout::host::Glyph;
use gpui_mcp_html_markup::{
    color::Color,
    geometry::{Corners, Point, Rect, Sides},
};
use std::rc::Rc;

/// One thing to draw. Coordinates are relative to the viewport, with scrolling and
/// transforms applied, and colours have their opacity multiplied in.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub clip: Rect,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A rounded box. The fill also lies under the border.
    Quad {
        rect: Rect,
        radii: Corners<f32>,
        fill: Color,
        border: Sides<f32>,
        border_color: Color,
    },
    /// A rounded box under a Gaussian blur. Its inside is drawn too.
    Shadow {
        rect: Rect,
        radii: Corners<f32>,
        sigma: f32,
        color: Color,
    },
    Glyphs {
        /// On the baseline. The glyphs' positions are relative to it.
        origin: Point,
        size: f32,
        color: Color,
        glyphs: Rc<[Glyph]>,
    },
    /// Stretched over `rect`, so it is sharp when it has the size of `rect` in device pixels.
    Bitmap {
        rect: Rect,
        radii: Corners<f32>,
        opacity: f32,
        bitmap: Rc<Bitmap>,
    },
    /// The content box of a custom element that Rust draws.
    Component { key: u64, rect: Rect, opacity: f32 },
}

/// The host keeps one on the GPU for as long as the same `Rc` stays in the list.
#[derive(Debug, PartialEq)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    /// Not premultiplied.
    pub rgba: Vec<u8>,
}
