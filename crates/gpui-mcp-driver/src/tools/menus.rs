//! Tools for the menu bar and the dock menu, which the system draws.

use crate::{
    act::action::{Action, Outcome},
    args::arguments::{Format, arguments},
    call::{Call, Output, Tool},
    tree::menus::{self, trail},
};
use gpui_mcp_protocol::{ClickMenu, Delivered, ListMenus, Result, Step};
use serde_json::json;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "list_menus",
            "List the app's menu bar and its dock menu, with each item's key and state.",
            list_menus,
        )
        .reads(),
        Tool::new(
            "click_menu",
            "Choose an item of the menu bar or the dock menu, and return what changed.",
            click_menu,
        ),
    ]
}

arguments! {
    struct List { format: Option<Format> }

    struct Choice {
        /// The labels, such as ["File", "Export"]. The dock menu is "Dock"
        path: Vec<String>,
        outcome: Outcome,
    }
}

/// An app may outlive its last window, and then its menus are all that it has.
fn has_window(call: &Call) -> Result<bool> {
    Ok(call.wanted_window.is_some() || !call.app()?.list_windows(call.patience())?.is_empty())
}

fn list_menus(call: &Call, List { format }: List) -> Result<Output> {
    let view = has_window(call)?.then(|| call.view()).transpose()?;
    let window = view.map(|view| view.window.id);
    let all = call.app()?.request(&ListMenus { window })?;
    if format == Some(Format::Json) {
        let (menus, left_out) = call.reply.fitting(all.iter().map(menus::json));
        return Ok(call
            .reply
            .json(&json!({"menus": menus, "left_out": left_out})));
    }
    Ok(match all.is_empty() {
        true => menus::NONE.to_owned().into(),
        false => menus::lines(&all, 0).join("\n").into(),
    })
}

fn click_menu(call: &Call, Choice { path, outcome }: Choice) -> Result<String> {
    if !has_window(call)? {
        return click_without_window(call, &path, outcome);
    }
    let mut action = Action::begin(call, outcome)?;
    let (choice, labels) = action.view.until(|view| {
        let window = Some(view.window.id);
        // A prompt takes the focus, and the items would only seem disabled.
        view.check_no_dialog()?;
        menus::choose(&view.request(&ListMenus { window })?, &path)
    })?;
    action.perform(vec![Step::Menu(choice)])?;
    action.finish(format!("chose {}", trail(&labels)))
}

fn click_without_window(call: &Call, path: &[String], outcome: Outcome) -> Result<String> {
    let app = call.app()?;
    let (choice, labels) = menus::choose(&app.request(&ListMenus { window: None })?, path)?;
    app.request(&ClickMenu { choice })?;
    call.record.delivered.set(Delivered::Yes);
    let summary = format!("chose {}", trail(&labels));
    if app.list_windows(call.patience())?.is_empty() && outcome.expect.is_none() {
        return Ok(summary);
    }
    Action::after_input_without_window(call, outcome)?.finish(summary)
}
