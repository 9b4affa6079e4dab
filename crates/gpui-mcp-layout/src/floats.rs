//! The floats of one block formatting context, and the room that they leave.

use gpui_mcp_markup::geometry::{Point, Rect, Size};

/// A stretch from left to right.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Band {
    pub left: f32,
    pub right: f32,
}

impl Band {
    pub fn width(self) -> f32 {
        self.right - self.left
    }
}

#[derive(Default)]
pub(crate) struct Floats {
    /// Margin boxes, and whether each is on the left.
    placed: Vec<(Rect, bool)>,
}

impl Floats {
    pub fn count(&self) -> usize {
        self.placed.len()
    }

    pub fn truncate(&mut self, count: usize) {
        self.placed.truncate(count);
    }

    /// What is left of `band` all the way from `top` to `top + height`.
    pub fn narrow(&self, mut band: Band, top: f32, height: f32) -> Band {
        for &(rect, on_left) in &self.placed {
            if rect.bottom() > top && (rect.y <= top || rect.y < top + height) {
                match on_left {
                    true => band.left = band.left.max(rect.right()),
                    false => band.right = band.right.min(rect.x),
                }
            }
        }
        band
    }

    /// The next place below `y` where a float ends.
    pub fn next_end(&self, y: f32) -> Option<f32> {
        let ends = self.placed.iter().map(|(rect, _)| rect.bottom());
        ends.filter(|&end| end > y).reduce(f32::min)
    }

    /// Where the floats on the chosen sides end.
    pub fn end(&self, left: bool, right: bool) -> f32 {
        self.placed
            .iter()
            .filter(|(_, on_left)| if *on_left { left } else { right })
            .fold(f32::NEG_INFINITY, |end, (rect, _)| end.max(rect.bottom()))
    }

    /// Puts a margin box as high as it fits, at or below `top`.
    pub fn place(&mut self, size: Size, on_left: bool, within: Band, top: f32) -> Point {
        let mut y = self.placed.last().map_or(top, |(last, _)| top.max(last.y));
        let mut band = self.narrow(within, y, size.height);
        while band != within
            && band.width() + 0.01 < size.width
            && let Some(next) = self.next_end(y)
        {
            y = next;
            band = self.narrow(within, y, size.height);
        }
        let x = match on_left {
            true => band.left,
            false => band.right - size.width,
        };
        let rect = Rect::new(x, y, size.width, size.height);
        self.placed.push((rect, on_left));
        Point { x, y }
    }
}
