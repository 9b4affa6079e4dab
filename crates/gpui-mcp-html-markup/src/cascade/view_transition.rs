//! The styles of the `::view-transition-*` pseudo-elements.

use super::{
    Styles, ViewTransitionPart,
    element::Subject,
    engine::{self, Engine, Matched, Measure, Variant},
};
use crate::{
    ComputedStyle, Dom,
    css::{longhand::Longhand, selector::PseudoElement},
    motion::Motion,
    style::{Easing, Timing},
};
use selectors::{bloom::BloomFilter, matching::SelectorCaches};
use std::{rc::Rc, time::Duration};

struct Styled {
    /// `None` stands for every name that no rule mentions.
    name: Option<Rc<str>>,
    part: ViewTransitionPart,
    timing: Timing,
    /// Started at zero.
    keyframes: Option<(Rc<ComputedStyle>, Motion)>,
}

#[derive(Default)]
pub struct ViewTransitions(Vec<Styled>);

fn default_timing() -> Timing {
    Timing {
        delay: Duration::ZERO,
        duration: Duration::from_millis(250),
        easing: Easing::default(),
    }
}

impl ViewTransitions {
    pub fn new(engine: &mut Engine, dom: &Dom, root: &Rc<ComputedStyle>, measure: Measure) -> Self {
        let sheets = engine.sheets.clone();
        let mut rules = Vec::new();
        for &index in &sheets.view_transitions {
            let rule = &sheets.rules[index as usize];
            let matches = |root| {
                engine::matches(
                    rule,
                    root,
                    &BloomFilter::new(),
                    &mut SelectorCaches::default(),
                )
            };
            if let Some(PseudoElement::ViewTransition(part, name)) = rule.selector.pseudo_element()
                && engine.holds(rule.media)
                && Subject::new(dom, dom.root()).is_some_and(matches)
            {
                rules.push((engine.first_author_rule() + index, *part, name));
            }
        }
        let mut names: Vec<_> = rules.iter().map(|(_, _, name)| *name).collect();
        names.sort();
        names.dedup();
        let mut all = Vec::new();
        for name in names {
            // The two pictures take their timing from their group.
            let mut inherited = default_timing();
            for part in [
                ViewTransitionPart::Group,
                ViewTransitionPart::Old,
                ViewTransitionPart::New,
            ] {
                let own = rules
                    .iter()
                    .filter(|rule| rule.1 == part && (rule.2.is_none() || rule.2 == name));
                let matched = Matched {
                    rules: own.map(|rule| rule.0).collect(),
                    ..Matched::default()
                };
                let (timing, keyframes) = style(engine, &matched, root, &inherited, measure);
                if part == ViewTransitionPart::Group {
                    inherited = timing.clone();
                }
                all.push(Styled {
                    name: name.clone(),
                    part,
                    timing,
                    keyframes,
                });
            }
        }
        Self(all)
    }

    fn find(&self, name: &str, part: ViewTransitionPart) -> Option<&Styled> {
        let with = |name| {
            self.0
                .iter()
                .find(|styled| styled.part == part && styled.name.as_deref() == name)
        };
        with(Some(name)).or_else(|| with(None))
    }
}

fn style(
    engine: &mut Engine,
    matched: &Matched,
    root: &Rc<ComputedStyle>,
    inherited: &Timing,
    measure: Measure,
) -> (Timing, Option<(Rc<ComputedStyle>, Motion)>) {
    let mut base = engine.style(root, matched, Variant::Normal, measure);
    let sets = |longhand| {
        matched
            .rules
            .iter()
            .any(|index| engine.rule(*index).block.sets(longhand))
    };
    let lists = &mut Rc::make_mut(&mut base).private.animation;
    if !sets(Longhand::AnimationDuration) {
        lists.duration = vec![inherited.duration.as_secs_f32()].into();
    }
    if !sets(Longhand::AnimationDelay) {
        lists.delay = vec![inherited.delay.as_secs_f32()].into();
    }
    if !sets(Longhand::AnimationTimingFunction) {
        lists.easing = vec![inherited.easing.clone()].into();
    }
    if !sets(Longhand::AnimationFillMode) {
        lists.fill = vec![crate::style::FillMode::Both].into();
    }
    let named = sets(Longhand::AnimationName);
    let seconds = |list: &[f32], i: usize| {
        Duration::from_micros(
            list.get(i % list.len().max(1))
                .map_or(0., |time| time * 1e6)
                .round() as u64,
        )
    };
    let timing = |i| Timing {
        delay: seconds(&lists.delay, i),
        duration: seconds(&lists.duration, i),
        easing: lists.easing.cycled(i).unwrap_or_default(),
    };
    if !named {
        return (timing(0), None);
    }
    let running = (0..lists.name.len()).filter(|i| lists.name[*i].is_some());
    let longest = running
        .map(timing)
        .max_by_key(Timing::end)
        .unwrap_or_default();
    let mut motion = Motion::default();
    motion.steer(None, &base, 0., |name| {
        engine.frames(name, root, matched, measure)
    });
    (longest, Some((base, motion)))
}

impl Styles {
    /// The timing of `::view-transition-group(name)` and its kin: 250 ms and `ease` by default, and
    /// no time at all under `animation: none`.
    pub fn view_transition(&self, name: &str, part: ViewTransitionPart) -> Timing {
        self.view_transitions
            .find(name, part)
            .map_or_else(default_timing, |styled| styled.timing.clone())
    }

    /// The style of that pseudo-element `elapsed` into a view transition, where the author set its
    /// `animation-name`. Its opacity and transforms then replace the cross-fade.
    pub fn view_transition_style(
        &self,
        name: &str,
        part: ViewTransitionPart,
        elapsed: Duration,
    ) -> Option<ComputedStyle> {
        let (base, motion) = self.view_transitions.find(name, part)?.keyframes.as_ref()?;
        let mut style = (**base).clone();
        motion.apply(base, elapsed.as_secs_f64(), &mut style);
        style.opacity = style.opacity.clamp(0., 1.);
        Some(style)
    }
}
