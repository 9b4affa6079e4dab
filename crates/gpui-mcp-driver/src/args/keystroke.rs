//! Turns keystrokes in GPUI's spelling or the web's into GPUI's.

use crate::args::quote::quote_short;
use gpui_mcp_protocol::{Result, bail};

pub const MOST: usize = 256;

/// In the order in which they are written, each with its other names.
const MODIFIERS: [(&str, &[&str]); 5] = [
    (
        "secondary",
        &["mod", "controlormeta", "cmdorctrl", "commandorcontrol"],
    ),
    ("ctrl", &["control"]),
    ("alt", &["option", "opt"]),
    ("shift", &[]),
    ("cmd", &["command", "meta", "super", "win", "platform"]),
];

const KEYS: &[(&str, &[&str])] = &[
    ("enter", &["return", "numpadenter"]),
    ("escape", &["esc"]),
    ("tab", &[]),
    ("space", &["spacebar"]),
    ("backspace", &[]),
    ("delete", &["del"]),
    ("insert", &["ins"]),
    ("up", &["arrowup"]),
    ("down", &["arrowdown"]),
    ("left", &["arrowleft"]),
    ("right", &["arrowright"]),
    ("home", &[]),
    ("end", &[]),
    ("pageup", &["pgup", "page_up"]),
    ("pagedown", &["pgdn", "page_down"]),
    ("menu", &["contextmenu"]),
    ("back", &["browserback"]),
    ("forward", &["browserforward"]),
    ("capslock", &[]),
    ("copy", &[]),
    ("cut", &[]),
    ("paste", &[]),
    ("undo", &[]),
    ("redo", &[]),
    ("new", &[]),
    ("open", &[]),
    ("save", &[]),
    ("-", &["minus"]),
    ("+", &["plus"]),
    ("=", &["equal"]),
    (",", &["comma"]),
    (".", &["period"]),
    ("/", &["slash"]),
    ("\\", &["backslash"]),
    (";", &["semicolon"]),
    ("'", &["quote"]),
    ("`", &["backquote"]),
    ("[", &["bracketleft"]),
    ("]", &["bracketright"]),
];

fn look_up(table: &[(&'static str, &[&str])], name: &str) -> Option<&'static str> {
    let name = name.to_lowercase();
    let entry = table
        .iter()
        .find(|(own, others)| *own == name || others.contains(&name.as_str()));
    entry.map(|entry| entry.0)
}

/// GPUI's name for a modifier.
pub fn modifier(name: &str) -> Option<&'static str> {
    look_up(&MODIFIERS, name)
}

/// The keystrokes of a sequence, which spaces separate.
pub fn parse(text: &str) -> Result<Vec<String>> {
    match text {
        " " => return Ok(vec!["space".into()]),
        "\n" => return Ok(vec!["enter".into()]),
        "\t" => return Ok(vec!["tab".into()]),
        _ => {}
    }
    let mut words: Vec<String> = Vec::new();
    let mut parts = text.split_whitespace().peekable();
    while let Some(part) = parts.next() {
        // `Control + S` is one keystroke, and `1 + 2` three.
        let open = |word: &&mut String| word.rsplit(['+', '-']).next().and_then(modifier).is_some();
        match words
            .last_mut()
            .filter(open)
            .filter(|_| part == "+" && parts.peek().is_some())
        {
            Some(word) => word.extend(["+", parts.next().unwrap_or_default()]),
            None => words.push(part.into()),
        }
    }
    if words.is_empty() || words.len() > MOST {
        bail!(
            InvalidArgument,
            "`keystroke` must hold 1 to {MOST} keys, such as `enter`, `ctrl-s` or `g g`"
        );
    }
    words.iter().map(|word| one(word)).collect()
}

fn one(word: &str) -> Result<String> {
    let mut held = Vec::new();
    let mut rest = word;
    let mut gpui_spelling = true;
    while let Some(end) = rest.find(['-', '+']).filter(|end| end + 1 < rest.len()) {
        let Some(name) = modifier(&rest[..end]) else {
            break;
        };
        gpui_spelling &= rest[end..].starts_with('-') && !rest.starts_with(char::is_uppercase);
        held.push(name);
        rest = &rest[end + 1..];
    }
    let lower = rest.to_lowercase();
    let is_one = |text: &str| text.chars().count() == 1 && !text.contains(char::is_control);
    let coded = ["key", "digit"]
        .into_iter()
        .find_map(|kind| lower.strip_prefix(kind));
    let function = lower
        .strip_prefix('f')
        .and_then(|number| number.parse::<u8>().ok());
    let key = if is_one(rest) {
        // To GPUI a capital is the shifted key, while `Control+S` is the plain one.
        if gpui_spelling && rest.starts_with(|c: char| c.is_ascii_uppercase()) {
            held.push("shift");
        }
        rest.to_ascii_lowercase()
    } else if let Some(key) = look_up(KEYS, rest).or(coded.filter(|key| is_one(key))) {
        key.into()
    } else if let Some(number) = function.filter(|number| (1..=35).contains(number)) {
        format!("f{number}")
    } else if let Some(name) = modifier(rest) {
        name.into()
    } else {
        let names = KEYS
            .iter()
            .chain(&MODIFIERS)
            .map(|entry| entry.0)
            .filter(|name| name.len() > 1);
        let unknown = rest.split(['-', '+']).next().unwrap_or(rest);
        let near = gpui_mcp_suggest::nearest(unknown, names);
        let near = near.map(|name| format!("; the nearest name is `{name}`"));
        bail!(
            InvalidArgument,
            "{} is not a keystroke{}. Write keys like `ctrl-s`, `Control+S` or `g g`, and use type_text for text",
            quote_short(word),
            near.unwrap_or_default()
        );
    };
    let in_order = MODIFIERS
        .iter()
        .map(|entry| entry.0)
        .filter(|name| held.contains(name));
    Ok(in_order.chain([key.as_str()]).collect::<Vec<_>>().join("-"))
}
