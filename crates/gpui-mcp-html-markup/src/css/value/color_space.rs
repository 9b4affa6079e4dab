//! Converting and mixing colours in the spaces that CSS names.

use crate::{color::Color, style::finite};
use color::{ColorSpaceTag, HueDirection};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space(ColorSpaceTag);

/// Chromium reaches sRGB from Oklab by way of D50 and an ICC profile's rounded primaries. That
/// moves linear channels by this much, which decides how some colours round. A `sign` of -1 undoes it.
fn skewed(rgb: [f32; 3], sign: f32) -> [f32; 3] {
    const MILLIONTHS: [[f32; 3]; 3] = [
        [-107.02, -191.43, 4.01],
        [18.22, 92.03, 10.21],
        [14.12, 13.28, 132.1],
    ];
    [0, 1, 2].map(|i| {
        let [r, g, b] = MILLIONTHS[i];
        rgb[i] + sign * 1e-6 * (r * rgb[0] + g * rgb[1] + b * rgb[2])
    })
}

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
        let rgb = match self.0 {
            Oklab | Oklch => {
                LinearSrgb.convert(Srgb, skewed(self.0.convert(LinearSrgb, channels), 1.))
            }
            space => space.convert(Srgb, channels),
        };
        let [r, g, b] = rgb.map(finite);
        let a = alpha.clamp(0., 1.);
        Color { r, g, b, a }
    }

    pub fn channels(self, color: Color) -> [f32; 3] {
        use ColorSpaceTag::*;
        let rgb = [color.r, color.g, color.b];
        match self.0 {
            Oklab | Oklch => LinearSrgb.convert(self.0, skewed(Srgb.convert(LinearSrgb, rgb), -1.)),
            space => Srgb.convert(space, rgb),
        }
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
