//! Rectangles on the pixel grid, and rounded ones.

use gpui_mcp_html_markup::{
    Affine,
    geometry::{Corners, Point, Rect, Sides},
};

/// Halves go up, also below zero, so that a box keeps its size as it scrolls away.
pub(crate) fn nearest(value: f32) -> f32 {
    (value + 0.5).floor()
}

pub(crate) fn between(left: f32, top: f32, right: f32, bottom: f32) -> Rect {
    Rect::new(left, top, (right - left).max(0.), (bottom - top).max(0.))
}

/// Each edge goes to the nearest pixel, and a hairline keeps one.
pub(crate) fn snap(rect: Rect) -> Rect {
    let span = |start: f32, size: f32| {
        let snapped = nearest(start + size) - nearest(start);
        if snapped == 0. && size > 1. / 16. {
            1.
        } else {
            snapped
        }
    };
    Rect {
        x: nearest(rect.x),
        y: nearest(rect.y),
        width: span(rect.x, rect.width),
        height: span(rect.y, rect.height),
    }
}

/// Where a rectangle lands on the device's pixels.
pub(crate) fn snapped(device: Affine, rect: Rect) -> Rect {
    snap(device.bounds(rect))
}

/// The pixels that a rectangle touches.
pub(crate) fn enclosing(rect: Rect) -> Rect {
    let (right, bottom) = (rect.right().ceil(), rect.bottom().ceil());
    between(rect.x.floor(), rect.y.floor(), right, bottom)
}

pub(crate) fn inset(rect: Rect, by: Sides<f32>) -> Rect {
    let (right, bottom) = (rect.right() - by.right, rect.bottom() - by.bottom);
    between(rect.x + by.left, rect.y + by.top, right, bottom)
}

pub(crate) fn grow(rect: Rect, by: f32) -> Rect {
    inset(rect, all_sides(-by))
}

pub(crate) fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height
}

pub(crate) fn encloses(outer: Rect, inner: Rect) -> bool {
    outer.x <= inner.x
        && outer.y <= inner.y
        && outer.right() >= inner.right()
        && outer.bottom() >= inner.bottom()
}

/// What is left of `rect` above, below, left and right of `hole`.
pub(crate) fn around(rect: Rect, hole: Rect) -> impl Iterator<Item = Rect> {
    let hole = rect.intersection(hole);
    let parts = if hole.is_empty() {
        [rect, Rect::default(), Rect::default(), Rect::default()]
    } else {
        [
            between(rect.x, rect.y, rect.right(), hole.y),
            between(rect.x, hole.bottom(), rect.right(), rect.bottom()),
            between(rect.x, hole.y, hole.x, hole.bottom()),
            between(hole.right(), hole.y, rect.right(), hole.bottom()),
        ]
    };
    parts.into_iter().filter(|part| !part.is_empty())
}

pub(crate) fn center(rect: Rect) -> Point {
    Point {
        x: rect.x + rect.width / 2.,
        y: rect.y + rect.height / 2.,
    }
}

pub(crate) fn all_sides<T: Copy>(value: T) -> Sides<T> {
    sides([value; 4])
}

pub(crate) fn sides<T>([top, right, bottom, left]: [T; 4]) -> Sides<T> {
    Sides {
        top,
        right,
        bottom,
        left,
    }
}

pub(crate) fn each_side<T: Copy>(sides: &Sides<T>) -> [T; 4] {
    [sides.top, sides.right, sides.bottom, sides.left]
}

pub(crate) fn corners<T>([top_left, top_right, bottom_right, bottom_left]: [T; 4]) -> Corners<T> {
    Corners {
        top_left,
        top_right,
        bottom_right,
        bottom_left,
    }
}

pub(crate) fn each_corner<T: Copy>(of: &Corners<T>) -> [T; 4] {
    [of.top_left, of.top_right, of.bottom_right, of.bottom_left]
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rounded {
    pub rect: Rect,
    /// Clockwise from the top left.
    pub radii: [Point; 4],
}

impl From<Rect> for Rounded {
    fn from(rect: Rect) -> Self {
        let radii = [Point { x: 0., y: 0. }; 4];
        Self { rect, radii }
    }
}

impl Rounded {
    /// Radii that do not fit shrink together, as in CSS.
    pub fn new(rect: Rect, mut radii: [Point; 4]) -> Self {
        let [a, b, c, d] = radii;
        let (across, down) = ((a.x + b.x).max(c.x + d.x), (a.y + d.y).max(b.y + c.y));
        if across <= 0. || down <= 0. {
            return rect.into();
        }
        let fit = (rect.width / across).min(rect.height / down).min(1.);
        for radius in &mut radii {
            let fit = if radius.x > 0. && radius.y > 0. {
                fit
            } else {
                0.
            };
            (radius.x, radius.y) = (radius.x * fit, radius.y * fit);
        }
        Self { rect, radii }
    }

    pub fn even(rect: Rect, radius: f32) -> Self {
        Self::circular(rect, corners([radius; 4]))
    }

    pub fn circular(rect: Rect, radii: Corners<f32>) -> Self {
        Self::new(rect, each_corner(&radii).map(|r| Point { x: r, y: r }))
    }

    pub fn is_square(&self) -> bool {
        let [a, b, c, d] = &self.radii;
        a.x + b.x + c.x + d.x <= 0.
    }

    /// The radii, if GPUI can draw them: it has only circles, each within its own quarter.
    pub fn native_radii(&self) -> Option<Corners<f32>> {
        let most = self.rect.width.min(self.rect.height) / 2.;
        let mut radii = [0.; 4];
        for (native, radius) in radii.iter_mut().zip(&self.radii) {
            if (radius.x - radius.y).abs() > 0.25 || radius.x > most + 0.25 {
                return None;
            }
            *native = radius.x.min(radius.y).min(most);
        }
        Some(corners(radii))
    }

    pub fn moved(mut self, x: f32, y: f32) -> Self {
        self.rect = self.rect.moved(Point { x, y });
        self
    }

    /// The inner edge of a border. Widths below zero go outward, and square corners stay square.
    pub fn inset(&self, by: Sides<f32>) -> Self {
        let rect = inset(self.rect, by);
        if self.is_square() {
            return rect.into();
        }
        let mut radii = self.radii;
        let widths = [
            (by.left, by.top),
            (by.right, by.top),
            (by.right, by.bottom),
            (by.left, by.bottom),
        ];
        for (radius, (x, y)) in radii.iter_mut().zip(widths) {
            if radius.x > 0. {
                (radius.x, radius.y) = ((radius.x - x).max(0.), (radius.y - y).max(0.));
            }
        }
        Self::new(rect, radii)
    }

    pub fn grown(&self, by: f32) -> Self {
        self.inset(all_sides(-by))
    }

    /// The shape of a shadow, where a radius below the spread grows by less than it.
    pub fn spread(&self, by: f32) -> Self {
        if by <= 0. {
            return self.grown(by);
        }
        let widen = |r: f32| r + by * (1. + ((r / by).min(1.) - 1.).powi(3));
        let radii = self.radii.map(|r| Point {
            x: widen(r.x),
            y: widen(r.y),
        });
        Self::new(grow(self.rect, by), radii)
    }

    /// The whole pixels that hold one corner's curve.
    pub fn corner_box(&self, corner: usize) -> Rect {
        let (rect, Point { x, y }) = (self.rect, self.radii[corner]);
        let left = [rect.x, rect.right() - x, rect.right() - x, rect.x][corner];
        let top = [rect.y, rect.y, rect.bottom() - y, rect.bottom() - y][corner];
        enclosing(Rect::new(left, top, x, y))
    }

    /// Whether one corner's curve takes something away from `area`.
    pub fn corner_cuts(&self, corner: usize, area: Rect) -> bool {
        let radius = self.radii[corner];
        if radius.x <= 0. {
            return false;
        }
        let rect = self.rect;
        let across = match corner {
            0 | 3 => area.x - rect.x,
            _ => rect.right() - area.right(),
        };
        let down = match corner {
            0 | 1 => area.y - rect.y,
            _ => rect.bottom() - area.bottom(),
        };
        let (x, y) = (1. - across / radius.x, 1. - down / radius.y);
        x > 0. && y > 0. && x * x + y * y > 1.
    }

    pub fn encloses(&self, area: Rect) -> bool {
        encloses(self.rect, area) && !(0..4).any(|corner| self.corner_cuts(corner, area))
    }

    /// To the edge, and below zero inside.
    pub fn distance(&self, x: f32, y: f32) -> f32 {
        let rect = &self.rect;
        let (left, top) = (x - rect.x, y - rect.y);
        let (right, bottom) = (rect.width - left, rect.height - top);
        let across = if left < right { left } else { right };
        let down = if top < bottom { top } else { bottom };
        let straight = -if across < down { across } else { down };
        let [a, b, c, d] = &self.radii;
        let (radius, across, down) = if left < a.x && top < a.y {
            (a, left, top)
        } else if right < b.x && top < b.y {
            (b, right, top)
        } else if right < c.x && bottom < c.y {
            (c, right, bottom)
        } else if left < d.x && bottom < d.y {
            (d, left, bottom)
        } else {
            return straight;
        };
        if radius.x <= 0. {
            return straight;
        }
        let (u, v) = (1. - across / radius.x, 1. - down / radius.y);
        let reach = (u * u + v * v).sqrt();
        let (du, dv) = (u / radius.x, v / radius.y);
        let slope = (du * du + dv * dv).sqrt();
        if slope <= 0. {
            return straight;
        }
        (reach * (reach - 1.) / slope).max(straight)
    }

    /// How much of the pixel with this centre is inside.
    pub fn coverage(&self, x: f32, y: f32) -> f32 {
        if self.rect.width <= 0. || self.rect.height <= 0. {
            return 0.;
        }
        unit(0.5 - self.distance(x, y))
    }

    pub fn contains(&self, point: Point) -> bool {
        self.rect.contains(point) && self.distance(point.x, point.y) <= 0.
    }

    /// How far the curves reach from each side.
    pub fn reach(&self) -> Sides<f32> {
        let [a, b, c, d] = self.radii;
        sides([a.y.max(b.y), b.x.max(c.x), c.y.max(d.y), a.x.max(d.x)])
    }
}

pub(crate) fn unit(value: f32) -> f32 {
    if value > 1. {
        1.
    } else if value > 0. {
        value
    } else {
        0.
    }
}
