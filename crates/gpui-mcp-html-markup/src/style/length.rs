//! Lengths, which may still depend on a size that only layout knows.

use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Length {
    Px(f32),
    /// `fraction` is 0.5 for `50%`. `px` is zero unless `calc()` added some.
    Percent {
        fraction: f32,
        px: f32,
    },
    /// `min()`, `max()` or `clamp()` with a percentage inside.
    Calc(Rc<Calc>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Calc {
    Min(Length, Length),
    Max(Length, Length),
    Sum(Length, Length),
    Scaled(Length, f32),
}

impl Default for Length {
    fn default() -> Self {
        Self::ZERO
    }
}

impl Length {
    pub const ZERO: Self = Self::Px(0.);

    /// `percent(50.)` is `50%`.
    pub fn percent(percent: f32) -> Self {
        Self::Percent {
            fraction: percent / 100.,
            px: 0.,
        }
    }

    /// In pixels, where `100%` is `basis`.
    pub fn resolve(&self, basis: f32) -> f32 {
        match self {
            Self::Px(px) => *px,
            Self::Percent { fraction, px } => fraction * basis + px,
            Self::Calc(calc) => match &**calc {
                Calc::Min(a, b) => a.resolve(basis).min(b.resolve(basis)),
                Calc::Max(a, b) => a.resolve(basis).max(b.resolve(basis)),
                Calc::Sum(a, b) => a.resolve(basis) + b.resolve(basis),
                Calc::Scaled(a, factor) => a.resolve(basis) * factor,
            },
        }
    }

    /// `None` when it holds a percentage and there is no basis.
    pub fn try_resolve(&self, basis: Option<f32>) -> Option<f32> {
        self.px().or_else(|| Some(self.resolve(basis?)))
    }

    /// `None` when it holds a percentage.
    pub fn px(&self) -> Option<f32> {
        match self {
            Self::Px(px) => Some(*px),
            _ => None,
        }
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Px(a), Self::Px(b)) => Self::Px(a + b),
            (Self::Px(more), &Self::Percent { fraction, px })
            | (&Self::Percent { fraction, px }, Self::Px(more)) => Self::Percent {
                fraction,
                px: px + more,
            },
            (Self::Percent { fraction, px }, Self::Percent { fraction: f, px: p }) => {
                Self::Percent {
                    fraction: fraction + f,
                    px: px + p,
                }
            }
            _ => Self::Calc(Rc::new(Calc::Sum(self.clone(), other.clone()))),
        }
    }

    pub(crate) fn depth(&self) -> usize {
        let Self::Calc(calc) = self else { return 0 };
        1 + match &**calc {
            Calc::Min(a, b) | Calc::Max(a, b) | Calc::Sum(a, b) => a.depth().max(b.depth()),
            Calc::Scaled(a, _) => a.depth(),
        }
    }

    pub(crate) fn towards(&self, other: &Self, t: f32) -> Self {
        self.times(1. - t).plus(&other.times(t))
    }

    pub(crate) fn at_least_zero(&self) -> Self {
        match *self {
            Self::Px(px) => Self::Px(px.max(0.)),
            Self::Percent { fraction, px } if fraction >= 0. && px >= 0. => self.clone(),
            _ => Self::Calc(Rc::new(Calc::Max(self.clone(), Self::ZERO))),
        }
    }

    pub(crate) fn times(&self, factor: f32) -> Self {
        match self {
            Self::Px(px) => Self::Px(finite(px * factor)),
            Self::Percent { fraction, px } => Self::Percent {
                fraction: finite(fraction * factor),
                px: finite(px * factor),
            },
            Self::Calc(_) => Self::Calc(Rc::new(Calc::Scaled(self.clone(), finite(factor)))),
        }
    }
}

/// Keeps a number within what Chromium's layout can hold, so that sums of them stay finite.
pub(crate) fn finite(number: f32) -> f32 {
    const LIMIT: f32 = 33_554_428.;
    if number.is_nan() {
        0.
    } else {
        number.clamp(-LIMIT, LIMIT)
    }
}

/// A width or a height.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Dimension {
    #[default]
    Auto,
    Length(Length),
    MinContent,
    MaxContent,
    FitContent,
    /// Also `-webkit-fill-available`.
    Stretch,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LineHeight {
    #[default]
    Normal,
    /// Times the font size.
    Number(f32),
    Px(f32),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum VerticalAlign {
    #[default]
    Baseline,
    Sub,
    Super,
    Top,
    TextTop,
    Middle,
    Bottom,
    TextBottom,
    /// Upwards. A percentage is of the line height.
    Length(Length),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TabSize {
    Spaces(f32),
    Px(f32),
}
