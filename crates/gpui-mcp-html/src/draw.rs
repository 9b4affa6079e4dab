//! Draws the display list.

use crate::{drawing, units};
use gpui::{BorderStyle, Bounds, Pixels, Point, RenderImage, Window, point, px, size};
use gpui_mcp_html_layout::host::Glyph;
use gpui_mcp_html_markup::color::Color;
use gpui_mcp_html_paint::list::{Bitmap, Item, Shape};
use std::{collections::HashMap, rc::Rc, sync::Arc};

/// The bitmaps that are on the GPU, by address. Each entry holds its bitmap, so that no
/// other can take the address.
#[derive(Default)]
pub struct Images(HashMap<*const Bitmap, (Rc<Bitmap>, Arc<RenderImage>)>);

impl Images {
    /// Keeps just those that the list uses.
    pub fn update(&mut self, items: &[Item], window: &mut Window) {
        let mut before = std::mem::take(&mut self.0);
        for item in items {
            let Shape::Bitmap { bitmap, .. } = &item.shape else {
                continue;
            };
            let address = Rc::as_ptr(bitmap);
            if !self.0.contains_key(&address) {
                let entry = before.remove(&address).or_else(|| upload(bitmap));
                self.0.extend(entry.map(|entry| (address, entry)));
            }
        }
        for (_, image) in before.into_values() {
            report(window.drop_image(image));
        }
    }

    pub fn take(&mut self) -> impl Iterator<Item = Arc<RenderImage>> {
        self.0.drain().map(|(_, (_, image))| image)
    }
}

fn upload(bitmap: &Rc<Bitmap>) -> Option<(Rc<Bitmap>, Arc<RenderImage>)> {
    let mut bgra = bitmap.rgba.clone();
    let mut at = 0;
    // An iterator takes several times as long in a debug build.
    while at + 3 < bgra.len() {
        (bgra[at], bgra[at + 2]) = (bgra[at + 2], bgra[at]);
        at += 4;
    }
    let image = drawing::bitmap(bitmap.width, bitmap.height, bgra)?;
    Some((bitmap.clone(), image))
}

fn report(result: Result<(), impl std::fmt::Display>) {
    if let Err(cause) = result {
        log::warn!("GPUI could not draw a part of the document: {cause}");
    }
}

/// `component` draws the custom element with that key.
pub fn items(
    items: &[Item],
    origin: Point<Pixels>,
    images: &Images,
    window: &mut Window,
    component: &mut dyn FnMut(u64, &mut Window),
) {
    for alike in items.chunk_by(|a, b| a.clip == b.clip) {
        drawing::with_clip(window, units::bounds(alike[0].clip, origin), |window| {
            for item in alike {
                shape(&item.shape, origin, images, window, component);
            }
        });
    }
}

// The builder that replaces `quad` is not in every release.
#[allow(deprecated)]
fn shape(
    shape: &Shape,
    origin: Point<Pixels>,
    images: &Images,
    window: &mut Window,
    component: &mut dyn FnMut(u64, &mut Window),
) {
    match *shape {
        Shape::Quad {
            rect,
            radii,
            fill,
            border,
            border_color,
        } => window.paint_quad(gpui::quad(
            units::bounds(rect, origin),
            units::corners(radii),
            units::color(fill),
            units::edges(border),
            units::color(border_color),
            BorderStyle::Solid,
        )),
        Shape::Shadow {
            rect,
            radii,
            sigma,
            color,
        } => {
            let (bounds, radii) = (units::bounds(rect, origin), units::corners(radii));
            drawing::shadow(window, bounds, radii, px(sigma), units::color(color));
        }
        Shape::Glyphs {
            origin: start,
            size,
            color,
            ref glyphs,
        } => {
            let start = origin + point(px(start.x), px(start.y));
            run(start, px(size), color, glyphs, window);
        }
        Shape::Bitmap {
            rect,
            radii,
            opacity,
            ref bitmap,
        } => {
            if let Some((_, image)) = images.0.get(&Rc::as_ptr(bitmap)) {
                let (bounds, radii) = (units::bounds(rect, origin), units::corners(radii));
                report(drawing::with_opacity(window, opacity, |window| {
                    drawing::image(window, bounds, radii, image.clone())
                }));
            }
        }
        Shape::Component { key, opacity, .. } => {
            drawing::with_opacity(window, opacity, |window| component(key, window));
        }
    }
}

fn run(start: Point<Pixels>, em: Pixels, color: Color, glyphs: &[Glyph], window: &mut Window) {
    let (Some(first), Some(last)) = (glyphs.first(), glyphs.last()) else {
        return;
    };
    let ink = Bounds::new(
        start + point(px(first.x) - em / 4., em * -1.1),
        size(px(last.x - first.x) + em * 1.5, em * 1.5),
    );
    let tint = units::color(color);
    drawing::layer(window, ink, |window| {
        for glyph in glyphs {
            let at = start + point(px(glyph.x), px(glyph.y));
            let which = (glyph.face, glyph.id);
            report(match glyph.emoji {
                true => drawing::with_opacity(window, color.a, |window| {
                    drawing::glyph(window, at, which, em, None)
                }),
                false => drawing::glyph(window, at, which, em, Some(tint)),
            });
        }
    });
}
