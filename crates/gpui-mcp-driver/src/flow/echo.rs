//! A step as a terminal or a report may show it: without what could be a secret.

use super::{Step, secret};
use crate::{args::arguments::Object, call::Tool, tree::secrets::Secrets};
use serde_json::Value;

const HIDDEN: &str = "...";

impl Step {
    /// Only the app knows whether a field is redacted, so no argument that may hold a secret is
    /// shown. A reference to a secret is.
    pub(crate) fn shown(&self, tools: &'static [Tool], secrets: &Secrets) -> Object {
        let mut arguments = self.arguments.clone();
        hide(&self.tool, &mut arguments, tools, secrets);
        arguments
    }
}

fn hide(tool: &str, arguments: &mut Object, tools: &'static [Tool], secrets: &Secrets) {
    let tool = Tool::find(tools, tool).ok();
    let private = tool.map_or(&[][..], |tool| tool.private);
    let entered = private.iter().filter_map(|name| arguments.get(*name));
    let entered: Vec<String> = entered.filter_map(Value::as_str).map(Into::into).collect();
    for (name, value) in arguments {
        // A secret may stand under a mistaken name.
        let known = tool.is_some_and(|tool| tool.takes(name));
        let is_private = !known || private.contains(&name.as_str());
        match value {
            Value::Bool(_) | Value::Null => {}
            Value::String(text) if secret::is_reference(text) => {}
            Value::Array(calls) if known && tool.is_some_and(|tool| tool.delegates) => {
                for call in calls {
                    hide_call(call, tools, secrets);
                }
            }
            _ if is_private => *value = HIDDEN.into(),
            _ if secret::LOCATING.contains(&name.as_str()) => {}
            Value::String(text)
                if name == "expect" && entered.iter().any(|part| text.contains(part)) =>
            {
                *text = HIDDEN.into()
            }
            _ => secret::each_string(name, value, &mut |_, text| {
                *text = secrets.scrub(std::mem::take(text))
            }),
        }
    }
}

fn hide_call(call: &mut Value, tools: &'static [Tool], secrets: &Secrets) {
    let tool = call["tool"].as_str().unwrap_or_default().to_owned();
    let Value::Object(members) = call else {
        return *call = HIDDEN.into();
    };
    for (key, member) in members {
        match (key.as_str(), member) {
            ("tool", Value::String(_)) => {}
            ("arguments", Value::Object(arguments)) => hide(&tool, arguments, tools, secrets),
            (_, other) => *other = HIDDEN.into(),
        }
    }
}
