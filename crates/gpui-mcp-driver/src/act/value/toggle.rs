//! Turns a checkbox or a switch on or off.

use super::{click, not_taken, settle};
use crate::{
    act::{
        action::Action,
        actionability::{Readiness, Ready},
    },
    tree::locator::{Ability, Locator},
};
use gpui_mcp_protocol::{Checked, Result, bail};

/// The words that say on or off.
pub fn switch_position(value: &str) -> Option<bool> {
    match value.trim().to_lowercase().as_str() {
        "true" | "on" | "yes" | "checked" | "1" => Some(true),
        "false" | "off" | "no" | "unchecked" | "0" => Some(false),
        _ => None,
    }
}

pub fn toggle(action: &mut Action, target: &Locator, ready: &Ready, value: &str) -> Result<String> {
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
        click(action, target, Readiness::edit(Ability::Value))?;
        let Some(index) = settle(action, ready.key, |ui, index| ui[index].checked != state)? else {
            return Ok(format!(
                "clicked {}, which then went away, so its state was not checked",
                ready.brief
            ));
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
