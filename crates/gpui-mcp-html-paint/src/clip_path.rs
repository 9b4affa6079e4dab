//! `clip-path`.

use crate::{
    bake::mask,
    cache::Key,
    canvas::{Canvas, Clip},
    rounded::{Rounded, enclosing, inset, sides, snapped},
};
use gpui_mcp_html_markup::{
    Affine,
    geometry::{Point, Rect},
    style::{ClipPath, Length},
};
use std::f32::consts::SQRT_2;

/// In the document's coordinates.
pub(crate) enum Outline {
    Rounded(Rounded),
    Polygon(Vec<Point>),
}

impl Outline {
    /// `rect` is the border box.
    pub fn new(path: &ClipPath, rect: Rect) -> Self {
        let size = |(x, y): &(Length, Length)| Point {
            x: x.resolve(rect.width),
            y: y.resolve(rect.height),
        };
        let closest = |center| {
            let Point { x, y } = size(center);
            Point {
                x: x.abs().min((rect.width - x).abs()),
                y: y.abs().min((rect.height - y).abs()),
            }
        };
        let ellipse = |center, radius: Point| {
            let (x, y) = (rect.x - radius.x, rect.y - radius.y);
            let rect = Rect::new(x, y, 2. * radius.x, 2. * radius.y).moved(size(center));
            Self::Rounded(Rounded::new(rect, [radius; 4]))
        };
        match path {
            ClipPath::Inset { sides: by, radius } => {
                let by = sides([
                    by.top.resolve(rect.height),
                    by.right.resolve(rect.width),
                    by.bottom.resolve(rect.height),
                    by.left.resolve(rect.width),
                ]);
                let radii = [
                    &radius.top_left,
                    &radius.top_right,
                    &radius.bottom_right,
                    &radius.bottom_left,
                ];
                Self::Rounded(Rounded::new(inset(rect, by), radii.map(size)))
            }
            ClipPath::Circle { radius, center } => {
                let given = radius
                    .as_ref()
                    .map(|it| it.resolve(rect.width.hypot(rect.height) / SQRT_2));
                let radius = given.unwrap_or(closest(center).x.min(closest(center).y));
                ellipse(
                    center,
                    Point {
                        x: radius,
                        y: radius,
                    },
                )
            }
            ClipPath::Ellipse { radii, center } => {
                ellipse(center, radii.as_ref().map_or(closest(center), size))
            }
            ClipPath::Polygon(points) => {
                let corner = Affine::translation(rect.x, rect.y);
                Self::Polygon(points.iter().map(|it| corner.point(size(it))).collect())
            }
        }
    }

    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rounded(shape) => shape.rect,
            Self::Polygon(points) => {
                let dots = points.iter().map(|it| Rect::new(it.x, it.y, 0., 0.));
                dots.reduce(Rect::union).unwrap_or_default()
            }
        }
    }

    /// Clips the items from `start` on. Text and components are clipped only to the bounds.
    pub fn apply(&self, canvas: &mut Canvas, start: usize, device: Affine) {
        let bounds = enclosing(device.bounds(self.bounds()));
        let points = match self {
            Self::Rounded(shape) => {
                let stretch = Affine::scaling(device.0[0], device.0[3]);
                let shape = Rounded::new(
                    snapped(device, shape.rect),
                    shape.radii.map(|it| stretch.point(it)),
                );
                return canvas.clip_group(start, &Clip::from(bounds).and(&shape));
            }
            Self::Polygon(points) => points,
        };
        canvas.clip_group(start, &bounds.into());
        let items = canvas.items.split_off(start);
        for run in items.chunk_by(|a, b| a.shape.is_drawn_by_host() == b.shape.is_drawn_by_host()) {
            if run[0].shape.is_drawn_by_host() {
                canvas.items.extend_from_slice(run);
                continue;
            }
            let area = canvas.bounds(run);
            let to_area = Affine::translation(-area.x, -area.y).after(device);
            let points = Vec::from_iter(points.iter().map(|&it| to_area.point(it)));
            let key = points
                .iter()
                .fold(Key::new("polygon"), |key, it| key.numbers(&[it.x, it.y]));
            canvas.redraw_flat(run, area, key, |surface| {
                let (width, height) = (surface.width as f32, surface.height as f32);
                let texels = points
                    .iter()
                    .map(|it| (it.x * width / area.width, it.y * height / area.height));
                let coverage = mask(texels, None, (width as u32, height as u32));
                for (pixel, part) in surface.pixels.iter_mut().zip(coverage) {
                    *pixel = pixel.times(f32::from(part) / 255.);
                }
            });
        }
    }
}
