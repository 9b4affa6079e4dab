//! `set_value`.

use crate::{
    act::{
        action::{Action, Outcome},
        value,
    },
    args::arguments::arguments,
    call::{Call, Tool},
    tree::locator::Locator,
};
use gpui_mcp_protocol::Result;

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
    let summary = value::set(&mut action, &target, &value)?;
    action.finish(summary)
}
