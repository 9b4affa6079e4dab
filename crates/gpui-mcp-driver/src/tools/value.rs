//! `set_value`: gives a control a value in the way that its kind takes one.

use crate::{
    action::{Action, Outcome},
    actionability::{Ready, Wanted},
    arguments::arguments,
    call::Call,
    gesture::{Click, Stride},
    line::{states, tidy},
    locator::{Locator, Need, labels, list, normalize},
    quote::quote_short,
    seek::{Sought, holds, seek},
    tool::Tool,
    typing::{self, ECHO},
    ui::Ui,
};
use gpui_mcp_protocol::{
    Button, Checked, Flags, Guard, Key, Node, Number, Point, Result, Step, Value, bail, error,
};
use std::time::{Duration, Instant};

const MOST_DRAGS: usize = 14;
const MOST_OPTIONS: usize = 20;
const MOST_KEYS: f64 = 500.0;
const CHOOSERS: [&str; 3] = ["radiogroup", "tablist", "listbox"];

pub fn tools() -> Vec<Tool> {
    let description = "Set a slider, checkbox, switch, select, radio group, number or text field, and check that it took the value.";
    vec![
        Tool::new("set_value", description, set_value)
            .listed()
            .private(&["value"]),
    ]
}

arguments! {
    struct Setting {
        /// A number, true or false, an option's label, or text
        value: String,
        target: Locator,
        outcome: Outcome,
    }
}

fn set_value(
    call: &Call,
    Setting {
        value,
        target,
        outcome,
    }: Setting,
) -> Result<String> {
    target.validate()?;
    let mut action = Action::begin(call, outcome)?;
    let ready = action.view.reach(&target, Wanted::edit(Need::Value))?;
    let ui = action.view.ui.clone();
    let node = &ui[ready.index];
    let field = Need::TextField.narrow(&ui, ready.index);
    let is_select = node.role == "combobox" && !node.is(Flags::EDITABLE);
    let summary = if node.checked.is_some() {
        toggle(&mut action, &target, &ready, &value)?
    } else if is_select || CHOOSERS.contains(&node.role.as_str()) {
        choose(&mut action, &target, &ready, &value, is_select)?
    } else if let Some(number) = node
        .number
        .as_deref()
        .filter(|_| !ui[field].is(Flags::EDITABLE))
    {
        slide(&mut action, &target, &ready, *number, &value)?
    } else if ui[field].is(Flags::EDITABLE | Flags::SETTABLE) {
        if let Some(number) = node.number.as_deref().filter(|_| !value.is_empty()) {
            in_range(&ready, number, &value)?;
        }
        typing::set_text(&mut action, &Locator::id(ui.any_id(field)), &value, false)?
    } else {
        bail!(
            Unsupported,
            "{} has no value to set; get_element shows what it takes",
            ready.brief
        );
    };
    // The steps on the way are not what a flow is to repeat.
    call.targets.replace(vec![target.durable(&ui, ready.index)]);
    action.finish(summary)
}

/// The control once it passes the test, or as it is when it has had time to.
/// Nothing if it has gone.
fn settle(
    action: &mut Action,
    key: Key,
    test: impl Fn(&Ui, usize) -> bool,
) -> Result<Option<usize>> {
    let (view, deadline) = (&mut action.view, Instant::now() + ECHO);
    loop {
        let index = view.ui.by_key(key).filter(|_| !view.closed);
        if index.is_none_or(|index| test(&view.ui, index)) || !view.next_frame(deadline)? {
            return Ok(index);
        }
    }
}

fn not_taken(
    action: &Action,
    ready: &Ready,
    index: usize,
    value: &str,
) -> gpui_mcp_protocol::Error {
    let states = states(&action.view.ui[index]);
    let now = if states.is_empty() {
        "it is as it was".into()
    } else {
        format!("it is now{states}")
    };
    error!(
        Mismatch,
        "{} did not take {}; {now}{}",
        ready.brief,
        quote_short(value),
        action.changes()
    )
}

fn click(action: &mut Action, target: &Locator, wanted: Wanted) -> Result<Ready> {
    let click = Click::default();
    let done = action.attempt(target, wanted, |view, ready| {
        view.perform(click.steps(ready.approach()), Duration::ZERO)
    });
    Ok(done?.0)
}

/// The words that say on or off.
pub fn switch_position(value: &str) -> Option<bool> {
    match value.trim().to_lowercase().as_str() {
        "true" | "on" | "yes" | "checked" | "1" => Some(true),
        "false" | "off" | "no" | "unchecked" | "0" => Some(false),
        _ => None,
    }
}

fn toggle(action: &mut Action, target: &Locator, ready: &Ready, value: &str) -> Result<String> {
    let Some(on) = switch_position(value) else {
        bail!(
            InvalidArgument,
            "`value` must be true or false for {}",
            ready.brief
        );
    };
    let (goal, word) = if on {
        (Checked::Yes, "checked")
    } else {
        (Checked::No, "unchecked")
    };
    let start = action.view.ui[ready.index].checked;
    if start == Some(goal) {
        return Ok(format!("{} is already {word}", ready.brief));
    }
    let mut state = start;
    // A box with three states may pass through the third.
    for last_try in [false, true] {
        click(action, target, Wanted::edit(Need::Value))?;
        let Some(index) = settle(action, ready.key, |ui, index| ui[index].checked != state)? else {
            break;
        };
        let before = std::mem::replace(&mut state, action.view.ui[index].checked);
        if state == Some(goal) {
            break;
        }
        if last_try || state == before {
            return Err(not_taken(action, ready, index, value));
        }
    }
    Ok(format!("{word} {}", ready.brief))
}

fn in_range(ready: &Ready, number: &Number, value: &str) -> Result<f64> {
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

fn slide(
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
        action.attempt(target, Wanted::edit(Need::Value), |view, ready| {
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
        if node.role == "slider" {
            slider.drag()?;
        }
        if node.is(Flags::FOCUSABLE) {
            slider.press_keys(if node.role == "slider" {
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
                    steps: Some(crate::arguments::Int(2)),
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
                || self.action.view.call.started.elapsed() > crate::action::LONGEST_CALL / 2
            {
                break;
            }
            stride = Some(gained / count);
        }
        Ok(())
    }
}

/// Clicks an option: of a select, which is opened first, or of a group that shows them all.
fn choose(
    action: &mut Action,
    target: &Locator,
    ready: &Ready,
    value: &str,
    is_select: bool,
) -> Result<String> {
    let query = normalize(value);
    if query.is_empty() {
        bail!(
            InvalidArgument,
            "`value` must be the label of an option of {}",
            ready.brief
        );
    }
    let closed = action.view.ui.clone();
    let select = &closed[ready.index];
    if select
        .value
        .as_deref()
        .is_some_and(|shown| normalize(shown) == query)
        && select.expanded != Some(true)
    {
        return Ok(format!("{} is already {}", ready.brief, quote_short(value)));
    }
    let was_open = !is_select || select.expanded == Some(true);
    if !was_open {
        click(action, target, Wanted::edit(Need::Value))?;
    }
    action.mark();
    let offered = |ui: &Ui, index: usize| {
        let is_new = closed
            .by_key(ui[index].key)
            .is_none_or(|old| closed[old].is(Flags::HIDDEN));
        let own = ui.by_key(ready.key);
        let inside = own.is_some_and(|own| ui.descendants(own).contains(&index));
        let layer = |index| {
            ui.layer(index)
                .last()
                .filter(|root| ui[*root].is(Flags::FLOATING))
        };
        let in_popup = is_select && layer(index).is_some() && own.and_then(layer) != layer(index);
        let belongs = if was_open { inside || in_popup } else { is_new };
        belongs && !ui[index].is(Flags::HIDDEN | Flags::EDITABLE)
    };
    let options = |ui: &Ui| -> Vec<usize> {
        ui.all()
            .filter(|index| labels(&ui[*index]).next().is_some() && offered(ui, *index))
            .collect()
    };
    let fitting = |ui: &Ui, exact: bool| -> Vec<usize> {
        let locator = Locator {
            exact: Some(exact),
            ..Locator::query(value)
        };
        let matches = locator
            .matches(ui, Need::Anything)
            .unwrap_or_default()
            .into_iter()
            .map(|found| found.0);
        let shows = |index: &usize| {
            ui.subtree(*index)
                .flat_map(|inner| labels(&ui[inner]))
                .any(|label| holds(label, &query))
        };
        matches
            .filter(|index| offered(ui, *index))
            .filter(shows)
            .collect()
    };
    let view = &mut action.view;
    view.until(|view| match options(&view.ui).is_empty() {
        true => bail!(
            NotFound,
            "{} shows no options; click it and look at what opens",
            ready.brief
        ),
        false => Ok(()),
    })?;
    let opened = view.ui.clone();
    let mut option = fitting(&opened, true)
        .first()
        .map(|index| opened[*index].key);
    let area = opened.all().find(|index| {
        opened[*index].scroll.is_some()
            && (offered(&opened, *index) || opened[*index].key == ready.key)
    });
    if let Some(area) = area
        .filter(|_| option.is_none())
        .map(|area| opened[area].key)
    {
        view.call.set_timeout(
            None,
            view.call
                .timeout()
                .max(gpui_mcp_protocol::limits::LONGEST_WAIT),
        );
        // A whole match anywhere in the list beats a partial one in view.
        for exact in [true, false] {
            if let Sought::Found(key) = seek(view, area, value, &|ui, _| {
                fitting(ui, exact).first().copied()
            })? {
                option = exact.then_some(key);
                break;
            }
        }
        view.call.set_timeout(
            None,
            view.call.started.elapsed() + crate::call::ACTION_TIMEOUT,
        );
    }
    let ui = view.ui.clone();
    let option = match (option, &fitting(&ui, false)[..]) {
        (Some(key), _) => view.again(key)?,
        (None, [only]) => *only,
        (None, several) => {
            let (name, value) = (&ready.brief, quote_short(value));
            let fault = match several {
                [] => {
                    let mut labels: Vec<_> = options(&opened)
                        .into_iter()
                        .map(|option| quote_short(&opened.text(option)))
                        .collect();
                    labels.dedup();
                    labels.truncate(MOST_OPTIONS);
                    error!(
                        NotFound,
                        "{name} has no option {value}; among its options are {}",
                        labels.join(", ")
                    )
                }
                _ => error!(
                    Ambiguous,
                    "several options of {name} match {value}; give one's whole label:{}",
                    list(&ui, several)
                ),
            };
            if !was_open {
                action.perform(vec![Step::Key {
                    keystroke: "escape".into(),
                }])?;
            }
            return Err(fault);
        }
    };
    let (label, key) = (ui.text(option), ui[option].key);
    let is_chosen = |node: &Node| {
        node.checked
            .map(|checked| checked == Checked::Yes)
            .or(node.selected)
    };
    let was_chosen = is_chosen(&ui[option]) == Some(true);
    if !is_select && was_chosen {
        return Ok(format!(
            "{} is already {}",
            ready.brief,
            quote_short(&label)
        ));
    }
    click(action, &Locator::id(ui.any_id(option)), Wanted::PRESS)?;
    let shown = |ui: &Ui, index: usize| {
        normalize(&ui[index].value.clone().unwrap_or_else(|| ui.text(index)))
    };
    let taken = |ui: &Ui, index: usize| {
        let now = shown(ui, index);
        let marked = ui.by_key(key).and_then(|option| is_chosen(&ui[option]));
        match is_select {
            // The select may show a shorter text than its option, or one of its own.
            true => {
                was_chosen
                    || now != shown(&closed, ready.index)
                    || now == query
                    || now == normalize(&label)
            }
            false => marked != Some(false),
        }
    };
    match settle(action, ready.key, taken)? {
        Some(index) if !taken(&action.view.ui, index) => {
            Err(not_taken(action, ready, index, value))
        }
        _ => Ok(format!("chose {} in {}", quote_short(&label), ready.brief)),
    }
}
