//! Makes a success of an action, such as a click on Quit, that ends its app in good order.

use crate::{
    args::arguments::Object,
    call::{Call, Output},
    link::life::Ending,
    tree::matcher::normalize,
};
use gpui_mcp_protocol::{Code, Delivered, Error, Result};
use serde_json::{Value, json};

pub fn accept_clean(call: &Call, arguments: &Object, mut fault: Error) -> Result<Output> {
    let given = |name| arguments.get(name).and_then(Value::as_str);
    // Nothing else that was expected can have been seen.
    let expects = given("expect").is_some_and(|text| !["", "quit"].contains(&&*normalize(text)));
    let ended = call.chosen_app().filter(|app| {
        fault.code == Code::AppExited
            && fault.delivered != Delivered::No
            && app.life.await_ending() == Some(Ending::Clean)
    });
    let Some(app) = ended else {
        return Err(fault);
    };
    if expects {
        fault.message = format!(
            "{} exited cleanly before the text appeared; give an action that quits no `expect`, or \"quit\"",
            app.label()
        );
        return Err(fault);
    }
    call.record.quit_the_app.set(true);
    if given("format").is_some_and(|format| format.eq_ignore_ascii_case("json")) {
        return Ok(call.reply.json(&json!({"app_exited": true})));
    }
    let (label, pid) = (app.label(), app.record.pid);
    // From outside, an app that only drops its bridge looks the same.
    let doubt = match app.life.status() {
        Some(_) => "",
        None => ", or stopped its bridge",
    };
    Ok(format!(
        "the input was delivered, and {label} (pid {pid}) then exited cleanly{doubt}: the app quit"
    )
    .into())
}
