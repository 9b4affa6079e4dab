//! `@keyframes` animations: their clock, and the values between keyframes.

use super::{INSTANT, blend, seconds};
use crate::{
    ComputedStyle,
    css::{
        declaration::Block,
        longhand::{Longhand, TIMING},
    },
    style::{Direction, Easing, FillMode, PlayState},
};
use std::rc::Rc;

struct Key {
    offset: f32,
    style: Rc<ComputedStyle>,
    /// For the stretch that starts here.
    easing: Option<Easing>,
}

/// For each property that moves, the keyframes that set it, by offset.
pub struct Frames(Vec<(Longhand, Vec<Key>)>);

impl Frames {
    pub fn new(frames: impl Iterator<Item = (f32, Rc<Block>, Rc<ComputedStyle>)>) -> Self {
        let mut tracks: Vec<(Longhand, Vec<Key>)> = Vec::new();
        for (offset, block, style) in frames {
            let easing = block
                .sets(Longhand::AnimationTimingFunction)
                .then(|| style.private.animation.easing.cycled(0).unwrap_or_default());
            for longhand in block
                .declarations
                .iter()
                .map(|declaration| declaration.target(style.is_rtl()))
                .filter(|longhand| !longhand.is(TIMING))
            {
                let key = Key {
                    offset,
                    style: style.clone(),
                    easing: easing.clone(),
                };
                match tracks.iter_mut().find(|track| track.0 == longhand) {
                    Some((_, keys)) => {
                        keys.pop_if(|last| last.offset == offset);
                        keys.push(key);
                    }
                    None => tracks.push((longhand, vec![key])),
                }
            }
        }
        Self(tracks)
    }
}

#[derive(Clone, Copy)]
enum Clock {
    Since(f64),
    /// With the time that had passed.
    Paused(f64),
}

impl Clock {
    fn elapsed(self, now: f64) -> f64 {
        match self {
            Self::Since(start) => now - start,
            Self::Paused(elapsed) => elapsed,
        }
    }
}

pub struct Animation {
    name: Rc<str>,
    frames: Frames,
    clock: Clock,
    delay: f64,
    duration: f64,
    iterations: f64,
    direction: Direction,
    fill: FillMode,
    easing: Easing,
}

impl Animation {
    fn active_duration(&self) -> f64 {
        if self.duration == 0. {
            0.
        } else {
            self.duration * self.iterations
        }
    }

    pub fn longhands(&self) -> impl Iterator<Item = Longhand> {
        self.frames.0.iter().map(|track| track.0)
    }

    pub fn is_finite(&self) -> bool {
        self.active_duration().is_finite()
    }

    pub fn next_change(&self, now: f64) -> Option<f64> {
        let Clock::Since(start) = self.clock else {
            return None;
        };
        let start = start + self.delay;
        (now + INSTANT < start + self.active_duration()).then_some(start.max(now))
    }

    /// How far through the keyframes it is, if it has any effect.
    fn progress(&self, now: f64) -> Option<f32> {
        let time = self.clock.elapsed(now) - self.delay + INSTANT;
        let (iteration, part) = if time < 0. {
            matches!(self.fill, FillMode::Backwards | FillMode::Both).then_some((0., 0.))?
        } else if time >= self.active_duration() {
            let total = self.iterations.min(f64::from(u32::MAX));
            let last = (total.ceil() - 1.).max(0.);
            matches!(self.fill, FillMode::Forwards | FillMode::Both)
                .then_some((last, total - last))?
        } else {
            let iteration = (time / self.duration).floor();
            (
                iteration,
                ((time - INSTANT) / self.duration - iteration).max(0.),
            )
        };
        let reversed = match self.direction {
            Direction::Normal => false,
            Direction::Reverse => true,
            Direction::Alternate => iteration % 2. == 1.,
            Direction::AlternateReverse => iteration % 2. == 0.,
        };
        Some(if reversed { 1. - part } else { part } as f32)
    }

    /// A property that no keyframe sets at 0% or at 100% has its base value there.
    pub fn apply(&self, base: &ComputedStyle, now: f64, style: &mut ComputedStyle) {
        let Some(progress) = self.progress(now) else {
            return;
        };
        let waiting = self.clock.elapsed(now) + INSTANT < self.delay;
        for (longhand, keys) in &self.frames.0 {
            let next = keys.partition_point(|key| key.offset <= progress && key.offset < 1.);
            let (from, to) = (next.checked_sub(1).map(|at| &keys[at]), keys.get(next));
            let (start, end) = (
                from.map_or(0., |key| key.offset),
                to.map_or(1., |key| key.offset),
            );
            let easing = from
                .and_then(|key| key.easing.as_ref())
                .unwrap_or(&self.easing);
            let t = (progress - start) / (end - start);
            // A step at the very start is not taken before the animation begins.
            let t = if waiting && t == 0. { 0. } else { easing.at(t) };
            blend(
                *longhand,
                from.map_or(base, |key| &key.style),
                to.map_or(base, |key| &key.style),
                t,
                style,
            );
        }
    }
}

/// An animation whose name stays in the list keeps its clock.
pub fn steer(
    running: &mut Vec<Animation>,
    style: &ComputedStyle,
    now: f64,
    mut frames: impl FnMut(&str) -> Option<Frames>,
) {
    let lists = &style.private.animation;
    let mut old = std::mem::take(running);
    for (i, name) in lists.name.iter().enumerate() {
        let Some((name, frames)) = name
            .as_ref()
            .and_then(|name| Some((name.clone(), frames(name)?)))
        else {
            continue;
        };
        let known = old.iter().position(|animation| animation.name == name);
        let clock = known.map_or(Clock::Since(now), |at| old.remove(at).clock);
        running.push(Animation {
            name,
            frames,
            clock: match (lists.play.cycled(i).unwrap_or_default(), clock) {
                (PlayState::Paused, _) => Clock::Paused(clock.elapsed(now)),
                (PlayState::Running, Clock::Paused(elapsed)) => Clock::Since(now - elapsed),
                (PlayState::Running, _) => clock,
            },
            delay: seconds(lists.delay.cycled(i).unwrap_or(0.)),
            duration: seconds(lists.duration.cycled(i).unwrap_or(0.)),
            iterations: lists.iterations.cycled(i).map_or(1., f64::from),
            direction: lists.direction.cycled(i).unwrap_or_default(),
            fill: lists.fill.cycled(i).unwrap_or_default(),
            easing: lists.easing.cycled(i).unwrap_or_default(),
        });
    }
}
