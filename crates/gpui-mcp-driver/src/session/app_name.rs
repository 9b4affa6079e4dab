//! Names the app in each reply while several are running.

use crate::{
    args::quote::word,
    call::{Call, Output},
};
use gpui_mcp_protocol::Result;
use serde_json::Value;

pub fn add(call: &Call, mut result: Result<Output>) -> Result<Output> {
    let Some(app) = call.chosen_app().filter(|app| app.has_company()) else {
        return result;
    };
    let target_id = &app.record.target_id;
    match &mut result {
        Ok(Output { text, .. }) if call.reply.is_json.get() => {
            if let Ok(Value::Object(mut object)) = serde_json::from_str(text) {
                object
                    .entry("target_id")
                    .or_insert(target_id.as_str().into());
                *text = Value::Object(object).to_string();
            }
        }
        Ok(Output { text, .. }) | Err(gpui_mcp_protocol::Error { message: text, .. }) => {
            *text += &format!("\nin app {} target_id={}", app.label(), word(target_id));
        }
    }
    result
}
