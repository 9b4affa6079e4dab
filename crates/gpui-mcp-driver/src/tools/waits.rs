//! Tools that wait for the window to show something.

use crate::{
    act::{value::switch_position, view::View},
    args::{
        arguments::{Int, Timeout, arguments},
        quote::{counted, quote_short},
    },
    call::{Call, Tool},
    limits::WAIT_TIMEOUT,
    tree::{
        line::{brief, line, obstacle, tidy},
        locator::{Ability, Locator, list},
        ui::Ui,
    },
};
use gpui_mcp_protocol::{Checked, Code, Error, Flags, Result, bail, error, limits};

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
    struct Presence { target: Locator, absent: Option<bool>, timeout_ms: Option<Timeout> }

    struct Rest { timeout_ms: Option<Timeout> }

    #[derive(Default, PartialEq)]
    struct States {
        visible: Option<bool>,
        enabled: Option<bool>,
        focused: Option<bool>,
        checked: Option<bool>,
        selected: Option<bool>,
        expanded: Option<bool>,
        text: Option<String>,
        text_contains: Option<String>,
        value: Option<String>,
    }

    struct Awaited {
        target: Locator,
        states: States,
        /// The number of matches
        count: Option<Int<0, { limits::NODES as u64 }>>,
        timeout_ms: Option<Timeout>,
    }
}

/// Tries each frame of the default window, also as that changes. `if_closed` is the
/// result where a closed window is as good as the element's absence.
fn wait(
    call: &Call,
    timeout: Option<Timeout>,
    if_closed: Option<String>,
    test: impl Fn(&View) -> Result<String>,
) -> Result<String> {
    call.set_timeout(timeout, WAIT_TIMEOUT);
    let mut view = call.view()?;
    loop {
        let fault = match test(&view) {
            Err(fault) if crate::act::view::may_pass(fault.code) => fault,
            other => return other,
        };
        let newest = view
            .app
            .windows()
            .open
            .iter()
            .flatten()
            .map(|window| window.id)
            .max();
        if !view.next_frame(call.deadline())? {
            let code = if fault.code == Code::Ambiguous {
                fault.code
            } else {
                Code::Timeout
            };
            return Err(Error::new(
                code,
                format!("after {} ms, {}", call.timeout().as_millis(), fault.message),
            ));
        }
        if let Some(result) = if_closed.as_ref().filter(|_| view.closed) {
            return Ok(result.clone());
        }
        // Only a window that opens is followed, not one that another call acts on.
        let opened = view.app.windows().default_id() > newest;
        if opened && call.wanted_window.is_none() {
            view = call.view()?;
        }
        view.check_open()?;
    }
}

fn wait_for_rest(call: &Call, Rest { timeout_ms }: Rest) -> Result<String> {
    call.set_timeout(timeout_ms, WAIT_TIMEOUT);
    call.view()?.rest()?;
    Ok("the window is at rest".into())
}

/// The matches that are not hidden. There are none inside an ancestor that is not there.
fn present(ui: &Ui, target: &Locator, best_only: bool) -> Result<Vec<usize>> {
    let found = match best_only || target.nth.is_some() {
        true => target.best(ui, Ability::Anything),
        false => target
            .matches(ui, Ability::Anything)
            .map(|found| found.into_iter().map(|found| found.0).collect()),
    };
    match found {
        Err(fault) if fault.code == Code::NotFound => Ok(Vec::new()),
        found => Ok(found?
            .into_iter()
            .filter(|index| !ui[*index].is(Flags::HIDDEN))
            .collect()),
    }
}

fn wait_for_element(
    call: &Call,
    Presence {
        target,
        absent,
        timeout_ms,
    }: Presence,
) -> Result<String> {
    target.validate()?;
    let gone = (absent == Some(true)).then(|| format!("{target} is absent"));
    wait(call, timeout_ms, gone.clone(), |view| {
        let ui = &view.ui;
        match (&present(ui, &target, true)?[..], &gone) {
            ([], Some(gone)) => Ok(gone.clone()),
            (there, Some(_)) => bail!(Timeout, "{target} is still there:{}", list(ui, there)),
            ([], None) => bail!(
                NotVisible,
                "{} is there but hidden",
                brief(ui, target.resolve(ui, Ability::Anything)?)
            ),
            (&[index], None) => {
                view.note_target(&target, index);
                Ok(format!("found {}{}", line(ui, index), obstacle(&ui[index])))
            }
            (several, None) => Ok(format!(
                "found {} elements:{}",
                several.len(),
                list(ui, several)
            )),
        }
    })
}

fn wait_for_state(
    call: &Call,
    Awaited {
        target,
        states,
        count,
        timeout_ms,
    }: Awaited,
) -> Result<String> {
    target.validate()?;
    if states == States::default() && count.is_none() {
        bail!(
            InvalidArgument,
            "give a state to wait for, such as `enabled` or `text`; wait_for_element waits for existence"
        );
    }
    let only_invisible = states
        == States {
            visible: Some(false),
            ..States::default()
        };
    let gone =
        (count.map_or(only_invisible, |count| count.0 == 0)).then(|| format!("{target} is absent"));
    let need = if states.value.is_some() || states.checked.is_some() {
        Ability::Value
    } else {
        Ability::Anything
    };
    wait(call, timeout_ms, gone.clone(), |view| {
        let ui = &view.ui;
        if let Some(count) = count {
            let found = present(ui, &target, false)?;
            let summary = format!("{target} matches {}", counted(found.len(), "element"));
            if found.len() as u64 != count.0 {
                bail!(Mismatch, "{summary}, not {}{}", count.0, list(ui, &found));
            }
            return found
                .iter()
                .try_for_each(|index| states.check(ui, *index))
                .map(|()| summary);
        }
        if let Some(gone) = gone
            .as_ref()
            .filter(|_| present(ui, &target, true).is_ok_and(|found| found.is_empty()))
        {
            return Ok(gone.clone());
        }
        let index = target.resolve(ui, need)?;
        states.check(ui, index)?;
        view.note_target(&target, index);
        Ok(format!(
            "as awaited: {}{}",
            line(ui, index),
            obstacle(&ui[index])
        ))
    })
}

impl States {
    /// Fails with every state that is not as wanted, and what it is.
    fn check(&self, ui: &Ui, index: usize) -> Result<()> {
        let node = &ui[index];
        let reads_text = self.text.is_some() || self.text_contains.is_some();
        if node.is(Flags::REDACTED) && (self.value.is_some() || reads_text) {
            bail!(
                Denied,
                "{} is redacted, so its text cannot be checked; wait for what follows from it",
                brief(ui, index)
            );
        }
        let checked = match node.checked {
            Some(Checked::Mixed) => Err("mixed"),
            other => other
                .map(|checked| checked == Checked::Yes)
                .ok_or("not a state that it has"),
        };
        let switches = [
            ("visible", self.visible, Ok(node.visible().is_some())),
            ("enabled", self.enabled, Ok(!node.is(Flags::DISABLED))),
            ("focused", self.focused, Ok(ui.has_focus(index))),
            ("checked", self.checked, checked),
            ("selected", self.selected, Ok(node.selected == Some(true))),
            ("expanded", self.expanded, Ok(node.expanded == Some(true))),
        ];
        let mut faults = Vec::new();
        for (name, wanted, actual) in switches {
            if wanted.is_some_and(|wanted| Ok(wanted) != actual) {
                faults.push(format!(
                    "`{name}` is {}",
                    actual.map_or_else(String::from, |actual| actual.to_string())
                ));
            }
        }
        let spaced = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let text = if reads_text {
            spaced(&ui.text(index))
        } else {
            String::new()
        };
        if let Some(wanted) = self.text.as_ref().filter(|wanted| spaced(wanted) != text) {
            faults.push(format!(
                "the text is {}, not {}",
                quote_short(&text),
                quote_short(wanted)
            ));
        }
        if let Some(wanted) = self
            .text_contains
            .as_ref()
            .filter(|wanted| !text.contains(&spaced(wanted)))
        {
            faults.push(format!(
                "the text is {}, without {}",
                quote_short(&text),
                quote_short(wanted)
            ));
        }
        if let Some(wanted) = &self.value {
            let number = node.number.as_ref().map(|number| tidy(number.value));
            let fits = node.value.as_ref() == Some(wanted)
                || (wanted.is_empty()
                    && node.value.is_none()
                    && number.is_none()
                    && checked.is_err())
                || number.is_some_and(|number| wanted.trim().parse() == Ok(number))
                || checked.is_ok_and(|checked| switch_position(wanted) == Some(checked));
            if !fits {
                let actual = node
                    .value
                    .as_deref()
                    .map(quote_short)
                    .or(number.map(|number| number.to_string()));
                let actual = actual.or(checked.ok().map(|checked| checked.to_string()));
                faults.push(format!(
                    "the value is {}, not {}",
                    actual.as_deref().unwrap_or("missing"),
                    quote_short(wanted)
                ));
            }
        }
        match faults.is_empty() {
            true => Ok(()),
            false => Err(error!(
                Mismatch,
                "{}{} is not as awaited: {}",
                brief(ui, index),
                obstacle(node),
                faults.join("; ")
            )),
        }
    }
}
