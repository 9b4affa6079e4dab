//! Gives an element the keyboard focus.

use crate::act::{actionability::Ready, gesture::Click, view::View};
use gpui_mcp_protocol::{Code, Delivered, Guard, Result, Step, bail};
use std::time::Duration;

/// Nothing where the app says `unsupported`.
pub fn supported<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(fault) if fault.code == Code::Unsupported => Ok(None),
        other => other.map(Some),
    }
}

/// Gives the element the focus, by a click if there is no other way and `may_click`.
pub fn focus(view: &View, ready: &Ready, may_click: bool) -> Result<()> {
    if view.ui.has_focus(ready.index) {
        return Ok(());
    }
    let steps = vec![
        Step::Check(ready.guard.clone()),
        Step::Focus { key: ready.key },
    ];
    match supported(view.perform(steps, Duration::ZERO))? {
        Some(_) => Ok(()),
        None if may_click => {
            view.perform(Click::default().steps(ready.approach()), Duration::ZERO)?;
            // Not `mismatch`, upon which it would be clicked again.
            match view.perform(vec![holds_focus(ready)], Duration::ZERO) {
                Err(fault) if fault.code == Code::Mismatch => bail!(
                    Unsupported,
                    "{} was clicked, but did not take the focus; type_text without a target types wherever the focus is",
                    ready.brief
                ),
                checked => checked?,
            };
            // The click only led up to the input.
            view.call.record.delivered.set(Delivered::No);
            Ok(())
        }
        None => bail!(
            Unsupported,
            "{} cannot have the focus; click_element may be what is needed",
            ready.brief
        ),
    }
}

/// The check that goes before each piece of text. The name may be what is being typed.
pub fn holds_focus(ready: &Ready) -> Step {
    Step::Check(Guard {
        focused: true,
        name: None,
        ..ready.guard.clone()
    })
}
