//! Transforms in the plane.

use super::{BackfaceVisibility, ComputedStyle, Length};
use crate::{Affine, geometry::Size};

/// Angles are in degrees, clockwise.
#[derive(Clone, Debug, PartialEq)]
pub enum Transform {
    Translate(Length, Length),
    Scale(f32, f32),
    Rotate(f32),
    /// About the x axis and the y axis, seen without perspective.
    Flip(f32, f32),
    Skew(f32, f32),
    Matrix(Affine),
}

impl Transform {
    pub(crate) fn matrix(&self, size: Size) -> Affine {
        match self {
            Self::Translate(x, y) => {
                Affine::translation(x.resolve(size.width), y.resolve(size.height))
            }
            Self::Scale(x, y) => Affine::scaling(*x, *y),
            Self::Rotate(degrees) => {
                // Quarter turns must come out exact, so that they stay aligned to the axes.
                let exact = |n: f64| if n.abs() < 1e-9 { 0. } else { n as f32 };
                let turn = kurbo::Affine::rotate(f64::from(*degrees).to_radians());
                Affine(turn.as_coeffs().map(exact))
            }
            Self::Flip(x, y) => Affine::scaling(y.to_radians().cos(), x.to_radians().cos()),
            Self::Skew(x, y) => {
                Affine([1., y.to_radians().tan(), x.to_radians().tan(), 1., 0., 0.])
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

    /// Whether it has turned its back, and `backface-visibility` hides that.
    pub fn hides_back(&self) -> bool {
        let facing = self.transform.iter().map(|step| match step {
            Transform::Flip(x, y) => x.to_radians().cos() * y.to_radians().cos(),
            _ => 1.,
        });
        self.backface_visibility == BackfaceVisibility::Hidden && facing.product::<f32>() < 0.
    }

    /// All four transform properties about `transform-origin`, for a border box of this size whose
    /// top left corner is at zero.
    pub fn matrix(&self, size: Size) -> Affine {
        let x = self.transform_origin.0.resolve(size.width);
        let y = self.transform_origin.1.resolve(size.height);
        let about_zero = self.matrix_about_zero(size);
        Affine::translation(x, y)
            .after(about_zero)
            .after(Affine::translation(-x, -y))
    }

    pub(crate) fn matrix_about_zero(&self, size: Size) -> Affine {
        let single = [
            self.translate
                .clone()
                .map(|(x, y)| Transform::Translate(x, y)),
            self.rotate.map(Transform::Rotate),
            self.scale.map(|(x, y)| Transform::Scale(x, y)),
        ];
        let steps = single.iter().flatten().chain(self.transform.iter());
        steps.fold(Affine::IDENTITY, |all, step| all.after(step.matrix(size)))
    }
}
