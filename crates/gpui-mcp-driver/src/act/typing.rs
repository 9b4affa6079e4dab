//! Puts text into a field: the focus, the caret, secrets, and whether the app took it.

use crate::{
    act::{
        action::Action,
        actionability::{Readiness, Ready},
        gesture::Click,
        view::View,
    },
    args::quote::{counted, quote_within},
    tree::{
        line::brief,
        locator::{Ability, Locator},
    },
};
use gpui_mcp_protocol::{
    Code, Flags, GetText, Guard, Key, Node, Result, Role, Step, TextInfo, Value, bail, limits,
};
use std::time::{Duration, Instant};

/// Up to this many characters go key by key, and more as a paste.
const KEY_BY_KEY: usize = 64;
/// How long a value may take to show, as when the app sets it from a task.
pub const ECHO: Duration = Duration::from_millis(250);
/// Keys would operate these rather than write in them.
const PRESSED_BY_KEYS: [Role; 7] = [
    Role::Button,
    Role::CheckBox,
    Role::Switch,
    Role::Radio,
    Role::Link,
    Role::MenuItem,
    Role::Tab,
];
const END_OF_TEXT: &str = if cfg!(target_os = "macos") {
    "cmd-down"
} else {
    "ctrl-end"
};

fn key(keystroke: &str) -> Step {
    Step::Key {
        keystroke: keystroke.into(),
    }
}

/// Nothing where the app says `unsupported`.
fn supported<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(fault) if fault.code == Code::Unsupported => Ok(None),
        other => other.map(Some),
    }
}

/// Gives the element the focus, by a click if there is no other way and `may_click`.
pub fn focus(view: &View, ready: &Ready, may_click: bool) -> Result<()> {
    if view.ui.has_focus(ready.index) {
        return Ok(());
    }
    let steps = vec![
        Step::Check(ready.guard.clone()),
        Step::Focus { key: ready.key },
    ];
    match supported(view.perform(steps, Duration::ZERO))? {
        Some(_) => Ok(()),
        None if may_click => {
            view.perform(Click::default().steps(ready.approach()), Duration::ZERO)?;
            // Not `mismatch`, upon which it would be clicked again.
            match view.perform(vec![holds_focus(ready)], Duration::ZERO) {
                Err(fault) if fault.code == Code::Mismatch => bail!(
                    Unsupported,
                    "{} was clicked, but did not take the focus; type_text without a target types wherever the focus is",
                    ready.brief
                ),
                checked => checked.map(drop),
            }
        }
        None => bail!(
            Unsupported,
            "{} cannot have the focus; click_element may be what is needed",
            ready.brief
        ),
    }
}

/// The check that goes before each piece of text. The name may be what is being typed.
fn holds_focus(ready: &Ready) -> Step {
    Step::Check(Guard {
        focused: true,
        name: None,
        ..ready.guard.clone()
    })
}

fn check_takes_text(view: &View, ready: &Ready) -> Result<()> {
    let node = &view.ui[ready.index];
    // A widget such as a row of boxes for a code may show no focus until it is clicked.
    let inert = |index| !view.ui[index].is(Flags::CONTROL | Flags::EDITABLE);
    let is_plain = node.role == Role::Group && view.ui.subtree(ready.index).all(inert);
    let listens = is_plain || (node.is(Flags::FOCUSABLE) && !PRESSED_BY_KEYS.contains(&node.role));
    if !node.is(Flags::EDITABLE | Flags::SETTABLE) && !listens {
        let fields = view
            .ui
            .descendants(ready.index)
            .filter(|inner| view.ui[*inner].is(Flags::EDITABLE));
        match fields.collect::<Vec<_>>()[..] {
            [] => bail!(
                Unsupported,
                "{} is not a text field; find_elements with role textbox lists them",
                ready.brief
            ),
            ref several => bail!(
                Ambiguous,
                "{} holds several fields; name one:{}",
                ready.brief,
                crate::tree::locator::list(&view.ui, several)
            ),
        }
    }
    Ok(())
}

/// Registers the text as a secret, before the app can show it, if it is one.
fn guard_secret(view: &View, field: Option<usize>, text: &str, secret: bool) {
    let secrets = &view.call.state.secrets;
    let node = field.map(|field| &view.ui[field]);
    let redacted = node.is_some_and(|node| node.is(Flags::REDACTED));
    // A tab or a line break may lead into a password field, and out of it again.
    let multiline = node.is_some_and(|node| node.is(Flags::MULTILINE));
    let is_password = |node: &Node| node.is(Flags::REDACTED) && node.is(Flags::EDITABLE);
    if !multiline
        && text.trim_end().contains(['\t', '\n'])
        && view.ui.tree.nodes.iter().any(is_password)
    {
        view.call.record.secret.set(true);
    }
    if secret || redacted {
        view.call.record.secret.set(true);
        secrets.add(text);
    }
    // A view that merely listens to keys is not a field, and stays readable.
    if let Some(node) = node.filter(|node| !redacted && node.is(Flags::EDITABLE)) {
        secrets.set_field(node.key, secret);
    }
}

/// Some fields turn out to be redacted only once they hold something.
fn guard_late_secret(view: &mut View, field: Option<Key>, text: &str) -> Result<()> {
    let field = field.and_then(|key| view.ui.by_key(key));
    let redacted = |index: &usize| {
        view.ui[*index].is(Flags::REDACTED)
            && !view.call.state.secrets.has_field(view.ui[*index].key)
    };
    if !view.call.record.secret.get() && field.filter(redacted).is_some() {
        guard_secret(view, field, text, true);
        view.observe(Duration::ZERO)?;
    }
    Ok(())
}

fn text_info(view: &View, key: Key) -> Result<TextInfo> {
    match view.request(&GetText {
        window: view.window.id,
        key,
    }) {
        Err(fault) if matches!(fault.code, Code::Unsupported | Code::NotFound) => {
            Ok(TextInfo::default())
        }
        other => other,
    }
}

fn caret_to_end(view: &View, ready: &Ready) -> Result<()> {
    let node = &view.ui[ready.index];
    let empty = !node.is(Flags::REDACTED) && node.value.as_deref() == Some("");
    if empty || !node.is(Flags::EDITABLE) {
        return Ok(());
    }
    // Nothing is known of a redacted field's caret.
    let at_end = |info: &TextInfo| {
        let length = info.text.as_ref()?.chars().count() as u32;
        let selects = info.selection.is_some_and(|(start, end)| start != end);
        Some(length == 0 || (info.caret? == length && !selects))
    };
    let end = if node.is(Flags::MULTILINE) {
        END_OF_TEXT
    } else {
        "end"
    };
    if at_end(&text_info(view, ready.key)?) != Some(true) {
        view.perform(vec![holds_focus(ready), key(end)], Duration::ZERO)?;
        let info = text_info(view, ready.key)?;
        // An editor that binds no such key leaves its caret after what replaces its text.
        if let (Some(false), Some(text)) = (at_end(&info), info.text)
            && text.len() < limits::VALUE_BYTES
            && !node.is(Flags::ABRIDGED)
        {
            supported(view.perform(
                vec![holds_focus(ready), Step::Replace { text }],
                Duration::ZERO,
            ))?;
        }
    }
    Ok(())
}

/// Enters text at the focus. Only the first piece is checked, since the text itself may
/// move the focus on, and a later `mismatch` would have all of it typed again.
fn enter(view: &View, check: Option<Step>, text: &str) -> Result<()> {
    let gesture = |check: &Option<Step>, step| {
        view.perform(
            check.iter().cloned().chain([step]).collect(),
            Duration::ZERO,
        )
    };
    let characters: Vec<char> = text.chars().collect();
    if characters.len() > KEY_BY_KEY
        && supported(gesture(&check, Step::Insert { text: text.into() }))?.is_some()
    {
        return Ok(());
    }
    let mut check = check;
    for (done, piece) in characters.chunks(KEY_BY_KEY).enumerate() {
        if view.call.started.elapsed() > crate::limits::LONGEST_CALL {
            bail!(
                Timeout,
                "only the first {} characters were typed, as this element takes no paste; send the rest in another call",
                done * KEY_BY_KEY
            );
        }
        gesture(
            &check.take(),
            Step::Type {
                text: piece.iter().collect(),
            },
        )?;
    }
    Ok(())
}

/// Types after what the target holds, or at the focus, and gives the summary.
pub fn type_text(
    action: &mut Action,
    target: &Locator,
    text: &str,
    secret: bool,
) -> Result<String> {
    let text = text.replace("\r\n", "\n");
    let into = if target.is_given() {
        let (ready, ()) = action.attempt(
            target,
            Readiness::edit(Ability::TextField),
            |view, ready| {
                check_takes_text(view, ready)?;
                guard_secret(view, Some(ready.index), &text, secret);
                if !view.ui.has_focus(ready.index) {
                    focus(view, ready, true)?;
                    caret_to_end(view, ready)?;
                }
                enter(view, Some(holds_focus(ready)), &text)
            },
        )?;
        guard_late_secret(&mut action.view, Some(ready.key), &text)?;
        Some(ready.brief)
    } else {
        let ui = action.view.ui.clone();
        let focused = ui.focused();
        let field =
            focused.and_then(|inner| ui.layer(inner).find(|outer| ui[*outer].is(Flags::EDITABLE)));
        if let Some(field) = field {
            crate::act::actionability::check_state(
                &ui,
                field,
                Readiness::edit(Ability::TextField),
            )?;
        }
        guard_secret(&action.view, field.or(focused), &text, secret);
        action.mark();
        enter(&action.view, None, &text)?;
        action.view.observe(Duration::ZERO)?;
        guard_late_secret(&mut action.view, field.map(|field| ui[field].key), &text)?;
        field.or(focused).map(|index| brief(&ui, index))
    };
    let view = &action.view;
    // A tab in the text may have led into a password field.
    if view
        .ui
        .focused()
        .is_some_and(|index| view.ui[index].is(Flags::REDACTED))
    {
        view.call.record.secret.set(true);
    }
    let what = if view.call.record.secret.get() {
        "a secret".into()
    } else {
        counted(text.chars().count(), "character")
    };
    Ok(format!(
        "typed {what}{}",
        into.map(|field| format!(" into {field}"))
            .unwrap_or_default()
    ))
}

/// Replaces all that the target holds, checks the result, and gives the summary.
pub fn set_text(action: &mut Action, target: &Locator, text: &str, secret: bool) -> Result<String> {
    let secrets = &action.view.call.state.secrets;
    let (ready, ()) = action.attempt(
        target,
        Readiness::edit(Ability::TextField),
        |view, ready| {
            check_takes_text(view, ready)?;
            // A field that only we conceal is about to lose its secret.
            if secret || !secrets.has_field(ready.key) {
                guard_secret(view, Some(ready.index), text, secret);
            }
            replace(view, ready, text)
        },
    )?;
    let view = &mut action.view;
    guard_late_secret(view, Some(ready.key), text)?;
    let is_secret = view.call.record.secret.get();
    let deadline = Instant::now() + ECHO;
    let actual = loop {
        let Some(index) = view.ui.by_key(ready.key).filter(|_| !view.closed) else {
            return Ok(format!(
                "set the text of {}, which then went away",
                ready.brief
            ));
        };
        let shown = &view.ui[index].value;
        let actual = match shown.as_deref() {
            Some(shown) if shown == text => Some(shown.to_string()),
            // The tree's value may be masked or abridged.
            _ => text_info(view, ready.key)?.text.or(shown.clone()),
        };
        // The app tells no more of a text than its limit.
        let is_start = |actual: &String| {
            actual.len() > limits::VALUE_BYTES / 2
                && text.len() > limits::VALUE_BYTES
                && text.starts_with(actual)
        };
        if actual.as_ref().is_some_and(is_start) {
            break Some(text.to_string());
        }
        let settled = actual
            .as_deref()
            .is_none_or(|actual| is_reformatted(text, actual));
        if settled || !view.next_frame(deadline)? {
            break actual;
        }
    };
    let summary = format!("set the text of {}", ready.brief);
    let Some(actual) = actual else {
        return Ok(if is_secret {
            summary
        } else {
            format!("{summary}, which does not tell its text")
        });
    };
    let taken = is_reformatted(text, &actual);
    if taken && !is_secret && secrets.has_field(ready.key) {
        secrets.set_field(ready.key, false);
        view.observe(Duration::ZERO)?;
    }
    let concealed = is_secret || secrets.has_field(ready.key);
    let shown = if concealed {
        "something else".into()
    } else {
        quote_within(&secrets.scrub(actual.clone()), 300)
    };
    match taken {
        true if actual == text => Ok(summary),
        true => Ok(format!("{summary}; the app reformatted it to {shown}")),
        false => bail!(
            Mismatch,
            "{} did not take the text as given, and now holds {shown}{}",
            ready.brief,
            action.changes()
        ),
    }
}

fn replace(view: &View, ready: &Ready, text: &str) -> Result<()> {
    let node = &view.ui[ready.index];
    let gesture = |steps| view.perform(steps, Duration::ZERO);
    let takes_focus = node.is(Flags::EDITABLE | Flags::FOCUSABLE);
    if takes_focus {
        focus(view, ready, true)?;
        if supported(gesture(vec![
            holds_focus(ready),
            Step::Replace { text: text.into() },
        ]))?
        .is_some()
        {
            return Ok(());
        }
    }
    if node.is(Flags::SETTABLE) {
        let set = Step::SetValue {
            key: ready.key,
            value: Value::Text(text.into()),
        };
        if supported(gesture(vec![Step::Check(ready.guard.clone()), set]))?.is_some() {
            return Ok(());
        }
    }
    if !node.is(Flags::EDITABLE) {
        bail!(
            Unsupported,
            "{} has no text to replace; type_text sends it keys",
            ready.brief
        );
    }
    gesture(vec![
        holds_focus(ready),
        key("secondary-a"),
        key("backspace"),
    ])?;
    enter(view, None, text)
}

/// Whether `actual` is the wanted text, but for case, spacing and added punctuation.
fn is_reformatted(wanted: &str, actual: &str) -> bool {
    let number = |text: &str| text.trim().replace(',', "").parse::<f64>().ok();
    if let Some((wanted, actual)) = number(wanted)
        .zip(number(actual))
        .filter(|_| wanted != actual)
    {
        return wanted == actual;
    }
    let mut wanted = wanted
        .chars()
        .filter(|c| !c.is_whitespace())
        .flat_map(char::to_lowercase)
        .peekable();
    let mut actual = actual.chars().flat_map(char::to_lowercase);
    actual.all(|c| wanted.next_if_eq(&c).is_some() || !c.is_alphanumeric())
        && wanted.next().is_none()
}
