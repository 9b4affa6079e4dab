//! The colour of a shape at a point, as GPUI's shaders give it, for what must become a bitmap.

use crate::{
    list::{Bitmap, Shape},
    rounded::{Rounded, enclosing, grow, unit},
};
use gpui_mcp_html_markup::{
    color::Color,
    geometry::{Point, Rect},
};

/// Premultiplied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ink {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}

impl Ink {
    pub const NONE: Self = Self {
        r: 0.,
        g: 0.,
        b: 0.,
        a: 0.,
    };

    pub fn of(Color { r, g, b, a }: Color) -> Self {
        let (r, g, b) = (r * a, g * a, b * a);
        Self { r, g, b, a }
    }

    pub fn color(self) -> Color {
        let by = if self.a > 0. { 1. / self.a } else { 0. };
        let Self { r, g, b, .. } = self.times(by);
        Color { r, g, b, a: self.a }
    }

    pub fn times(self, by: f32) -> Self {
        Self {
            r: self.r * by,
            g: self.g * by,
            b: self.b * by,
            a: self.a * by,
        }
    }

    pub fn over(self, under: Self) -> Self {
        let rest = 1. - self.a;
        Self {
            r: self.r + under.r * rest,
            g: self.g + under.g * rest,
            b: self.b + under.b * rest,
            a: self.a + under.a * rest,
        }
    }

    pub fn toward(self, other: Self, part: f32) -> Self {
        Self {
            r: self.r + (other.r - self.r) * part,
            g: self.g + (other.g - self.g) * part,
            b: self.b + (other.b - self.b) * part,
            a: self.a + (other.a - self.a) * part,
        }
    }

    /// The largest among the channels.
    pub fn difference(self, other: Self) -> f32 {
        let all = [
            self.r - other.r,
            self.g - other.g,
            self.b - other.b,
            self.a - other.a,
        ];
        all.into_iter().map(f32::abs).fold(0., f32::max)
    }

    /// Not premultiplied.
    pub fn bytes(self) -> [u8; 4] {
        if self.a <= 0. {
            return [0; 4];
        }
        let by = 255. / self.a;
        [
            (self.r * by + 0.5) as u8,
            (self.g * by + 0.5) as u8,
            (self.b * by + 0.5) as u8,
            (self.a * 255. + 0.5) as u8,
        ]
    }
}

/// From `0xrrggbb`.
pub(crate) const fn rgb(hex: u32) -> Color {
    Color {
        r: (hex >> 16 & 255) as f32 / 255.,
        g: (hex >> 8 & 255) as f32 / 255.,
        b: (hex & 255) as f32 / 255.,
        a: 1.,
    }
}

pub(crate) const fn faded(color: Color, by: f32) -> Color {
    Color {
        a: color.a * by,
        ..color
    }
}

pub(crate) fn contrast(a: Color, b: Color) -> f32 {
    let (a, b) = (a.luminance() + 0.05, b.luminance() + 0.05);
    a.max(b) / a.min(b)
}

/// Calls `ink` with the centre of each pixel.
pub(crate) fn bake(width: u32, height: u32, ink: impl Fn(f32, f32) -> Ink) -> Bitmap {
    let mut rgba = vec![0; width as usize * height as usize * 4];
    // Iterators cost more than the pixels do in a debug build.
    let (bytes, mut at, mut y) = (rgba.as_mut_slice(), 0, 0);
    while y < height {
        let mut x = 0;
        while x < width {
            let ink = ink(x as f32 + 0.5, y as f32 + 0.5);
            if ink.a > 0. {
                [bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]] = ink.bytes();
            }
            (x, at) = (x + 1, at + 4);
        }
        y += 1;
    }
    Bitmap {
        width,
        height,
        rgba,
    }
}

/// Bilinear, with the edge pixels continuing outward.
pub(crate) fn sample(bitmap: &Bitmap, x: f32, y: f32) -> Ink {
    let axis = |at: f32, size: u32| {
        let (at, last) = (if at > 0.5 { at - 0.5 } else { 0. }, size as usize - 1);
        let first = at as usize;
        match first < last {
            true => (first, at - first as f32),
            false => (last, 0.),
        }
    };
    let ((x, across), (y, down)) = (axis(x, bitmap.width), axis(y, bitmap.height));
    let (bytes, stride) = (bitmap.rgba.as_slice(), bitmap.width as usize * 4);
    let texel = |at: usize| {
        let a = bytes[at + 3] as f32 / 255.;
        let by = a / 255.;
        Ink {
            r: bytes[at] as f32 * by,
            g: bytes[at + 1] as f32 * by,
            b: bytes[at + 2] as f32 * by,
            a,
        }
    };
    let row = |at: usize| match across > 0. {
        true => texel(at).toward(texel(at + 4), across),
        false => texel(at),
    };
    let at = y * stride + x * 4;
    match down > 0. {
        true => row(at).toward(row(at + stride), down),
        false => row(at),
    }
}

/// The normal distribution's area up to `z`, within 0.0003.
fn normal(z: f32) -> f32 {
    if z > 4. {
        1.
    } else if z < -4. {
        0.
    } else {
        1. / (1. + (-z * (1.5976 + 0.070_566 * z * z)).exp())
    }
}

/// The coverage of a shape under a Gaussian blur.
pub(crate) fn blurred(shape: &Rounded, sigma: f32, x: f32, y: f32) -> f32 {
    if sigma < 0.3 {
        return shape.coverage(x, y);
    }
    let rect = &shape.rect;
    let (left, top) = (x - rect.x, y - rect.y);
    let (right, bottom) = (rect.width - left, rect.height - top);
    let span = |near: f32, far: f32| normal(near / sigma) + normal(far / sigma) - 1.;
    let mut sum = span(left, right) * span(top, bottom);
    // What each corner takes from the rectangle is a stack of thin rectangles.
    const SLICES: usize = 6;
    let offsets = [(left, top), (right, top), (right, bottom), (left, bottom)];
    for (radius, (across, down)) in shape.radii.iter().zip(offsets) {
        if radius.x <= 0. || across > radius.x + 3. * sigma || down > radius.y + 3. * sigma {
            continue;
        }
        let from = (down - 3. * sigma).max(0.);
        let step = ((down + 3. * sigma).min(radius.y) - from).max(0.) / SLICES as f32;
        for slice in 0..SLICES {
            let start = from + step * slice as f32;
            let height = 1. - (start + step / 2.) / radius.y;
            let cut = radius.x * (1. - (1. - height * height).max(0.).sqrt());
            sum -= span(across, cut - across) * span(down - start, start + step - down);
        }
    }
    unit(sum)
}

/// A shape made ready for many calls of `at`.
pub(crate) enum Shader<'a> {
    Quad(Rounded, Ink, Option<(Rounded, Ink)>),
    Shadow(Rounded, f32, Ink),
    Bitmap(Rounded, Point, f32, &'a Bitmap),
}

impl<'a> Shader<'a> {
    /// Only the host can draw glyphs and components.
    pub fn of(shape: &'a Shape) -> Option<Self> {
        Some(match *shape {
            Shape::Quad {
                rect,
                radii,
                fill,
                border,
                border_color,
            } => {
                let (outer, fill) = (Rounded::circular(rect, radii), Ink::of(fill));
                let edge = (outer.inset(border), Ink::of(border_color).over(fill));
                Self::Quad(outer, fill, (edge.0.rect != rect).then_some(edge))
            }
            Shape::Shadow {
                rect,
                radii,
                sigma,
                color,
            } => Self::Shadow(Rounded::circular(rect, radii), sigma, Ink::of(color)),
            Shape::Bitmap {
                rect,
                radii,
                opacity,
                ref bitmap,
            } => {
                let density = Point {
                    x: bitmap.width as f32 / rect.width,
                    y: bitmap.height as f32 / rect.height,
                };
                Self::Bitmap(Rounded::circular(rect, radii), density, opacity, bitmap)
            }
            Shape::Glyphs { .. } | Shape::Component { .. } => return None,
        })
    }

    pub fn at(&self, x: f32, y: f32) -> Ink {
        match self {
            Self::Quad(outer, fill, None) => fill.times(outer.coverage(x, y)),
            Self::Quad(outer, fill, Some((inner, edge))) => edge
                .toward(*fill, inner.coverage(x, y))
                .times(outer.coverage(x, y)),
            Self::Shadow(shape, sigma, ink) => ink.times(blurred(shape, *sigma, x, y)),
            Self::Bitmap(shape, density, opacity, bitmap) => {
                let (u, v) = (x - shape.rect.x, y - shape.rect.y);
                sample(bitmap, u * density.x, v * density.y).times(opacity * shape.coverage(x, y))
            }
        }
    }
}

/// The pixels that a shape may touch. A glyph is taken to reach one em to the right of its pen.
pub(crate) fn extent(shape: &Shape, scale: f32) -> Rect {
    match shape {
        Shape::Quad { rect, .. } | Shape::Bitmap { rect, .. } | Shape::Component { rect, .. } => {
            enclosing(*rect)
        }
        Shape::Shadow { rect, sigma, .. } => enclosing(grow(*rect, 3. * sigma)),
        Shape::Glyphs {
            origin,
            size,
            glyphs,
            ..
        } => {
            let (first, last) = match (glyphs.first(), glyphs.last()) {
                (Some(first), Some(last)) => (first.x * scale, last.x * scale),
                _ => (0., 0.),
            };
            let size = size * scale;
            let (x, y) = (origin.x + first - 0.1 * size, origin.y - size);
            enclosing(Rect::new(x, y, last - first + 1.2 * size, 1.3 * size))
        }
    }
}

/// Gives each clear pixel a neighbour's colour. The GPU blends colours without their alpha, so
/// black would darken the edges of a stretched bitmap.
pub(crate) fn bleed(bitmap: &mut Bitmap) {
    let (stride, bytes) = (bitmap.width as usize * 4, bitmap.rgba.as_mut_slice());
    let (mut at, end) = (0, bytes.len());
    while at < end {
        if bytes[at + 3] == 0 {
            let near = [
                at.wrapping_sub(4),
                at + 4,
                at.wrapping_sub(stride),
                at + stride,
            ];
            if let Some(&from) = near.iter().find(|&&n| n < end && bytes[n + 3] > 0) {
                bytes.copy_within(from..from + 3, at);
            }
        }
        at += 4;
    }
}
