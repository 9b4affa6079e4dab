//! `filter` and `backdrop-filter`, on the items of a group.

use crate::{
    cache::Key,
    canvas::{Canvas, Clip, quad},
    list::{Item, Shape},
    rounded::{Rounded, enclosing, grow, nearest},
    shade::{Ink, bake, bleed, extent, faded, sample},
    text::copies,
    transition::place,
};
use gpui_mcp_html_markup::{
    Affine,
    color::Color,
    geometry::{Corners, Point, Rect, Sides},
    style::{Filter, Shadow},
};

/// A larger area is blurred at a lower resolution.
const MAX_BLURRED_PIXELS: f32 = 512. * 512.;

/// Shadows, backdrops and blurred text are copies, which multiply when one holds another.
const MAX_COPIES: usize = 20_000;

/// How far the filters spread a picture, in CSS pixels.
pub(crate) fn spread(filters: &[Filter]) -> f32 {
    let each = filters.iter().map(|filter| match filter {
        Filter::Blur(sigma) => 3. * sigma,
        Filter::DropShadow(it) => 3. * it.blur + it.x.abs().max(it.y.abs()),
        _ => 0.,
    });
    each.sum()
}

/// Each channel's weights for red, green and blue, and what is added to it.
type Mixer = [[f32; 4]; 3];

/// The matrices of the Filter Effects specification.
fn mixer(filter: Filter) -> Option<Mixer> {
    let linear = |by: f32, plus: f32| [[by, 0., 0., plus], [0., by, 0., plus], [0., 0., by, plus]];
    let add = |a: Mixer, by: f32, b: Mixer, and_by: f32| -> Mixer {
        std::array::from_fn(|i| std::array::from_fn(|j| a[i][j] * by + b[i][j] * and_by))
    };
    let (same, grey) = (linear(1., 0.), [[0.2126, 0.7152, 0.0722, 0.]; 3]);
    let toward = |other: Mixer, part: f32| add(same, 1. - part, other, part);
    Some(match filter {
        Filter::Brightness(by) => linear(by, 0.),
        Filter::Contrast(by) => linear(by, (1. - by) / 2.),
        Filter::Invert(part) => toward(linear(-1., 1.), part.min(1.)),
        Filter::Grayscale(part) => toward(grey, part.min(1.)),
        Filter::Saturate(by) => toward(grey, 1. - by),
        Filter::Sepia(part) => {
            let sepia = [
                [0.393, 0.769, 0.189, 0.],
                [0.349, 0.686, 0.168, 0.],
                [0.272, 0.534, 0.131, 0.],
            ];
            toward(sepia, part.min(1.))
        }
        Filter::HueRotate(degrees) => {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let turn = [
                [-0.213, -0.715, 0.928, 0.],
                [0.143, 0.140, -0.283, 0.],
                [-0.787, 0.715, 0.072, 0.],
            ];
            add(toward(grey, 1. - cos), 1., turn, sin)
        }
        Filter::Opacity(_) | Filter::Blur(_) | Filter::DropShadow(_) => return None,
    })
}

fn mix(mixer: &Mixer, color: Color) -> Color {
    let channel =
        |[r, g, b, plus]: [f32; 4]| (r * color.r + g * color.g + b * color.b + plus).clamp(0., 1.);
    Color {
        r: channel(mixer[0]),
        g: channel(mixer[1]),
        b: channel(mixer[2]),
        a: color.a,
    }
}

impl Canvas<'_> {
    /// Takes `count` from the copies that the picture may still make.
    fn may_copy(&mut self, count: usize) -> bool {
        let allowed = self.copies + count <= MAX_COPIES;
        self.copies += if allowed { count } else { 0 };
        self.bitmaps.exhausted |= !allowed;
        allowed
    }

    /// Filters the items from `start` on. `zoom` is the device pixels to their CSS pixel. A
    /// backdrop has `within`, beyond which a blur does not reach.
    pub fn filter(&mut self, start: usize, filters: &[Filter], zoom: f32, within: Option<Rect>) {
        for &filter in filters {
            match filter {
                Filter::Opacity(part) if part < 1. => {
                    self.fade(start, part);
                }
                Filter::Blur(sigma) => self.blur(start, sigma * zoom, within),
                Filter::DropShadow(shadow) => self.drop_shadow(start, &shadow, zoom),
                _ => mixer(filter)
                    .into_iter()
                    .for_each(|it| self.recolor(start, &it)),
            }
        }
    }

    /// Draws again, filtered, what lies under `shape` from the item `from` on.
    pub fn backdrop(&mut self, from: usize, shape: &Rounded, filters: &[Filter], zoom: f32) {
        let (clip, start) = (self.clip.and(shape), self.items.len());
        for index in from..start {
            let item = &self.items[index];
            let clip = item.clip.intersection(clip.rect);
            let shows = !extent(&item.shape, self.scale)
                .intersection(clip)
                .is_empty();
            if shows && !matches!(item.shape, Shape::Component { .. }) {
                let shape = item.shape.clone();
                self.items.push(Item { clip, shape });
            }
        }
        if !self.may_copy(self.items.len() - start) {
            return self.items.truncate(start);
        }
        self.filter(start, filters, zoom, Some(clip.rect));
        self.clip_group(start, &clip);
    }

    /// Clips the items from `start` on once more.
    pub fn clip_group(&mut self, start: usize, clip: &Clip) {
        for item in self.items.split_off(start) {
            self.clip = clip.and(&item.clip.into());
            self.draw(item.shape);
        }
    }

    fn recolor(&mut self, start: usize, mixer: &Mixer) {
        for item in &mut self.items[start..] {
            match &mut item.shape {
                Shape::Quad {
                    fill, border_color, ..
                } => {
                    (*fill, *border_color) = (mix(mixer, *fill), mix(mixer, *border_color));
                }
                Shape::Shadow { color, .. } | Shape::Glyphs { color, .. } => {
                    *color = mix(mixer, *color)
                }
                Shape::Bitmap { bitmap, .. } => {
                    let key = Key::new("recoloured")
                        .bitmap(bitmap)
                        .numbers(mixer.as_flattened());
                    let (width, height) = (bitmap.width, bitmap.height);
                    let make = || {
                        let mut made = bake(width, height, |x, y| {
                            Ink::of(mix(mixer, sample(bitmap, x, y).color()))
                        });
                        bleed(&mut made);
                        made
                    };
                    if let Some(made) = self.bitmaps.get(key, (width, height), make) {
                        *bitmap = made;
                    }
                }
                Shape::Component { .. } => {}
            }
        }
    }

    fn drop_shadow(&mut self, start: usize, shadow: &Shadow, zoom: f32) {
        if !self.may_copy(self.items.len() - start) {
            return;
        }
        let items = self.items.split_off(start);
        let shift = Affine::translation(nearest(shadow.x * zoom), nearest(shadow.y * zoom));
        for item in items
            .iter()
            .filter(|it| !matches!(it.shape, Shape::Component { .. }))
        {
            let mut item = item.clone();
            place(&mut item, shift);
            self.items.push(item);
        }
        let Color { r, g, b, a } = shadow.color;
        self.recolor(start, &[r, g, b].map(|channel| [0., 0., 0., channel]));
        self.drop_hidden_text(start);
        self.blur(start, shadow.blur * zoom, None);
        self.items[start..]
            .iter_mut()
            .for_each(|item| item.shape.fade(a));
        self.items.extend(items);
    }

    /// In a silhouette, text on an opaque box adds nothing.
    fn drop_hidden_text(&mut self, start: usize) {
        let mut items = self.items.split_off(start);
        let boxes: Vec<_> = items.iter().filter_map(opaque_area).take(64).collect();
        items.retain(|item| {
            let area = extent(&item.shape, self.scale).intersection(item.clip);
            !item.shape.is_drawn_by_host() || !boxes.iter().any(|it| it.encloses(area))
        });
        self.items.extend(items);
    }

    fn blur(&mut self, start: usize, sigma: f32, within: Option<Rect>) {
        if sigma < 0.4 {
            return;
        }
        let items = self.items.split_off(start);
        let area = within.unwrap_or_else(|| enclosing(grow(self.bounds(&items), 3. * sigma)));
        self.clip = area.into();
        if let [
            Item {
                shape:
                    Shape::Quad {
                        rect,
                        radii,
                        fill,
                        border,
                        ..
                    },
                ..
            },
        ] = items[..]
            && border == Sides::default()
        {
            return self.draw(match within {
                Some(_) => quad(rect, radii, fill),
                None => Shape::Shadow {
                    rect,
                    radii,
                    sigma,
                    color: fill,
                },
            });
        }
        let (mut flat, mut legible) = (Vec::new(), Vec::<Item>::new());
        for mut item in items {
            match item.shape {
                // What remains of text under a wide blur is a bar as tall as its small letters.
                Shape::Glyphs {
                    origin,
                    size,
                    color,
                    ..
                } if sigma >= size * self.scale / 5. => {
                    let (run, em) = (extent(&item.shape, self.scale), size * self.scale);
                    let bar = Rect::new(
                        run.x + 0.1 * em,
                        origin.y - 0.6 * em,
                        run.width - 0.6 * em,
                        0.6 * em,
                    );
                    item.shape = quad(bar, Corners::default(), faded(color, 0.3));
                    flat.push(item);
                }
                Shape::Glyphs { .. } | Shape::Component { .. } => legible.push(item),
                _ => {
                    if let Some(cover) = opaque_area(&item) {
                        legible.retain(|it| !cover.encloses(extent(&it.shape, self.scale)));
                    }
                    flat.push(item);
                }
            }
        }
        let step = (sigma / 2.)
            .max(1.)
            .max((area.width * area.height / MAX_BLURRED_PIXELS).sqrt());
        let key = Key::new("blur").numbers(&[sigma]);
        if !flat.is_empty()
            && let Some(bitmap) =
                self.flatten_with(&flat, area, step, key, |it| it.blur(sigma / step))
        {
            self.stretched(area, bitmap);
        }
        for item in legible {
            self.clip = grow(item.clip, (3. * sigma).ceil())
                .intersection(area)
                .into();
            let Shape::Glyphs {
                origin,
                size,
                color,
                glyphs,
            } = item.shape
            else {
                self.draw(item.shape);
                continue;
            };
            let copies = copies(&Shadow {
                blur: 2. * sigma,
                color,
                ..Shadow::default()
            });
            if !self.may_copy(copies.len()) {
                break;
            }
            for (Point { x, y }, color) in copies {
                let origin = Point {
                    x: origin.x + x,
                    y: nearest(origin.y + y),
                };
                self.draw(Shape::Glyphs {
                    origin,
                    size,
                    color,
                    glyphs: glyphs.clone(),
                });
            }
        }
    }
}

fn opaque_area(item: &Item) -> Option<Rounded> {
    match item.shape {
        Shape::Quad {
            rect, radii, fill, ..
        } if fill.a >= 1. => Some(Rounded::circular(rect.intersection(item.clip), radii)),
        _ => None,
    }
}
