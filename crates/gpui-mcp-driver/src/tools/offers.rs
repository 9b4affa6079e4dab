//! The commands and forms that an app has chosen to offer.

use crate::{
    act::action::{Action, Outcome},
    args::{
        arguments::{Format, Object, Whole, arguments},
        quote::{counted, quote, word},
    },
    call::{Call, Output, Tool},
    limits::{ACTION_TIMEOUT, WAIT_TIMEOUT, WORK},
};
use gpui_mcp_protocol::{
    CommandInfo, Delivered, EditForm, FormState, GetForm, KeepSecret, ListOffers, Request, Result,
    RunCommand, bail,
};
use serde_json::{Value, json};
use std::time::Duration;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("list_app_commands", "List the commands that the app offers, with the schemas of their arguments, and its forms.", list_app_commands).reads().per_app(),
        Tool::new("execute_app_command", "Run one of the app's commands. Gives its result, and what changed in the window.", execute_app_command).private(&["arguments"]),
        Tool::new("get_form", "Give a form's schema, values, revision and validation errors.", get_form).reads().per_app(),
        Tool::new("edit_form", "Change a form's fields, all of them or none, and submit it if asked.", edit_form).private(&["values"]),
    ]
}

arguments! {
    struct Listing {
        /// Give only this command
        name: Option<String>,
        format: Option<Format>,
    }

    struct Command { name: String, arguments: Option<Object>, outcome: Outcome, format: Option<Format> }

    struct Form { name: String, format: Option<Format> }

    struct Edit {
        form: Form,
        /// New values, by field
        values: Option<Object>,
        /// Fields to empty
        clear: Option<Vec<String>>,
        /// Refuse the edit unless the form is still at this revision
        expected_revision: Option<Whole>,
        submit: Option<bool>,
        outcome: Outcome,
    }
}

fn list_app_commands(call: &Call, Listing { name, format }: Listing) -> Result<Output> {
    let mut offers = call.app()?.request(&ListOffers {})?;
    if let Some(name) = name.filter(|name| !name.is_empty()) {
        offers.commands.retain(|command| command.name == name);
        if offers.commands.is_empty() {
            bail!(
                NotFound,
                "the app has no command {}; leave `name` out to list all",
                word(&name)
            );
        }
    }
    let commands = &offers.commands;
    let names_from = |first: usize| {
        commands[first..]
            .iter()
            .map(|command| word(&command.name))
            .collect::<Vec<_>>()
    };
    // Room for the names of those that do not fit.
    let budget = call.reply.budget.get();
    call.reply
        .budget
        .set(budget - (names_from(0).join(", ").len() * 3 / 2).min(budget / 2));
    let (described, _) = call
        .reply
        .fitting(commands.iter().map(|command| json!(command)));
    call.reply.budget.set(budget);
    let left_out = names_from(described.len());
    if format == Some(Format::Json) {
        return Ok(call
            .reply
            .json(&json!({"commands": described, "left_out": left_out, "forms": offers.forms})));
    }
    let mut text = counted(commands.len(), "command");
    for CommandInfo {
        name,
        description,
        schema,
    } in &commands[..described.len()]
    {
        text += &format!(
            "\n  {} {} arguments={schema}",
            word(name),
            quote(description)
        );
    }
    if !left_out.is_empty() {
        text += &format!("\n  for these, ask by `name`: {}", left_out.join(", "));
    }
    if !offers.forms.is_empty() {
        let forms: Vec<_> = offers.forms.iter().map(|name| word(name)).collect();
        text += &format!("\nforms, for get_form: {}", forms.join(", "));
    }
    Ok(text.into())
}

/// Sends a request that changes the app, and adds what that did to the window, if there is one.
pub(super) fn act<R: Request>(
    call: &Call,
    request: &R,
    (outcome, default): (Outcome, Duration),
    summary: impl FnOnce(&R::Reply) -> Result<String>,
) -> Result<(R::Reply, String)> {
    call.set_timeout(outcome.timeout_ms, default);
    let app = call.app()?;
    let mut action = None;
    if outcome.expect.is_some() || !app.list_windows(call.patience())?.is_empty() {
        action
            .insert(Action::begin_within(call, outcome, default)?)
            .mark()?;
    }
    call.control.check()?;
    let (reply, _) = app.exchange(request, call.patience(), WORK)?;
    let summary = summary(&reply)?;
    call.record.delivered.set(Delivered::Yes);
    let text = match action {
        Some(action) => action.finish(summary)?,
        None => summary,
    };
    Ok((reply, text))
}

/// The app's own data may have a secret under any key, and as a number.
fn scrubbed(call: &Call, data: &Value) -> Value {
    let mut data = data.clone();
    call.secrets().scrub_data(&mut data);
    data
}

fn execute_app_command(call: &Call, command: Command) -> Result<Output> {
    let name = word(&command.name);
    let request = RunCommand {
        name: command.name,
        arguments: command.arguments.map_or(Value::Null, Value::Object),
    };
    let summary = |result: &Value| match result {
        Value::Null => Ok(format!("ran {name}")),
        result => Ok(format!("ran {name}: {}", scrubbed(call, result))),
    };
    let (result, text) = act(call, &request, (command.outcome, WAIT_TIMEOUT), summary)?;
    Ok(match command.format {
        Some(Format::Json) => call.reply.json(&json!({"result": scrubbed(call, &result)})),
        _ => text.into(),
    })
}

fn form_text(name: &str, state: &FormState) -> String {
    let mut text = format!("form {} revision={}", word(name), state.revision);
    for (field, value) in state.values.as_object().into_iter().flatten() {
        text += &format!("\n  {}={value}", word(field));
    }
    for field in &state.redacted {
        text += &format!("\n  {} redacted", word(field));
    }
    for error in &state.errors {
        let place = error.field.as_deref().map_or("the form".into(), word);
        text += &format!("\n  error in {place}: {}", quote(&error.message));
    }
    text
}

fn get_form(call: &Call, Form { name, format }: Form) -> Result<Output> {
    let mut state = call.app()?.request(&GetForm { name: name.clone() })?;
    call.secrets().scrub_data(&mut state.values);
    Ok(match format {
        Some(Format::Json) => call.reply.json(&state),
        _ => format!("{}\nschema={}", form_text(&name, &state), state.schema).into(),
    })
}

fn edit_form(call: &Call, edit: Edit) -> Result<Output> {
    let (Form { name, format }, values) = (edit.form, edit.values.unwrap_or_default());
    // Until the app has said which fields are secret, any may be.
    call.record.secret.set(!values.is_empty());
    let redacted = call
        .app()?
        .request(&GetForm { name: name.clone() })?
        .redacted;
    let secrets: Vec<_> = redacted
        .iter()
        .filter_map(|field| values.get(field))
        .collect();
    call.record.secret.set(!secrets.is_empty());
    for secret in secrets.into_iter().filter(|secret| !secret.is_null()) {
        let text = secret.as_str().map_or(secret.to_string(), String::from);
        for secret in call.state.keep_secret(&text) {
            call.app()?.request(&KeepSecret { secret })?;
        }
    }
    call.record.secret_members.replace(redacted);
    let request = EditForm {
        name: name.clone(),
        values,
        clear: edit.clear.unwrap_or_default(),
        expected_revision: edit.expected_revision.map(|revision| revision.0),
        submit: edit.submit.unwrap_or_default(),
    };
    let summary = |state: &FormState| {
        let done = if state.submitted {
            "submitted"
        } else {
            "edited"
        };
        let values = scrubbed(call, &state.values);
        Ok(format!(
            "{done} {}",
            form_text(
                &name,
                &FormState {
                    values,
                    ..state.clone()
                }
            )
        ))
    };
    let (mut state, text) = act(call, &request, (edit.outcome, ACTION_TIMEOUT), summary)?;
    call.secrets().scrub_data(&mut state.values);
    Ok(match format {
        Some(Format::Json) => call.reply.json(&state),
        _ => text.into(),
    })
}
