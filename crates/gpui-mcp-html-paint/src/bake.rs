//! Ways to draw a function of position with few bitmap pixels.
//!
//! GPUI packs bitmaps into an atlas with no gaps and samples it bilinearly, so the edge of a
//! stretched bitmap shows its neighbour. Whatever is stretched here has a margin outside the clip.

use crate::{
    cache::Key,
    canvas::Canvas,
    list::Bitmap,
    rounded::{Rounded, enclosing, grow, inset, overlap, sides, snap},
    shade::{Ink, bake, bleed, sample},
};
use gpui_mcp_html_markup::{
    color::Color,
    geometry::{Point, Rect, Sides},
};
use resvg::tiny_skia::{FillRule, Mask, PathBuilder, Stroke, Transform};
use std::rc::Rc;

const TILE: f32 = 256.;

/// One axis of a nine-slice.
struct Slices {
    start: f32,
    size: f32,
    /// The first of the three equal texels in the middle.
    before: f32,
    texels: f32,
}

impl Slices {
    fn new(start: f32, size: f32, before: f32, after: f32) -> Self {
        let (before, after) = (before.ceil().max(0.), after.ceil().max(0.));
        let texels = match before + after + 16. < size {
            true => before + after + 3.,
            false => size,
        };
        Self {
            start,
            size,
            before,
            texels,
        }
    }

    fn position(&self, texel: f32) -> f32 {
        match texel < self.before + 3. {
            true => texel,
            false => texel + self.size - self.texels,
        }
    }

    /// For each part: where it shows, where the whole bitmap lies then, and if it is the middle.
    fn parts(&self, from: f32, to: f32) -> Vec<([f32; 2], [f32; 2], bool)> {
        let (start, end) = (self.start, self.start + self.size);
        if self.texels == self.size {
            return vec![([start, self.size], [start, self.size], false)];
        }
        let after = self.texels - self.before - 3.;
        let first = (start + self.before).max(from);
        let span = ((end - after).min(to) - first).max(0.);
        let stretched = [first - (self.before + 1.) * span, self.texels * span];
        vec![
            ([start, self.before], [start, self.texels], false),
            ([first, span], stretched, true),
            (
                [end - after, after],
                [end - self.texels, self.texels],
                false,
            ),
        ]
    }
}

impl Canvas<'_> {
    /// For a picture that changes only within `ends` of the sides of `rect`. `ink` takes positions
    /// from the corner of `rect`, and `key` needs no size, so boxes of all sizes share a bitmap.
    pub fn sliced(
        &mut self,
        rect: Rect,
        ends: Sides<f32>,
        key: Key,
        ink: impl Fn(f32, f32) -> Ink,
    ) {
        if !self.shows(rect) {
            return;
        }
        let across = Slices::new(rect.x, rect.width, ends.left, ends.right);
        let down = Slices::new(rect.y, rect.height, ends.top, ends.bottom);
        if across.texels.max(down.texels) > 2. * TILE {
            return self.tiled(rect, rect, key, ink);
        }
        let size = (across.texels as u32, down.texels as u32);
        let key = key.numbers(&[across.before, down.before]);
        let make = || {
            bake(size.0, size.1, |x, y| {
                ink(across.position(x), down.position(y))
            })
        };
        let Some(bitmap) = self.bitmaps.get(key, size, make) else {
            return;
        };
        let middle = (down.before as usize + 1) * size.0 as usize + across.before as usize + 1;
        let hollow = bitmap.rgba.get(middle * 4 + 3) == Some(&0);
        let clip = self.clip.rect;
        for ([y, height], [top, tall], mid_y) in down.parts(clip.y, clip.bottom()) {
            for ([x, width], [left, wide], mid_x) in across.parts(clip.x, clip.right()) {
                if !(hollow && mid_x && mid_y) {
                    self.within(&Rect::new(x, y, width, height).into(), |canvas| {
                        canvas.bitmap(Rect::new(left, top, wide, tall), bitmap.clone());
                    });
                }
            }
        }
    }

    /// Draws `area`, pixel for pixel, of a picture that lies on `rect`. Only the tiles that show
    /// are made.
    pub fn tiled(&mut self, rect: Rect, area: Rect, key: Key, ink: impl Fn(f32, f32) -> Ink) {
        let visible = area.intersection(self.clip.rect);
        if visible.is_empty() {
            return;
        }
        let tiles = |start: f32, from: f32, to: f32| {
            (((from - start) / TILE) as u32..((to - start) / TILE).ceil() as u32)
                .map(move |index| start + index as f32 * TILE)
        };
        for y in tiles(area.y, visible.y, visible.bottom()) {
            for x in tiles(area.x, visible.x, visible.right()) {
                let tile = Rect::new(x, y, TILE, TILE).intersection(area);
                let (left, top) = (tile.x - rect.x, tile.y - rect.y);
                let key = key.clone().numbers(&[left, top, rect.width, rect.height]);
                let size = (tile.width as u32, tile.height as u32);
                let make = || bake(size.0, size.1, |x, y| ink(left + x, top + y));
                if let Some(bitmap) = self.bitmaps.get(key, size, make) {
                    self.bitmap(tile, bitmap);
                }
            }
        }
    }

    /// For a picture that is close to linear over `step` pixels, which the GPU then fills in.
    pub fn smooth(&mut self, rect: Rect, step: Point, key: Key, ink: impl Fn(f32, f32) -> Ink) {
        if !overlap(rect, self.clip.rect) {
            return;
        }
        let axis = |size: f32, step: f32| match step.min(size).floor() {
            step if step > 1. => (step, (size / step).ceil() + 2., step),
            _ => (1., size, 0.),
        };
        let (step_x, width, margin_x) = axis(rect.width, step.x);
        let (step_y, height, margin_y) = axis(rect.height, step.y);
        if width * height > 4. * TILE * TILE || width.max(height) > 16. * TILE {
            return self.tiled(rect, rect, key, ink);
        }
        let size = (width as u32, height as u32);
        let key = key.numbers(&[rect.width, rect.height]);
        let make = || {
            let mut bitmap = bake(size.0, size.1, |x, y| {
                ink(x * step_x - margin_x, y * step_y - margin_y)
            });
            bleed(&mut bitmap);
            bitmap
        };
        if let Some(bitmap) = self.bitmaps.get(key, size, make) {
            let (x, y) = (rect.x - margin_x, rect.y - margin_y);
            let whole = Rect::new(x, y, width * step_x, height * step_y);
            self.within(&Rounded::from(rect), |canvas| canvas.bitmap(whole, bitmap));
        }
    }

    /// Draws `bitmap` stretched over `rect`.
    pub fn stretched(&mut self, rect: Rect, bitmap: Rc<Bitmap>) {
        let (width, height) = (bitmap.width as f32, bitmap.height as f32);
        if (width, height) == (rect.width, rect.height) {
            return self.bitmap(rect, bitmap);
        }
        let (across, down) = (width / rect.width, height / rect.height);
        let key = Key::new("stretched").bitmap(&bitmap);
        if rect.width * rect.height <= 4. * TILE * TILE {
            return self.smooth(rect, Point { x: 1., y: 1. }, key, |x, y| {
                sample(&bitmap, x * across, y * down)
            });
        }
        let size = (bitmap.width + 2, bitmap.height + 2);
        if let Some(padded) = self.bitmaps.get(key, size, || with_margin(&bitmap)) {
            let margin = sides([-1. / down, -1. / across, -1. / down, -1. / across]);
            let whole = snap(inset(rect, margin));
            self.within(&rect.into(), |canvas| canvas.bitmap(whole, padded));
        }
    }

    /// Fills a small shape whose edges lie between pixels, where GPUI would move a quad's.
    pub fn exact(&mut self, shape: &Rounded, color: Color) {
        let area = enclosing(shape.rect);
        let shape = shape.moved(-area.x, -area.y);
        let key = Key::new("exact")
            .rounded(&shape, Point::default())
            .color(color);
        self.tiled(area, area, key, |x, y| {
            Ink::of(color).times(shape.coverage(x, y))
        });
    }

    /// A polygon, or a line through the points where `stroke` gives its width.
    pub fn path(&mut self, points: &[(f32, f32)], stroke: Option<f32>, color: Color) {
        let dots = points.iter().map(|&(x, y)| Rect::new(x, y, 0., 0.));
        let bounds = dots.reduce(Rect::union).unwrap_or_default();
        let rect = enclosing(grow(bounds, stroke.unwrap_or(0.)));
        if !self.shows(rect) {
            return;
        }
        let mut key = Key::new("path")
            .color(color)
            .numbers(&[stroke.unwrap_or(-1.)]);
        for (x, y) in points {
            key = key.numbers(&[x - rect.x, y - rect.y]);
        }
        let size = (rect.width as u32, rect.height as u32);
        let make = || {
            let coverage = mask(
                points.iter().map(|(x, y)| (x - rect.x, y - rect.y)),
                stroke,
                size,
            );
            bake(size.0, size.1, |x, y| {
                let at = y as usize * size.0 as usize + x as usize;
                Ink::of(color).times(f32::from(coverage[at]) / 255.)
            })
        };
        if let Some(bitmap) = self.bitmaps.get(key, size, make) {
            self.bitmap(rect, bitmap);
        }
    }
}

/// How much of each pixel a polygon covers, or a line through the points where `stroke` gives
/// its width.
pub(crate) fn mask(
    mut points: impl Iterator<Item = (f32, f32)>,
    stroke: Option<f32>,
    (width, height): (u32, u32),
) -> Vec<u8> {
    let trace = || {
        let (mut builder, (x, y)) = (PathBuilder::new(), points.next()?);
        builder.move_to(x, y);
        points.for_each(|(x, y)| builder.line_to(x, y));
        let (mut path, mut mask) = (builder.finish()?, Mask::new(width, height)?);
        if let Some(width) = stroke {
            path = path.stroke(
                &Stroke {
                    width,
                    ..Stroke::default()
                },
                1.,
            )?;
        }
        mask.fill_path(&path, FillRule::Winding, true, Transform::identity());
        Some(mask.data().to_vec())
    };
    trace().unwrap_or_else(|| vec![0; width as usize * height as usize])
}

/// Repeats the outermost pixels once more.
fn with_margin(bitmap: &Bitmap) -> Bitmap {
    let stride = bitmap.width as usize * 4;
    let rows = || bitmap.rgba.chunks(stride);
    let mut rgba = Vec::with_capacity((stride + 8) * (bitmap.height as usize + 2));
    for row in rows().take(1).chain(rows()).chain(rows().next_back()) {
        for part in [&row[..4], row, &row[stride - 4..]] {
            rgba.extend_from_slice(part);
        }
    }
    Bitmap {
        width: bitmap.width + 2,
        height: bitmap.height + 2,
        rgba,
    }
}
