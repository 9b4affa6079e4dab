//! Draws items in software, for the groups that must become one bitmap.

use crate::{
    list::{Bitmap, Item},
    shade::{Ink, Shader, bake, extent},
};
use gpui_mcp_html_markup::geometry::Rect;

pub(crate) struct Surface {
    /// The part of the canvas that it stands for.
    area: Rect,
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Ink>,
}

impl Surface {
    pub fn new(area: Rect, (width, height): (u32, u32)) -> Self {
        let (width, height) = (width as usize, height as usize);
        Self {
            area,
            width,
            height,
            pixels: vec![Ink::NONE; width * height],
        }
    }

    /// Leaves out glyphs and components.
    pub fn draw(&mut self, item: &Item) {
        let Some(shader) = Shader::of(&item.shape) else {
            return;
        };
        let area = self.area;
        let part = extent(&item.shape, 1.).intersection(item.clip);
        let (across, down) = (
            area.width / self.width as f32,
            area.height / self.height as f32,
        );
        let span = |from: f32, to: f32, step: f32, count: usize| {
            (
                (from / step) as usize,
                ((to / step).ceil() as usize).min(count),
            )
        };
        let (left, right) = span(part.x - area.x, part.right() - area.x, across, self.width);
        let (top, bottom) = span(part.y - area.y, part.bottom() - area.y, down, self.height);
        // A pixel that stands for several is sampled along its diagonal.
        let count = across.max(down).round().clamp(1., 4.);
        for row in top..bottom {
            let (pixels, mut column) = (&mut self.pixels[row * self.width..], left);
            while column < right {
                let (mut ink, mut taken) = (Ink::NONE, 0.);
                while taken < count {
                    let offset = (taken + 0.5) / count;
                    let x = area.x + (column as f32 + offset) * across;
                    let y = area.y + (row as f32 + offset) * down;
                    let inside = x >= part.x
                        && y >= part.y
                        && x < part.x + part.width
                        && y < part.y + part.height;
                    taken += 1.;
                    ink = ink.toward(if inside { shader.at(x, y) } else { Ink::NONE }, 1. / taken);
                }
                pixels[column] = ink.over(pixels[column]);
                column += 1;
            }
        }
    }

    /// A Gaussian blur, with the pixels mirrored beyond the edges.
    pub fn blur(&mut self, sigma: f32) {
        let reach = (3. * sigma).ceil() as isize;
        let mut weights =
            Vec::from_iter((-reach..=reach).map(|at| (-0.5 * (at as f32 / sigma).powi(2)).exp()));
        let sum: f32 = weights.iter().sum();
        weights.iter_mut().for_each(|weight| *weight /= sum);
        let (width, height) = (self.width, self.height);
        for (lines, line_step, length, step) in
            [(height, width, width, 1), (width, 1, height, width)]
        {
            let mirrored = |at: isize| match at.rem_euclid(2 * length as isize) as usize {
                at if at < length => at,
                at => 2 * length - 1 - at,
            };
            let offsets =
                Vec::from_iter((-reach..length as isize + reach).map(|at| mirrored(at) * step));
            for first in (0..lines).map(|line| line * line_step) {
                let line = Vec::from_iter(offsets.iter().map(|offset| self.pixels[first + offset]));
                for (at, near) in line.windows(weights.len()).enumerate() {
                    self.pixels[first + at * step] = weighted(near, &weights);
                }
            }
        }
    }

    pub fn into_bitmap(self) -> Bitmap {
        let (pixels, width) = (self.pixels.as_slice(), self.width);
        bake(width as u32, self.height as u32, |x, y| {
            pixels[y as usize * width + x as usize]
        })
    }
}

fn weighted(inks: &[Ink], weights: &[f32]) -> Ink {
    let (mut sum, mut at) = (Ink::NONE, 0);
    while at < weights.len() {
        let (ink, weight) = (&inks[at], weights[at]);
        sum.r += ink.r * weight;
        sum.g += ink.g * weight;
        sum.b += ink.b * weight;
        sum.a += ink.a * weight;
        at += 1;
    }
    sum
}
