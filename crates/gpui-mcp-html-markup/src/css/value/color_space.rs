//! Converting and mixing colours in the spaces that CSS names.

use crate::{color::Color, style::finite};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    Srgb,
    SrgbLinear,
    DisplayP3,
    Xyz,
    Hsl,
    Hwb,
    Lab,
    Lch,
    Oklab,
    Oklch,
}

/// The way round the colour wheel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HueArc {
    Shorter,
    Longer,
    Increasing,
    Decreasing,
}

type Triple = [f32; 3];
type Matrix = [Triple; 3];

/// Each takes linear sRGB to another linear space.
const TO_LMS: Matrix = [
    [0.412_221_46, 0.536_332_55, 0.051_445_995],
    [0.211_903_5, 0.680_699_5, 0.107_396_96],
    [0.088_302_46, 0.281_718_85, 0.629_978_7],
];
const TO_XYZ: Matrix = [
    [0.412_390_8, 0.357_584_33, 0.180_480_8],
    [0.212_639, 0.715_168_65, 0.072_192_32],
    [0.019_330_818, 0.119_194_78, 0.950_532_14],
];
const TO_XYZ_D50: Matrix = [
    [0.436_065_73, 0.385_151_48, 0.143_078_42],
    [0.222_493_2, 0.716_887, 0.060_619_79],
    [0.013_923_904, 0.097_081_29, 0.714_099_35],
];
const TO_P3: Matrix = [
    [0.822_462, 0.177_538, 0.],
    [0.033_194_2, 0.966_805_8, 0.],
    [0.017_082_6, 0.072_397_4, 0.910_519_9],
];
const LMS_TO_OKLAB: Matrix = [
    [0.210_454_26, 0.793_617_8, -0.004_072_047],
    [1.977_998_5, -2.428_592_2, 0.450_593_7],
    [0.025_904_037, 0.782_771_77, -0.808_675_77],
];
const WHITE_D50: Triple = [0.964_295_7, 1., 0.825_104_6];
const LAB_KNEE: f32 = 6. / 29.;

fn apply(matrix: &Matrix, [x, y, z]: Triple) -> Triple {
    matrix.map(|[a, b, c]| a * x + b * y + c * z)
}

/// Undoes `apply`, by Cramer's rule.
fn solve(matrix: &Matrix, result: Triple) -> Triple {
    let determinant = |[a, b, c]: &Matrix| {
        a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0])
            + a[2] * (b[0] * c[1] - b[1] * c[0])
    };
    [0, 1, 2].map(|column| {
        let mut replaced = *matrix;
        for (row, value) in replaced.iter_mut().zip(result) {
            row[column] = value;
        }
        determinant(&replaced) / determinant(matrix)
    })
}

fn decode(value: f32) -> f32 {
    if value.abs() <= 0.04045 {
        value / 12.92
    } else {
        ((value.abs() + 0.055) / 1.055).powf(2.4).copysign(value)
    }
}

fn encode(value: f32) -> f32 {
    if value.abs() <= 0.003_130_8 {
        value * 12.92
    } else {
        (1.055 * value.abs().powf(1. / 2.4) - 0.055).copysign(value)
    }
}

fn polar([lightness, a, b]: Triple) -> Triple {
    [
        lightness,
        a.hypot(b),
        b.atan2(a).to_degrees().rem_euclid(360.),
    ]
}

fn cartesian([lightness, chroma, hue]: Triple) -> Triple {
    let (sin, cos) = hue.to_radians().sin_cos();
    [lightness, chroma.max(0.) * cos, chroma.max(0.) * sin]
}

impl Space {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "srgb" => Self::Srgb,
            "srgb-linear" => Self::SrgbLinear,
            "display-p3" => Self::DisplayP3,
            "xyz" | "xyz-d65" => Self::Xyz,
            "hsl" => Self::Hsl,
            "hwb" => Self::Hwb,
            "lab" => Self::Lab,
            "lch" => Self::Lch,
            "oklab" => Self::Oklab,
            "oklch" => Self::Oklch,
            _ => return None,
        })
    }

    /// Which channel is an angle.
    pub fn hue(self) -> Option<usize> {
        match self {
            Self::Hsl | Self::Hwb => Some(0),
            Self::Lch | Self::Oklch => Some(2),
            _ => None,
        }
    }

    /// The colour may lie outside sRGB's gamut.
    pub fn color(self, channels: Triple, alpha: f32) -> Color {
        let [r, g, b] = self.srgb(channels).map(finite);
        Color {
            r,
            g,
            b,
            a: alpha.clamp(0., 1.),
        }
    }

    fn srgb(self, channels: Triple) -> Triple {
        let [x, y, z] = channels;
        let (turns, second, third) = (
            x.rem_euclid(360.) / 360.,
            (y / 100.).clamp(0., 1.),
            (z / 100.).clamp(0., 1.),
        );
        match self {
            Self::Srgb => channels,
            Self::SrgbLinear => channels.map(encode),
            Self::DisplayP3 => solve(&TO_P3, channels.map(decode)).map(encode),
            Self::Xyz => solve(&TO_XYZ, channels).map(encode),
            Self::Hsl => cssparser_color::hsl_to_rgb(turns, second, third).into(),
            Self::Hwb => cssparser_color::hwb_to_rgb(turns, second, third).into(),
            Self::Lch => Self::Lab.srgb(cartesian(channels)),
            Self::Oklch => Self::Oklab.srgb(cartesian(channels)),
            Self::Oklab => {
                let roots = solve(&LMS_TO_OKLAB, [x.clamp(0., 1.), y, z]);
                solve(&TO_LMS, roots.map(|root| root.powi(3))).map(encode)
            }
            Self::Lab => {
                let middle = (x.clamp(0., 100.) + 16.) / 116.;
                let roots = [middle + y / 500., middle, middle - z / 200.];
                let cube = |n: f32| {
                    if n > LAB_KNEE {
                        n.powi(3)
                    } else {
                        3. * LAB_KNEE.powi(2) * (n - 4. / 29.)
                    }
                };
                solve(
                    &TO_XYZ_D50,
                    [0, 1, 2].map(|i| cube(roots[i]) * WHITE_D50[i]),
                )
                .map(encode)
            }
        }
    }

    pub fn channels(self, color: Color) -> Triple {
        let rgb @ [r, g, b] = [color.r, color.g, color.b];
        match self {
            Self::Srgb => rgb,
            Self::SrgbLinear => rgb.map(decode),
            Self::DisplayP3 => apply(&TO_P3, rgb.map(decode)).map(encode),
            Self::Xyz => apply(&TO_XYZ, rgb.map(decode)),
            Self::Lch => polar(Self::Lab.channels(color)),
            Self::Oklch => polar(Self::Oklab.channels(color)),
            Self::Oklab => apply(
                &LMS_TO_OKLAB,
                apply(&TO_LMS, rgb.map(decode)).map(f32::cbrt),
            ),
            Self::Lab => {
                let xyz = apply(&TO_XYZ_D50, rgb.map(decode));
                let root = |n: f32| {
                    if n > LAB_KNEE.powi(3) {
                        n.cbrt()
                    } else {
                        n / (3. * LAB_KNEE.powi(2)) + 4. / 29.
                    }
                };
                let [x, y, z] = [0, 1, 2].map(|i| root(xyz[i] / WHITE_D50[i]));
                [116. * y - 16., 500. * (x - y), 200. * (y - z)]
            }
            Self::Hsl | Self::Hwb => {
                let (most, least) = (r.max(g).max(b), r.min(g).min(b));
                let range = (most - least).max(1e-9);
                let sixths = if most == r {
                    (g - b) / range
                } else if most == g {
                    (b - r) / range + 2.
                } else {
                    (r - g) / range + 4.
                };
                let hue = (sixths * 60.).rem_euclid(360.);
                if self == Self::Hwb {
                    return [hue, least * 100., (1. - most) * 100.];
                }
                let room = (1. - (most + least - 1.).abs()).max(1e-9);
                [hue, (most - least) / room * 100., (most + least) * 50.]
            }
        }
    }

    /// With premultiplied alpha. A grey has no hue of its own, and takes the other colour's.
    pub fn mix(self, arc: HueArc, from: Color, to: Color, t: f32) -> Color {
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
                HueArc::Shorter => forward > 180.,
                HueArc::Longer => forward > 0. && forward < 180.,
                HueArc::Increasing => false,
                HueArc::Decreasing => forward > 0.,
            };
            let whole = arc == HueArc::Longer && forward == 0.;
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
