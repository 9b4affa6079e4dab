//! Transitions: when they start, and how they turn round in mid-flight.

use super::{INSTANT, blend, seconds};
use crate::{
    ComputedStyle,
    css::{
        longhand::{Longhand, TIMING},
        shorthand::Property,
    },
    style::{Easing, TransitionBehavior},
};
use std::rc::Rc;

/// Of each style it holds, only the one property matters.
pub struct Transition {
    pub longhand: Longhand,
    from: Rc<ComputedStyle>,
    to: Rc<ComputedStyle>,
    /// A change back to this value is a reversal.
    origin: Rc<ComputedStyle>,
    /// The part of the full way that it covers.
    share: f64,
    /// When the delay ends.
    pub start: f64,
    duration: f64,
    easing: Easing,
}

impl Transition {
    pub fn has_ended(&self, now: f64) -> bool {
        now + INSTANT >= self.start + self.duration
    }

    fn progress(&self, now: f64) -> f32 {
        if self.has_ended(now) {
            1.
        } else if now + INSTANT < self.start {
            0.
        } else {
            self.easing
                .at(((now - self.start) / self.duration).max(0.) as f32)
        }
    }

    pub fn apply(&self, now: f64, style: &mut ComputedStyle) {
        blend(
            self.longhand,
            &self.from,
            &self.to,
            self.progress(now),
            style,
        );
    }
}

/// For each longhand, the place in `transition-property` that covers it.
fn coverage(style: &ComputedStyle) -> [Option<usize>; Longhand::COUNT] {
    let names = &style.private.transition.property;
    let mut places = [names.is_empty().then_some(0); Longhand::COUNT];
    for (place, name) in names.iter().enumerate() {
        let Some(property) = Property::named(name) else {
            continue;
        };
        for longhand in &property.longhands {
            let mirrors = property.logical && style.is_rtl();
            let longhand = if mirrors {
                longhand.mirrored()
            } else {
                *longhand
            };
            places[longhand as usize] = Some(place);
        }
    }
    places
}

pub fn steer(
    running: &mut Vec<Transition>,
    before: &Rc<ComputedStyle>,
    after: &Rc<ComputedStyle>,
    now: f64,
) {
    let (places, lists) = (coverage(after), &after.private.transition);
    running.retain(|transition| {
        places[transition.longhand as usize].is_some() && !transition.has_ended(now)
    });
    for (&longhand, place) in Longhand::ALL.iter().zip(places) {
        let Some(place) = place.filter(|_| !longhand.is(TIMING) && !longhand.same(before, after))
        else {
            continue;
        };
        let old = running
            .iter()
            .position(|transition| transition.longhand == longhand)
            .map(|at| running.swap_remove(at));
        let [duration, delay] =
            [&lists.duration, &lists.delay].map(|list| seconds(list.cycled(place).unwrap_or(0.)));
        if duration + delay <= 0. {
            continue;
        }
        let mut from = before.clone();
        if let Some(old) = &old {
            old.apply(now, Rc::make_mut(&mut from));
        }
        let smooth = longhand == Longhand::Visibility || longhand.mixes(&from, after);
        if longhand.same(&from, after)
            || !(smooth || lists.behavior.cycled(place) == Some(TransitionBehavior::AllowDiscrete))
        {
            continue;
        }
        let (share, origin) = match old {
            Some(old) if longhand.same(&old.origin, after) => {
                let covered = f64::from(old.progress(now)) * old.share + 1. - old.share;
                (covered.abs().min(1.), old.to)
            }
            _ => (1., from.clone()),
        };
        running.push(Transition {
            longhand,
            from,
            to: after.clone(),
            origin,
            share,
            start: now + if delay < 0. { delay * share } else { delay },
            duration: duration * share,
            easing: lists.easing.cycled(place).unwrap_or_default(),
        });
    }
}
