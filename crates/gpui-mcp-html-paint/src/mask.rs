//! `mask`. GPUI has no masks, so what is masked becomes a bitmap, and each glyph fades as a whole.

use crate::{
    background::Layer,
    cache::Key,
    canvas::Canvas,
    list::{Item, Shape},
    pass::Pass,
    scene::Edges,
};
use gpui_mcp_html_layout::{FragmentId, host::Glyph};
use gpui_mcp_html_markup::{
    geometry::{Point, Rect},
    style::{MaskComposite, MaskMode},
};

/// Glyphs whose share of the mask is the same to this many steps stay one item.
const LEVELS: f32 = 32.;

/// The layers in place, from the bottom up.
struct Mask(Vec<Part>);

struct Part {
    /// With the box that clips it.
    image: Option<(Layer, Rect)>,
    mode: MaskMode,
    composite: MaskComposite,
}

impl Part {
    fn coverage(&self, x: f32, y: f32) -> f32 {
        let image = self
            .image
            .as_ref()
            .filter(|it| it.1.contains(Point { x, y }));
        image.map_or(0., |(layer, _)| match (layer.ink(x, y), self.mode) {
            (ink, MaskMode::Alpha) => ink.a,
            (ink, MaskMode::Luminance) => 0.2125 * ink.r + 0.7154 * ink.g + 0.0721 * ink.b,
        })
    }
}

impl Mask {
    /// How much shows at a position on the canvas.
    fn coverage(&self, x: f32, y: f32) -> f32 {
        let each = self.0.iter().map(|it| (it.coverage(x, y), it.composite));
        let joined = each.reduce(|(under, _), (own, composite)| {
            let both = own * under;
            let joined = match composite {
                MaskComposite::Add => own + under - both,
                MaskComposite::Subtract => own - both,
                MaskComposite::Intersect => both,
                MaskComposite::Exclude => own + under - 2. * both,
            };
            (joined, composite)
        });
        joined.map_or(0., |it| it.0)
    }

    fn key(&self, origin: Point) -> Key {
        self.0.iter().fold(Key::new("mask"), |key, part| {
            let key = key.id(part.mode as u64).id(part.composite as u64);
            match &part.image {
                Some((layer, clip)) => layer.add_to(key, origin).rect(*clip, origin),
                None => key,
            }
        })
    }

    fn apply(&self, canvas: &mut Canvas, start: usize) {
        let clips = self.0.iter().filter_map(|it| Some(it.image.as_ref()?.1));
        canvas.clip_group(start, &clips.reduce(Rect::union).unwrap_or_default().into());
        let items = canvas.items.split_off(start);
        for run in items.chunk_by(|a, b| a.shape.is_drawn_by_host() == b.shape.is_drawn_by_host()) {
            if run[0].shape.is_drawn_by_host() {
                run.iter().for_each(|item| self.fade_glyphs(canvas, item));
                continue;
            }
            let area = canvas.bounds(run);
            let key = self.key(Point {
                x: area.x,
                y: area.y,
            });
            canvas.redraw_flat(run, area, key, |surface| {
                let (across, down) = (
                    area.width / surface.width as f32,
                    area.height / surface.height as f32,
                );
                for (row, pixels) in surface.pixels.chunks_mut(surface.width).enumerate() {
                    let y = area.y + (row as f32 + 0.5) * down;
                    for (column, pixel) in pixels.iter_mut().enumerate().filter(|it| it.1.a > 0.) {
                        *pixel =
                            pixel.times(self.coverage(area.x + (column as f32 + 0.5) * across, y));
                    }
                }
            });
        }
    }

    /// Each by the mask at its middle. A component stays as it is.
    fn fade_glyphs(&self, canvas: &mut Canvas, item: &Item) {
        let Shape::Glyphs {
            origin,
            size,
            color,
            glyphs,
        } = &item.shape
        else {
            return canvas.items.push(item.clone());
        };
        let scale = canvas.scale;
        let level = |glyph: &Glyph| {
            let x = origin.x + (glyph.x + 0.25 * size) * scale;
            let y = origin.y + (glyph.y - 0.3 * size) * scale;
            (self.coverage(x, y) * LEVELS).round() / LEVELS
        };
        for alike in glyphs
            .chunk_by(|a, b| level(a) == level(b))
            .filter(|it| level(&it[0]) > 0.)
        {
            let mut shape = Shape::Glyphs {
                origin: *origin,
                size: *size,
                color: *color,
                glyphs: alike.into(),
            };
            shape.fade(level(&alike[0]));
            canvas.items.push(Item {
                clip: item.clip,
                shape,
            });
        }
    }
}

impl Pass<'_> {
    /// Masks the items from `start` on.
    pub fn mask(&mut self, id: FragmentId, start: usize) {
        let (fragment, style) = (&self.scene.fragments[id], self.scene.style(id));
        let is_drawn = self.canvas.items.len() > start;
        let Some(it) = fragment.as_box().filter(|_| style.has_mask() && is_drawn) else {
            return;
        };
        if self.has_components(start) {
            self.warn(
                fragment.node,
                "`mask` does not reach the components in this element",
            );
        }
        let device = self.geometry.space(id).device;
        let edges = Edges::new(fragment.rect, it, style, device);
        let parts = style.mask_layers().rev().map(|layer| Part {
            image: layer.image.and_then(|image| {
                let placed = self.layer(fragment.node, &image, &edges, device)?;
                Some((placed, edges.of(image.clip).rect))
            }),
            mode: layer.mode,
            composite: layer.composite,
        });
        Mask(parts.collect()).apply(&mut self.canvas, start);
    }
}
