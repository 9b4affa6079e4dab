//! Tools that send keys, text and actions.

use crate::{
    act::{
        action::{Action, Outcome},
        actionability::Readiness,
        focus::focus,
        keys, typing,
    },
    args::{
        arguments::{Format, Int, Object, arguments},
        keystroke,
        quote::{quote_short, word},
    },
    call::{Call, Output, Tool},
    tree::locator::{Ability, Locator},
};
use gpui_mcp_protocol::{ActionInfo, Flags, ListActions, Result, Step, bail};
use serde_json::json;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("keyboard", "Press and release keys at the focus.", keyboard).listed().private(&["keystroke"]),
        Tool::new("key_down", "Press a key or a modifier and hold it, also through clicks and drags. A key that is down already repeats.", key_down)
            .lasting().private(&["keystroke"]),
        Tool::new("key_up", "Let go of a key that key_down holds.", key_up).private(&["keystroke"]),
        Tool::new("type_text", "Type text at the focus, or at the end of a target field, and check that it took it. A line break is Enter.", type_text)
            .listed().private(&["text"]),
        Tool::new("set_text", "Replace all the text of a field or editor, and check that it took it.", set_text)
            .listed().private(&["text"]),
        Tool::new("dispatch_action", "Dispatch a GPUI action at the focus, as its key binding or menu item would.", dispatch_action).listed(),
        Tool::new("focus_element", "Give an element the keyboard focus, without a click.", focus_element).harmless(),
        Tool::new("list_actions", "List the GPUI actions that can be dispatched at the focus, with their key bindings and contexts.", list_actions).reads(),
    ]
}

arguments! {
    struct Keys {
        /// As in GPUI (ctrl-s, secondary-a, or a sequence: g g) or the web (Control+S, ArrowDown)
        keystroke: String,
        /// How many times
        repeat: Option<Int<1, { keystroke::MOST as u64 }>>,
        outcome: Outcome,
    }

    struct OneKey {
        /// Such as shift, space or ctrl-a
        keystroke: String,
        outcome: Outcome,
    }

    struct Text { text: String, target: Locator, secret: Option<bool>, outcome: Outcome }

    struct Dispatch {
        /// Such as editor::Save; list_actions names them
        name: String,
        arguments: Option<Object>,
        outcome: Outcome,
    }

    struct Focus { target: Locator, outcome: Outcome }

    struct Actions {
        /// Only those whose name holds this
        query: Option<String>,
        format: Option<Format>,
    }
}

fn keyboard(call: &Call, keys: Keys) -> Result<String> {
    let once = keystroke::parse(&keys.keystroke)?;
    let times = keys.repeat.map_or(1, |times| times.0 as usize);
    if once.len() * times > keystroke::MOST {
        bail!(
            InvalidArgument,
            "with `repeat`, that is more than {} keys",
            keystroke::MOST
        );
    }
    let mut action = Action::begin(call, keys.outcome)?;
    let summary = keys::press(&mut action, &vec![once; times].concat())?;
    action.finish(summary)
}

fn one_key(text: &str) -> Result<String> {
    match <[String; 1]>::try_from(keystroke::parse(text)?) {
        Ok([keystroke]) => Ok(keystroke),
        Err(_) => bail!(
            InvalidArgument,
            "`keystroke` must be one key here; make a call for each"
        ),
    }
}

fn key_down(call: &Call, OneKey { keystroke, outcome }: OneKey) -> Result<String> {
    let keystroke = one_key(&keystroke)?;
    let mut action = Action::begin(call, outcome)?;
    let summary = keys::hold(&mut action, keystroke)?;
    action.finish(summary)
}

fn key_up(call: &Call, OneKey { keystroke, outcome }: OneKey) -> Result<String> {
    let keystroke = one_key(&keystroke)?;
    let mut action = Action::begin(call, outcome)?;
    let summary = keys::release(&mut action, keystroke)?;
    action.finish(summary)
}

fn begin_text<'a>(call: &'a Call, text: &Text) -> Result<Action<'a>> {
    let secret = text.secret == Some(true);
    call.record.secret.set(secret);
    let action = Action::begin(call, text.outcome.clone())?;
    // Before the target is looked for, so that not even an error repeats it.
    if secret {
        call.state.keep_secret(&text.text);
    }
    Ok(action)
}

fn type_text(call: &Call, text: Text) -> Result<String> {
    if text.text.is_empty() {
        bail!(
            InvalidArgument,
            "`text` is empty; set_text with an empty text clears a field"
        );
    }
    let mut action = begin_text(call, &text)?;
    let summary = typing::type_text(
        &mut action,
        &text.target,
        &text.text,
        text.secret == Some(true),
    )?;
    action.finish(summary)
}

fn set_text(call: &Call, text: Text) -> Result<String> {
    text.target.validate()?;
    let mut action = begin_text(call, &text)?;
    let summary = typing::set_text(
        &mut action,
        &text.target,
        &text.text,
        text.secret == Some(true),
    )?;
    action.finish(summary)
}

fn dispatch_action(
    call: &Call,
    Dispatch {
        name,
        arguments,
        outcome,
    }: Dispatch,
) -> Result<String> {
    let mut action = Action::begin(call, outcome)?;
    let summary = format!("dispatched {}", word(&name));
    let arguments = arguments
        .filter(|arguments| !arguments.is_empty())
        .map(Into::into);
    if action
        .perform(vec![Step::Action { name, arguments }])?
        .taken
    {
        return action.finish(summary);
    }
    // A handler may do its work and still pass the action on.
    if !action.has_changes() {
        bail!(
            Unsupported,
            "{summary}, but every handler passed it on and nothing changed; focus the element that handles it, or see list_actions"
        );
    }
    action.finish(format!("{summary}, which every handler passed on"))
}

fn focus_element(call: &Call, Focus { target, outcome }: Focus) -> Result<String> {
    target.validate()?;
    let mut action = Action::begin(call, outcome)?;
    let wanted = Readiness {
        need: Ability::Focus,
        ..Readiness::PRESS
    };
    let (ready, ()) = action.attempt(&target, wanted, |view, ready| {
        focus(view, ready, view.ui[ready.index].is(Flags::EDITABLE))
    })?;
    let ui = &action.view.ui;
    if ui
        .by_key(ready.key)
        .is_some_and(|index| !ui.has_focus(index))
    {
        bail!(
            Mismatch,
            "{} did not keep the focus{}",
            ready.brief,
            action.changes()
        );
    }
    action.finish(format!("focused {}", ready.brief))
}

fn list_actions(call: &Call, Actions { query, format }: Actions) -> Result<Output> {
    let view = call.view()?;
    let mut found = view.request(&ListActions {
        window: view.window.id,
    })?;
    let query = query.unwrap_or_default().to_lowercase();
    found
        .actions
        .retain(|action| action.name.to_lowercase().contains(&query));
    let entry = |action: &ActionInfo| {
        let binding = |(keys, context): &(_, _)| json!({"keystroke": keys, "context": context});
        json!({"name": action.name, "bindings": action.bindings.iter().map(binding).collect::<Vec<_>>()})
    };
    let line = |action: &ActionInfo| {
        let binding = |(keys, context): &(String, Option<String>)| match context {
            Some(context) => format!(" {} in {}", quote_short(keys), quote_short(context)),
            None => format!(" {}", quote_short(keys)),
        };
        word(&action.name)
            + &action
                .bindings
                .iter()
                .map(binding)
                .collect::<Vec<_>>()
                .join(",")
    };
    if format == Some(Format::Json) {
        let (actions, left_out) = call.reply.fitting(found.actions.iter().map(entry));
        return Ok(call
            .reply
            .json(&json!({"contexts": found.contexts, "actions": actions, "left_out": left_out})));
    }
    let contexts: Vec<_> = found
        .contexts
        .iter()
        .map(|context| quote_short(context))
        .collect();
    let contexts = if contexts.is_empty() {
        "none".into()
    } else {
        contexts.join(" > ")
    };
    let (mut lines, left_out) = call.reply.fitting(found.actions.iter().map(line));
    if left_out > 0 {
        lines.push(format!("… {left_out} more; narrow them with `query`"));
    } else if lines.is_empty() {
        lines.push("no such action is handled at the focus".into());
    }
    Ok(format!("key contexts: {contexts}\n{}", lines.join("\n")).into())
}
