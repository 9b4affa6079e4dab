//! Runs of text with their shadows and selection, list markers, and the caret.

use crate::{
    cache::Key,
    canvas::Canvas,
    pass::Pass,
    rounded::{Rounded, around, center, enclosing, grow, nearest, overlap, snap, snapped},
    scene::Edges,
    shade::{Ink, faded, rgb},
};
use gpui_mcp_html_layout::{Bullet, FragmentId, TextRun};
use gpui_mcp_html_markup::{
    NodeId, Pseudo,
    color::Color,
    geometry::{Point, Rect},
    style::{BackgroundBox, Shadow},
};
use std::{f32::consts::TAU, rc::Rc};

/// GPUI cannot blur glyphs, so a blurred shadow is faint copies: for each ring of them, its
/// radius in sigmas, their number, and its share of the Gaussian.
const RINGS: [(f32, u8, f32); 3] = [(0.55, 5, 0.3), (1.15, 8, 0.4), (1.95, 11, 0.3)];

impl Pass<'_> {
    pub fn text(&mut self, id: FragmentId, run: &TextRun) {
        let style = self.scene.style(id);
        let mut reach = run.font_size;
        for it in style.text_shadow.iter() {
            reach = reach.max(run.font_size + it.x.abs().max(it.y.abs()) + it.blur);
        }
        if !self.enter(id, reach) {
            return;
        }
        self.add_region(id);
        let device = self.geometry.space(id).device;
        let mut origin = device.point(run.origin);
        origin.y = nearest(origin.y);
        let draw = |canvas: &mut Canvas, origin: Point, color: Color| {
            canvas.glyphs(origin, run.font_size, device, color, &run.glyphs);
        };
        let highlight = self.highlight(id, run);
        let mut fill = style.text_fill_color.unwrap_or(style.color);
        // A placeholder has no box of its own to fade.
        if self.scene.fragments[id].pseudo == Some(Pseudo::Placeholder) {
            fill.a *= style.opacity;
        }
        if fill.a < 1. {
            self.text_background(id, run, origin);
        }
        for shadow in style.text_shadow.iter().rev() {
            for (Point { x, y }, color) in copies(shadow) {
                let (x, y) = (
                    origin.x + x * device.0[0],
                    nearest(origin.y + y * device.0[3]),
                );
                draw(&mut self.canvas, Point { x, y }, color);
            }
        }
        self.decorations(id, run, origin, false);
        let rect = device.bounds(self.scene.fragments[id].rect);
        let middle = Rect::new(rect.x, rect.y + rect.height / 2., rect.width, 0.);
        let in_field = self.selected.iter().find(|it| overlap(**it, middle));
        match highlight.as_ref().or(in_field) {
            None => draw(&mut self.canvas, origin, fill),
            Some(&selected) => {
                let clip = self.canvas.clip.rect;
                let selected = Rect::new(selected.x, clip.y, selected.width, clip.height);
                let color = self.selection_colors(self.scene.fragments[id].node).1;
                let parts = around(clip, selected).map(|part| (part, fill));
                for (part, color) in parts.chain([(selected, color)]) {
                    self.canvas
                        .within(&part.into(), |canvas| draw(canvas, origin, color));
                }
            }
        }
        self.decorations(id, run, origin, true);
    }

    /// `background-clip: text`. A glyph has one colour, so it is drawn again for each cell of a
    /// grid that is fine enough for the background.
    fn text_background(&mut self, id: FragmentId, run: &TextRun, origin: Point) {
        let scene = self.scene;

        let mut ancestors =
            std::iter::successors(scene.fragments[id].parent, |&it| scene.fragments[it].parent);
        let Some(owner) =
            ancestors.find(|&it| scene.style(it).background_color_clip() == BackgroundBox::Text)
        else {
            return;
        };
        let (fragment, style) = (&scene.fragments[owner], scene.style(owner));
        let Some(it) = fragment.as_box() else { return };
        let device = self.geometry.space(id).device;
        let edges = Edges::new(fragment.rect, it, style, device);
        let layers = style.background_layers().rev();
        let layers: Vec<_> = layers
            .filter_map(|it| self.layer(fragment.node, &it, &edges, device))
            .collect();
        let ink = |x: f32, y: f32| {
            let under = Ink::of(style.background_color);
            layers
                .iter()
                .fold(under, |under, it| it.ink(x, y).over(under))
        };
        let size = run.font_size * device.0[0];
        let area = enclosing(grow(device.bounds(scene.fragments[id].rect), size / 4.));
        let area = area
            .intersection(edges.border.rect)
            .intersection(self.canvas.clip.rect);
        let step = (size / 12.).ceil().max(3.);
        let count = |length: f32| 0..(length / step).ceil() as u32;
        let mut right = area.x;
        while right < area.right() {
            let (x, heights) = (right, [area.y + 0.5, center(area).y, area.bottom() - 0.5]);
            let alike = |other: f32| {
                heights
                    .iter()
                    .all(|&y| ink(x + 0.5, y).difference(ink(other, y)) < 0.02)
            };
            right += step;
            while right < area.right() && alike(right + step) {
                right += step;
            }
            let near = run.glyphs.iter().filter(|glyph| {
                let pen = origin.x + glyph.x * device.0[0];
                pen - size / 4. < right && x < pen + size * 1.25
            });
            let near: Rc<[_]> = near.copied().collect();
            let mut cells: Vec<(Rect, Ink)> = Vec::new();
            for y in count(area.height).map(|row| area.y + row as f32 * step) {
                let cell = Rect::new(x, y, right - x, step).intersection(area);
                let ink = ink(x + cell.width / 2., y + cell.height / 2.);
                match cells.last_mut() {
                    Some((above, same)) if same.difference(ink) < 0.02 => {
                        above.height += cell.height
                    }
                    _ => cells.push((cell, ink)),
                }
            }
            for (cell, ink) in cells {
                self.canvas.within(&cell.into(), |canvas| {
                    canvas.glyphs(origin, run.font_size, device, ink.color(), &near);
                });
            }
        }
    }

    pub fn bullet(&mut self, id: FragmentId, bullet: Bullet) {
        if !self.enter(id, 1.) {
            return;
        }
        self.add_region(id);
        let (color, device) = (self.scene.style(id).color, self.geometry.space(id).device);
        let exact = device.bounds(self.scene.fragments[id].rect);
        let (rect, pixel) = (snap(exact), device.0[0]);
        let at = |(x, y): (f32, f32)| (exact.x + x * exact.width, exact.y + y * exact.height);
        match bullet {
            Bullet::Square => self.canvas.fill(&rect.into(), color),
            Bullet::Disc => self.canvas.fill(&Rounded::even(rect, rect.width), color),
            Bullet::Circle => {
                let area = enclosing(grow(rect, pixel));
                let line = Rounded::even(rect, rect.width).moved(-area.x, -area.y);
                let key = Key::new("circle").color(color).numbers(&[pixel]);
                let (outer, inner) = (line.grown(pixel / 2.), line.grown(-pixel / 2.));
                self.canvas.tiled(area, area, key, |x, y| {
                    Ink::of(color).times(outer.coverage(x, y) - inner.coverage(x, y))
                });
            }
            Bullet::Closed => {
                let (base, tip) = if self.scene.style(id).is_rtl() {
                    (1., 0.14)
                } else {
                    (0., 0.86)
                };
                self.canvas
                    .path(&[(base, 0.), (tip, 0.5), (base, 1.)].map(at), None, color)
            }
            Bullet::Open => {
                self.canvas
                    .path(&[(0., 0.07), (0.5, 0.93), (1., 0.07)].map(at), None, color)
            }
        }
    }

    /// The highlight, and the text on it.
    fn selection_colors(&self, node: NodeId) -> (Color, Color) {
        let styles = self.scene.styles;
        let mut around = std::iter::once(node).chain(self.scene.dom.ancestors(node));
        match around.find_map(|it| styles.pseudo(it, Pseudo::Selection)) {
            Some(style) => (style.background_color, style.color),
            None if styles.get(node).is_some_and(|it| it.dark) => (rgb(0x99c8ff), rgb(0x3b3b3b)),
            None => (rgb(0x1967d2), Color::WHITE),
        }
    }

    /// Marks the selected part of a run of the document's text, and gives that in device pixels.
    fn highlight(&mut self, id: FragmentId, run: &TextRun) -> Option<Rect> {
        let (scene, fragment) = (self.scene, &self.scene.fragments[id]);
        let range = scene.inputs.selected.get(&run.source?)?;
        let ((left, right), whole) = (scene.layout.part_of_run(id, range)?, fragment.rect);
        let part = Rect::new(whole.x + left, whole.y, right - left, whole.height);
        let rect = snapped(self.geometry.space(id).device, part);
        let color = self.selection_colors(fragment.node).0;
        self.canvas.fill(&rect.into(), color);
        Some(rect)
    }

    pub fn selection(&mut self, id: FragmentId) {
        let (scene, space) = (self.scene, self.geometry.inner_space(id));
        let node = scene.fragments[id].node;
        let editing = scene.inputs.editing.as_ref().filter(|it| it.node == node);
        let (Some(editing), Some(lines)) = (editing, scene.layout.field(node)) else {
            return;
        };
        self.canvas.clip = space.clip.clone();
        let color = self.selection_colors(node).0;
        for rect in lines.selection(editing.selection.clone()) {
            let rect = snapped(space.device, rect);
            if self.canvas.shows(rect) {
                self.canvas.fill(&rect.into(), color);
                self.selected.push(rect);
            }
        }
    }

    /// The caret, and the line under what an input method composes.
    pub fn caret(&mut self, id: FragmentId) {
        let (scene, space) = (self.scene, self.geometry.inner_space(id));
        let (node, style) = (scene.fragments[id].node, scene.style(id));
        let editing = scene.inputs.editing.as_ref().filter(|it| it.node == node);
        let (Some(editing), Some(lines)) = (editing, scene.layout.field(node)) else {
            return;
        };
        self.canvas.clip = space.clip.clone();
        let pixel = space.device.0[0].floor().max(1.);
        for line in lines.selection(editing.marked.clone().unwrap_or_default()) {
            let mut rect = snapped(space.device, line);
            // The line may be taller than the font, which lies in its middle.
            let leading = (line.height - lines.caret(0).height).max(0.) / 2.;
            rect.y = nearest(rect.bottom() - leading * space.device.0[3]) - pixel;
            rect.height = pixel;
            self.canvas.fill(&rect.into(), style.color);
        }
        if let Some(offset) = editing.caret.filter(|_| editing.selection.is_empty()) {
            let mut rect = snapped(space.device, lines.caret(offset));
            let end = space.clip.rect.right();
            // At the very end of a full field it would fall just outside.
            if (end..=end + pixel).contains(&rect.x) {
                rect.x = end - pixel;
            }
            rect.width = pixel;
            self.canvas
                .fill(&rect.into(), style.caret_color.unwrap_or(style.color));
        }
    }
}

/// Where the copies of a run go, and their colours.
pub(crate) fn copies(shadow: &Shadow) -> Vec<(Point, Color)> {
    let (x, y, sigma) = (shadow.x, shadow.y, shadow.blur / 2.);
    if sigma < 0.5 {
        return vec![(Point { x, y }, shadow.color)];
    }
    let ring = |(radius, count, share): (f32, u8, f32)| {
        (0..count).map(move |index| {
            let (sin, cos) = (TAU * f32::from(index) / f32::from(count) + radius).sin_cos();
            let (x, y) = (x + cos * radius * sigma, y + sin * radius * sigma);
            (
                Point { x, y },
                faded(shadow.color, share / f32::from(count)),
            )
        })
    };
    RINGS.into_iter().flat_map(ring).collect()
}
