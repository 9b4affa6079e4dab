//! Transforms in the plane. Not kurbo's: in `f64`, edges and glyphs that fall on half a pixel
//! round the other way, which changes users' baselines.

use crate::geometry::{Point, Rect};

/// The numbers of CSS's `matrix(a, b, c, d, e, f)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine(pub [f32; 6]);

impl Affine {
    pub const IDENTITY: Self = Self([1., 0., 0., 1., 0., 0.]);

    pub fn translation(x: f32, y: f32) -> Self {
        Self([1., 0., 0., 1., x, y])
    }

    pub fn scaling(x: f32, y: f32) -> Self {
        Self([x, 0., 0., y, 0., 0.])
    }

    /// `inner` first, then `self`.
    pub fn after(self, inner: Self) -> Self {
        let ([a, b, c, d, e, f], [g, h, i, j, k, l]) = (self.0, inner.0);
        Self([
            a * g + c * h,
            b * g + d * h,
            a * i + c * j,
            b * i + d * j,
            a * k + c * l + e,
            b * k + d * l + f,
        ])
    }

    pub fn inverse(self) -> Option<Self> {
        let [a, b, c, d, e, f] = self.0;
        let det = a * d - b * c;
        let numbers = [d, -b, -c, a, c * f - d * e, b * e - a * f].map(|n| n / det);
        (det.abs() > 1e-9 && numbers.iter().all(|n| n.is_finite())).then_some(Self(numbers))
    }

    /// Whether it only moves and scales, which is all that GPUI can do.
    pub fn is_upright(self) -> bool {
        let [a, b, c, d, ..] = self.0;
        a >= 0. && d >= 0. && b.abs() < 1e-4 && c.abs() < 1e-4
    }

    /// How much it stretches each axis.
    pub fn stretch(self) -> Point {
        let [a, b, c, d, ..] = self.0;
        Point {
            x: (a * a + b * b).sqrt(),
            y: (c * c + d * d).sqrt(),
        }
    }

    pub fn point(self, Point { x, y }: Point) -> Point {
        let [a, b, c, d, e, f] = self.0;
        Point {
            x: a * x + c * y + e,
            y: b * x + d * y + f,
        }
    }

    /// The smallest upright rectangle around the transformed one.
    pub fn bounds(self, rect: Rect) -> Rect {
        let [a, b, c, d, e, f] = self.0;
        let (x, y) = (a * rect.x + c * rect.y + e, b * rect.x + d * rect.y + f);
        let (a, b) = (a * rect.width, b * rect.width);
        let (c, d) = (c * rect.height, d * rect.height);
        Rect {
            x: x + a.min(0.) + c.min(0.),
            y: y + b.min(0.) + d.min(0.),
            width: a.abs() + c.abs(),
            height: b.abs() + d.abs(),
        }
    }

    /// Only what it does to the place and size of a box at the origin.
    pub fn upright(self, width: f32, height: f32) -> Self {
        let (x, y) = (width / 2., height / 2.);
        let (middle, stretch) = (self.point(Point { x, y }), self.stretch());
        Self([
            stretch.x,
            0.,
            0.,
            stretch.y,
            middle.x - x * stretch.x,
            middle.y - y * stretch.y,
        ])
    }
}
