//! Converting and mixing colours in the spaces that CSS names.

use crate::{color::Color, style::finite};
use color::{ColorSpaceTag, HueDirection};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space(ColorSpaceTag);

impl Space {
    pub const SRGB: Self = Self(ColorSpaceTag::Srgb);
    pub const OKLAB: Self = Self(ColorSpaceTag::Oklab);

    pub fn named(name: &str) -> Option<Self> {
        Some(Self(match name {
            "srgb" => ColorSpaceTag::Srgb,
            "srgb-linear" => ColorSpaceTag::LinearSrgb,
            "display-p3" => ColorSpaceTag::DisplayP3,
            "xyz" | "xyz-d65" => ColorSpaceTag::XyzD65,
            "hsl" => ColorSpaceTag::Hsl,
            "hwb" => ColorSpaceTag::Hwb,
            "lab" => ColorSpaceTag::Lab,
            "lch" => ColorSpaceTag::Lch,
            "oklab" => ColorSpaceTag::Oklab,
            "oklch" => ColorSpaceTag::Oklch,
            _ => return None,
        }))
    }

    /// Which channel is an angle.
    pub fn hue(self) -> Option<usize> {
        match self.0 {
            ColorSpaceTag::Hsl | ColorSpaceTag::Hwb => Some(0),
            ColorSpaceTag::Lch | ColorSpaceTag::Oklch => Some(2),
            _ => None,
        }
    }

    /// The colour may lie outside sRGB's gamut.
    pub fn color(self, channels: [f32; 3], alpha: f32) -> Color {
        use ColorSpaceTag::*;
        let [x, y, z] = channels;
        let channels = match self.0 {
            Hsl | Hwb => self.0.clip([x.rem_euclid(360.), y.min(100.), z]),
            Lab | Lch | Oklab | Oklch => self.0.clip(channels),
            _ => channels,
        };
        let [r, g, b] = self.0.convert(Srgb, channels).map(finite);
        let a = alpha.clamp(0., 1.);
        Color { r, g, b, a }
    }

    pub fn channels(self, color: Color) -> [f32; 3] {
        ColorSpaceTag::Srgb.convert(self.0, [color.r, color.g, color.b])
    }

    /// With premultiplied alpha. A grey has no hue of its own, and takes the other colour's.
    pub fn mix(self, arc: HueDirection, from: Color, to: Color, t: f32) -> Color {
        let (a, b) = (self.channels(from), self.channels(to));
        let alpha = from.a + (to.a - from.a) * t;
        let weight = if alpha > 0. { to.a * t / alpha } else { t };
        let mut mixed = [0, 1, 2].map(|i| a[i] + (b[i] - a[i]) * weight);
        if let Some(i) = self.hue() {
            let grey = |c: Color| (c.r - c.g).abs().max((c.g - c.b).abs()) < 1e-3;
            let start = if grey(from) { b[i] } else { a[i] };
            let end = if grey(to) { start } else { b[i] };
            let forward = (end - start).rem_euclid(360.);
            let backward = match arc {
                HueDirection::Shorter => forward > 180.,
                HueDirection::Longer => forward > 0. && forward < 180.,
                HueDirection::Decreasing => forward > 0.,
                _ => false,
            };
            let whole = arc == HueDirection::Longer && forward == 0.;
            mixed[i] = start
                + t * if backward {
                    forward - 360.
                } else if whole {
                    360.
                } else {
                    forward
                };
        }
        self.color(mixed, alpha)
    }
}
