//! Turns the lengths in a style into pixels.

use crate::boxes::LayoutBox;
use gpui_mcp_html_markup::{
    ComputedStyle,
    geometry::{Sides, Size},
    style::{BoxSizing, Dimension, Length},
};

pub(crate) const ZERO_SIDES: Sides<f32> = Sides {
    top: 0.,
    right: 0.,
    bottom: 0.,
    left: 0.,
};

/// Chromium's lengths are whole numbers of this.
pub(crate) const UNIT: f32 = 1. / 64.;

/// And no longer than this.
const LONGEST: f32 = 33_554_428.;

/// Towards zero, allowing for what arithmetic in `f32` loses.
pub(crate) fn snap(length: f32) -> f32 {
    let length = length.clamp(-LONGEST, LONGEST);
    (length / UNIT + 0.01f32.copysign(length)).trunc() * UNIT
}

pub(crate) fn snap_up(length: f32) -> f32 {
    (length / UNIT - 0.01).ceil() * UNIT
}

pub(crate) fn resolve(length: &Length, basis: f32) -> f32 {
    match length {
        Length::Px(0.) => 0.,
        _ => snap(length.resolve(basis)),
    }
}

pub(crate) fn map_sides<T, U>(sides: &Sides<T>, mut map: impl FnMut(&T) -> U) -> Sides<U> {
    Sides {
        top: map(&sides.top),
        right: map(&sides.right),
        bottom: map(&sides.bottom),
        left: map(&sides.left),
    }
}

pub(crate) fn across(sides: Sides<f32>) -> f32 {
    sides.left + sides.right
}

pub(crate) fn down(sides: Sides<f32>) -> f32 {
    sides.top + sides.bottom
}

pub(crate) fn is_percent(dimension: &Dimension) -> bool {
    matches!(dimension, Dimension::Length(length) if length.px().is_none())
}

pub(crate) fn has_percent_height(style: &ComputedStyle) -> bool {
    [&style.height, &style.min_height, &style.max_height]
        .into_iter()
        .any(|it| is_percent(it) || matches!(it, Dimension::Stretch))
}

/// What percentages refer to. `None` is not known yet.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Basis {
    pub width: Option<f32>,
    pub height: Option<f32>,
}

/// The least and the greatest size. The least wins.
#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub min: f32,
    pub max: f32,
}

impl Limits {
    pub const ZERO: Self = Self { min: 0., max: 0. };

    pub fn exactly(size: f32) -> Self {
        Self {
            min: size,
            max: size,
        }
    }

    pub fn clamp(self, size: f32) -> f32 {
        size.min(self.max).max(self.min)
    }

    pub fn map(self, map: impl Fn(f32) -> f32) -> Self {
        Self {
            min: map(self.min),
            max: map(self.max),
        }
    }

    /// The greater of each.
    pub fn widen(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.max(other.max),
        }
    }
}

/// A box's style, with what is needed to read it as sizes of the border box.
#[derive(Clone, Copy)]
pub(crate) struct Sizer<'a> {
    pub of: &'a LayoutBox<'a>,
    pub basis: Basis,
    pub padding: Sides<f32>,
    /// Padding and border together.
    pub frame: Size,
}

impl<'a> Sizer<'a> {
    pub fn new(of: &'a LayoutBox<'a>, basis: Basis) -> Self {
        let padding = of.padding(basis.width.unwrap_or(0.));
        Self {
            of,
            basis,
            padding,
            frame: Size {
                width: across(padding) + across(of.border),
                height: down(padding) + down(of.border),
            },
        }
    }

    fn length(&self, length: &Length, basis: Option<f32>, frame: f32) -> Option<f32> {
        let size = snap(length.try_resolve(basis)?).max(0.);
        Some(match self.of.style.box_sizing {
            BoxSizing::ContentBox => size + frame,
            BoxSizing::BorderBox => size.max(frame),
        })
    }

    pub fn width_of(&self, length: &Length) -> Option<f32> {
        self.length(length, self.basis.width, self.frame.width)
    }

    pub fn height_of(&self, dimension: &Dimension) -> Option<f32> {
        match dimension {
            Dimension::Length(length) => self.length(length, self.basis.height, self.frame.height),
            Dimension::Stretch => {
                let margin = self.of.margin(self.basis.width.unwrap_or(0.));
                Some((self.basis.height? - down(margin)).max(self.frame.height))
            }
            _ => None,
        }
    }

    /// What `height` asks for, within its limits.
    pub fn height(&self) -> Option<f32> {
        let least = self.of.yields_to_cell.then_some(self.frame.height);
        let height = self.height_of(&self.of.style.height).or(least)?;
        Some(self.height_limits().clamp(height))
    }

    pub fn height_limits(&self) -> Limits {
        let style = self.of.style;
        Limits {
            min: (self.height_of(&style.min_height)).unwrap_or(self.frame.height),
            max: self.height_of(&style.max_height).unwrap_or(f32::INFINITY),
        }
    }

    /// What lies outside the box that the aspect ratio describes.
    fn ratio_frame(&self) -> Size {
        let style = self.of.style;
        match style.aspect_ratio.is_some() && style.box_sizing == BoxSizing::BorderBox {
            true => Size::default(),
            false => self.frame,
        }
    }

    pub fn width_by_ratio(&self, height: f32) -> Option<f32> {
        let frame = self.ratio_frame();
        let width = snap((height - frame.height) * self.of.ratio()?) + frame.width;
        Some(width.max(self.frame.width))
    }

    pub fn height_by_ratio(&self, width: f32) -> Option<f32> {
        let frame = self.ratio_frame();
        let height = snap((width - frame.width) / self.of.ratio()?) + frame.height;
        Some(height.max(self.frame.height))
    }
}
