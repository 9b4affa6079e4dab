//! Tools for the clipboard that the app sees under the agent's input.

use crate::{
    act::secrecy::Exposure,
    args::{
        arguments::{Format, arguments},
        quote::{counted, quote, quote_short},
    },
    call::{Call, Output, Tool},
};
use gpui_mcp_protocol::{Clipboard, Delivered, GetClipboard, MASK, Result, SetClipboard, limits};
use serde_json::json;

/// Of a text, as much as fits in a result however it is escaped.
const SHOWN_BYTES: usize = 16_000;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("get_clipboard", "Read the clipboard that the app sees under the agent's input. It is never the person's own.", get_clipboard)
            .reads().per_app(),
        Tool::new("set_clipboard", "Put a text on that clipboard, for the app to paste. An empty one empties it.", set_clipboard)
            .harmless().per_app().private(&["text"]),
    ]
}

arguments! {
    struct Read { format: Option<Format> }

    struct Write { text: String, secret: Option<bool> }
}

fn get_clipboard(call: &Call, Read { format }: Read) -> Result<Output> {
    let content = call.app()?.request(&GetClipboard {})?;
    let (text, left_out) = match &content {
        Clipboard::Text { text, cut } => {
            // Before it is cut, which could split a secret.
            let text = call.secrets().scrub(text.clone());
            let mut start = limits::cut(&text, SHOWN_BYTES);
            while quote(start).len() > SHOWN_BYTES + SHOWN_BYTES / 4 {
                start = limits::cut(start, start.len() / 2);
            }
            (Some(start.to_owned()), cut + text.len() - start.len())
        }
        Clipboard::Secret => (Some(MASK.into()), 0),
        Clipboard::Nothing | Clipboard::Picture => (None, 0),
    };
    let picture = content == Clipboard::Picture;
    if format == Some(Format::Json) {
        return Ok(call
            .reply
            .json(&json!({"text": text, "bytes_left_out": left_out, "picture": picture})));
    }
    let rest = match left_out {
        0 => String::new(),
        _ => format!(" and {} more", counted(left_out, "byte")),
    };
    Ok(match text {
        Some(text) => format!("the clipboard holds {}{rest}", quote(&text)),
        None if picture => "the clipboard holds a picture".into(),
        None => "the clipboard is empty".into(),
    }
    .into())
}

fn set_clipboard(call: &Call, Write { text, secret }: Write) -> Result<String> {
    let secret = secret == Some(true);
    call.record.secret.set(secret);
    if secret {
        call.state.keep_secret(&text);
        let view = call.view()?;
        view.keep_secret(&text, None, Exposure::default(), &view.ui)?;
    }
    let summary = match secret {
        _ if text.is_empty() => "emptied the clipboard".into(),
        true => format!("put {MASK} on the clipboard"),
        false => format!("put {} on the clipboard", quote_short(&text)),
    };
    call.app()?.request(&SetClipboard { text, secret })?;
    call.record.delivered.set(Delivered::Yes);
    Ok(summary)
}
