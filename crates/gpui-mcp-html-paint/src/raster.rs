//! Draws a display list with no GPUI, for tests. Its glyphs must come from the test host.

use crate::{
    list::{Bitmap, Item, Shape},
    rounded::{enclosing, grow, snap},
    shade::{Ink, extent},
    surface::Surface,
    transition::place,
};
use gpui_mcp_html_layout::TestHost;
use gpui_mcp_html_markup::{
    Affine,
    geometry::{Rect, Size},
};
use resvg::tiny_skia::{FillRule, Mask, PathBuilder, Transform};
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};

/// In device pixels. Components are left out.
pub fn rasterize(items: &[Item], viewport: Size, scale: f32) -> Bitmap {
    let area = enclosing(Rect::new(
        0.,
        0.,
        viewport.width * scale,
        viewport.height * scale,
    ));
    let mut surface = Surface::new(area, (area.width as u32, area.height as u32));
    for mut item in items.iter().cloned() {
        place(&mut item, Affine::scaling(scale, scale));
        item.clip = snap(item.clip).intersection(area);
        surface.draw(&item);
        draw_glyphs(&mut surface, &item, scale);
    }
    surface.into_bitmap()
}

impl Bitmap {
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let at = (y * self.width + x) as usize * 4;
        std::array::from_fn(|channel| self.rgba[at + channel])
    }
}

fn draw_glyphs(surface: &mut Surface, item: &Item, scale: f32) {
    let Shape::Glyphs {
        origin,
        size,
        color,
        glyphs,
    } = &item.shape
    else {
        return;
    };
    let area =
        enclosing(grow(extent(&item.shape, scale), size * scale / 2.)).intersection(item.clip);
    let Some(mut mask) = Mask::new(area.width as u32, area.height as u32) else {
        return;
    };
    for glyph in glyphs.iter() {
        let (face, mut outline) = (TestHost::face(glyph.face), Outline(PathBuilder::new()));
        face.outline_glyph(GlyphId(glyph.id as u16), &mut outline);
        let zoom = size * scale / face.units_per_em() as f32;
        // GPUI and Chromium both keep four positions of a glyph within a pixel.
        let x = ((origin.x + glyph.x * scale) * 4.).round() / 4. - area.x;
        let y = (origin.y + glyph.y * scale).round() - area.y;
        if let Some(path) = outline.0.finish() {
            let transform = Transform::from_row(zoom, 0., 0., -zoom, x, y);
            mask.fill_path(&path, FillRule::Winding, true, transform);
        }
    }
    for (row, coverage) in mask.data().chunks(area.width as usize).enumerate() {
        let start = (area.y as usize + row) * surface.width + area.x as usize;
        for (pixel, &coverage) in surface.pixels[start..].iter_mut().zip(coverage) {
            *pixel = Ink::of(*color)
                .times(f32::from(coverage) / 255.)
                .over(*pixel);
        }
    }
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
