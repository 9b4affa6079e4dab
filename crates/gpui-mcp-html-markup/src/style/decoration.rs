//! Backgrounds, gradients, shadows and the lines of text.

use super::{
    BackgroundBox, ComputedStyle, Length, List, MaskComposite, MaskMode, RadialExtent, Repeat,
};
use crate::{
    color::Color,
    geometry::{Corners, Sides},
};
use std::rc::Rc;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shadow {
    pub x: f32,
    pub y: f32,
    /// The blur radius, which is twice the Gaussian's sigma.
    pub blur: f32,
    pub spread: f32,
    pub color: Color,
    pub inset: bool,
}

/// Amounts are fractions: `Brightness(1.)` changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    Brightness(f32),
    Contrast(f32),
    Grayscale(f32),
    Saturate(f32),
    Sepia(f32),
    Invert(f32),
    Opacity(f32),
    /// In degrees.
    HueRotate(f32),
    /// The Gaussian's sigma.
    Blur(f32),
    /// Here `blur` is the sigma itself.
    DropShadow(Shadow),
}

/// Relative to the border box. A radius of `None` reaches the closest side.
#[derive(Clone, Debug, PartialEq)]
pub enum ClipPath {
    Inset {
        sides: Sides<Length>,
        radius: Corners<(Length, Length)>,
    },
    /// A percentage is of the diagonal over the root of two.
    Circle {
        radius: Option<Length>,
        center: (Length, Length),
    },
    Ellipse {
        radii: Option<(Length, Length)>,
        center: (Length, Length),
    },
    Polygon(Vec<(Length, Length)>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DecorationLines {
    pub underline: bool,
    pub overline: bool,
    pub line_through: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Image {
    /// For [`crate::Bundle::load`].
    Url(Rc<str>),
    Gradient(Rc<Gradient>),
}

/// Mix neighbouring stops in premultiplied sRGB. Hints and other colour spaces have already become
/// further stops.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    pub shape: GradientShape,
    pub repeating: bool,
    /// At least two. See [`Gradient::offsets`].
    pub stops: Vec<Stop>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub color: Color,
    /// Along the gradient's line or ray. A conic gradient has percentages of a turn.
    pub position: Length,
}

#[derive(Clone, Debug, PartialEq)]
pub enum GradientShape {
    /// Degrees clockwise, where 0 points up.
    Linear(f32),
    /// `to top right` and the like.
    LinearToCorner { right: bool, bottom: bool },
    Radial {
        circle: bool,
        size: RadialSize,
        center: (Length, Length),
    },
    /// `from` is in degrees clockwise, where 0 points up.
    Conic { from: f32, center: (Length, Length) },
}

#[derive(Clone, Debug, PartialEq)]
pub enum RadialSize {
    Extent(RadialExtent),
    Radii(Length, Length),
}

impl Gradient {
    /// The stops as fractions of a line that is `length` pixels long. They never decrease, and may
    /// lie outside 0 to 1.
    pub fn offsets(&self, length: f32) -> Vec<(f32, Color)> {
        let length = length.max(1e-3);
        let mut floor = f32::MIN;
        let offset = |stop: &Stop| {
            floor = floor.max(stop.position.resolve(length) / length);
            (floor, stop.color)
        };
        self.stops.iter().map(offset).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum BackgroundSize {
    Cover,
    Contain,
    /// `None` is `auto`.
    Size(Option<Length>, Option<Length>),
}

/// The lists behind the `background-*` properties. An empty one holds the initial value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Background {
    pub(crate) image: List<Option<Image>>,
    pub(crate) x: List<Length>,
    pub(crate) y: List<Length>,
    pub(crate) size: List<BackgroundSize>,
    pub(crate) repeat: List<(Repeat, Repeat)>,
    pub(crate) origin: List<BackgroundBox>,
    pub(crate) clip: List<BackgroundBox>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BackgroundLayer {
    pub image: Image,
    /// A percentage is of the area's size less the image's.
    pub position: (Length, Length),
    pub size: BackgroundSize,
    pub repeat: (Repeat, Repeat),
    pub origin: BackgroundBox,
    pub clip: BackgroundBox,
}

/// The lists behind the `mask-*` properties.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mask {
    pub(crate) images: Background,
    pub(crate) mode: List<MaskMode>,
    pub(crate) composite: List<MaskComposite>,
}

pub struct MaskLayer {
    /// `None` hides everything.
    pub image: Option<BackgroundLayer>,
    pub mode: MaskMode,
    /// How it joins the layers under it.
    pub composite: MaskComposite,
}

impl Background {
    fn layer(&self, index: usize, initial_origin: BackgroundBox) -> Option<BackgroundLayer> {
        Some(BackgroundLayer {
            image: self.image[index].clone()?,
            position: (
                self.x.cycled(index).unwrap_or_default(),
                self.y.cycled(index).unwrap_or_default(),
            ),
            size: (self.size.cycled(index)).unwrap_or(BackgroundSize::Size(None, None)),
            repeat: self.repeat.cycled(index).unwrap_or_default(),
            origin: self.origin.cycled(index).unwrap_or(initial_origin),
            clip: self.clip.cycled(index).unwrap_or_default(),
        })
    }
}

impl ComputedStyle {
    /// The layers that have an image. The first lies on top.
    pub fn background_layers(&self) -> impl DoubleEndedIterator<Item = BackgroundLayer> + '_ {
        let all = &self.background;
        (0..all.image.len()).filter_map(|index| all.layer(index, BackgroundBox::PaddingBox))
    }

    pub fn has_mask(&self) -> bool {
        self.mask.images.image.iter().any(Option::is_some)
    }

    /// The first lies on top.
    pub fn mask_layers(&self) -> impl DoubleEndedIterator<Item = MaskLayer> + '_ {
        let all = &self.mask;
        (0..all.images.image.len()).map(|index| MaskLayer {
            image: all.images.layer(index, BackgroundBox::BorderBox),
            mode: all.mode.cycled(index).unwrap_or_default(),
            composite: all.composite.cycled(index).unwrap_or_default(),
        })
    }

    /// The box that `background_color` fills.
    pub fn background_color_clip(&self) -> BackgroundBox {
        let last = self.background.image.len().saturating_sub(1);
        self.background.clip.cycled(last).unwrap_or_default()
    }
}
