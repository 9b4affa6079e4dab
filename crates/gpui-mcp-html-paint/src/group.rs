//! What applies to the items of a stacking context as a whole: opacity, and transforms that are
//! not upright.

use crate::{
    cache::Key,
    canvas::{Canvas, quad},
    list::{Bitmap, Item, Shape},
    rounded::{Rounded, center, encloses, enclosing, grow, overlap},
    shade::{Ink, bleed, extent, faded, sample},
    surface::Surface,
};
use gpui_mcp_html_layout::host::Glyph;
use gpui_mcp_html_markup::{
    Affine,
    color::Color,
    geometry::{Corners, Point, Rect},
};
use std::rc::Rc;

/// A larger group is flattened at a lower resolution.
const MAX_FLAT_PIXELS: f32 = 1024. * 1024.;
/// A translucent group is flattened only up to this size.
const SMALL: f32 = 256. * 256.;
/// How many items are searched for what lies under a group.
const DEPTH: usize = 2048;

impl Shape {
    pub(crate) fn is_drawn_by_host(&self) -> bool {
        matches!(self, Self::Glyphs { .. } | Self::Component { .. })
    }

    pub(crate) fn fade(&mut self, by: f32) {
        match self {
            Self::Quad {
                fill, border_color, ..
            } => (fill.a, border_color.a) = (fill.a * by, border_color.a * by),
            Self::Shadow { color, .. } | Self::Glyphs { color, .. } => color.a *= by,
            Self::Bitmap { opacity, .. } | Self::Component { opacity, .. } => *opacity *= by,
        }
    }
}

impl Canvas<'_> {
    fn reach(&self, item: &Item) -> Rect {
        let margin = match item.shape {
            Shape::Glyphs { size, .. } => (size * self.scale / 8.).ceil(),
            _ => 0.,
        };
        grow(extent(&item.shape, self.scale), margin).intersection(item.clip)
    }

    pub fn bounds(&self, items: &[Item]) -> Rect {
        let parts = items.iter().map(|item| self.reach(item));
        let parts = parts.filter(|part| !part.is_empty());
        parts.reduce(Rect::union).unwrap_or_default()
    }

    /// Makes the items from `start` on translucent as one picture. Says whether it replaced them.
    ///
    /// GPUI can only fade each item, which lets those underneath show through those on top. Over
    /// a plain colour, a veil of that colour gives the exact result.
    pub fn fade(&mut self, start: usize, opacity: f32) -> bool {
        let group = &self.items[start..];
        let is_component = |item: &Item| matches!(item.shape, Shape::Component { .. });
        if opacity <= 0. && !group.iter().any(is_component) {
            self.items.truncate(start);
            return true;
        }
        let layered = match group {
            [
                Item {
                    shape:
                        Shape::Quad {
                            fill, border_color, ..
                        },
                    ..
                },
            ] => fill.a > 0. && border_color.a > 0.,
            [_] => false,
            _ => group.iter().any(|item| !item.shape.is_drawn_by_host()),
        };
        let (bounds, mut replaced) = (self.bounds(group), false);
        if layered && !group.iter().any(is_component) {
            if let Some(color) = self.plain_under(start, bounds) {
                let shape = quad(bounds, Corners::default(), faded(color, 1. - opacity));
                self.items.push(Item {
                    clip: bounds,
                    shape,
                });
                return false;
            }
            if bounds.width * bounds.height <= SMALL
                && !group.iter().any(|it| it.shape.is_drawn_by_host())
            {
                let group = self.items.split_off(start);
                if let Some(bitmap) = self.flatten(&group, bounds) {
                    self.clip = bounds.into();
                    self.bitmap(bounds, bitmap);
                }
                replaced = true;
            }
        }
        for item in &mut self.items[start..] {
            item.shape.fade(opacity);
        }
        replaced
    }

    /// The colour that the items before `end` give all of `area`, if they give it one.
    fn plain_under(&self, end: usize, area: Rect) -> Option<Color> {
        let mut seen = Ink::NONE;
        for item in self.items[self.floor..end].iter().rev().take(DEPTH) {
            if !overlap(item.clip, area) || !overlap(extent(&item.shape, self.scale), area) {
                continue;
            }
            let Shape::Quad {
                rect,
                radii,
                fill,
                border,
                ..
            } = item.shape
            else {
                return None;
            };
            if !encloses(item.clip, area)
                || !Rounded::circular(rect, radii).inset(border).encloses(area)
            {
                return None;
            }
            seen = seen.over(Ink::of(fill));
            if seen.a >= 1. {
                return Some(seen.color());
            }
        }
        None
    }

    fn flatten(&mut self, items: &[Item], area: Rect) -> Option<Rc<Bitmap>> {
        self.flatten_with(items, area, 1., Key::new("group"), |_| {})
    }

    /// Draws items as one bitmap, after `finish` has changed it. `key` stands for what that does.
    pub fn redraw_flat(
        &mut self,
        items: &[Item],
        area: Rect,
        key: Key,
        finish: impl FnOnce(&mut Surface),
    ) {
        if !area.is_empty()
            && let Some(bitmap) = self.flatten_with(items, area, 1., key, finish)
        {
            self.clip = area.into();
            self.stretched(area, bitmap);
        }
    }

    /// One bitmap of `area` with a pixel for every `step`, after `finish` has changed it. `key`
    /// stands for what that does.
    pub fn flatten_with(
        &mut self,
        items: &[Item],
        area: Rect,
        step: f32,
        mut key: Key,
        finish: impl FnOnce(&mut Surface),
    ) -> Option<Rc<Bitmap>> {
        let origin = Point {
            x: area.x,
            y: area.y,
        };
        let mut covered = 0.;
        for item in items {
            let reach = self.reach(item);
            key = key.rect(reach, origin).shape(&item.shape, origin);
            covered += reach.width * reach.height;
        }
        let shrink = (MAX_FLAT_PIXELS / (area.width * area.height))
            .sqrt()
            .min(1. / step);
        let side = |length: f32| (length * shrink).ceil().min(4000.) as u32;
        let size = (side(area.width), side(area.height));
        let work = covered * shrink * (4. * shrink).min(1.);
        self.bitmaps
            .get_for(key.rect(area, origin), size, work, || {
                let mut surface = Surface::new(area, size);
                items.iter().for_each(|item| surface.draw(item));
                finish(&mut surface);
                let mut bitmap = surface.into_bitmap();
                if shrink < 1. {
                    bleed(&mut bitmap);
                }
                bitmap
            })
    }

    /// Draws the items from `start` on through `matrix`. Says whether all of them could be.
    pub fn turn(&mut self, start: usize, matrix: Affine) -> bool {
        let (items, mut whole) = (self.items.split_off(start), true);
        for run in items.chunk_by(|a, b| a.shape.is_drawn_by_host() == b.shape.is_drawn_by_host()) {
            if run[0].shape.is_drawn_by_host() {
                whole = false;
                run.iter().for_each(|item| self.carry(item, matrix));
                continue;
            }
            let area = grow(self.bounds(run), 1.);
            let (Some(flat), Some(back)) = (self.flatten(run, area), matrix.inverse()) else {
                continue;
            };
            let rect = enclosing(matrix.bounds(area));
            let density = Affine::scaling(
                flat.width as f32 / area.width,
                flat.height as f32 / area.height,
            );
            let to_texel = density
                .after(Affine::translation(-area.x, -area.y))
                .after(back)
                .after(Affine::translation(rect.x, rect.y));
            let [a, b, c, d, e, f] = to_texel.0;
            let key = Key::new("turned")
                .bitmap(&flat)
                .numbers(&[a, b, c, d].map(|it| it * 64.));
            let (width, height) = (flat.width as f32, flat.height as f32);
            self.tiled(rect, rect, key.numbers(&[e / 16., f / 16.]), |x, y| {
                let (u, v) = (a * x + c * y + e, b * x + d * y + f);
                match u < 0. || v < 0. || u > width || v > height {
                    true => Ink::NONE,
                    false => sample(&flat, u, v),
                }
            });
        }
        whole
    }

    /// Moves each glyph, or a component, to where `matrix` takes its middle.
    fn carry(&mut self, item: &Item, matrix: Affine) {
        let shift = |point: Point| {
            let moved = matrix.point(point);
            Point {
                x: moved.x - point.x,
                y: moved.y - point.y,
            }
        };
        let mut shape = item.shape.clone();
        match &mut shape {
            Shape::Component { rect, .. } => *rect = rect.moved(shift(center(*rect))),
            Shape::Glyphs {
                origin,
                size,
                glyphs,
                ..
            } => {
                for glyph in glyphs.iter() {
                    let middle = Point {
                        x: origin.x + (glyph.x + 0.3 * *size) * self.scale,
                        y: origin.y + (glyph.y - 0.3 * *size) * self.scale,
                    };
                    if !item.clip.contains(middle) {
                        continue;
                    }
                    let (by, mut single) = (shift(middle), item.shape.clone());
                    if let Shape::Glyphs { origin, glyphs, .. } = &mut single {
                        origin.x += glyph.x * self.scale + by.x;
                        origin.y = (origin.y + by.y).round();
                        *glyphs = Rc::new([Glyph { x: 0., ..*glyph }]);
                    }
                    self.draw(single);
                }
                return;
            }
            _ => {}
        }
        self.draw(shape);
    }
}
