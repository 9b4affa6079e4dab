//! Transforms in the plane.

use super::{ComputedStyle, Length};
use crate::geometry::{Point, Size};

/// Angles are in degrees, clockwise.
#[derive(Clone, Debug, PartialEq)]
pub enum Transform {
    Translate(Length, Length),
    Scale(f32, f32),
    Rotate(f32),
    Skew(f32, f32),
    Matrix(Matrix),
}

/// As CSS's `matrix()`: `(x, y)` goes to `(a x + c y + e, b x + d y + f)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix {
    pub a: f32,
    pub b: f32,
    pub c: f32,
    pub d: f32,
    pub e: f32,
    pub f: f32,
}

impl Matrix {
    pub const IDENTITY: Self = Self::new([1., 0., 0., 1., 0., 0.]);

    pub const fn new([a, b, c, d, e, f]: [f32; 6]) -> Self {
        Self { a, b, c, d, e, f }
    }

    pub fn translation(x: f32, y: f32) -> Self {
        Self::new([1., 0., 0., 1., x, y])
    }

    /// Applies `inner` first, then `self`.
    pub fn times(self, inner: Self) -> Self {
        let Point { x: e, y: f } = self.apply(Point {
            x: inner.e,
            y: inner.f,
        });
        Self {
            a: self.a * inner.a + self.c * inner.b,
            b: self.b * inner.a + self.d * inner.b,
            c: self.a * inner.c + self.c * inner.d,
            d: self.b * inner.c + self.d * inner.d,
            e,
            f,
        }
    }

    pub fn apply(self, Point { x, y }: Point) -> Point {
        Point {
            x: self.a * x + self.c * y + self.e,
            y: self.b * x + self.d * y + self.f,
        }
    }
}

impl Transform {
    pub(crate) fn matrix(&self, size: Size) -> Matrix {
        match self {
            Self::Translate(x, y) => {
                Matrix::translation(x.resolve(size.width), y.resolve(size.height))
            }
            Self::Scale(x, y) => Matrix::new([*x, 0., 0., *y, 0., 0.]),
            Self::Rotate(degrees) => {
                // Quarter turns must come out exact, so that they stay aligned to the axes.
                let exact = |n: f64| if n.abs() < 1e-9 { 0. } else { n as f32 };
                let (sin, cos) = f64::from(*degrees).to_radians().sin_cos();
                Matrix::new([cos, sin, -sin, cos, 0., 0.].map(exact))
            }
            Self::Skew(x, y) => {
                Matrix::new([1., y.to_radians().tan(), x.to_radians().tan(), 1., 0., 0.])
            }
            Self::Matrix(matrix) => *matrix,
        }
    }
}

impl ComputedStyle {
    /// Such a box is a stacking context, and contains its absolute and fixed descendants.
    pub fn has_transform(&self) -> bool {
        !self.transform.is_empty()
            || self.translate.is_some()
            || self.rotate.is_some()
            || self.scale.is_some()
    }

    /// All four transform properties about `transform-origin`, for a border box of this size whose
    /// top left corner is at zero.
    pub fn matrix(&self, size: Size) -> Matrix {
        let x = self.transform_origin.0.resolve(size.width);
        let y = self.transform_origin.1.resolve(size.height);
        let about_zero = self.matrix_about_zero(size);
        Matrix::translation(x, y)
            .times(about_zero)
            .times(Matrix::translation(-x, -y))
    }

    pub(crate) fn matrix_about_zero(&self, size: Size) -> Matrix {
        let single = [
            self.translate
                .clone()
                .map(|(x, y)| Transform::Translate(x, y)),
            self.rotate.map(Transform::Rotate),
            self.scale.map(|(x, y)| Transform::Scale(x, y)),
        ];
        let steps = single.iter().flatten().chain(self.transform.iter());
        steps.fold(Matrix::IDENTITY, |all, step| all.times(step.matrix(size)))
    }
}
