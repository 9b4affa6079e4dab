//! Tells of what left a window, and finds a text in it.

use crate::{
    args::quote::{quote_short, quote_within},
    tree::matcher::{holds, normalize},
};
use gpui_mcp_protocol::{Clipboard, HeldEffect, MASK, Question};

/// A URL or a path is of little use cut short.
const ADDRESS: usize = 1000;

pub fn line(effect: &HeldEffect) -> String {
    match effect {
        HeldEffect::Dialog { question } => {
            format!("{} opened; answer_dialog answers it", dialog(question))
        }
        HeldEffect::Url { url } => format!("the app opened the URL {}", address(url)),
        HeldEffect::Revealed { path } => {
            format!("the app revealed {} in the file manager", address(path))
        }
        HeldEffect::Opened { path } => {
            format!("the app opened {} with another program", address(path))
        }
        HeldEffect::Copied { content } => match content {
            Clipboard::Nothing => "the app emptied the clipboard".into(),
            Clipboard::Text { text, .. } => format!("the app copied {}", quote_short(text)),
            Clipboard::Secret => format!("the app copied {MASK}"),
            Clipboard::Picture => "the app copied a picture".into(),
        },
        HeldEffect::Notification { title, body } => {
            let texts = [title, body].into_iter().filter(|text| !text.is_empty());
            let texts = Vec::from_iter(texts.map(|text| quote_short(text)));
            format!("the app sent the system notification {}", texts.join(" "))
        }
        HeldEffect::SaveRefused { error, others } => {
            let rest = match others {
                0 => String::new(),
                _ => format!(" and {others} more, which get_live_document lists"),
            };
            let error = address(error);
            format!("a save was refused, so the last good interface stays: {error}{rest}")
        }
        HeldEffect::SaveTaken => "a later save has no errors, and shows".into(),
        HeldEffect::PreviewLost { warning } => format!("a preview was lost: {}", address(warning)),
        HeldEffect::Unknown => "the app did something that only a newer gpui-mcp can tell".into(),
    }
}

pub fn address(text: &str) -> String {
    quote_within(text, ADDRESS)
}

/// `a file dialog (open one file, button "Import")`
pub fn dialog(question: &Question) -> String {
    let option = |name: &str, text: Option<&String>| {
        text.map_or_else(String::new, |text| format!(", {name} {}", address(text)))
    };
    let options = match question {
        Question::Open { label, .. } => option("button", label.as_ref()),
        Question::Save { folder, name } => {
            option("name", name.as_ref()) + &option("in", Some(folder))
        }
        Question::Prompt {
            message, buttons, ..
        } => {
            return format!(
                "the prompt {} (buttons {})",
                quote_short(message),
                labels(buttons)
            );
        }
        Question::Unknown => return "a dialog".into(),
    };
    let title = question.title().unwrap_or_default().to_lowercase();
    format!("a file dialog ({title}{options})")
}

pub fn labels<'a>(all: impl IntoIterator<Item = &'a String>) -> String {
    Vec::from_iter(all.into_iter().map(|label| quote_short(label))).join(", ")
}

/// Whether the app's own words in an effect hold the text. Ours do not count, or a copy would
/// pass for an app that says "Copied".
pub fn mentions(effect: &HeldEffect, text: &str) -> bool {
    if let HeldEffect::SaveRefused { .. } | HeldEffect::PreviewLost { .. } = effect {
        return false;
    }
    let (mut effect, text) = (effect.clone(), normalize(text));
    (effect.texts().into_iter()).any(|own| holds(&normalize(own), &text))
}
