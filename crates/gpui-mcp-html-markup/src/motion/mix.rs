//! The values between two computed values.

use crate::{
    Affine,
    color::Color,
    css::value::{
        content::{Marker, Piece},
        svg::Paint,
    },
    geometry::{Corners, Sides, Size},
    style::*,
};
use std::{rc::Rc, sync::Arc};

pub trait Mix: Sized {
    /// `t` may lie outside 0 to 1. `None` where there is nothing between the two.
    fn mix(&self, _other: &Self, _t: f32) -> Option<Self> {
        None
    }

    /// What stands in for `none`, or for a missing item of a list, opposite this value.
    fn neutral(&self) -> Option<Self> {
        None
    }

    fn mix_lists(a: &[Self], b: &[Self], t: f32) -> Option<Vec<Self>> {
        item_by_item(a, b, t)
    }
}

fn item_by_item<T: Mix>(a: &[T], b: &[T], t: f32) -> Option<Vec<T>> {
    (0..a.len().max(b.len()))
        .map(|i| either(a.get(i), b.get(i), t))
        .collect()
}

fn either<T: Mix>(a: Option<&T>, b: Option<&T>, t: f32) -> Option<T> {
    match (a, b) {
        (Some(a), Some(b)) => a.mix(b, t),
        (Some(a), None) => a.mix(&a.neutral()?, t),
        (None, b) => b?.neutral()?.mix(b?, t),
    }
}

impl<T: Keyword> Mix for T {}
impl Mix for bool {}
impl Mix for u32 {}
impl Mix for [u8; 4] {}
impl Mix for Rc<str> {}
impl Mix for Arc<[Arc<str>]> {}
impl Mix for Image {}
impl Mix for Easing {}
impl Mix for Marker {}
impl Mix for Piece {}
impl Mix for TabSize {}
impl Mix for GridLine {}
impl Mix for GridAreas {}
impl Mix for GridAutoFlow {}
impl Mix for DecorationLines {}

fn lerp(a: f32, b: f32, t: f32) -> f32 {
    finite(a + (b - a) * t)
}

impl Mix for f32 {
    fn mix(&self, other: &Self, t: f32) -> Option<Self> {
        Some(lerp(*self, *other, t))
    }
}

impl Mix for i32 {
    fn mix(&self, other: &Self, t: f32) -> Option<Self> {
        Some((lerp(*self as f32, *other as f32, t) + 0.5).floor() as i32)
    }
}

impl<T: Mix> Mix for Option<T> {
    fn mix(&self, other: &Self, t: f32) -> Option<Self> {
        either(self.as_ref(), other.as_ref(), t).map(Some)
    }
}

impl<A: Mix, B: Mix> Mix for (A, B) {
    fn mix(&self, other: &Self, t: f32) -> Option<Self> {
        Some((self.0.mix(&other.0, t)?, self.1.mix(&other.1, t)?))
    }
}

impl<T: Mix> Mix for List<T> {
    fn mix(&self, other: &Self, t: f32) -> Option<Self> {
        T::mix_lists(self, other, t).map(List::from)
    }
}

impl Mix for Length {
    fn mix(&self, other: &Self, t: f32) -> Option<Self> {
        // Each interruption would otherwise deepen the tree.
        (self.depth().max(other.depth()) < 64).then(|| self.towards(other, t))
    }
}

impl Mix for Color {
    fn mix(&self, other: &Self, t: f32) -> Option<Self> {
        let a = lerp(self.a, other.a, t);
        let channel = |from: f32, to: f32| {
            if a > 0. {
                lerp(from * self.a, to * other.a, t) / a
            } else {
                0.
            }
        };
        Some(
            Self {
                r: channel(self.r, other.r),
                g: channel(self.g, other.g),
                b: channel(self.b, other.b),
                a,
            }
            .clipped(),
        )
    }
}

/// For enums that mix only within one variant.
macro_rules! by_variant {
    ($($name:ident { $($variant:ident)* })*) => {$(
        impl Mix for $name {
            fn mix(&self, other: &Self, t: f32) -> Option<Self> {
                match (self, other) {
                    $((Self::$variant(a), Self::$variant(b)) => a.mix(b, t).map(Self::$variant),)*
                    _ => (self == other).then(|| self.clone()),
                }
            }
        }
    )*};
}

by_variant! {
    Dimension { Length }
    VerticalAlign { Length }
    LineHeight { Number Px }
    Track { Size }
    Paint { Color }
}

impl Mix for Breadth {
    fn mix(&self, other: &Self, t: f32) -> Option<Self> {
        match (self, other) {
            (Self::Length(a), Self::Length(b)) => Some(Self::Length(a.mix(b, t)?.at_least_zero())),
            (Self::Fr(a), Self::Fr(b)) => Some(Self::Fr(lerp(*a, *b, t).max(0.))),
            _ => (self == other).then(|| self.clone()),
        }
    }
}

impl Mix for TrackSize {
    fn mix(&self, other: &Self, t: f32) -> Option<Self> {
        Some(Self {
            min: self.min.mix(&other.min, t)?,
            max: self.max.mix(&other.max, t)?,
        })
    }
}

impl Mix for BackgroundSize {
    fn mix(&self, other: &Self, t: f32) -> Option<Self> {
        let (Self::Size(a, b), Self::Size(c, d)) = (self, other) else {
            return None;
        };
        let axis = |from: &Option<Length>, to| {
            if from == to {
                Some(from.clone())
            } else {
                from.mix(to, t)
            }
        };
        Some(Self::Size(axis(a, c)?, axis(b, d)?))
    }
}

impl Mix for Shadow {
    fn mix(&self, other: &Self, t: f32) -> Option<Self> {
        (self.inset == other.inset).then_some(Self {
            x: lerp(self.x, other.x, t),
            y: lerp(self.y, other.y, t),
            blur: lerp(self.blur, other.blur, t).max(0.),
            spread: lerp(self.spread, other.spread, t),
            color: self.color.mix(&other.color, t)?,
            inset: self.inset,
        })
    }

    fn neutral(&self) -> Option<Self> {
        Some(Self {
            inset: self.inset,
            ..Self::default()
        })
    }
}

impl Mix for Filter {
    fn mix(&self, other: &Self, t: f32) -> Option<Self> {
        use Filter::*;
        let amount = |a, b| lerp(a, b, t).max(0.);
        Some(match (*self, *other) {
            (Brightness(a), Brightness(b)) => Brightness(amount(a, b)),
            (Contrast(a), Contrast(b)) => Contrast(amount(a, b)),
            (Saturate(a), Saturate(b)) => Saturate(amount(a, b)),
            (Blur(a), Blur(b)) => Blur(amount(a, b)),
            (Grayscale(a), Grayscale(b)) => Grayscale(amount(a, b).min(1.)),
            (Sepia(a), Sepia(b)) => Sepia(amount(a, b).min(1.)),
            (Invert(a), Invert(b)) => Invert(amount(a, b).min(1.)),
            (Opacity(a), Opacity(b)) => Opacity(amount(a, b).min(1.)),
            (HueRotate(a), HueRotate(b)) => HueRotate(lerp(a, b, t)),
            (DropShadow(a), DropShadow(b)) => DropShadow(a.mix(&b, t)?),
            _ => return None,
        })
    }

    fn neutral(&self) -> Option<Self> {
        use Filter::*;
        Some(match self {
            Brightness(_) => Brightness(1.),
            Contrast(_) => Contrast(1.),
            Saturate(_) => Saturate(1.),
            Opacity(_) => Opacity(1.),
            Blur(_) => Blur(0.),
            Grayscale(_) => Grayscale(0.),
            Sepia(_) => Sepia(0.),
            Invert(_) => Invert(0.),
            HueRotate(_) => HueRotate(0.),
            DropShadow(_) => DropShadow(Shadow::default()),
        })
    }
}

impl Mix for Rc<ClipPath> {
    fn mix(&self, other: &Self, t: f32) -> Option<Self> {
        use ClipPath::*;
        Some(Rc::new(match (&**self, &**other) {
            (
                Inset {
                    sides: a,
                    radius: r,
                },
                Inset {
                    sides: b,
                    radius: s,
                },
            ) => Inset {
                sides: Sides {
                    top: a.top.mix(&b.top, t)?,
                    right: a.right.mix(&b.right, t)?,
                    bottom: a.bottom.mix(&b.bottom, t)?,
                    left: a.left.mix(&b.left, t)?,
                },
                radius: Corners {
                    top_left: r.top_left.mix(&s.top_left, t)?,
                    top_right: r.top_right.mix(&s.top_right, t)?,
                    bottom_right: r.bottom_right.mix(&s.bottom_right, t)?,
                    bottom_left: r.bottom_left.mix(&s.bottom_left, t)?,
                },
            },
            (
                Circle {
                    radius: r,
                    center: a,
                },
                Circle {
                    radius: s,
                    center: b,
                },
            ) => Circle {
                radius: r.mix(s, t)?,
                center: a.mix(b, t)?,
            },
            (
                Ellipse {
                    radii: r,
                    center: a,
                },
                Ellipse {
                    radii: s,
                    center: b,
                },
            ) => Ellipse {
                radii: r.mix(s, t)?,
                center: a.mix(b, t)?,
            },
            (Polygon(a), Polygon(b)) => Polygon(item_by_item(a, b, t)?),
            _ => return None,
        }))
    }
}

impl Mix for Transform {
    fn mix(&self, other: &Self, t: f32) -> Option<Self> {
        Some(match (self, other) {
            (Self::Translate(x, y), Self::Translate(p, q)) => {
                Self::Translate(x.mix(p, t)?, y.mix(q, t)?)
            }
            (&Self::Scale(x, y), &Self::Scale(p, q)) => Self::Scale(lerp(x, p, t), lerp(y, q, t)),
            (&Self::Flip(x, y), &Self::Flip(p, q)) => Self::Flip(lerp(x, p, t), lerp(y, q, t)),
            (&Self::Skew(x, y), &Self::Skew(p, q)) => Self::Skew(lerp(x, p, t), lerp(y, q, t)),
            (&Self::Rotate(a), &Self::Rotate(b)) => Self::Rotate(lerp(a, b, t)),
            _ => return None,
        })
    }

    fn neutral(&self) -> Option<Self> {
        Some(match self {
            Self::Translate(..) => Self::Translate(Length::ZERO, Length::ZERO),
            Self::Scale(..) => Self::Scale(1., 1.),
            Self::Flip(..) => Self::Flip(0., 0.),
            Self::Skew(..) => Self::Skew(0., 0.),
            Self::Rotate(_) => Self::Rotate(0.),
            Self::Matrix(_) => return None,
        })
    }

    /// Function by function for as long as they agree, and the rest as two matrices taken apart.
    fn mix_lists(a: &[Self], b: &[Self], t: f32) -> Option<Vec<Self>> {
        let count = a.len().max(b.len());
        let mut mixed: Vec<Self> = (0..count)
            .map_while(|i| either(a.get(i), b.get(i), t))
            .collect();
        if mixed.len() < count {
            let [from, mut to] =
                [a, b].map(|list| take_apart(list.get(mixed.len()..).unwrap_or_default()));
            if let (Self::Rotate(from), Self::Rotate(to)) = (&from[3], &mut to[3]) {
                *to = from + (*to - from + 180.).rem_euclid(360.) - 180.;
            }
            mixed.extend(item_by_item(&from, &to, t)?);
        }
        Some(mixed)
    }
}

/// A list that does the same: translations, a rotation, a skew and a scale.
fn take_apart(list: &[Transform]) -> [Transform; 6] {
    let at = |width, height| {
        list.iter().fold(Affine::IDENTITY, |all, step| {
            all.after(step.matrix(Size { width, height }))
        })
    };
    // The offset is linear in the box's size, so two more sizes show its percentages.
    let (Affine([a, b, c, d, e, f]), wide, tall) = (at(0., 0.), at(1000., 0.), at(0., 1000.));
    let share = |moved: f32, still: f32| Length::percent(finite((moved - still) / 10.));
    let determinant = a * d - b * c;
    let x = a.hypot(b) * if determinant < 0. && a < d { -1. } else { 1. };
    let (angle, y, shear) = if x == 0. {
        ((-c).atan2(d), c.hypot(d), 0.)
    } else {
        (
            (b / x).atan2(a / x),
            determinant / x,
            finite((a * c + b * d) / determinant),
        )
    };
    [
        Transform::Translate(Length::Px(finite(e)), Length::Px(finite(f))),
        Transform::Translate(share(wide.0[4], e), Length::ZERO),
        Transform::Translate(Length::ZERO, share(tall.0[5], f)),
        Transform::Rotate(finite(angle.to_degrees())),
        Transform::Skew(shear.atan().to_degrees(), 0.),
        Transform::Scale(finite(x), finite(y)),
    ]
}
