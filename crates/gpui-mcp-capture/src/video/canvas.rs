//! Composing the video's picture: the window, fitted to a fixed size, and the pointer on top.

use std::time::Duration;

use super::{Frame, pointer};
use crate::{Image, Result};

/// How long a click stays in the picture.
const CLICK_TIME: Duration = Duration::from_millis(500);
const MAX_CLICKS: usize = 16;

/// The encoder's limits on the longer and the shorter side, and on either.
const MAX_SIDES: (u32, u32) = (3840, 2160);
const MIN_SIDE: u32 = 16;

pub(super) struct Canvas {
    picture: Image,
    /// The last window, scaled by `factor`.
    window: Option<Image>,
    factor: f32,
    pointer: Option<(f32, f32)>,
    clicks: Vec<((f32, f32), Duration)>,
}

impl Canvas {
    pub(super) fn new(first: &Image) -> Self {
        let (long, short) = (first.width.max(first.height), first.width.min(first.height));
        let factor = f64::min(
            f64::from(MAX_SIDES.0) / f64::from(long),
            f64::from(MAX_SIDES.1) / f64::from(short),
        );
        let [width, height] = [first.width, first.height].map(|side| {
            ((f64::from(side) * factor.min(1.0)).round() as u32)
                .next_multiple_of(2)
                .max(MIN_SIDE)
        });
        let picture = Image {
            width,
            height,
            rgb: vec![0; width as usize * height as usize * 3],
        };
        Self {
            picture,
            window: None,
            factor: 1.0,
            pointer: None,
            clicks: Vec::new(),
        }
    }

    pub(super) fn picture(&self) -> &Image {
        &self.picture
    }

    /// Takes in a frame, and says whether the picture changed.
    pub(super) fn update(&mut self, frame: Frame, now: Duration) -> Result<bool> {
        let mut changed = frame.pointer != self.pointer || !self.clicks.is_empty();
        self.pointer = frame.pointer;
        self.clicks
            .retain(|&(_, at)| now.saturating_sub(at) < CLICK_TIME);
        self.clicks
            .extend(frame.clicks.into_iter().map(|point| (point, now)));
        self.clicks
            .drain(..self.clicks.len().saturating_sub(MAX_CLICKS));
        changed |= !self.clicks.is_empty();
        if let Some(image) = frame.image {
            let (image, factor) = image.fit(self.picture.width, self.picture.height)?;
            changed |= self.window.as_ref() != Some(&image);
            (self.window, self.factor) = (Some(image), factor);
        }
        if changed {
            self.draw(frame.scale * self.factor, now);
        }
        Ok(changed)
    }

    fn draw(&mut self, scale: f32, now: Duration) {
        let picture = &mut self.picture;
        picture.rgb.fill(0);
        if let Some(window) = &self.window {
            // Colour is stored for 2x2 pixels, so an odd edge is doubled to keep black out of it.
            let width = window.width as usize;
            for y in 0..window.height.next_multiple_of(2) {
                let (from, to) = (window.row(y.min(window.height - 1)), picture.row_mut(y));
                to[..width].copy_from_slice(from);
                to[width..width.next_multiple_of(2)].fill(from[width - 1]);
            }
        }
        for &(point, at) in &self.clicks {
            let age = now.saturating_sub(at).div_duration_f32(CLICK_TIME);
            pointer::draw_click(picture, point, scale, age);
        }
        if let Some(tip) = self.pointer {
            pointer::draw_arrow(picture, tip, scale);
        }
    }
}
