//! The steps for a person's typing and shortcuts.

use super::{Deed, Seen, lasting, with};
use crate::{act::secrecy::focused_field, args::keystroke, flow::secret::unrecorded, tree::ui::Ui};
use gpui_mcp_protocol::{Flags, Key, MASK, PersonInput};
use serde_json::json;

const CARET_KEYS: [&str; 6] = ["backspace", "delete", "left", "right", "home", "end"];
/// With Control or Command.
const EDITING_LETTERS: [&str; 6] = ["a", "c", "v", "x", "y", "z"];

/// The field that a key edits.
fn field(seen: &Seen) -> Option<Key> {
    let edits = match &seen.input {
        PersonInput::SecretKey { field } => return Some(*field),
        PersonInput::Key {
            modifiers,
            key,
            text,
        } => {
            text.is_some()
                || CARET_KEYS.contains(&key.as_str())
                || (EDITING_LETTERS.contains(&key.as_str())
                    && (modifiers.control || modifiers.platform))
        }
        _ => false,
    };
    let node = &seen.ui[focused_field(&seen.ui)?];
    (edits && node.is(Flags::EDITABLE)).then_some(node.key)
}

fn text(seen: &Seen) -> Option<&str> {
    match &seen.input {
        PersonInput::Key { text, .. } => text.as_deref(),
        _ => None,
    }
}

fn key(seen: &Seen) -> &str {
    match &seen.input {
        PersonInput::Key { key, .. } => key,
        _ => "",
    }
}

/// Editing one field is one step, and so are letters that go to none.
pub fn continues(last: &Seen, next: &Seen) -> bool {
    match (field(last), field(next)) {
        (None, None) => text(last).and(text(next)).is_some(),
        (last, next) => last == next,
    }
}

fn held(ui: &Ui, index: usize) -> Option<&str> {
    let node = &ui[index];
    let is_known = node.is(Flags::EDITABLE) && !node.is(Flags::REDACTED | Flags::ABRIDGED);
    let text = node.value.as_deref().unwrap_or_default();
    (is_known && !text.contains(MASK)).then_some(text)
}

/// The step that gives a field the text that it has in the `end`, if that is another.
pub fn new_text(ui: &Ui, field: usize, end: &Ui) -> Option<Deed> {
    let (old, new) = (held(ui, field)?, held(end, end.by_key(ui[field].key)?)?);
    let text = json!({"text": (old != new).then_some(new)?});
    Some(("set_text", with(lasting(ui, field)?, text)))
}

/// What the keys add, if they only type and take back what they typed.
fn added(gesture: &[Seen]) -> Option<String> {
    gesture.iter().try_fold(String::new(), |mut typed, seen| {
        match text(seen) {
            Some(text) => typed += text,
            None => drop(typed.pop().filter(|_| key(seen) == "backspace")?),
        }
        Some(typed)
    })
}

/// `number` tells this gesture's secret from the others'.
pub fn deeds(gesture: &[Seen], end: Option<&Ui>, number: usize) -> Vec<Deed> {
    let ui = &gesture[0].ui;
    let index = field(&gesture[0]).and_then(|field| ui.by_key(field));
    let target = index.filter(|index| ui[*index].is(Flags::EDITABLE));
    let target = target.and_then(|index| lasting(ui, index));
    let is_secret = |seen: &Seen| matches!(seen.input, PersonInput::SecretKey { .. });
    // An ordinary field may be given a secret's text again, as one that confirms it is.
    let repeats_one = index.zip(end).is_some_and(|(index, end)| {
        let value = end
            .by_key(ui[index].key)
            .and_then(|now| end[now].value.as_ref());
        value.is_some_and(|value| value.contains(MASK) && Some(value) != ui[index].value.as_ref())
    });
    if repeats_one || gesture.iter().any(is_secret) {
        let secret = json!({"text": unrecorded(number), "secret": true});
        return vec![match target {
            Some(target) => ("set_text", with(target, secret)),
            None => ("type_text", secret),
        }];
    }
    let entered = index.zip(end).and_then(|(index, end)| {
        let (old, new) = (held(ui, index)?, held(end, end.by_key(ui[index].key)?)?);
        let appended =
            added(gesture).filter(|it| !it.is_empty() && new.strip_prefix(old) == Some(it));
        if let Some(text) = appended {
            let target = target.unwrap_or(json!({}));
            return Some(("type_text", with(target, json!({"text": text}))));
        }
        // The same keys give the same text only from the same caret, and without a paste or an input method.
        let pastes = gesture
            .iter()
            .any(|it| text(it).is_none() && key(it) == "v");
        new_text(ui, index, end).filter(|_| !old.is_empty() || pastes || !new.is_ascii())
    });
    entered.map_or_else(|| pressed(gesture), |deed| vec![deed])
}

fn pressed(gesture: &[Seen]) -> Vec<Deed> {
    let spelling = |seen: &Seen| {
        let PersonInput::Key {
            modifiers,
            key,
            text,
        } = &seen.input
        else {
            return None;
        };
        let character = text.clone().filter(|text| text.trim().chars().count() == 1);
        let spelling = character.unwrap_or(modifiers.prefix() + key);
        // Such as a dead key, or one for the volume.
        keystroke::parse(&spelling).is_ok().then_some(spelling)
    };
    let all = Vec::from_iter(gesture.iter().filter_map(spelling));
    let deed = |keys: &[String]| ("keyboard", json!({"keystroke": keys.join(" ")}));
    all.chunks(keystroke::MOST).map(deed).collect()
}
