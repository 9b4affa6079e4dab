//! Gradients as functions of position.

use crate::{cache::Key, shade::Ink};
use gpui_mcp_html_markup::{
    geometry::{Point, Size},
    style::{Gradient, GradientShape, Length, RadialExtent, RadialSize},
};
use std::f32::consts::{SQRT_2, TAU};

/// A gradient on one tile, in device pixels from the tile's corner.
pub(crate) struct Ramp {
    field: Field,
    center: Point,
    stops: Vec<(f32, Ink)>,
    repeating: bool,
}

/// How a position, taken from the centre, becomes an offset among the stops.
#[derive(Clone, Copy)]
enum Field {
    /// The change for each pixel.
    Linear(Point),
    /// The inverse radii.
    Radial(Point),
    /// The starting angle, in turns.
    Conic(f32),
}

impl Ramp {
    /// `tile` is in device pixels, of which `stretch` make a CSS pixel.
    pub fn new(gradient: &Gradient, tile: Size, stretch: Point) -> Self {
        let (width, height) = (tile.width / stretch.x, tile.height / stretch.y);
        let at = |(x, y): &(Length, Length)| (x.resolve(width), y.resolve(height));
        let linear = |x: f32, y: f32| {
            let length = (width * x).abs() + (height * y).abs();
            let slope = |part: f32, stretch: f32| match part.abs() < 1e-6 {
                true => 0.,
                false => part / length / stretch,
            };
            let (x, y) = (slope(x, stretch.x), slope(y, stretch.y));
            (
                Field::Linear(Point { x, y }),
                (width / 2., height / 2.),
                length,
            )
        };
        let (field, (x, y), length) = match &gradient.shape {
            GradientShape::Linear(degrees) => {
                let (sin, cos) = degrees.to_radians().sin_cos();
                linear(sin, -cos)
            }
            GradientShape::LinearToCorner { right, bottom } => {
                let sign = |forward: bool| if forward { 1. } else { -1. } / width.hypot(height);
                linear(height * sign(*right), width * sign(*bottom))
            }
            GradientShape::Radial {
                circle,
                size,
                center,
            } => {
                let (x, y) = at(center);
                let (across, down) = match size {
                    RadialSize::Radii(x, y) => (x.resolve(width), y.resolve(height)),
                    RadialSize::Extent(extent) => {
                        radii(*extent, *circle, [x, width - x], [y, height - y])
                    }
                };
                let (across, down) = (across.max(1e-3), down.max(1e-3));
                let inverse = Point {
                    x: 1. / across / stretch.x,
                    y: 1. / down / stretch.y,
                };
                (Field::Radial(inverse), (x, y), across)
            }
            GradientShape::Conic { from, center } => (Field::Conic(from / 360.), at(center), 1.),
        };
        let stops = gradient.offsets(length).into_iter();
        Self {
            field,
            center: Point {
                x: x * stretch.x,
                y: y * stretch.y,
            },
            stops: stops.map(|(at, color)| (at, Ink::of(color))).collect(),
            repeating: gradient.repeating,
        }
    }

    pub fn key(&self) -> Key {
        let (kind, x, y) = match self.field {
            Field::Linear(Point { x, y }) => (0, x, y),
            Field::Radial(Point { x, y }) => (1, x, y),
            Field::Conic(from) => (2, from, 0.),
        };
        let exact = |key: Key, number: f32| key.id(number.to_bits().into());
        let key = Key::new("gradient").id(kind * 2 + u64::from(self.repeating));
        let key = exact(exact(key, x), y).numbers(&[self.center.x, self.center.y]);
        self.stops.iter().fold(key, |key, &(at, ink)| {
            exact(key, at).numbers(&[ink.r, ink.g, ink.b, ink.a])
        })
    }

    /// How many pixels apart samples may be, for straight lines between them to stay within about
    /// two levels of the gradient.
    pub fn step(&self) -> Point {
        let (Some(first), Some(last)) = (self.stops.first(), self.stops.last()) else {
            return Point { x: 1., y: 1. };
        };
        let slope =
            |(from, a): (f32, Ink), (to, b): (f32, Ink)| a.difference(b) / (to - from).max(1e-9);
        let seam = self.repeating.then(|| slope(*last, (last.0, first.1)));
        let slopes = self.stops.windows(2).map(|pair| slope(pair[0], pair[1]));
        let steepest = slopes.chain(seam).fold(0., f32::max);
        let step = |rate: f32| match rate {
            0. => 256.,
            _ => (5. / 255. / (steepest * rate.abs())).clamp(1., 32.),
        };
        match self.field {
            Field::Linear(rate) | Field::Radial(rate) => Point {
                x: step(rate.x),
                y: step(rate.y),
            },
            Field::Conic(_) => Point { x: 1., y: 1. },
        }
    }

    pub fn ink(&self, x: f32, y: f32) -> Ink {
        let (x, y) = (x - self.center.x, y - self.center.y);
        let mut at = match self.field {
            Field::Linear(rate) => 0.5 + x * rate.x + y * rate.y,
            Field::Radial(rate) => (x * x * rate.x * rate.x + y * y * rate.y * rate.y).sqrt(),
            Field::Conic(from) => (x.atan2(-y) / TAU - from).rem_euclid(1.),
        };
        let stops = self.stops.as_slice();
        let ([first, ..], [.., last]) = (stops, stops) else {
            return Ink::NONE;
        };
        if self.repeating && last.0 > first.0 {
            at = first.0 + (at - first.0).rem_euclid(last.0 - first.0);
        }
        if at < first.0 {
            return first.1;
        }
        let (mut low, mut high) = (0, stops.len());
        while high - low > 1 {
            let middle = (low + high) / 2;
            match stops[middle].0 <= at {
                true => low = middle,
                false => high = middle,
            }
        }
        if high == stops.len() {
            return last.1;
        }
        let (from, to) = (&stops[low], &stops[high]);
        from.1.toward(to.1, (at - from.0) / (to.0 - from.0))
    }
}

/// From the distances to the left and right sides, and to the top and bottom.
fn radii(extent: RadialExtent, circle: bool, across: [f32; 2], down: [f32; 2]) -> (f32, f32) {
    use RadialExtent::*;
    let pick = match extent {
        ClosestSide | ClosestCorner => f32::min,
        FarthestSide | FarthestCorner => f32::max,
    };
    let [x, y] = [across, down].map(|[a, b]| pick(a.abs(), b.abs()));
    match (extent, circle) {
        (ClosestSide | FarthestSide, true) => (pick(x, y), pick(x, y)),
        (ClosestSide | FarthestSide, false) => (x, y),
        (_, true) => (x.hypot(y), x.hypot(y)),
        (_, false) => (x * SQRT_2, y * SQRT_2),
    }
}
