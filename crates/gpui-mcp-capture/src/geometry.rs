//! Rectangles in logical and in device pixels, and the rounding between them.

use crate::{Error, Result};

/// A rectangle in device pixels, from the top left of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

/// A rectangle in logical pixels, from the top left of an image. It may reach outside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LogicalRect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

/// Which pixels count as inside a rectangle whose edges fall between pixels.
#[derive(Clone, Copy)]
pub(crate) enum Rounding {
    /// Those whose centre is inside, which are the ones a GPU fills.
    Centres,
    /// All that it touches.
    Outward,
}

/// Absorbs the error of an `f32` that GPUI got by dividing device pixels by the scale.
const SLACK: f64 = 0.01;

impl Rect {
    /// The same area in logical pixels.
    pub fn to_logical(self, scale: f32) -> LogicalRect {
        LogicalRect {
            x: self.x as f32 / scale,
            y: self.y as f32 / scale,
            width: self.width as f32 / scale,
            height: self.height as f32 / scale,
        }
    }
}

impl LogicalRect {
    /// The pixels that this covers in an image of `size`, if any.
    pub(crate) fn to_device(
        self,
        scale: f32,
        rounding: Rounding,
        size: (u32, u32),
    ) -> Result<Option<Rect>> {
        let Self {
            x,
            y,
            width,
            height,
        } = self;
        if !(scale.is_finite() && scale > 0.0) {
            return Err(Error::InvalidArgument(format!(
                "the scale is {scale}; give a number above 0"
            )));
        }
        if ![x, y, width, height].iter().all(|n| n.is_finite()) || width < 0.0 || height < 0.0 {
            return Err(Error::InvalidArgument(format!(
                "{width}x{height} at ({x}, {y}) is not a rectangle; \
                 give finite numbers and a size that is not negative"
            )));
        }
        let span = |start: f32, length: f32, limit: u32| {
            let from = f64::from(start) * f64::from(scale);
            let to = from + f64::from(length) * f64::from(scale);
            let (from, to) = match rounding {
                Rounding::Centres => ((from - 0.5 - SLACK).ceil(), (to - 0.5 - SLACK).ceil()),
                Rounding::Outward => ((from + SLACK).floor(), (to - SLACK).ceil()),
            };
            let (from, to) = ((from as u32).min(limit), (to as u32).min(limit));
            (from, to.saturating_sub(from))
        };
        let (x, width) = span(x, width, size.0);
        let (y, height) = span(y, height, size.1);
        Ok((width > 0 && height > 0).then_some(Rect {
            x,
            y,
            width,
            height,
        }))
    }
}
