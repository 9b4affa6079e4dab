//! The floats of one block formatting context, and the room that they leave.

use gpui_mcp_html_markup::geometry::{Point, Rect, Size};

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
    placed: Vec<Float>,
}

struct Float {
    margin_box: Rect,
    on_left: bool,
    /// Where the floats up to this one end, on the left and on the right.
    ends: (f32, f32),
}

impl Floats {
    pub fn count(&self) -> usize {
        self.placed.len()
    }

    pub fn truncate(&mut self, count: usize) {
        self.placed.truncate(count);
    }

    /// Those that end below `y`.
    fn below(&self, y: f32) -> impl Iterator<Item = &Float> {
        let latest = self.placed.iter().rev();
        latest
            .take_while(move |it| it.ends.0.max(it.ends.1) > y)
            .filter(move |it| it.margin_box.bottom() > y)
    }

    /// What is left of `band` all the way from `top` to `top + height`.
    pub fn narrow(&self, mut band: Band, top: f32, height: f32) -> Band {
        for float in self.below(top) {
            let rect = float.margin_box;
            if rect.y <= top || rect.y < top + height {
                match float.on_left {
                    true => band.left = band.left.max(rect.right()),
                    false => band.right = band.right.min(rect.x),
                }
            }
        }
        band
    }

    /// The next place below `y` where a float ends.
    pub fn next_end(&self, y: f32) -> Option<f32> {
        self.below(y)
            .map(|it| it.margin_box.bottom())
            .reduce(f32::min)
    }

    /// Where the floats on the chosen sides end.
    pub fn end(&self, left: bool, right: bool) -> f32 {
        match self.placed.last() {
            Some(last) if left && right => last.ends.0.max(last.ends.1),
            Some(last) if left => last.ends.0,
            Some(last) if right => last.ends.1,
            _ => f32::NEG_INFINITY,
        }
    }

    /// Puts a margin box as high as it fits, at or below `top`.
    pub fn place(&mut self, size: Size, on_left: bool, within: Band, top: f32) -> Point {
        let mut y = self
            .placed
            .last()
            .map_or(top, |last| top.max(last.margin_box.y));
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
        let mut ends = (self.end(true, false), self.end(false, true));
        let end = if on_left { &mut ends.0 } else { &mut ends.1 };
        *end = end.max(y + size.height);
        self.placed.push(Float {
            margin_box: Rect::new(x, y, size.width, size.height),
            on_left,
            ends,
        });
        Point { x, y }
    }
}
