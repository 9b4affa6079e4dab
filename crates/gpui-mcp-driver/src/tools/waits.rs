//! Tools that wait for the window to show something.

mod presence;
mod states;
mod watch;

use crate::{
    act::view::View,
    args::{
        arguments::{Int, Timeout, arguments},
        quote::counted,
    },
    call::{Call, Tool},
    limits::WAIT_TIMEOUT,
    tree::{
        line::{brief, line, obstacle},
        locator::{Ability, Locator, Purpose, list},
    },
};
use gpui_mcp_protocol::{Result, bail, limits};
use presence::Presence;
use states::States;
use watch::{Condition, Timing, watch};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "wait_for_element",
            "Wait until an element exists, or with `absent` until it is gone.",
            wait_for_element,
        )
        .listed()
        .checks()
        .long_wait(),
        Tool::new(
            "wait_for_state",
            "Wait until all the given states of an element are true in one frame.",
            wait_for_state,
        )
        .listed()
        .checks()
        .long_wait()
        .private(&["text", "text_contains", "value"]),
        Tool::new(
            "wait_for_rest",
            "Wait until the window's animations and transitions have ended.",
            wait_for_rest,
        )
        .checks()
        .long_wait(),
    ]
}

arguments! {
    struct Existence { target: Locator, absent: Option<bool>, timing: Timing }

    struct Rest { timeout_ms: Option<Timeout> }

    struct Awaited {
        target: Locator,
        states: States,
        /// The number of matches
        count: Option<Int<0, { limits::NODES as u64 }>>,
        timing: Timing,
    }
}

fn wait_for_rest(call: &Call, Rest { timeout_ms }: Rest) -> Result<String> {
    call.set_timeout(timeout_ms, WAIT_TIMEOUT);
    call.view()?.rest()?;
    Ok("the window is at rest".into())
}

/// What is asked of a target.
enum Goal {
    Exists,
    Absent,
    /// Absent, or there and not on screen.
    Invisible,
    Count(usize, States),
    States(States),
}

struct Check<'a> {
    target: &'a Locator,
    presence: Presence<'a>,
    goal: Goal,
}

fn check(call: &Call, mut target: Locator, goal: Goal, timing: Timing) -> Result<String> {
    target.validate()?;
    target.purpose = Purpose::Check;
    let (target, presence) = (&target, Presence::of(&target));
    watch(
        call,
        timing,
        &Check {
            target,
            presence,
            goal,
        },
    )
}

/// The `count` that `wait_for_state` would find now.
pub fn count_matches(call: &Call, target: &Locator) -> Result<usize> {
    let mut target = target.clone();
    target.validate()?;
    target.purpose = Purpose::Check;
    let (presence, ui) = (Presence::of(&target), call.view()?.ui);
    presence.check_complete(&ui)?;
    Ok(presence.shown(&ui, false)?.len())
}

fn wait_for_element(
    call: &Call,
    Existence {
        target,
        absent,
        timing,
    }: Existence,
) -> Result<String> {
    let goal = if absent == Some(true) {
        Goal::Absent
    } else {
        Goal::Exists
    };
    check(call, target, goal, timing)
}

fn wait_for_state(
    call: &Call,
    Awaited {
        target,
        states,
        count,
        timing,
    }: Awaited,
) -> Result<String> {
    let invisible = States {
        visible: Some(false),
        ..States::default()
    };
    let goal = match count {
        Some(count) => Goal::Count(count.0 as usize, states),
        None if states == invisible => Goal::Invisible,
        None if states == States::default() => bail!(
            InvalidArgument,
            "give a state to wait for, such as `enabled` or `text`; wait_for_element waits for existence"
        ),
        None => Goal::States(states),
    };
    check(call, target, goal, timing)
}

impl Condition for Check<'_> {
    fn absence(&self) -> Option<String> {
        let is_negative = matches!(
            self.goal,
            Goal::Absent | Goal::Invisible | Goal::Count(0, _)
        );
        is_negative.then(|| format!("{} is absent", self.target))
    }

    fn test(&self, view: &View) -> Result<String> {
        let (
            Self {
                target, presence, ..
            },
            ui,
        ) = (self, &view.ui);
        // Each frame that passes would note it again.
        let note = |index| {
            view.call.record.targets.borrow_mut().clear();
            view.note_target(target, index);
        };
        match &self.goal {
            Goal::Exists => match presence.shown(ui, true)?[..] {
                [] => bail!(
                    NotVisible,
                    "{} is there but hidden",
                    brief(ui, target.resolve(ui, Ability::Anything)?)
                ),
                [index] => {
                    note(index);
                    Ok(format!("found {}{}", line(ui, index), obstacle(&ui[index])))
                }
                ref several => Ok(format!(
                    "found {} elements:{}",
                    several.len(),
                    list(ui, several)
                )),
            },
            Goal::Absent | Goal::Invisible => {
                let mut there = presence.shown(ui, false)?;
                let first = there.first().copied();
                there.retain(|index| {
                    matches!(self.goal, Goal::Absent) || ui[*index].visible().is_some()
                });
                if !there.is_empty() {
                    bail!(Timeout, "{target} is there:{}", list(ui, &there));
                }
                let unchecked = presence.check_complete(ui)?;
                Ok(match first {
                    Some(index) => {
                        note(index);
                        format!("as awaited: {}{}", line(ui, index), obstacle(&ui[index]))
                    }
                    None => format!("{target} is absent{unchecked}"),
                })
            }
            Goal::Count(count, states) => {
                let found = presence.shown(ui, false)?;
                let summary = format!("{target} matches {}", counted(found.len(), "element"));
                if found.len() != *count {
                    bail!(Mismatch, "{summary}, not {count}{}", list(ui, &found));
                }
                found
                    .iter()
                    .try_for_each(|index| states.check(ui, *index))?;
                Ok(summary + &presence.check_complete(ui)?)
            }
            Goal::States(states) => {
                let has_value = states.value.is_some() || states.checked.is_some();
                let need = if has_value {
                    Ability::Value
                } else {
                    Ability::Anything
                };
                let index = target.resolve(ui, need)?;
                states.check(ui, index)?;
                note(index);
                Ok(format!(
                    "as awaited: {}{}",
                    line(ui, index),
                    obstacle(&ui[index])
                ))
            }
        }
    }
}
