//! The transitions and animations of one element. Times are in seconds.

mod animation;
mod mix;
mod transition;

pub use animation::Frames;
pub use mix::Mix;

use crate::{ComputedStyle, css::longhand::Longhand, style::Display};
use animation::Animation;
use std::rc::Rc;
use transition::Transition;

/// A CSS time is an `f32`, so 0.3s is a little more than the 300 ms that a clock shows.
fn seconds(time: f32) -> f64 {
    (f64::from(time) * 1e6).round() / 1e6
}

/// Moments this close together are the same moment.
const INSTANT: f64 = 1e-7;

/// Stores the value at `t`. One that has nothing between its ends flips half way.
fn blend(
    longhand: Longhand,
    from: &ComputedStyle,
    to: &ComputedStyle,
    t: f32,
    out: &mut ComputedStyle,
) {
    if t == 0. || t == 1. || longhand.mix(from, to, t, out).is_none() {
        let visible = |style: &ComputedStyle| match longhand {
            Longhand::Display => style.display != Display::None,
            Longhand::Visibility => style.visibility == crate::style::Visibility::Visible,
            _ => true,
        };
        // What appears or disappears is there for the whole way.
        let late = if visible(from) != visible(to) && t > 0. && t < 1. {
            visible(to)
        } else {
            t >= 0.5
        };
        longhand.copy(if late { to } else { from }, out);
    }
}

#[derive(Default)]
pub struct Motion {
    transitions: Vec<Transition>,
    animations: Vec<Animation>,
    live: bool,
}

impl Motion {
    pub fn is_asked_for(style: &ComputedStyle) -> bool {
        let private = &style.private;
        private.animation.name.iter().any(Option::is_some)
            || private
                .transition
                .duration
                .iter()
                .chain(&*private.transition.delay)
                .any(|time| *time > 0.)
    }

    /// Follows a change of the base style. `before` is `None` for what was not on show.
    pub fn steer(
        &mut self,
        before: Option<&Rc<ComputedStyle>>,
        after: &Rc<ComputedStyle>,
        now: f64,
        frames: impl FnMut(&str) -> Option<Frames>,
    ) {
        match before {
            Some(before) => transition::steer(&mut self.transitions, before, after, now),
            None => self.transitions.clear(),
        }
        animation::steer(&mut self.animations, after, now, frames);
    }

    /// Drops what has ended, and tells whether anything is left. A finished animation stays, so
    /// that it does not start again.
    pub fn advance(&mut self, now: f64) -> bool {
        self.transitions
            .retain(|transition| !transition.has_ended(now));
        self.live = self.next_change(now).is_some();
        !self.transitions.is_empty() || !self.animations.is_empty()
    }

    /// Whether the style can have changed since the last `advance`.
    pub fn is_live(&self) -> bool {
        self.live
    }

    pub fn apply(&self, base: &ComputedStyle, now: f64, style: &mut ComputedStyle) {
        self.transitions
            .iter()
            .for_each(|transition| transition.apply(now, style));
        self.animations
            .iter()
            .for_each(|animation| animation.apply(base, now, style));
    }

    pub fn longhands(&self) -> impl Iterator<Item = Longhand> {
        let transitions = self
            .transitions
            .iter()
            .map(|transition| transition.longhand);
        transitions.chain(self.animations.iter().flat_map(Animation::longhands))
    }

    /// The first moment from `now` on at which a value changes.
    pub fn next_change(&self, now: f64) -> Option<f64> {
        let transitions = self
            .transitions
            .iter()
            .map(|transition| transition.start.max(now));
        transitions
            .chain(
                self.animations
                    .iter()
                    .filter_map(|animation| animation.next_change(now)),
            )
            .reduce(f64::min)
    }

    pub fn will_end(&self, now: f64) -> bool {
        !self.transitions.is_empty()
            || self
                .animations
                .iter()
                .any(|animation| animation.is_finite() && animation.next_change(now).is_some())
    }
}
