//! The native looks of form controls, as Chromium draws them on Linux.

use crate::{
    cache::Key,
    palette::{Mood, Palette},
    pass::Pass,
    rounded::{
        self, Rounded, all_sides, around, center, enclosing, grow, inset, nearest, sides, snap,
        snapped,
    },
    shade::{Ink, faded, rgb},
};
use gpui_mcp_html_layout::{Content, FragmentId, SLIDER_THUMB};
use gpui_mcp_html_markup::{
    Affine, Dom, NodeId, Pseudo, State,
    color::Color,
    geometry::Rect,
    style::{Appearance, Resize},
};

/// What stands in for the background and border.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Look {
    Button,
    Field,
    /// The widget is all there is.
    Bare,
}

/// The `type` of an `input`, or the tag of another element.
fn kind(dom: &Dom, node: NodeId) -> String {
    match dom.tag(node) {
        "input" => dom
            .attribute(node, "type")
            .unwrap_or("text")
            .to_ascii_lowercase(),
        tag => tag.to_owned(),
    }
}

pub(crate) fn number(dom: &Dom, node: NodeId, name: &str) -> Option<f32> {
    let number = dom.attribute(node, name)?.trim().parse::<f32>().ok();
    number.filter(|it| it.is_finite())
}

fn mood(dom: &Dom, node: NodeId) -> Mood {
    let state = dom.state(node);
    let disables = |it| dom.tag(it) == "fieldset" && dom.state(it).contains(State::DISABLED);
    if state.contains(State::DISABLED) || dom.ancestors(node).any(disables) {
        Mood::Disabled
    } else if state.contains(State::ACTIVE) {
        Mood::Pressed
    } else if state.contains(State::HOVER) {
        Mood::Hovered
    } else {
        Mood::Rest
    }
}

/// A CSS pixel, as a whole number of device pixels.
fn hairline(device: Affine) -> f32 {
    device.0[0].floor().max(1.)
}

/// A pill of this height across the middle of `rect`.
fn track(rect: Rect, height: f32) -> Rounded {
    let y = rect.y + (rect.height - height) / 2.;
    Rounded::even(Rect { y, height, ..rect }, height)
}

impl Pass<'_> {
    pub fn look(&self, id: FragmentId) -> Option<Look> {
        let (fragment, style) = (&self.scene.fragments[id], self.scene.style(id));
        if style.appearance == Appearance::None || fragment.pseudo.is_some() {
            let is_native = style.appearance == Appearance::Auto && !style.author_decorated;
            let is_button = fragment.pseudo == Some(Pseudo::FileButton);
            return (is_native && is_button).then_some(Look::Button);
        }
        let (dom, node) = (self.scene.dom, fragment.node);
        match kind(dom, node).as_str() {
            "checkbox" | "radio" | "range" => Some(Look::Bare),
            _ if style.author_decorated => None,
            "progress" | "meter" => Some(Look::Bare),
            "button" | "submit" | "reset" | "color" => Some(Look::Button),
            "textarea" | "select" => Some(Look::Field),
            _ => (fragment.as_box()?.content == Content::Field).then_some(Look::Field),
        }
    }

    pub fn control_face(&mut self, id: FragmentId, look: Look, rect: Rect, device: Affine) {
        let mood = match mood(self.scene.dom, self.scene.fragments[id].node) {
            Mood::Pressed if look == Look::Field => Mood::Hovered,
            mood => mood,
        };
        let palette = Palette::new(self.scene.style(id).dark, mood);
        let (fill, border) = match look {
            Look::Button => (palette.button, palette.button_border),
            Look::Field => (palette.paper, palette.border),
            Look::Bare => return,
        };
        let shape = Rounded::even(rect, 2.5 * device.0[0]);
        self.canvas
            .frame(&shape, fill, all_sides(hairline(device)), border);
    }

    pub fn select_arrow(&mut self, id: FragmentId, device: Affine) {
        let (fragment, style) = (&self.scene.fragments[id], self.scene.style(id));
        if style.appearance == Appearance::None {
            return;
        }
        let (rect, unit) = (snapped(device, fragment.padding_rect()), device.0[0]);
        let x = if style.is_rtl() {
            rect.x + 8. * unit
        } else {
            rect.right() - 8. * unit
        };
        let (x, y) = (nearest(x), center(rect).y.floor());
        let points = [(-4., -2.), (0., 2.), (4., -2.)].map(|(u, v)| (x + u * unit, y + v * unit));
        self.canvas.path(&points, Some(2. * unit), style.color);
    }

    pub fn resize_grip(&mut self, id: FragmentId) {
        let (fragment, style) = (&self.scene.fragments[id], self.scene.style(id));
        if style.resize == Resize::None {
            return;
        }
        let device = self.geometry.space(id).device;
        let (rect, unit) = (snapped(device, fragment.padding_rect()), hairline(device));
        let (x, y) = (rect.right() - 2. * unit, rect.bottom() - 2. * unit);
        let color = if style.dark {
            faded(Color::WHITE, 0.6)
        } else {
            faded(Color::BLACK, 0.6)
        };
        for length in [7. * unit, 3. * unit] {
            self.canvas
                .path(&[(x - length, y), (x, y - length)], Some(0.8 * unit), color);
        }
    }

    pub fn widget(&mut self, id: FragmentId, device: Affine) {
        let (scene, fragment) = (self.scene, &self.scene.fragments[id]);
        let (dom, node, style) = (scene.dom, fragment.node, scene.style(id));
        let (mood, native) = (mood(dom, node), self.look(id).is_some());
        let accented = |mood| Palette::accented(style.dark, mood, style.accent_color);
        let content = snapped(device, fragment.content_rect());
        match kind(dom, node).as_str() {
            kind @ ("checkbox" | "radio") if native => {
                let state = dom.state(node);
                let palette = match state.intersects(State::CHECKED | State::INDETERMINATE) {
                    true => accented(mood),
                    false => Palette::new(style.dark, mood),
                };
                let rect = snapped(device, fragment.rect);
                let (side, middle) = (rect.width.min(rect.height), center(rect));
                let rect = snap(Rect::new(
                    middle.x - side / 2.,
                    middle.y - side / 2.,
                    side,
                    side,
                ));
                match kind {
                    "radio" => self.radio(rect, state, &palette, device),
                    _ => self.checkbox(rect, state, &palette, device),
                }
            }
            "range" if fragment.pseudo.is_some() => self.thumb(content, &accented(mood), device),
            "range" => self.range(node, content, &accented(mood), device),
            "progress" => self.progress(node, content, &accented(Mood::Rest), device),
            "meter" => self.meter(
                node,
                device.bounds(fragment.content_rect()),
                style.dark,
                device,
            ),
            _ => {}
        }
    }

    fn checkbox(&mut self, rect: Rect, state: State, palette: &Palette, device: Affine) {
        let (shape, side) = (Rounded::even(rect, 2. * device.0[0]), rect.width);
        if state.contains(State::INDETERMINATE) {
            self.canvas.fill(&shape, palette.accent);
            let dash = inset(rect, sides([5.5, 2.5, 5.5, 2.5].map(|by| by * side / 13.)));
            self.canvas.fill(&snap(dash).into(), palette.paper);
        } else if state.contains(State::CHECKED) {
            self.canvas.fill(&shape, palette.accent);
            let points = [(0.2, 0.5), (0.4, 0.7), (0.8, 0.2)];
            let points = points.map(|(x, y)| (rect.x + x * side, rect.y + y * side));
            self.canvas.path(&points, Some(0.16 * side), palette.paper);
        } else {
            let shape = Rounded::even(rect, 2.5 * device.0[0]);
            self.canvas.frame(
                &shape,
                palette.paper,
                all_sides(hairline(device)),
                palette.border,
            );
        }
    }

    fn radio(&mut self, rect: Rect, state: State, palette: &Palette, device: Affine) {
        let (circle, checked) = (
            Rounded::even(rect, rect.width),
            state.contains(State::CHECKED),
        );
        let border = if checked {
            palette.accent
        } else {
            palette.border
        };
        self.canvas
            .frame(&circle, palette.paper, all_sides(hairline(device)), border);
        if checked {
            self.canvas
                .exact(&circle.grown(-0.2 * rect.width), palette.accent);
        }
    }

    /// How far from the left a part of the way along a control is.
    fn along(&self, node: NodeId, part: f32) -> f32 {
        match self.scene.styles.get(node).is_some_and(|it| it.is_rtl()) {
            true => 1. - part,
            false => part,
        }
    }

    /// A track that is filled from `from` to `to`. Its edges may lie between pixels.
    fn bar(&mut self, track: &Rounded, [from, to]: [f32; 2], palette: &Palette, device: Affine) {
        let rect = enclosing(track.rect);
        let outer = track.moved(-rect.x, -rect.y);
        let inner = outer.grown(-hairline(device));
        let (x, width) = (nearest(from.min(to)), (nearest(to) - nearest(from)).abs());
        let filled = Rect { x, width, ..rect };
        let parts = around(rect, filled).map(|part| (part, palette.track));
        for (part, color) in parts.chain([(filled, palette.slider)]) {
            let key = Key::new("track").color(color).color(palette.track_border);
            let key = key.numbers(&[outer.rect.x, outer.rect.y, outer.rect.height, inner.rect.y]);
            let ends = sides([rect.height, rect.height, 0., rect.height]);
            self.canvas.within(&part.into(), |canvas| {
                canvas.sliced(rect, ends, key, |x, y| {
                    let coverage = outer.coverage(x, y);
                    let edge = Ink::of(palette.track_border).times(coverage - inner.coverage(x, y));
                    edge.over(Ink::of(color)).times(coverage)
                });
            });
        }
    }

    fn range(&mut self, node: NodeId, rect: Rect, palette: &Palette, device: Affine) {
        let (unit, size) = (device.0[0], SLIDER_THUMB * device.0[0]);
        let part = self.along(node, self.scene.slider_fraction(node));
        let x = rect.x + (rect.width - size).max(0.) * part;
        let thumb = snap(Rect::new(x, center(rect).y - size / 2., size, size));
        let start = rect.x + rect.width * self.along(node, 0.);
        let track = track(grow(rect, -unit), 8. * unit);
        self.bar(&track, [start, center(thumb).x], palette, device);
        self.thumb(thumb, palette, device);
    }

    fn thumb(&mut self, rect: Rect, palette: &Palette, device: Affine) {
        let shape = Rounded::even(grow(rect, -device.0[0] / 2.), rect.width);
        self.canvas.exact(&shape, palette.slider);
    }

    fn progress(&mut self, node: NodeId, rect: Rect, palette: &Palette, device: Affine) {
        let fraction = self.scene.dom.element(node).and_then(|it| it.progress());
        // One with no value holds still, since nothing is drawn at rest.
        let span = fraction.map_or([0.4, 0.6], |it| [0., it]);
        let span = span.map(|part| rect.x + self.along(node, part) * rect.width);
        self.bar(&track(rect, rect.height / 2.), span, palette, device);
    }

    fn meter(&mut self, node: NodeId, rect: Rect, dark: bool, device: Affine) {
        let get = |name| number(self.scene.dom, node, name);
        let min = get("min").unwrap_or(0.);
        let max = get("max").unwrap_or(1.).max(min);
        let value = get("value").unwrap_or(0.).max(min).min(max);
        let low = get("low").unwrap_or(min).clamp(min, max);
        let high = get("high").unwrap_or(max).clamp(low, max);
        let optimum = get("optimum").unwrap_or((min + max) / 2.);
        // How many regions the value is from the best one.
        let distance = if optimum < low {
            usize::from(value > low) + usize::from(value > high)
        } else if optimum > high {
            usize::from(value < high) + usize::from(value < low)
        } else {
            usize::from(value < low || value > high)
        };
        let (colors, border) = match dark {
            true => ([0x74b374, 0xf2c812, 0xe98f6d], 0x858585),
            false => ([0x107c10, 0xffb900, 0xd83b01], 0xcbcbcb),
        };
        let track = Rounded::even(snap(track(rect, rect.height / 2.).rect), rect.height);
        let line = all_sides(hairline(device));
        self.canvas.frame(
            &track,
            Palette::new(dark, Mood::Rest).track,
            line,
            rgb(border),
        );
        let inside = track.inset(line);
        let width = nearest(inside.rect.width * rounded::unit((value - min) / (max - min)));
        let filled = Rect {
            x: inside.rect.x + (inside.rect.width - width) * self.along(node, 0.),
            width,
            ..inside.rect
        };
        self.canvas.within(&filled.into(), |canvas| {
            canvas.fill(&inside, rgb(colors[distance]))
        });
    }
}
