//! Images of known colours.

use gpui_mcp_capture::{Image, PixelOrder};

pub type Colour = [u8; 3];

pub const RED: Colour = [220, 30, 40];
pub const GREEN: Colour = [20, 180, 60];
pub const BLUE: Colour = [30, 60, 210];
pub const WHITE: Colour = [255; 3];

pub fn drawn(width: u32, height: u32, colour: impl Fn(u32, u32) -> Colour) -> Image {
    let mut bytes = Vec::new();
    for y in 0..height {
        for x in 0..width {
            let [r, g, b] = colour(x, y);
            bytes.extend_from_slice(&[r, g, b, 255]);
        }
    }
    Image::from_raw(width, height, width as usize * 4, PixelOrder::Rgba, &bytes).unwrap()
}

pub fn flat(width: u32, height: u32, colour: Colour) -> Image {
    drawn(width, height, |_, _| colour)
}

/// Colours that no codec can predict.
pub fn noise(seed: u32) -> impl Fn(u32, u32) -> Colour {
    move |x, y| {
        let mut n = (x << 20) ^ (y << 10) ^ seed;
        for _ in 0..3 {
            n = (n ^ (n >> 15)).wrapping_mul(0x9e37_79b1);
        }
        [(n >> 8) as u8, (n >> 16) as u8, (n >> 24) as u8]
    }
}
