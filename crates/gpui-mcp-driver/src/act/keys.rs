//! Presses keys at the focus, and notices those that write into a redacted field.

use crate::act::{
    action::Action,
    secrecy::{Exposure, focused_field},
};
use gpui_mcp_protocol::{Delivered, Flags, Result, Step};

const BACKSPACE: char = '\u{8}';
/// After these, the focus may be in another field. No chord starts with one.
const LEADING_ON: [&str; 6] = ["tab", "shift-tab", "enter", "up", "down", "escape"];

/// Gives the summary. The keystrokes are in GPUI's spelling.
pub fn press(action: &mut Action, keystrokes: &[String]) -> Result<String> {
    let summary = send(action, keystrokes, |keystroke| Step::Key { keystroke })?;
    Ok(format!("pressed {summary}"))
}

/// The same for a key that is to stay down.
pub fn hold(action: &mut Action, keystroke: String) -> Result<String> {
    let summary = send(action, &[keystroke], |keystroke| Step::KeyDown {
        keystroke,
    })?;
    Ok(format!("holding {summary}"))
}

pub fn release(action: &mut Action, keystroke: String) -> Result<String> {
    let view = &action.view;
    let field = focused_field(&view.ui).map(|index| view.ui[index].key);
    let is_secret = view.is_redacted(field) && may_write(&keystroke);
    view.call.record.secret.set(is_secret);
    let summary = match is_secret {
        true => "released a key in a redacted field".into(),
        false => format!("released {keystroke}"),
    };
    action.perform(vec![Step::KeyUp { keystroke }])?;
    Ok(summary)
}

fn may_write(keystroke: &str) -> bool {
    let key = keystroke.rsplit('-').next().unwrap_or_default();
    key == "space" || key.chars().count() <= 1
}

/// `down down down` is `down 3 times`.
fn spelled(keystrokes: &[String]) -> String {
    match keystrokes {
        [first, _, _, ..] if keystrokes.iter().all(|key| key == first) => {
            format!("{first} {} times", keystrokes.len())
        }
        _ => keystrokes.join(" "),
    }
}

fn send(action: &mut Action, keystrokes: &[String], step: fn(String) -> Step) -> Result<String> {
    let (mut taken, mut chord_pending) = (false, false);
    let may_write = |key: &String| may_write(key);
    let last_writing = keystrokes.iter().rposition(may_write).unwrap_or(0);
    let mut places = 0..;
    let groups = keystrokes.split_inclusive(|key| {
        places.next() < Some(last_writing) && LEADING_ON.contains(&key.as_str())
    });
    for (number, group) in groups.enumerate() {
        if number > 0 {
            action.view.call.record.delivered.set(Delivered::Partly);
            action.view.check_open()?;
        }
        let before = action.view.ui.clone();
        let node = focused_field(&before).map(|index| &before[index]);
        let field = node.map(|node| node.key);
        let hides = node.is_some_and(|node| node.is(Flags::REDACTED | Flags::CONCEALED));
        if hides && group.iter().any(may_write) {
            action.view.call.record.secret.set(true);
        }
        let entry = field.filter(|_| hides).map(|key| Step::BeginEntry {
            key,
            replaces: false,
        });
        let keys = group.iter().cloned().map(step);
        let performed =
            action.typing(|action| action.perform(entry.into_iter().chain(keys).collect()))?;
        taken |= performed.taken;
        chord_pending = performed.chord_pending;

        let view = &action.view;
        // A field may draw dots only once it holds something, and a shortcut may lead into one.
        let now = focused_field(&view.ui).map(|index| view.ui[index].key);
        let secret_field = field
            .filter(|_| hides || view.is_redacted(field))
            .or(now.filter(|_| view.is_redacted(now)));
        if secret_field.is_some() {
            let was_empty = performed.was_empty || !hides;
            let mut text = view.secret_so_far(secret_field, was_empty);
            // These keys may move the caret or delete, so the field's text is no longer known.
            let edits = group.iter().any(|key| {
                key.contains('-') && !key.starts_with("shift-")
                    || !(may_write(key) || LEADING_ON.contains(&key.as_str()))
            });
            let exposure = Exposure {
                in_parts: true,
                mingled: edits || (text.is_empty() && !was_empty),
            };
            // Keeping a text marks the call, but keys that only edit hold no secret.
            let holds_secret =
                view.call.record.secret.get() || performed.written.contains(|c| c != BACKSPACE);
            if edits && !text.is_empty() {
                view.keep_secret(&text, secret_field, exposure, &before)?;
            }
            for run in performed.written.split_inclusive(BACKSPACE) {
                let written = run.trim_end_matches(BACKSPACE);
                text += written;
                if !written.is_empty() {
                    view.keep_secret(&text, secret_field, exposure, &before)?;
                }
                if run.ends_with(BACKSPACE) {
                    text.pop();
                }
            }
            view.call.record.secret.set(holds_secret);
        }
        action
            .typed
            .extend(performed.written.chars().filter(|c| *c != BACKSPACE));
        action
            .typed
            .extend(group.iter().any(|key| key == "enter").then_some('\n'));
    }
    let keys = match action.view.call.record.secret.get() {
        true => "keys in a redacted field".into(),
        false => spelled(keystrokes),
    };
    let note = match (chord_pending, taken) {
        (true, _) => "; the app waits for the rest of the chord",
        (_, false) => "; no binding or field took it",
        _ => "",
    };
    Ok(format!("{keys}{note}"))
}
