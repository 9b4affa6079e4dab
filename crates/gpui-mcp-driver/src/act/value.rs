//! Gives a control a value in the way that its kind takes one.

mod choose;
mod slide;
mod toggle;

pub use toggle::switch_position;

use crate::{
    act::{
        action::Action,
        actionability::{Readiness, Ready},
        gesture::Click,
        typing::{self, ECHO},
    },
    args::quote::quote_short,
    tree::{
        line::states,
        locator::{Ability, Locator},
        ui::Ui,
    },
};
use choose::choose;
use gpui_mcp_protocol::{Flags, Key, Result, Role, bail, error};
use slide::{in_range, slide};
use std::time::{Duration, Instant};
use toggle::toggle;

const CHOOSERS: [Role; 3] = [Role::RadioGroup, Role::TabList, Role::ListBox];

/// Sets the value, checks that it was taken, and gives the summary.
pub fn set(action: &mut Action, target: &Locator, value: &str) -> Result<String> {
    let ready = action.view.reach(target, Readiness::edit(Ability::Value))?;
    let ui = action.view.ui.clone();
    let node = &ui[ready.index];
    let field = Ability::TextField.narrow(&ui, ready.index);
    let is_select = node.role == Role::ComboBox && !node.is(Flags::EDITABLE);
    let summary = if node.checked.is_some() {
        toggle(action, target, &ready, value)?
    } else if is_select || CHOOSERS.contains(&node.role) {
        choose(action, target, &ready, value, is_select)?
    } else if let Some(number) = node
        .number
        .as_deref()
        .filter(|_| !ui[field].is(Flags::EDITABLE))
    {
        slide(action, target, &ready, *number, value)?
    } else if ui[field].is(Flags::EDITABLE | Flags::SETTABLE) {
        if let Some(number) = node.number.as_deref().filter(|_| !value.is_empty()) {
            in_range(&ready, number, value)?;
        }
        typing::set_text(action, &Locator::id(ui.any_id(field)), value, false)?
    } else {
        bail!(
            Unsupported,
            "{} has no value to set; get_element shows what it takes",
            ready.brief
        );
    };
    // The steps on the way are not what a flow is to repeat.
    action
        .view
        .call
        .record
        .targets
        .replace(vec![target.durable(&ui, ready.index)]);
    Ok(summary)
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

fn click(action: &mut Action, target: &Locator, wanted: Readiness) -> Result<Ready> {
    let click = Click::default();
    let done = action.attempt(target, wanted, |view, ready| {
        view.perform(click.steps(ready.approach()), Duration::ZERO)
    });
    Ok(done?.0)
}
