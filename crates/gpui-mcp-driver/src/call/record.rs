//! What a call leaves for the audit log and for flows.

use crate::{
    args::arguments::Object,
    call::{Call, Tool},
    tree::{locator::Locator, secrets::Secrets, ui::Ui},
};
use gpui_mcp_protocol::{Code, Delivered, Error, WindowId};
use serde_json::{Value, json};
use std::{
    cell::{Cell, OnceCell, RefCell},
    sync::Arc,
};

const LONGEST_STRING: usize = 1000;
/// Arguments that hold an id or a role, in which a mask would give a secret away.
const NAMING: [&str; 5] = ["id", "role", "within", "from_id", "to_id"];
const WITHHELD: &str = "[withheld]";

/// What a call has learnt about itself while it ran.
#[derive(Default)]
pub struct Record {
    /// The tool's private arguments hold a secret.
    pub secret: Cell<bool>,
    /// Where a private argument is an object: the members that are the secrets.
    pub secret_members: RefCell<Vec<String>>,
    /// How much of its input has reached the app. Once it has ended, its error says the same.
    pub delivered: Cell<Delivered>,
    /// It succeeded, and yet would fail as a step of a flow.
    pub unrecorded: Cell<bool>,
    /// Its input made the app quit.
    pub quit_the_app: Cell<bool>,
    /// The elements that it acted on or checked, by locators that survive a restart.
    pub targets: RefCell<Vec<Locator>>,
    /// The first frame that it saw, with its window.
    pub first_frame: OnceCell<(WindowId, Arc<Ui>)>,
    /// Arguments as a flow is to have them, where those that were given would not last.
    pub durable_arguments: RefCell<Object>,
    /// Its target looks disabled or read-only, which would explain a failure.
    pub doubt: RefCell<Option<Error>>,
}

impl Record {
    /// Gives an input that had no effect the cause that was suspected.
    pub fn explain(&self, fault: Error) -> Error {
        let had_no_effect = matches!(fault.code, Code::Mismatch | Code::NotFound | Code::Timeout);
        match self
            .doubt
            .take()
            .filter(|_| had_no_effect && fault.delivered != Delivered::No)
        {
            Some(doubt) => Error::new(
                doubt.code,
                format!("{}. It was tried anyway: {}", doubt.message, fault.message),
            )
            .after(fault.delivered),
            None => fault,
        }
    }
}

/// A call that has ended.
pub struct Ended<'a> {
    pub tool: &'static Tool,
    /// As given, so with any secret: see [`Record::secret`] and [`Tool::private`].
    pub arguments: &'a Object,
    pub call: &'a Call<'a>,
    pub error: Option<&'a Error>,
}

impl Ended<'_> {
    /// Its line in the audit log, without secrets.
    pub fn audit_entry(&self) -> Value {
        let Self {
            tool, call, error, ..
        } = self;
        // A call that failed may not have learnt that its text was a secret, or may
        // have had it under a mistaken name.
        let withhold = call.record.secret.get() || error.is_some() || tool.delegates;
        let known = tool.schema();
        let mut arguments = self.arguments.clone();
        for (name, value) in &mut arguments {
            let unknown = known["properties"].get(name).is_none();
            if unknown || (withhold && tool.private.contains(&name.as_str())) {
                *value = WITHHELD.into();
            }
        }
        let mut details = json!([arguments, *call.record.targets.borrow()]);
        clean(&mut details, call.secrets());
        json!({
            "tool": tool.name,
            "app": call.chosen_app().map(|app| &app.record.target_id),
            "arguments": details[0],
            "targets": details[1],
            "outcome": error.map_or("ok".into(), |fault| fault.code.to_string()),
            "duration_ms": call.started.elapsed().as_millis() as u64,
        })
    }
}

fn clean(value: &mut Value, secrets: &Secrets) {
    match value {
        Value::String(text) => {
            *text = secrets.scrub(std::mem::take(text));
            if text.len() > LONGEST_STRING {
                text.truncate(text.floor_char_boundary(LONGEST_STRING));
                text.push('…');
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| clean(item, secrets)),
        Value::Object(object) => {
            let values = object
                .iter_mut()
                .filter(|(name, _)| !NAMING.contains(&name.as_str()));
            values.for_each(|(_, item)| clean(item, secrets))
        }
        _ => {}
    }
}
