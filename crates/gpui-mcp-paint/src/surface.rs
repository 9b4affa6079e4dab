//! Draws items in software, for the groups that must become one bitmap.

use crate::{
    list::{Bitmap, Item},
    shade::{Ink, Shader, bake, extent},
};
use gpui_mcp_markup::geometry::Rect;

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
        let index = |at: f32, step: f32, count: usize| ((at / step).round() as usize).min(count);
        let [left, right] = [part.x, part.right()].map(|x| index(x - area.x, across, self.width));
        let [top, bottom] = [part.y, part.bottom()].map(|y| index(y - area.y, down, self.height));
        for row in top..bottom {
            let pixels = &mut self.pixels[row * self.width..];
            let (mut column, y) = (left, area.y + (row as f32 + 0.5) * down);
            while column < right {
                let ink = shader.at(area.x + (column as f32 + 0.5) * across, y);
                pixels[column] = ink.over(pixels[column]);
                column += 1;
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
