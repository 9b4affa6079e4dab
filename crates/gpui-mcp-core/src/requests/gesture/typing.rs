//! The steps of a gesture that press keys and enter text.

use super::Gesture;
use crate::{
    requests::{
        call::refuse_when_paused,
        entry, keystroke,
        scenes::{scene_now, settle},
    },
    state::entry::{Entry, Typing},
};
use gpui_mcp_protocol::{Delivered, Flags, Key, Modifiers, Result, bail, limits};
use std::time::Instant;

/// So many characters of a text are each pressed as a key, whatever they are.
const KEY_BY_KEY: usize = 64;
const END_OF_TEXT: &str = if cfg!(target_os = "macos") {
    "cmd-down"
} else {
    "ctrl-end"
};

/// Letters beyond ASCII are too many to try one by one, so one stands for all.
fn kind(character: char) -> char {
    if character.is_ascii() || !character.is_alphabetic() {
        character
    } else {
        'é'
    }
}

impl Gesture<'_> {
    pub(super) fn with_entry<R>(&self, change: impl FnOnce(&mut Entry) -> R) -> Option<R> {
        let mut state = self.bridge.shared.state();
        let entry = state.windows.get_mut(&self.handle)?.entry.as_mut()?;
        (entry.client == self.held.client).then(|| change(entry))
    }

    pub(super) fn begin_entry(&mut self, key: Key, replaces: bool) -> Result<()> {
        let scene = scene_now(&self.bridge.shared, self.handle, self.window)?;
        let mut new = entry::begin(&scene, self.window, self.held.client, key, replaces)?;
        self.performed.was_empty = new.was_empty();
        // The lines of one long text are entries of their own.
        let same_field =
            |old: &mut Entry| (old.key == key).then(|| std::mem::take(&mut old.typing.plain));
        new.typing.plain = self.with_entry(same_field).flatten().unwrap_or_default();
        self.bridge.shared.state().window(self.handle).entry = Some(new);
        Ok(())
    }

    pub(super) fn conceal(&mut self, key: Key, secret: bool) {
        (self.bridge.shared.state().window(self.handle).concealment).set(key, secret);
        // Every driver holds a tree of the last frame.
        self.window.draw();
    }

    pub(super) fn key(&mut self, spelling: &str) -> Result<()> {
        let (held, key) = keystroke::parse(&self.with_held(spelling))?;
        self.performed.taken |= self.press(held, key.as_ref());
        self.performed.written += key.as_ref().map_or("", keystroke::written);
        Ok(())
    }

    fn press(&mut self, held: Modifiers, key: Option<&crate::backend::Keystroke>) -> bool {
        let before = self.held.asked;
        self.hold(held);
        settle(self.window);
        let taken = key.is_none_or(|key| keystroke::press(self.window, key));
        self.hold(before);
        taken
    }

    pub(super) fn type_keys(&mut self, text: &str, secret: bool) -> Result<()> {
        let mut typing = self
            .with_entry(|entry| std::mem::take(&mut entry.typing))
            .unwrap_or_default();
        let (began, mut rest, mut outcome) = (Instant::now(), text, Ok(()));
        while !rest.is_empty() && outcome.is_ok() {
            // Enter and Tab begin no entry, so the one that is open may be an earlier call's.
            if !rest.starts_with(['\n', '\t']) {
                outcome = self.refuse_other_field(text.len() - rest.len(), &mut typing);
            }
            if outcome.is_err() {
                break;
            }
            rest = &rest[self.type_start(rest, secret, &mut typing)..];
            if settle(self.window).is_none() || began.elapsed() > limits::TYPING_TURN {
                break;
            }
            outcome = refuse_when_paused(&self.bridge.shared);
        }
        self.performed.left = rest.chars().count();
        self.with_entry(|entry| {
            entry.add(&text[..text.len() - rest.len()]);
            entry.typing = typing;
        });
        outcome.map_err(|fault| fault.after(Delivered::Partly))
    }

    /// Stops the text from running on into another field's own, once the entry's field has given
    /// the focus away, as a search may at its first match. `typed` bytes are not in the entry yet.
    fn refuse_other_field(&mut self, typed: usize, typing: &mut Typing) -> Result<()> {
        let entry = self.with_entry(|entry| (entry.key, entry.length() + typed));
        let Some((key, length)) = entry.filter(|_| typing.pressed > 0 && !typing.passed_on) else {
            return Ok(());
        };
        // A scene costs more than this.
        let Some(focused) = self
            .window
            .editor(None)
            .filter(|now| now.text.len() != length)
        else {
            return Ok(());
        };
        let scene = scene_now(&self.bridge.shared, self.handle, self.window)?;
        let has_left = match scene.find(key) {
            Ok((node, _)) => !node.is(Flags::FOCUSED | Flags::DRAWN_FIELD),
            Err(_) => false,
        };
        if has_left && focused.around_selection() != Default::default() {
            bail!(
                Mismatch,
                "the field gave the focus to another that holds text, so the rest was not typed; set_text puts a text in at once"
            );
        }
        typing.passed_on = has_left;
        Ok(())
    }

    /// Types one character, or several that need no key, and gives their length. A key costs
    /// a draw, which a long text cannot afford; but one that the app binds, filters or pairs
    /// must stay a key.
    fn type_start(&mut self, text: &str, secret: bool, typing: &mut Typing) -> usize {
        let is_plain = |c: char| match secret {
            true => !c.is_control() && typing.pressed > 0 && !typing.plain.is_empty(),
            false => typing.plain.contains(&kind(c)),
        };
        let plain = &text[..text.find(|c| !is_plain(c)).unwrap_or(text.len())];
        let is_long = secret || typing.pressed >= KEY_BY_KEY;
        if is_long && !plain.is_empty() && self.window.insert(None, plain) {
            self.performed.taken = true;
            return plain.len();
        }
        let character = text.chars().next().expect("some text is left");
        let is_new = plain.is_empty() && !character.is_control();
        let before = is_new.then(|| self.window.editor(None)).flatten();
        let key = keystroke::for_character(character);
        self.performed.taken |= keystroke::press(self.window, &key);
        self.performed.pressed += 1;
        typing.pressed += 1;
        if let Some((head, tail)) = before.map(|before| before.around_selection()) {
            // The handler is that of the last frame, and the key may have moved the focus.
            settle(self.window);
            let now = self.window.editor(None);
            if now.is_some_and(|now| now.text == format!("{head}{character}{tail}")) {
                typing.plain.insert(kind(character));
            }
        }
        character.len_utf8()
    }

    pub(super) fn replace(&mut self, text: &str) -> Result<()> {
        let Some(editor) = self.window.editor(None) else {
            bail!(
                Unsupported,
                "the focus does not tell how much text it holds"
            );
        };
        let held = editor.text.encode_utf16().count();
        if held >= limits::VALUE_BYTES {
            bail!(
                Unsupported,
                "the field is too long to be replaced in one piece"
            );
        }
        // As a paste would. The check of the entry then tells of the loss.
        let one_line = self.with_entry(|entry| entry.one_line) == Some(true);
        let given: String = text.chars().filter(|c| !one_line || *c != '\n').collect();
        if !self.window.insert(Some(0..held), &given) {
            bail!(Unsupported, "the focus has no input handler");
        }
        self.performed.taken = true;
        self.with_entry(|entry| entry.add(text));
        Ok(())
    }

    pub(super) fn caret_to_end(&mut self, key: Key) -> Result<()> {
        let scene = scene_now(&self.bridge.shared, self.handle, self.window)?;
        let (node, _) = scene.find(key)?;
        let end = if node.is(Flags::MULTILINE) {
            END_OF_TEXT
        } else {
            "end"
        };
        // The length, unless the caret is there. An editor that does not tell, as a terminal,
        // would pass the key on to its program.
        let elsewhere = |gesture: &mut Self| {
            let editor = gesture.window.editor(None)?;
            let length = editor.text.encode_utf16().count();
            (length > 0 && editor.selection != Some(length..length)).then_some(length)
        };
        if node.is(Flags::DRAWN_FIELD) || elsewhere(self).is_some() {
            let (held, key) = keystroke::parse(end)?;
            self.press(held, key.as_ref());
            settle(self.window);
        }
        // An editor that binds no such key leaves its caret after what was last inserted.
        if let Some(length) = elsewhere(self).filter(|length| *length < limits::VALUE_BYTES) {
            self.window.insert(Some(length..length), "");
        }
        Ok(())
    }
}
