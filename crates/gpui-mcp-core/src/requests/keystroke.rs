//! Presses keys as a keyboard would: modifiers, down, the text, up.

use crate::backend::{Backend, Keystroke};
use gpui_mcp_protocol::{Modifiers, Result, bail};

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

/// Reads GPUI's spelling, such as `ctrl-shift-a` or `ctrl--`. Enter and Tab type
/// nothing: apps bind them.
pub fn parse(spelling: &str) -> Result<Keystroke> {
    let mut modifiers = Modifiers::default();
    let mut key = spelling;
    while let Some((name, rest)) = key.split_once('-').filter(|_| key != "-") {
        if !hold(&mut modifiers, name) || rest.is_empty() {
            bail!(
                InvalidArgument,
                "{spelling:.40?} is not a keystroke; write a key after any of ctrl-, alt-, \
                 shift-, cmd- and secondary-"
            );
        }
        key = rest;
    }
    modifiers.shift |= key.len() == 1 && key.starts_with(|c: char| c.is_ascii_uppercase());
    let key = key.to_ascii_lowercase();
    let text = match key.as_str() {
        _ if modifiers.control || modifiers.alt || modifiers.platform => None,
        "space" => Some(" ".into()),
        key if key.chars().count() != 1 => None,
        key if modifiers.shift => Some(key.to_uppercase()),
        key => Some(key.into()),
    };
    Ok(Keystroke {
        modifiers,
        key,
        text,
    })
}

/// False if the name is no modifier's.
fn hold(modifiers: &mut Modifiers, name: &str) -> bool {
    *match name.to_ascii_lowercase().as_str() {
        "secondary" if cfg!(target_os = "macos") => &mut modifiers.platform,
        "ctrl" | "control" | "secondary" => &mut modifiers.control,
        "alt" => &mut modifiers.alt,
        "shift" => &mut modifiers.shift,
        "cmd" | "super" | "win" | "platform" => &mut modifiers.platform,
        _ => return false,
    } = true;
    true
}

/// The modifiers that a key holds, if it is nothing but a modifier.
pub fn as_modifier(keystroke: &Keystroke) -> Option<Modifiers> {
    let mut held = keystroke.modifiers;
    hold(&mut held, &keystroke.key).then_some(held)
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
