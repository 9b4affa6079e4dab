//! Brings a slider or a stepper to a number.

use super::{not_taken, settle};
use crate::{
    act::{
        action::Action,
        actionability::{Readiness, Ready},
        gesture::Stride,
    },
    tree::{
        line::tidy,
        locator::{Ability, Locator},
        ui::Ui,
    },
};
use gpui_mcp_protocol::{
    Button, Flags, Guard, Key, Node, Number, Point, Result, Role, Step, Value, bail,
};
use std::time::Duration;

const MOST_DRAGS: usize = 14;
const MOST_KEYS: f64 = 500.0;

pub fn in_range(ready: &Ready, number: &Number, value: &str) -> Result<f64> {
    let Some(goal) = value
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|goal| goal.is_finite())
    else {
        bail!(
            InvalidArgument,
            "`value` must be a number for {}",
            ready.brief
        );
    };
    let (min, max) = (
        number.min.map_or(f64::NEG_INFINITY, tidy),
        number.max.map_or(f64::INFINITY, tidy),
    );
    if goal < min || goal > max {
        bail!(
            InvalidArgument,
            "`value` must be from {min} to {max} for {}",
            ready.brief
        );
    }
    Ok(goal)
}

pub fn slide(
    action: &mut Action,
    target: &Locator,
    ready: &Ready,
    number: Number,
    value: &str,
) -> Result<String> {
    let goal = in_range(ready, &number, value)?;
    let node = action.view.ui[ready.index].clone();
    let span = number.min.zip(number.max).map(|(min, max)| max - min);
    // Without a step, a pointer comes no nearer than a pixel.
    let pixel = span.unwrap_or(0.0) / f64::from(node.bounds.width.max(node.bounds.height));
    let slack = number.step.map_or(pixel, |step| step / 2.0) + goal.abs() * 1e-6;
    let read = |node: &Node| node.number.as_ref().map_or(f64::NAN, |number| number.value);
    if tidy(number.value) == goal {
        return Ok(format!("{} is already at {goal}", ready.brief));
    }
    if node.is(Flags::SETTABLE) {
        action.attempt(target, Readiness::edit(Ability::Value), |view, ready| {
            let set = Step::SetValue {
                key: ready.key,
                value: Value::Number(goal),
            };
            view.perform(vec![Step::Check(ready.guard.clone()), set], Duration::ZERO)
        })?;
    } else if node.is(Flags::CONTROL) {
        let mut slider = Slider {
            action,
            key: ready.key,
            goal,
            slack,
        };
        if node.role == Role::Slider {
            slider.drag()?;
        }
        if node.is(Flags::FOCUSABLE) {
            slider.press_keys(if node.role == Role::Slider {
                ["left", "right"]
            } else {
                ["down", "up"]
            })?;
        }
    } else {
        bail!(ReadOnly, "{} only shows a value", ready.brief);
    }
    let near = |ui: &Ui, index: usize| (read(&ui[index]) - goal).abs() <= slack;
    let Some(index) = settle(action, ready.key, near)? else {
        return Ok(format!("set {}, which then went away", ready.brief));
    };
    let ui = &action.view.ui;
    match tidy(read(&ui[index])) {
        actual if actual == goal => Ok(format!("set {} to {goal}", ready.brief)),
        actual if near(ui, index) => Ok(format!(
            "set {} to {actual}, the nearest to {goal} that it takes",
            ready.brief
        )),
        _ => Err(not_taken(action, ready, index, value)),
    }
}

/// A slider that is moved as a person would, with an eye on its value.
struct Slider<'a, 'v> {
    action: &'a mut Action<'v>,
    key: Key,
    goal: f64,
    slack: f64,
}

impl Slider<'_, '_> {
    fn node(&self) -> Result<&Node> {
        Ok(&self.action.view.ui[self.action.view.again(self.key)?])
    }

    fn number(&self) -> Result<Number> {
        Ok(self.node()?.number.as_deref().copied().unwrap_or_default())
    }

    fn missing(&self) -> Result<Option<f64>> {
        Ok(Some(self.goal - self.number()?.value).filter(|missing| missing.abs() > self.slack))
    }

    /// Tries the place that a straight scale gives, then narrows in on the value.
    fn drag(&mut self) -> Result<()> {
        let Number {
            value,
            min: Some(min),
            max: Some(max),
            ..
        } = self.number()?
        else {
            return Ok(());
        };
        let part_of = |value: f64| {
            if max > min {
                ((value - min) / (max - min)).clamp(0.0, 1.0)
            } else {
                0.0
            }
        };
        let (mut low, mut high) = (0.0, 1.0);
        let (mut thumb, mut part) = (part_of(value), part_of(self.goal));
        for attempt in 0..MOST_DRAGS {
            let track = self.node()?.bounds;
            let at = |part: f64, inset: f32| {
                let along = |length: f32| (part as f32 * length).min(length - inset).max(inset);
                match track.width >= track.height {
                    true => Point::new(track.x + along(track.width), track.center().y),
                    false => Point::new(track.center().x, track.bottom() - along(track.height)),
                }
            };
            let from = at(thumb, 1.0);
            let guard = Guard {
                key: self.key,
                under_pointer: true,
                enabled: true,
                ..Guard::default()
            };
            let mut steps = vec![Step::Move { to: from }, Step::Check(guard)];
            steps.extend(
                Stride {
                    steps: Some(crate::args::arguments::Int(2)),
                }
                .drag(from, at(part, 0.0), Button::Left),
            );
            self.action.perform(steps)?;
            let Some(missing) = self.missing()? else {
                break;
            };
            let ignores_drags =
                attempt == 0 && self.number()?.value == value && (part - thumb).abs() > 0.3;
            if ignores_drags && self.node()?.is(Flags::FOCUSABLE) {
                break;
            }
            *(if missing > 0.0 { &mut low } else { &mut high }) = part;
            let next = (part + missing / (max - min)).clamp(0.0, 1.0);
            thumb = part;
            // Two corrections settle a straight scale; a curved one needs halving.
            part = if attempt < 2 && low < next && next < high {
                next
            } else {
                f64::midpoint(low, high)
            };
        }
        Ok(())
    }

    /// Presses once to learn how far a key goes, then as often as is needed.
    fn press_keys(&mut self, [less, more]: [&str; 2]) -> Result<()> {
        let mut stride = None;
        while let Some(missing) = self.missing()? {
            let count = stride.map_or(1.0, |stride: f64| {
                (missing.abs() / stride).round().min(MOST_KEYS)
            });
            let key = Step::Key {
                keystroke: if missing > 0.0 { more } else { less }.into(),
            };
            let guard = Guard {
                key: self.key,
                focused: true,
                enabled: true,
                ..Guard::default()
            };
            let mut steps = vec![Step::Focus { key: self.key }, Step::Check(guard)];
            steps.extend(std::iter::repeat_n(key, count as usize));
            self.action.perform(steps)?;
            let gained = missing.abs() - (self.goal - self.number()?.value).abs();
            if gained <= 0.0
                || self.action.view.call.started.elapsed() > crate::limits::LONGEST_CALL / 2
            {
                break;
            }
            stride = Some(gained / count);
        }
        Ok(())
    }
}
