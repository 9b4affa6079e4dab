//! Presses keys as a keyboard would: modifiers, down, the text, up.

use crate::backend::{Backend, Keystroke};
use gpui_mcp_protocol::Modifiers;

/// The key that types a character.
pub fn for_character(character: char) -> Keystroke {
    let key = match character {
        '\n' => "enter".into(),
        '\t' => "tab".into(),
        ' ' => "space".into(),
        _ => character.to_lowercase().collect(),
    };
    let modifiers = Modifiers {
        shift: character.is_uppercase(),
        ..Modifiers::default()
    };
    Keystroke {
        modifiers,
        key,
        text: Some(character.into()),
    }
}

/// Adds what a named key types. Enter and Tab type nothing: apps bind them.
pub fn with_text(keystroke: Keystroke) -> Keystroke {
    let Modifiers {
        control,
        alt,
        shift,
        platform,
    } = keystroke.modifiers;
    let text = match keystroke.key.as_str() {
        _ if control || alt || platform => None,
        "space" => Some(" ".into()),
        key if key.chars().count() != 1 => None,
        key if shift => Some(key.to_uppercase()),
        key => Some(key.into()),
    };
    Keystroke {
        text: keystroke.text.or(text),
        ..keystroke
    }
}

/// The modifiers that a key holds, if it is nothing but a modifier.
pub fn as_modifier(keystroke: &Keystroke) -> Option<Modifiers> {
    let mut held = keystroke.modifiers;
    *match keystroke.key.as_str() {
        "control" => &mut held.control,
        "alt" => &mut held.alt,
        "shift" => &mut held.shift,
        "platform" => &mut held.platform,
        _ => return None,
    } = true;
    Some(held)
}

/// Whether anything took the key. The window must not be dirty before.
pub fn press(window: &mut dyn Backend, keystroke: &Keystroke) -> bool {
    let control_character = keystroke
        .text
        .as_ref()
        .is_some_and(|text| text.starts_with(char::is_control));
    let event = Keystroke {
        text: keystroke.text.clone().filter(|_| !control_character),
        ..keystroke.clone()
    };
    let taken = window.key_down(&event)
        || keystroke.text.as_ref().is_some_and(|text| window.insert(None, text))
        // A listener need not stop the event; that it changed something is enough.
        || window.status().is_none_or(|status| status.dirty);
    window.key_up(&event);
    taken
}
