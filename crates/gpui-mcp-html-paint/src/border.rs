//! Borders and outlines, in every style.

use crate::{
    cache::Key,
    canvas::Canvas,
    dashes::Dashes,
    rounded::{Rounded, all_sides, around, each_side, inset, sides, unit},
    shade::{Ink, rgb},
};
use gpui_mcp_html_markup::{
    color::Color,
    geometry::{Point, Sides},
    style::BorderStyle,
};

/// In device pixels. The arrays go clockwise from the top.
#[derive(Clone, Copy)]
pub(crate) struct Border {
    pub widths: [f32; 4],
    pub styles: [BorderStyle; 4],
    pub colors: [Color; 4],
}

impl Border {
    pub fn even(width: f32, style: BorderStyle, color: Color) -> Self {
        Self {
            widths: [width; 4],
            styles: [style; 4],
            colors: [color; 4],
        }
    }

    fn present(&self) -> impl Iterator<Item = usize> {
        (0..4).filter(|&side| self.widths[side] > 0.)
    }

    /// Whether nothing under it shows.
    pub fn is_opaque(&self) -> bool {
        self.present()
            .all(|side| self.styles[side] == BorderStyle::Solid && self.colors[side].a >= 1.)
    }

    /// Draws `fill` and then the border.
    pub fn paint(&self, canvas: &mut Canvas, shape: &Rounded, fill: Color) {
        let Some(first) = self.present().find(|&side| self.colors[side].a > 0.) else {
            return canvas.fill(shape, fill);
        };
        let color = self.colors[first];
        let plain =
            |side: usize| self.styles[side] == BorderStyle::Solid && self.colors[side] == color;
        if self.present().all(plain) {
            return canvas.frame(shape, fill, sides(self.widths), color);
        }
        canvas.fill(shape, fill);

        let styles = self.styles.map(|style| f32::from(style as u8));
        let key = Key::new("border")
            .radii(shape)
            .numbers(&self.widths)
            .numbers(&styles);
        let key = self.colors.into_iter().fold(key, Key::color);
        let mut ends = each_side(&shape.reach());
        for (end, width) in ends.iter_mut().zip(self.widths) {
            *end = end.max(width).ceil() + 1.;
        }
        let rect = shape.rect;
        let pen = std::cell::LazyCell::new(|| Pen::new(self, shape.moved(-rect.x, -rect.y)));
        let ink = |x, y| pen.ink(x, y);
        let is_broken =
            |side: usize| matches!(self.styles[side], BorderStyle::Dashed | BorderStyle::Dotted);
        if !self.present().any(is_broken) {
            return canvas.sliced(rect, sides(ends), key, ink);
        }
        // A curve leaves the straight border by less than a third of its radius.
        let mut bands = each_side(&shape.reach());
        for (band, width) in bands.iter_mut().zip(self.widths) {
            *band = (width + *band * 0.3).ceil() + if *band > 0. { 1. } else { 0. };
        }
        for band in around(rect, inset(rect, sides(bands))) {
            canvas.tiled(rect, band, key.clone(), ink);
        }
    }
}

/// A border as a function of position.
struct Pen {
    border: Border,
    outer: Rounded,
    inner: Rounded,
    /// Where the lines of a double border end and start, and the middle of the border.
    thirds: [Rounded; 2],
    middle: Rounded,
    /// For each side, its outer and inner half.
    inks: [[Ink; 2]; 4],
    dashes: [Option<Dashes>; 4],
}

impl Pen {
    fn new(border: &Border, outer: Rounded) -> Self {
        let part = |part: fn(f32) -> f32| -> Sides<f32> { sides(border.widths.map(part)) };
        let centre_line = outer.inset(part(|width| width / 2.));
        let inks = std::array::from_fn(|side| {
            let color = border.colors[side];
            let (dark, light) = relief(color);
            let (sunk, raised) = match side {
                0 | 3 => (dark, light),
                _ => (light, dark),
            };
            match border.styles[side] {
                BorderStyle::Inset => [sunk, sunk],
                BorderStyle::Outset => [raised, raised],
                BorderStyle::Groove if border.widths[side] > 1. => [sunk, raised],
                BorderStyle::Ridge if border.widths[side] > 1. => [raised, sunk],
                _ => [color, color],
            }
            .map(Ink::of)
        });
        let mut halves = part(|width| (width / 2.).ceil());
        (halves.right, halves.bottom) = (
            border.widths[1] - halves.right,
            border.widths[2] - halves.bottom,
        );
        Self {
            border: *border,
            outer,
            inner: outer.inset(sides(border.widths)),
            thirds: [
                outer.inset(part(|width| (width / 3.).round())),
                outer.inset(part(|width| width - (width / 3.).round())),
            ],
            middle: outer.inset(halves),
            inks,
            dashes: std::array::from_fn(|side| {
                let (style, width) = (border.styles[side], border.widths[side]);
                Dashes::of_border(style, width, side, &outer, &centre_line)
            }),
        }
    }

    fn ink(&self, x: f32, y: f32) -> Ink {
        let ring = self.outer.coverage(x, y) - self.inner.coverage(x, y);
        if ring <= 0. {
            return Ink::NONE;
        }
        // A point belongs to the side that it is the smallest part of the way through.
        let (rect, widths) = (self.outer.rect, &self.border.widths);
        let depths = [y, rect.width - x, rect.height - y, x];
        let (mut first, mut second) = ((0, f32::MAX), (0, f32::MAX));
        for side in (0..4).filter(|&side| widths[side] > 0.) {
            let part = (side, depths[side] / widths[side]);
            if part.1 < first.1 {
                (first, second) = (part, first);
            } else if part.1 < second.1 {
                second = part;
            }
        }
        let own = self.side_ink(first.0, x, y);
        if second.1 == f32::MAX {
            return own.times(ring);
        }
        let (a, b) = (widths[first.0], widths[second.0]);
        let from_mitre = (second.1 - first.1) * a * b / (a * a + b * b).sqrt();
        match unit(0.5 - from_mitre) {
            0. => own.times(ring),
            part => own.toward(self.side_ink(second.0, x, y), part).times(ring),
        }
    }

    fn side_ink(&self, side: usize, x: f32, y: f32) -> Ink {
        let [outer, inner] = self.inks[side];
        match (self.border.styles[side], &self.dashes[side]) {
            (_, Some(dashes)) => outer.times(dashes.coverage(Point { x, y })),
            (BorderStyle::Double, _) if self.border.widths[side] >= 3. => {
                let [from, to] = &self.thirds;
                outer.times(1. - from.coverage(x, y) + to.coverage(x, y))
            }
            (BorderStyle::Groove | BorderStyle::Ridge, _) => {
                outer.toward(inner, self.middle.coverage(x, y))
            }
            _ => outer,
        }
    }
}

/// The shaded and the lit colour of a border in relief.
fn relief(color: Color) -> (Color, Color) {
    let value = color.r.max(color.g).max(color.b);
    let changed = |by: f32| {
        let new = (value + by).clamp(0., 1.);
        let channel = |old: f32| if value > 0. { old * new / value } else { new };
        Color {
            r: channel(color.r),
            g: channel(color.g),
            b: channel(color.b),
            a: color.a,
        }
    };
    match color.luminance() {
        it if it <= rgb(0x202020).luminance() => (changed(0.33), changed(0.66)),
        it if it > rgb(0xebebeb).luminance() => (changed(-0.33), color),
        _ => (changed(-0.33), changed(0.33)),
    }
}

/// `outline-style: auto`: two pixels of `color`, and one around them that contrasts with it.
pub(crate) fn focus_ring(
    canvas: &mut Canvas,
    edge: &Rounded,
    pixel: f32,
    color: Color,
    halo: Color,
) {
    let least = Point {
        x: 3. * pixel,
        y: 3. * pixel,
    };
    let radii = edge.radii.map(|r| if r.x < least.x { least } else { r });
    let ring = Rounded::new(edge.rect, radii);
    canvas.ring(&ring.inset(all_sides(-pixel)), 2. * pixel, halo);
    canvas.ring(&ring, 2. * pixel, color);
}
