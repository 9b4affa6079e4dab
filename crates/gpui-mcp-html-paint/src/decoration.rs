//! Underlines, overlines and lines through text.

use crate::{
    cache::Key,
    canvas::Canvas,
    dashes::Dashes,
    pass::Pass,
    rounded::{between, grow, nearest, unit},
    shade::Ink,
};
use gpui_mcp_html_layout::{FragmentId, Level, TextRun};
use gpui_mcp_html_markup::{
    ComputedStyle, Pseudo,
    geometry::{Point, Rect},
    style::{DecorationLines, DecorationStyle, Position},
};
use std::f32::consts::TAU;

/// The part of a letter's advance that crosses an underline. The host gives no outlines, and
/// these hold for most Latin fonts.
fn descender(letter: char) -> Option<(f32, f32)> {
    Some(match letter {
        'g' => (0.18, 0.82),
        'j' => (-0.07, 0.62),
        'p' => (0.14, 0.29),
        'q' => (0.71, 0.86),
        'y' => (0.12, 0.5),
        _ => return None,
    })
}

impl Pass<'_> {
    /// `over` picks the lines that lie over the text, or those under it.
    pub fn decorations(&mut self, id: FragmentId, run: &TextRun, origin: Point, over: bool) {
        let scene = self.scene;
        if scene.fragments[id].pseudo == Some(Pseudo::Marker) {
            return;
        }
        let mut next = Some(id);
        let mut last: Option<&ComputedStyle> = None;
        while let Some(owner) = next {
            let (fragment, style) = (&scene.fragments[owner], scene.style(owner));
            // A run has the style of its box.
            let seen = last
                .replace(style)
                .is_some_and(|last| std::ptr::eq(last, style));
            if !seen && style.text_decoration_line != DecorationLines::default() {
                self.decorate(id, run, origin, style, over);
            }
            let apart = fragment.as_box().is_some_and(|it| {
                matches!(it.level, Level::Atomic | Level::Float)
                    || matches!(style.position, Position::Absolute | Position::Fixed)
            });
            next = fragment.parent.filter(|_| !apart);
        }
    }

    fn decorate(
        &mut self,
        id: FragmentId,
        run: &TextRun,
        origin: Point,
        style: &ComputedStyle,
        over: bool,
    ) {
        let device = self.geometry.space(id).device;
        let (text, stretch) = (device.bounds(self.scene.fragments[id].rect), device.0[3]);
        let exact = style
            .text_decoration_thickness
            .map_or(style.font_size / 10., f32::round);
        let exact = (exact * stretch).max(1.);
        let (thickness, lines) = (exact.floor(), style.text_decoration_line);
        let (left, right) = (nearest(text.x), nearest(text.right()));
        let line = |y: f32| between(left, nearest(y), right, nearest(y) + thickness);
        let ascent = nearest(origin.y - text.y);
        if over {
            if lines.line_through {
                stroke(
                    &mut self.canvas,
                    line(origin.y - ascent / 3. - exact / 2.),
                    exact,
                    style,
                    1.,
                );
            }
            return;
        }
        if lines.overline {
            stroke(
                &mut self.canvas,
                line(origin.y - ascent - thickness),
                exact,
                style,
                -1.,
            );
        }
        if !lines.underline {
            return;
        }
        let gap = style
            .text_underline_offset
            .map_or((exact / 2.).ceil(), |it| it * stretch);
        let line = line(origin.y + nearest(gap));
        let mut parts = Vec::new();
        let mut from = left;
        let letters = self.scene.layout.text(run);
        let crosses = gap < 0.2 * run.font_size * stretch;
        for (index, glyph) in run.glyphs.iter().enumerate().filter(|_| crosses) {
            let letter = letters.get(glyph.index..).and_then(|it| it.chars().next());
            let Some((start, end)) = letter.and_then(descender) else {
                continue;
            };
            let pen = |x: f32| origin.x + x * device.0[0];
            let next = run
                .glyphs
                .get(index + 1)
                .map_or(text.right(), |it| pen(it.x));
            let at = |part: f32| pen(glyph.x) + part * (next - pen(glyph.x));
            parts.push((from, nearest(at(start) - exact)));
            from = nearest(at(end) + exact);
        }
        parts.push((from, right));
        for (from, to) in parts {
            let clip = self.canvas.clip.rect;
            let part = between(from, clip.y, to, clip.bottom());
            self.canvas.within(&part.into(), |canvas| {
                stroke(canvas, line, exact, style, 1.)
            });
        }
    }
}

/// A double line or a wave goes down from `line`, or up where `direction` is -1. `exact` is the
/// thickness before it was cut to whole pixels.
fn stroke(canvas: &mut Canvas, line: Rect, exact: f32, style: &ComputedStyle, direction: f32) {
    let color = style.text_decoration_color;
    let aside = Rect {
        y: line.y + direction * nearest(exact + 1.),
        ..line
    };
    let key = Key::new("decoration").color(color).numbers(&[exact]);
    match style.text_decoration_style {
        DecorationStyle::Solid => canvas.fill(&line.into(), color),
        DecorationStyle::Double => {
            canvas.fill(&line.into(), color);
            canvas.fill(&aside.into(), color);
        }
        kind @ (DecorationStyle::Dotted | DecorationStyle::Dashed) => {
            let height = nearest(exact);
            let y = line.y + line.height - height;
            let line = Rect { y, height, ..line };
            let dashes = Dashes::of_line(kind == DecorationStyle::Dotted, height, line.width);
            canvas.tiled(line, line, key.id(kind as u64), |x, y| {
                Ink::of(color).times(dashes.coverage(Point { x, y }))
            });
        }
        DecorationStyle::Wavy => {
            let period = 1. + 2. * nearest(2. * exact + 0.5);
            let height = 0.29 * (0.5 + nearest(3. * exact + 0.5));
            let mut area = grow(aside, height.ceil() + 1.);
            (area.x, area.width) = (line.x, line.width);
            canvas.tiled(area, area, key, |x, y| {
                let (sin, cos) = (TAU * x / period).sin_cos();
                let slope = height * cos * TAU / period;
                let distance = (y - area.height / 2. - height * sin).abs() / slope.hypot(1.);
                Ink::of(color).times(unit(exact / 2. + 0.5 - distance))
            });
        }
    }
}
