//! The colours of Chromium's controls on Linux.

use crate::shade::{contrast, faded, rgb};
use gpui_mcp_html_markup::color::Color;

/// In the order of the tables below.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mood {
    Rest,
    Hovered,
    Pressed,
    Disabled,
}

#[derive(Clone, Copy)]
pub(crate) struct Palette {
    /// Inside a field or a checkbox, and the mark on the accent.
    pub paper: Color,
    pub border: Color,
    pub accent: Color,
    /// The thumb of a range, and the track up to it.
    pub slider: Color,
    pub track: Color,
    pub track_border: Color,
    pub button: Color,
    pub button_border: Color,
}

impl Palette {
    pub fn new(dark: bool, mood: Mood) -> Self {
        let pick = |colors: [u32; 4]| rgb(colors[mood as usize]);
        if dark {
            let accent = pick([0x99c8ff, 0xd1e6ff, 0x61a9ff, 0x757575]);
            let button = pick([0x6b6b6b, 0x7b7b7b, 0x616161, 0x363636]);
            let border = pick([0x858585, 0xacacac, 0x6e6e6e, 0x626262]);
            return Self {
                paper: rgb(0x3b3b3b),
                border,
                accent,
                slider: accent,
                track: rgb(0x3b3b3b),
                track_border: border,
                button,
                button_border: button,
            };
        }
        let disabled = mood == Mood::Disabled;
        let veiled = |colors| faded(pick(colors), if disabled { 0.3 } else { 1. });
        let border = veiled([0x767676, 0x4f4f4f, 0x8d8d8d, 0x767676]);
        let track = veiled([0xefefef, 0xe5e5e5, 0xf5f5f5, 0xefefef]);
        Self {
            paper: if disabled {
                rgb(0xf8f8f8)
            } else {
                Color::WHITE
            },
            border,
            accent: pick([0x0075ff, 0x005cc8, 0x3793ff, 0xd1d1d1]),
            slider: pick([0x0075ff, 0x005cc8, 0x3793ff, 0xcbcbcb]),
            track,
            track_border: Color {
                a: border.a.min(0.5),
                ..border
            },
            button: if disabled { rgb(0xeeeeee) } else { track },
            button_border: if disabled { rgb(0xd0d0d0) } else { border },
        }
    }

    /// With `accent-color`. The control changes scheme where its own would hide the accent.
    pub fn accented(dark: bool, mood: Mood, accent: Option<Color>) -> Self {
        let Some(accent) = accent.filter(|_| mood != Mood::Disabled) else {
            return Self::new(dark, mood);
        };
        let on = |dark| contrast(accent, Self::new(dark, Mood::Rest).paper);
        let dark = dark != (on(dark) < 3. && on(!dark) > on(dark));
        let change = match mood {
            Mood::Hovered => -0.11,
            Mood::Pressed => 0.11,
            _ => 0.,
        };
        let accent = lightened(accent, if dark { -change } else { change });
        Self {
            accent,
            slider: accent,
            ..Self::new(dark, mood)
        }
    }
}

/// Adds to the lightness of HSL.
fn lightened(Color { r, g, b, .. }: Color, by: f32) -> Color {
    let old = (r.max(g).max(b) + r.min(g).min(b)) / 2.;
    let new = (old + by).clamp(0., 1.);
    let room = |lightness: f32| (1. - (2. * lightness - 1.).abs()).max(1e-6);
    let [r, g, b] = [r, g, b].map(|channel| new + (channel - old) * room(new) / room(old));
    Color { r, g, b, a: 1. }
}
