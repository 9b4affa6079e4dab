//! Easing functions, and the timing of one piece of motion.

use super::{Direction, FillMode, List, PlayState, TransitionBehavior};
use kurbo::{CubicBez, ParamCurve, Point, common::solve_itp};
use std::{rc::Rc, time::Duration};

#[derive(Clone, Debug, PartialEq)]
pub enum Easing {
    /// `linear()`: inputs and outputs. Empty for `linear`.
    Linear(List<(f32, f32)>),
    Bezier(f32, f32, f32, f32),
    Steps {
        count: u32,
        jump_start: bool,
        jump_end: bool,
    },
}

impl Default for Easing {
    /// `ease`.
    fn default() -> Self {
        Self::Bezier(0.25, 0.1, 0.25, 1.)
    }
}

impl Easing {
    /// `t` runs from 0 to 1. The result may overshoot.
    pub fn at(&self, t: f32) -> f32 {
        match *self {
            Self::Linear(ref points) if points.len() < 2 => t,
            Self::Linear(ref points) => {
                let next = points
                    .partition_point(|point| point.0 <= t)
                    .clamp(1, points.len() - 1);
                let ((x0, y0), (x1, y1)) = (points[next - 1], points[next]);
                if x0 == x1 {
                    y1
                } else {
                    y0 + (y1 - y0) * (t - x0) / (x1 - x0)
                }
            }
            Self::Bezier(..) if t <= 0. || t >= 1. => t.clamp(0., 1.),
            Self::Bezier(x1, y1, x2, y2) => {
                let (first, second) = (
                    Point::new(x1.into(), y1.into()),
                    Point::new(x2.into(), y2.into()),
                );
                let curve = CubicBez::new(Point::ZERO, first, second, Point::new(1., 1.));
                let time = f64::from(t);
                let ahead = |along| curve.eval(along).x - time;
                let along = solve_itp(ahead, 0., 1., 1e-9, 1, 0.2, -time, 1. - time);
                curve.eval(along).y as f32
            }
            Self::Steps {
                count,
                jump_start,
                jump_end,
            } => {
                let (start, end) = (f32::from(jump_start), f32::from(jump_end));
                let jumps = (count as f32 - 1. + start + end).max(1.);
                // The margin keeps a time that falls exactly on a step from rounding to before it.
                (((t * count as f32 + 1e-5).floor() + start) / jumps).clamp(0., 1.)
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timing {
    pub delay: Duration,
    pub duration: Duration,
    pub easing: Easing,
}

impl Timing {
    pub fn end(&self) -> Duration {
        self.delay + self.duration
    }

    /// Eased: 0 until the delay has passed, and 1 from the end on.
    pub fn progress(&self, elapsed: Duration) -> f32 {
        match elapsed.checked_sub(self.delay) {
            None => 0.,
            Some(active) if active >= self.duration => 1.,
            Some(active) => self.easing.at(active.div_duration_f32(self.duration)),
        }
    }
}

/// The lists behind `transition-*`, with times in seconds. An empty one holds the initial value.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TransitionLists {
    pub property: List<Rc<str>>,
    pub duration: List<f32>,
    pub delay: List<f32>,
    pub easing: List<Easing>,
    pub behavior: List<TransitionBehavior>,
}

/// The same for `animation-*`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct AnimationLists {
    pub name: List<Option<Rc<str>>>,
    pub duration: List<f32>,
    pub delay: List<f32>,
    pub easing: List<Easing>,
    pub iterations: List<f32>,
    pub direction: List<Direction>,
    pub fill: List<FillMode>,
    pub play: List<PlayState>,
}
