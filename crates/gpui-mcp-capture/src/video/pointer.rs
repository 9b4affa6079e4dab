//! Drawing the pointer and its clicks, which are in no window's pixels.

use crate::Image;

type Point = (f32, f32);

/// The arrow's outline in logical pixels, from its tip.
const ARROW: [Point; 7] = [
    (0.0, 0.0),
    (0.0, 17.0),
    (4.0, 13.2),
    (7.0, 20.0),
    (10.0, 18.7),
    (7.1, 12.2),
    (12.2, 12.2),
];

const CLICK: [u8; 3] = [255, 160, 0];

/// A black arrow with a white edge, which shows on any background.
pub(super) fn draw_arrow(image: &mut Image, tip: Point, scale: f32) {
    shade(image, tip, scale, 22.0, |point, pixel| {
        let distance = distance_to_arrow(point);
        blend(pixel, [255; 3], (1.2 - distance) * scale + 0.5);
        blend(pixel, [0; 3], -distance * scale + 0.5);
    });
}

/// A ring that widens and fades as `age` goes from 0 to 1.
pub(super) fn draw_click(image: &mut Image, centre: Point, scale: f32, age: f32) {
    let radius = 10.0 + 10.0 * age;
    shade(image, centre, scale, radius + 3.0, |(x, y), pixel| {
        let distance = x.hypot(y) - radius;
        let ring = ((2.0 - distance.abs()) * scale + 0.5).min(1.0);
        let disc = if distance < 0.0 { 0.35 } else { 0.0 };
        blend(pixel, CLICK, ring.max(disc) * (1.0 - age * age));
    });
}

/// Visits the pixels within `reach` of `origin`, with their logical offset from it.
fn shade(
    image: &mut Image,
    origin: Point,
    scale: f32,
    reach: f32,
    paint: impl Fn(Point, &mut [u8; 3]),
) {
    let span = |centre: f32, limit: u32| {
        ((centre - reach) * scale) as u32..(((centre + reach) * scale).ceil() as u32).min(limit)
    };
    for y in span(origin.1, image.height) {
        for x in span(origin.0, image.width) {
            let offset = (
                (x as f32 + 0.5) / scale - origin.0,
                (y as f32 + 0.5) / scale - origin.1,
            );
            paint(offset, &mut image.row_mut(y)[x as usize]);
        }
    }
}

fn blend(pixel: &mut [u8; 3], colour: [u8; 3], coverage: f32) {
    let coverage = coverage.clamp(0.0, 1.0);
    for (old, new) in pixel.iter_mut().zip(colour) {
        *old = (f32::from(*old) * (1.0 - coverage) + f32::from(new) * coverage).round() as u8;
    }
}

/// Negative inside the arrow.
fn distance_to_arrow((x, y): Point) -> f32 {
    let mut nearest = f32::MAX;
    let mut inside = false;
    for (from, to) in ARROW.iter().zip(ARROW.iter().cycle().skip(1)) {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let (px, py) = (x - from.0, y - from.1);
        let along = ((px * dx + py * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        nearest = nearest.min((px - along * dx).hypot(py - along * dy));
        inside ^= (from.1 > y) != (to.1 > y) && px < dx * py / dy;
    }
    if inside { -nearest } else { nearest }
}
