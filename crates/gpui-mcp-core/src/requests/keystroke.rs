//! Presses keys as a keyboard would: modifiers, down, the text, up.

use crate::backend::{Backend, Keystroke};
use gpui_mcp_protocol::{Modifiers, Result, bail};

/// The key that types a character. Enter and Tab type nothing, as on a keyboard: a field of one
/// line may crash on a line break that no key could have given it.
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
        text: (!character.is_control()).then(|| character.into()),
    }
}

/// The keys of a US keyboard that are not letters, and what each gives with Shift.
const UNSHIFTED: &str = "`1234567890-=[]\\;',./";
const SHIFTED: &str = "~!@#$%^&*()_+{}|:\"<>?";

/// Reads GPUI's spelling, such as `ctrl-shift-a` or `ctrl--`, as the modifiers to hold and
/// the key as the platform would report it. A modifier alone is no key. Enter and Tab type
/// nothing: apps bind them.
pub fn parse(spelling: &str) -> Result<(Modifiers, Option<Keystroke>)> {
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
    if hold(&mut modifiers, key) {
        return Ok((modifiers, None));
    }
    let held = modifiers;
    let mut key = key.to_ascii_lowercase();
    let is_one = key.chars().count() == 1;
    // A shifted symbol is reported as that symbol, without Shift.
    if is_one && modifiers.shift && key.to_uppercase() == key {
        modifiers.shift = false;
        if let Some(place) = UNSHIFTED.find(&key) {
            key = SHIFTED[place..=place].into();
        }
    }
    let text = match key.as_str() {
        "space" => Some(" ".into()),
        _ if !is_one => None,
        key if modifiers.shift => Some(key.to_uppercase()),
        key => Some(key.into()),
    };
    let text = text.filter(|text| carries_text(modifiers, text));
    Ok((
        held,
        Some(Keystroke {
            modifiers,
            key,
            text,
        }),
    ))
}

/// On Linux the event keeps its text under any modifier, unless Control makes a control
/// character of it.
fn carries_text(modifiers: Modifiers, text: &str) -> bool {
    if cfg!(not(target_os = "linux")) {
        return !is_command(modifiers);
    }
    !(modifiers.control && text.starts_with(|c| matches!(c, '@'..='~' | ' ' | '2'..='8' | '/')))
}

fn is_command(modifiers: Modifiers) -> bool {
    modifiers.control || modifiers.alt || modifiers.platform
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

/// What a key does to a field's text, as [`gpui_mcp_protocol::Performed::written`] has it.
pub fn written(keystroke: &Keystroke) -> &str {
    match &keystroke.text {
        _ if is_command(keystroke.modifiers) => "",
        None if keystroke.key == "backspace" => "\u{8}",
        text => text.as_deref().unwrap_or_default(),
    }
}

/// Whether anything took the key. The window must not be dirty before.
pub fn down(window: &mut dyn Backend, keystroke: &Keystroke, repeats: bool) -> bool {
    let typed = keystroke
        .text
        .as_ref()
        .filter(|_| !is_command(keystroke.modifiers));
    window.key_down(keystroke, repeats)
        || typed.is_some_and(|text| window.insert(None, text))
        // A listener need not stop the event; that it changed something is enough.
        || window.status().is_none_or(|status| status.dirty)
}

/// The same, and lets it go.
pub fn press(window: &mut dyn Backend, keystroke: &Keystroke) -> bool {
    let taken = down(window, keystroke, false);
    window.key_up(keystroke);
    taken
}
