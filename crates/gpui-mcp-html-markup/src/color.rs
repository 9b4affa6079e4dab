//! Colours.

use color::{OpaqueColor, Srgb};

/// sRGB, each channel from 0 to 1, not premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Color {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}

impl Color {
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0.);
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 1.)
    }

    pub const fn rgba(r: u8, g: u8, b: u8, a: f32) -> Self {
        Self {
            r: r as f32 / 255.,
            g: g as f32 / 255.,
            b: b as f32 / 255.,
            a,
        }
    }

    /// Relative luminance, as contrast ratios use it.
    pub fn luminance(self) -> f32 {
        OpaqueColor::<Srgb>::new([self.r, self.g, self.b]).relative_luminance()
    }

    /// Within sRGB's gamut.
    pub(crate) fn clipped(self) -> Self {
        let [r, g, b, a] = [self.r, self.g, self.b, self.a].map(|channel| channel.clamp(0., 1.));
        Self { r, g, b, a }
    }

    /// To eight bits a channel, as browsers keep the older notations.
    pub(crate) fn rounded(self) -> Self {
        let [r, g, b] =
            [self.r, self.g, self.b].map(|channel| (channel * 255. + 1e-3).round() as u8);
        Self::rgba(r, g, b, self.a)
    }
}

/// The value of a colour input, which is `#rrggbb`.
pub fn parse_hex(text: &str) -> Option<u32> {
    let digits = text.trim().strip_prefix('#')?;
    let is_whole = digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| is_whole)
}
