//! Where the dashes and dots of a line fall. The lengths are Chromium's.

use crate::rounded::{Rounded, unit};
use gpui_mcp_html_markup::{geometry::Point, style::BorderStyle};
use std::f32::consts::FRAC_PI_2;

pub(crate) struct Dashes {
    dash: f32,
    period: f32,
    /// The diameter of round dots, or zero.
    dot: f32,
    /// Small square dots keep their gaps. To end on a dot, all but the first and the last move
    /// by a pixel: this is that shift, and the length of the line.
    pinned: Option<(f32, f32)>,
    path: Path,
}

enum Path {
    /// At this y.
    Across(f32),
    /// At this x.
    Down(f32),
    /// Clockwise, from the left end of the top.
    Around(Rounded),
}

impl Dashes {
    pub fn of_border(
        style: BorderStyle,
        width: f32,
        side: usize,
        outer: &Rounded,
        centre_line: &Rounded,
    ) -> Option<Self> {
        let dotted = match style {
            BorderStyle::Dotted if width > 0. => true,
            BorderStyle::Dashed if width > 0. => false,
            _ => return None,
        };
        let (size, line) = (outer.rect, centre_line.rect);
        let (path, length) = match side {
            _ if !outer.is_square() => (
                Path::Around(*centre_line),
                stretches(centre_line).iter().sum(),
            ),
            0 => (Path::Across(line.y), size.width),
            1 => (Path::Down(line.right()), size.height),
            2 => (Path::Across(line.bottom()), size.width),
            _ => (Path::Down(line.x), size.height),
        };
        let mut dashes = Self::new(dotted, width, length, path);
        if dotted && width <= 3. && outer.is_square() {
            let shift = match (length - width).rem_euclid(2. * width) {
                0. => 0.,
                excess if excess < width || (excess == width && width != 2.) => 1.,
                _ => -1.,
            };
            dashes.pinned = Some((shift, length));
        }
        Some(dashes)
    }

    /// A horizontal line whose top is at zero.
    pub fn of_line(dotted: bool, width: f32, length: f32) -> Self {
        Self::new(dotted, width, length, Path::Across(width / 2.))
    }

    fn new(dotted: bool, width: f32, length: f32, path: Path) -> Self {
        let (dash, gap) = match dotted {
            true => (width, width),
            false if width >= 3. => (2. * width, width),
            false => (3. * width, 2. * width),
        };
        let round = dotted && width > 3.;
        let closed = matches!(path, Path::Around(_));
        let gap = match dotted && !round {
            true => gap,
            false if length <= 2. * dash => 0.,
            false => fitted_gap(length, dash, gap, closed),
        };
        Self {
            dash,
            period: dash + gap,
            dot: if round { width } else { 0. },
            pinned: None,
            path,
        }
    }

    pub fn coverage(&self, point: Point) -> f32 {
        let (along, aside) = match &self.path {
            Path::Across(y) => (point.x, point.y - y),
            Path::Down(x) => (point.y, point.x - x),
            Path::Around(line) => {
                let aside = line.distance(point.x, point.y);
                (way_around(line, point) + self.dot / 2., aside)
            }
        };
        let along = match self.pinned {
            Some((_, length)) if along < self.dash || along > length - self.dash => return 1.,
            Some((shift, length))
                if self.dash > 1.
                    && (along < self.dash + shift || along > length - self.dash - 1.) =>
            {
                return 0.;
            }
            Some((shift, _)) => along - shift,
            None => along,
        };
        let half = self.period / 2.;
        let from_middle = ((along - self.dash / 2. + half).rem_euclid(self.period) - half).abs();
        if self.dot > 0. {
            unit(self.dot / 2. + 0.5 - from_middle.hypot(aside))
        } else if self.period > self.dash {
            unit(self.dash / 2. + 0.5 - from_middle)
        } else {
            1.
        }
    }
}

/// The gap nearest to `gap` with which the line ends on a whole dash.
fn fitted_gap(length: f32, dash: f32, gap: f32, closed: bool) -> f32 {
    let open = if closed { 0. } else { 1. };
    let fewest = ((length + open * gap) / (dash + gap)).floor().max(2.);
    let [wide, narrow] = [fewest, fewest + 1.].map(|n| (length - n * dash) / (n - open));
    match narrow <= 0. || (wide - gap).abs() < (narrow - gap).abs() {
        true => wide,
        false => narrow,
    }
}

/// The lengths of the top, the top right corner, the right, and so on.
fn stretches(line: &Rounded) -> [f32; 8] {
    let ([a, b, c, d], rect) = (line.radii, line.rect);
    let arc = |radius: Point| FRAC_PI_2 * (radius.x + radius.y) / 2.;
    [
        rect.width - a.x - b.x,
        arc(b),
        rect.height - b.y - c.y,
        arc(c),
        rect.width - c.x - d.x,
        arc(d),
        rect.height - d.y - a.y,
        arc(a),
    ]
}

/// How far along the line the place nearest to `point` is.
fn way_around(line: &Rounded, point: Point) -> f32 {
    let ([a, b, c, d], rect, lengths) = (line.radii, line.rect, stretches(line));
    let (left, top) = (point.x - rect.x, point.y - rect.y);
    let (right, bottom) = (rect.width - left, rect.height - top);
    let arc = |stretch: usize, forth: f32, back: f32| {
        (stretch, forth.atan2(back) / FRAC_PI_2 * lengths[stretch])
    };
    let nearest = top.min(right).min(bottom).min(left);
    let (stretch, part) = if right < b.x && top < b.y {
        arc(1, b.x - right, b.y - top)
    } else if right < c.x && bottom < c.y {
        arc(3, c.y - bottom, c.x - right)
    } else if left < d.x && bottom < d.y {
        arc(5, d.x - left, d.y - bottom)
    } else if left < a.x && top < a.y {
        arc(7, a.y - top, a.x - left)
    } else if nearest == top {
        (0, left - a.x)
    } else if nearest == right {
        (2, top - b.y)
    } else if nearest == bottom {
        (4, right - c.x)
    } else {
        (6, bottom - d.y)
    };
    lengths[..stretch].iter().sum::<f32>() + part
}
