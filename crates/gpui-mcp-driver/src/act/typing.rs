//! Puts text into a field, and checks what the field made of it.

use crate::{
    act::{
        action::Action,
        actionability::{Readiness, Ready},
        focus::{focus, holds_focus, supported},
        secrecy::{Exposure, concealing, focused_field},
        view::View,
    },
    args::quote::{counted, quote_short, quote_within},
    limits::LONGEST_CALL,
    tree::{
        line::brief,
        locator::{Ability, Locator},
    },
};
use gpui_mcp_protocol::{
    CheckEntry, Code, Delivered, Error, Flags, Key, Performed, Result, Role, Step, Taken, Value,
    bail, error, limits,
};
use std::time::{Duration, Instant};

/// How long a value may take to show, as when the app sets it from a task.
pub const ECHO: Duration = Duration::from_millis(250);
/// So many characters are erased one by one.
const MOST_ERASED: usize = 200;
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
const EDIT: Readiness = Readiness::edit(Ability::TextField);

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

/// Presses the keys of a text, after `first`. The app types a little at a time, so that a
/// call can be cancelled.
fn enter(view: &View, mut first: Vec<Step>, mut text: &str, secret: bool) -> Result<Performed> {
    let mut all: Option<Performed> = None;
    while !text.is_empty() {
        if view.call.started.elapsed() > LONGEST_CALL {
            bail!(
                Timeout,
                "there was no time to type all of the text; set_text puts in a long one at once"
            );
        }
        let piece = &text[..text.floor_char_boundary(limits::TYPED_KEYS)];
        first.push(Step::Type {
            text: piece.into(),
            secret,
        });
        let performed = view.perform(std::mem::take(&mut first), Duration::ZERO)?;
        let left: usize = piece
            .chars()
            .rev()
            .take(performed.left)
            .map(char::len_utf8)
            .sum();
        text = &text[piece.len() - left..];
        view.call.record.delivered.set(Delivered::Partly);
        match &mut all {
            Some(all) => {
                all.taken |= performed.taken;
                all.pressed += performed.pressed;
            }
            None => all = Some(performed),
        }
    }
    Ok(all.unwrap_or_default())
}

/// What the field made of its text, once it has had time to.
fn await_taken(view: &mut View) -> Result<Taken> {
    let deadline = Instant::now() + ECHO;
    while !view.closed {
        let taken = match view.request(&CheckEntry {
            window: view.window.id,
        }) {
            Err(fault) if fault.code == Code::NotFound => break,
            taken => taken?,
        };
        if !is_refusal(taken) || !view.next_frame(deadline)? {
            return Ok(taken);
        }
    }
    Ok(Taken::Gone)
}

fn is_refusal(taken: Taken) -> bool {
    matches!(taken, Taken::Differently | Taken::Not)
}

/// What a field holds, for a sentence.
fn holding(view: &View, field: Key) -> String {
    let value = view
        .ui
        .by_key(field)
        .and_then(|index| view.ui[index].value.as_deref());
    value.map_or("something else".into(), |value| quote_within(value, 300))
}

/// What a summary adds for text that was taken.
fn remark(view: &View, field: Key, taken: Taken) -> String {
    match taken {
        Taken::Exactly | Taken::Differently | Taken::Not => String::new(),
        Taken::Reformatted if view.is_redacted(Some(field)) => "; the app reformatted it".into(),
        Taken::Reformatted => format!("; the app reformatted it to {}", holding(view, field)),
        Taken::Completed => "; the editor paired brackets or changed the indentation".into(),
        Taken::FocusMoved => "; it passed the focus on, so the rest was not checked".into(),
        Taken::Gone => ", which then went away, so the text was not checked".into(),
        Taken::Unknown => ", which does not tell its text, so that was not checked".into(),
    }
}

fn refusal(action: &Action, name: &str, field: Key, taken: Taken) -> Error {
    let (view, changes) = (&action.view, action.changes());
    match taken {
        Taken::Not => error!(
            Mismatch,
            "{name} ignored the text, and holds what it did{changes}"
        ),
        _ => error!(
            Mismatch,
            "{name} did not take the text as given, and now holds {}{changes}",
            holding(view, field)
        ),
    }
}

/// Types after what the target holds, or at the focus, and gives the summary. Enter and Tab
/// may submit the text or lead elsewhere, so each stretch between them is checked first.
pub fn type_text(
    action: &mut Action,
    target: &Locator,
    text: &str,
    secret: bool,
) -> Result<String> {
    let text = text.replace("\r\n", "\n");
    let mut aim = None;
    if target.is_given() {
        let (ready, _) = action.attempt(target, EDIT, |view, ready| {
            check_takes_text(view, ready)?;
            focus(view, ready, true)?;
            let to_end = view.ui[ready.index]
                .is(Flags::EDITABLE)
                .then_some(Step::CaretToEnd { key: ready.key });
            view.perform(
                [holds_focus(ready)].into_iter().chain(to_end).collect(),
                Duration::ZERO,
            )
        })?;
        aim = Some(ready);
    }
    action.mark()?;
    let ui = &action.view.ui;
    let into = aim
        .as_ref()
        .map(|ready| ready.brief.clone())
        .or_else(|| Some(brief(ui, focused_field(ui)?)));
    let mut check = aim.as_ref().map(holds_focus);
    let mut remarks: Vec<String> = Vec::new();
    let mut rest = text.as_str();
    while !rest.is_empty() {
        action.view.check_open()?;
        let is_first = rest.len() == text.len();
        let length = rest.find(['\n', '\t']).map_or(rest.len(), |key| key.max(1));
        let (piece, after) = rest.split_at(length);
        rest = after;
        action.typed += piece;
        let stretch = Stretch {
            text: piece,
            secret: secret
                || (is_first && action.view.is_redacted(aim.as_ref().map(|aim| aim.key))),
            is_first,
            is_last: rest.is_empty(),
            aim: aim.as_ref().map(|aim| aim.key).filter(|_| is_first),
        };
        let remark = action.typing(|action| stretch.enter(action, check.take()))?;
        if !remark.is_empty() && !remarks.contains(&remark) && remarks.len() < 3 {
            remarks.push(remark);
        }
    }
    let what = match action.view.call.record.secret.get() {
        true => "a secret".into(),
        false => counted(text.chars().count(), "character"),
    };
    let into = into
        .map(|field| format!(" into {field}"))
        .unwrap_or_default();
    Ok(format!("typed {what}{into}{}", remarks.concat()))
}

/// Enter, Tab, or the text between two of those.
struct Stretch<'a> {
    text: &'a str,
    secret: bool,
    is_first: bool,
    is_last: bool,
    /// The target, until a key may have led away from it.
    aim: Option<Key>,
}

impl Stretch<'_> {
    /// Gives what the summary is to add.
    fn enter(&self, action: &mut Action, check: Option<Step>) -> Result<String> {
        let view = &mut action.view;
        let before = view.ui.clone();
        let aim = self.aim.and_then(|key| before.by_key(key));
        let drawn = aim.filter(|aim| before[*aim].is(Flags::DRAWN_FIELD));
        let focused = drawn.or_else(|| focused_field(&before));
        let mut first = Vec::from_iter(check);
        if let Some(key) = [("\n", "Enter"), ("\t", "Tab")]
            .iter()
            .find(|key| key.0 == self.text)
        {
            let field = focused.filter(|index| self.is_first && before[*index].is(Flags::EDITABLE));
            field.map_or(Ok(()), |field| {
                view.allow_inferred_state(&before, field, EDIT)
            })?;
            let performed = enter(view, first, self.text, false)?;
            self.has_gone_in(view)?;
            return Ok(if performed.taken {
                String::new()
            } else {
                format!("; nothing took {}", key.1)
            });
        }
        let field = focused.filter(|index| before[*index].is(Flags::EDITABLE));
        let key = focused.map(|index| before[index].key);
        if let Some(field) = field {
            view.allow_inferred_state(&before, field, EDIT)?;
            first.extend(concealing(&before, field, self.secret));
            first.push(Step::BeginEntry {
                key: before[field].key,
                replaces: false,
            });
        }
        let mut secret = self.secret || view.is_redacted(key);
        let mut start = Performed::default();
        let mut rest = self.text;
        // Some fields turn out to be redacted only once they hold something.
        // A drawn one's value may be its placeholder.
        let is_empty =
            field.is_some_and(|field| before[field].value.as_deref().is_none_or(str::is_empty));
        if (is_empty || drawn.is_some()) && !secret {
            let (head, tail) = rest.split_at(rest.ceil_char_boundary(1));
            start = enter(view, std::mem::take(&mut first), head, false)?;
            if tail.is_empty() && self.is_last {
                view.call.record.delivered.set(Delivered::Yes);
            }
            view.observe_outcome()?;
            (rest, secret) = (tail, view.is_redacted(key));
        }
        if secret {
            view.keep_secret(self.text, None, Exposure::default(), &before)?;
        }
        let performed = enter(view, first, rest, secret)?;
        let in_parts = start.pressed + performed.pressed > 1;
        if secret {
            let was_empty = start.was_empty || performed.was_empty;
            let whole = view.secret_so_far(key, was_empty) + self.text;
            let mingled = field.is_some() && !was_empty;
            view.keep_secret(self.text, None, Exposure { in_parts, mingled }, &before)?;
            view.keep_secret(&whole, key, Exposure::in_parts(in_parts), &before)?;
        }
        if !(start.taken || performed.taken) {
            if self.is_first {
                view.call.record.delivered.set(Delivered::No);
            }
            let advice = match self.is_first {
                true => "name a text field as the target",
                false => "Enter or Tab moved the focus there",
            };
            bail!(ReadOnly, "nothing at the focus takes text; {advice}");
        }
        self.has_gone_in(view)?;
        let Some(field) = field else {
            return Ok("; the focus is on no text field, so the text was not checked".into());
        };
        let (key, taken) = (before[field].key, await_taken(view)?);
        if !is_refusal(taken) {
            return Ok(remark(view, key, taken));
        }
        if secret {
            view.keep_secret(self.text, None, Exposure::in_parts(true), &before)?;
        }
        Err(refusal(action, &brief(&before, field), key, taken))
    }

    fn has_gone_in(&self, view: &mut View) -> Result<()> {
        let delivered = if self.is_last {
            Delivered::Yes
        } else {
            Delivered::Partly
        };
        view.call.record.delivered.set(delivered);
        view.observe_outcome()
    }
}

/// Replaces all that the target holds, checks the result, and gives the summary.
pub fn set_text(action: &mut Action, target: &Locator, text: &str, secret: bool) -> Result<String> {
    let (ready, (before, in_parts)) = action.attempt(target, EDIT, |view, ready| {
        check_takes_text(view, ready)?;
        let before = view.ui.clone();
        let node = &before[ready.index];
        // A field that only we conceal is about to lose its secret.
        if secret || (node.is(Flags::REDACTED) && !node.is(Flags::CONCEALED)) {
            view.keep_secret(text, Some(ready.key), Exposure::default(), &before)?;
        }
        let conceal = concealing(&before, ready.index, secret).filter(|_| secret);
        Ok((before, replace(view, ready, conceal, text)?))
    })?;
    action.typed = text.into();
    let view = &mut action.view;
    let taken = await_taken(view)?;
    if !secret && !is_refusal(taken) && before[ready.index].is(Flags::CONCEALED) && !view.closed {
        view.step(vec![Step::Conceal {
            key: ready.key,
            secret,
        }])?;
    }
    // Some fields turn out to be redacted only once they hold something.
    let is_ours = view
        .ui
        .by_key(ready.key)
        .is_some_and(|index| view.ui[index].is(Flags::CONCEALED));
    if view.call.record.secret.get() || (view.is_redacted(Some(ready.key)) && !is_ours) {
        view.keep_secret(
            text,
            Some(ready.key),
            Exposure::in_parts(in_parts || is_refusal(taken)),
            &before,
        )?;
    }
    view.observe(Duration::ZERO)?;
    // As a form says why a text is not valid. The list of changes has no descriptions.
    let description = (view.ui.by_key(ready.key))
        .and_then(|index| view.ui[index].description.as_ref())
        .filter(|now| Some(*now) != before[ready.index].description.as_ref());
    let says = description.map_or(String::new(), |text| {
        format!("; it now says {}", quote_short(text))
    });
    match is_refusal(taken) {
        true => Err(refusal(action, &ready.brief, ready.key, taken)),
        false => Ok(format!(
            "set the text of {}{}{says}",
            ready.brief,
            remark(view, ready.key, taken)
        )),
    }
}

/// Says whether the text had to go in key by key.
fn replace(view: &View, ready: &Ready, conceal: Option<Step>, text: &str) -> Result<bool> {
    let node = &view.ui[ready.index];
    let begin = Step::BeginEntry {
        key: ready.key,
        replaces: true,
    };
    let gesture = |check: Step, steps: &[Step]| {
        let all = [check]
            .into_iter()
            .chain(conceal.clone())
            .chain([begin.clone()])
            .chain(steps.iter().cloned());
        view.perform(all.collect(), Duration::ZERO)
    };
    if node.is(Flags::EDITABLE | Flags::FOCUSABLE) {
        focus(view, ready, true)?;
        if supported(gesture(
            holds_focus(ready),
            &[Step::Replace { text: text.into() }],
        ))?
        .is_some()
        {
            return Ok(false);
        }
    }
    if node.is(Flags::SETTABLE) {
        let set = Step::SetValue {
            key: ready.key,
            value: Value::Text(text.into()),
        };
        if supported(gesture(Step::Check(ready.guard.clone()), &[set]))?.is_some() {
            return Ok(false);
        }
    }
    if !node.is(Flags::EDITABLE) {
        bail!(
            Unsupported,
            "{} has no text to replace; type_text sends it keys",
            ready.brief
        );
    }
    // An editor of the app's own make may not know how to select all.
    let length = node.value.as_deref().map(|value| value.chars().count());
    let clear = match length.filter(|length| node.is(Flags::DRAWN_FIELD) && *length <= MOST_ERASED)
    {
        Some(length) => [vec!["end"], vec!["backspace"; length]].concat(),
        None => vec!["secondary-a", "backspace"],
    };
    let clear = Vec::from_iter(clear.into_iter().map(|key| Step::Key {
        keystroke: key.into(),
    }));
    gesture(holds_focus(ready), &clear)?;
    enter(view, Vec::new(), text, view.call.record.secret.get())?;
    view.call.record.delivered.set(Delivered::Yes);
    Ok(true)
}
