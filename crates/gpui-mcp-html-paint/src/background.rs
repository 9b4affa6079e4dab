//! The images and gradients of backgrounds.

use crate::{
    cache::Key,
    canvas::Canvas,
    gradient::Ramp,
    images::{Data, Source, describe},
    list::Bitmap,
    pass::Pass,
    rounded::nearest,
    scene::Edges,
    shade::{Ink, sample},
};

use gpui_mcp_html_markup::{
    Affine, NodeId,
    geometry::{Point, Rect, Size},
    style::{BackgroundLayer, BackgroundSize, Image, Length, Repeat},
};
use std::rc::Rc;

/// Tiles smaller than this are drawn several to a bitmap.
const BLOCK: f32 = 128.;

/// The tiles of a layer along one axis, in whole device pixels.
#[derive(Clone, Copy)]
struct Tiling {
    start: f32,
    size: f32,
    /// From one tile to the next, if it repeats.
    period: Option<f32>,
}

impl Tiling {
    fn new(area: [f32; 2], size: f32, position: &Length, repeat: Repeat, stretch: f32) -> Self {
        let [from, room] = area;
        let size = match repeat {
            Repeat::Round => room / (room / size).round().max(1.),
            _ => size,
        };
        let start = nearest(from + position.resolve((room - size) / stretch) * stretch);
        let (count, size) = ((room / size).floor(), size.round().max(1.));
        let (start, period) = match repeat {
            Repeat::Repeat | Repeat::Round => (start, Some(size)),
            Repeat::Space if count > 1. => {
                (from, Some(((room - size) / (count - 1.)).floor().max(size)))
            }
            Repeat::Space | Repeat::NoRepeat => (start, None),
        };
        Self {
            start,
            size,
            period,
        }
    }

    /// Where in its tile a position is, unless it is between tiles.
    fn within(&self, position: f32) -> Option<f32> {
        let offset = position - self.start;
        let offset = self
            .period
            .map_or(offset, |period| offset.rem_euclid(period));
        (offset >= 0. && offset < self.size).then_some(offset)
    }

    /// The length of a block of tiles, and where those start that reach from `from` to `to`.
    fn blocks(&self, from: f32, to: f32) -> (f32, Vec<f32>) {
        let Some(period) = self.period else {
            return (self.size, vec![self.start]);
        };
        let first = self.start + ((from - self.start) / period).floor() * period;
        let several = period < BLOCK && to - first > 2. * period;
        let step = if several {
            (BLOCK / period).ceil() * period
        } else {
            period
        };
        let count = ((to - first) / step).ceil().min(256.) as u32;
        let starts = (0..count).map(|index| first + index as f32 * step);
        (if several { step } else { self.size }, starts.collect())
    }
}

enum Fill {
    Gradient(Ramp),
    Pixels(Rc<Bitmap>),
}

/// One image of a background, in place.
pub(crate) struct Layer {
    fill: Fill,
    across: Tiling,
    down: Tiling,
}

impl Layer {
    /// At a position on the canvas.
    pub fn ink(&self, x: f32, y: f32) -> Ink {
        let (Some(x), Some(y)) = (self.across.within(x), self.down.within(y)) else {
            return Ink::NONE;
        };
        match &self.fill {
            Fill::Gradient(ramp) => ramp.ink(x, y),
            Fill::Pixels(bitmap) => {
                let (width, height) = (bitmap.width as f32, bitmap.height as f32);
                sample(
                    bitmap,
                    x * width / self.across.size,
                    y * height / self.down.size,
                )
            }
        }
    }

    /// Makes `key` stand for this too, as it lies from `origin`.
    pub fn add_to(&self, key: Key, origin: Point) -> Key {
        let key = match &self.fill {
            Fill::Gradient(ramp) => key.and(&ramp.key()),
            Fill::Pixels(bitmap) => key.bitmap(bitmap),
        };
        let axes = [(self.across, origin.x), (self.down, origin.y)];
        axes.into_iter().fold(key, |key, (it, from)| {
            key.numbers(&[it.start - from, it.size, it.period.unwrap_or(0.)])
        })
    }

    /// Fills the canvas's clip.
    pub fn paint(&self, canvas: &mut Canvas) {
        let (clip, across, down) = (canvas.clip.rect, self.across, self.down);
        let (width, lefts) = across.blocks(clip.x, clip.right());
        let (height, tops) = down.blocks(clip.y, clip.bottom());
        let sharp = Point { x: 1., y: 1. };
        for (&x, &y) in tops.iter().flat_map(|y| lefts.iter().map(move |x| (x, y))) {
            let rect = Rect::new(x, y, width, height);
            match &self.fill {
                _ if !canvas.shows(rect) => {}
                fill if (width, height) != (across.size, down.size) => {
                    let key = match fill {
                        Fill::Gradient(ramp) => ramp.key(),
                        Fill::Pixels(bitmap) => Key::new("tiles").bitmap(bitmap),
                    };
                    let periods = [across.period, down.period].map(|it| it.unwrap_or(0.));
                    let key = key.numbers(&[across.size, down.size]).numbers(&periods);
                    canvas.smooth(rect, sharp, key, |u, v| self.ink(x + u, y + v));
                }
                Fill::Pixels(bitmap) => canvas.stretched(rect, bitmap.clone()),
                Fill::Gradient(ramp) => {
                    // A small one is worth its pixels, since it can then take a clip's radii.
                    let small = width * height <= BLOCK * BLOCK;
                    let step = if small { sharp } else { ramp.step() };
                    canvas.smooth(rect, step, ramp.key(), |x, y| ramp.ink(x, y));
                }
            }
        }
    }
}

pub(crate) fn scaled(size: Size, by: f32) -> Size {
    Size {
        width: size.width * by,
        height: size.height * by,
    }
}

/// The factors with which `natural` just fits in `room`, and just covers it.
pub(crate) fn fits(natural: Size, room: Size) -> (f32, f32) {
    let (x, y) = (room.width / natural.width, room.height / natural.height);
    (x.min(y), x.max(y))
}

fn tile_size(size: &BackgroundSize, natural: Option<Size>, room: Size) -> Size {
    let (width, height) = match (size, natural) {
        (BackgroundSize::Contain, Some(it)) => return scaled(it, fits(it, room).0),
        (BackgroundSize::Cover, Some(it)) => return scaled(it, fits(it, room).1),
        (BackgroundSize::Contain | BackgroundSize::Cover, None) => return room,
        (BackgroundSize::Size(width, height), _) => (
            width.as_ref().map(|it| it.resolve(room.width)),
            height.as_ref().map(|it| it.resolve(room.height)),
        ),
    };
    match (width, height, natural) {
        (Some(width), None, Some(it)) => scaled(it, width / it.width),
        (None, Some(height), Some(it)) => scaled(it, height / it.height),
        (None, None, Some(it)) => it,
        _ => Size {
            width: width.unwrap_or(room.width),
            height: height.unwrap_or(room.height),
        },
    }
}

impl Pass<'_> {
    fn image(&mut self, node: NodeId, url: &str) -> Option<Rc<Source>> {
        let found = self.images.by_url(url);
        if let Err(fault) = &found {
            self.warn(node, format!("{} cannot be shown: {fault}", describe(url)));
        }
        found.ok()
    }

    pub fn layer(
        &mut self,
        node: NodeId,
        layer: &BackgroundLayer,
        edges: &Edges,
        device: Affine,
    ) -> Option<Layer> {
        let (area, stretch) = (edges.of(layer.origin).rect, device.stretch());
        let room = Size {
            width: area.width / stretch.x,
            height: area.height / stretch.y,
        };
        let source = match &layer.image {
            Image::Url(url) => Some(self.image(node, url)?),
            Image::Gradient(_) => None,
        };
        let size = tile_size(&layer.size, source.as_ref().map(|it| it.size), room);
        if !(size.width > 0. && size.height > 0.) {
            return None;
        }
        let ((x, y), (repeat_x, repeat_y)) = (&layer.position, layer.repeat);
        let across = Tiling::new(
            [area.x, area.width],
            size.width * stretch.x,
            x,
            repeat_x,
            stretch.x,
        );
        let down = Tiling::new(
            [area.y, area.height],
            size.height * stretch.y,
            y,
            repeat_y,
            stretch.y,
        );
        let tile = Size {
            width: across.size,
            height: down.size,
        };
        let fill = match &layer.image {
            Image::Gradient(gradient) => Fill::Gradient(Ramp::new(gradient, tile, stretch)),
            Image::Url(url) => {
                let source = source?;
                let pixels = source.pixels(self.canvas.bitmaps, tile, size, &[]);
                if let Some(complaint) = source.complaint() {
                    self.warn(node, format!("{} {complaint}", describe(url)));
                }
                if matches!(&source.data, Data::Vector(svg) if !svg.labels.is_empty()) {
                    self.warn(
                        node,
                        format!(
                            "a background or a mask cannot show the text of {}",
                            describe(url)
                        ),
                    );
                }
                Fill::Pixels(pixels?)
            }
        };
        Some(Layer { fill, across, down })
    }
}
