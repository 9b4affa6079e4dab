//! What a driver can do to a window.

use crate::{Answer, Key, MenuChoice, Point, Scheme};
use serde::{Deserialize, Serialize};

/// One part of a gesture. The window is drawn after each step that dirties it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Step {
    /// Ends the gesture with `mismatch` unless the element is as expected.
    Check(Guard),
    /// Holds these modifiers from now on. They are let go when the gesture ends
    /// with no button held.
    Modifiers(Modifiers),
    Move {
        to: Point,
    },
    /// Presses where the pointer is. `count` is 2 for a double click's second press.
    Down {
        button: Button,
        count: u32,
    },
    Up {
        button: Button,
        count: u32,
    },
    /// Turns the wheel where the pointer is; positive goes right and down. GPUI
    /// gives it to every scroll area under the pointer, nested ones too.
    Wheel {
        delta: Point,
    },
    /// Presses and releases one key, in GPUI's spelling (`ctrl-s`).
    Key {
        keystroke: String,
    },
    /// Presses a key or a modifier and keeps it down. One that is down already repeats.
    KeyDown {
        keystroke: String,
    },
    KeyUp {
        keystroke: String,
    },
    /// Presses and releases a key for each character; a line break is Enter. Characters
    /// that the field has been seen to simply insert go in together, once the text has
    /// grown long. It may stop early: see [`Performed::left`].
    Type {
        text: String,
        /// They go in together from the second on, so that the app sees few parts of it.
        #[serde(default)]
        secret: bool,
    },
    /// Puts text in place of all that the focused field holds, in one piece. It is
    /// `unsupported` when the focus has no input handler.
    Replace {
        text: String,
    },
    /// Notes what a field holds, so that the text of later steps can be checked against it.
    BeginEntry {
        key: Key,
        /// That text is to stand in place of all, and not at the caret.
        replaces: bool,
    },
    /// Puts the caret after the text of a field that has the focus.
    CaretToEnd {
        key: Key,
    },
    /// Has a field redacted whenever it holds text, or ends that.
    Conceal {
        key: Key,
        secret: bool,
    },
    /// It is `unsupported` when the element cannot have the focus.
    Focus {
        key: Key,
    },
    /// The accessibility action of a [`crate::Flags::SETTABLE`] element.
    SetValue {
        key: Key,
        value: Value,
    },
    /// Moves this one scroll area, without a wheel event.
    ScrollBy {
        key: Key,
        delta: Point,
    },
    /// Puts a row of a `list` at its top.
    ScrollToRow {
        key: Key,
        row: u32,
    },
    /// Dispatches a GPUI action at the focus. It is `not_found` when there is no
    /// such action, and `unsupported` when nothing there listens for it.
    Action {
        name: String,
        arguments: Option<serde_json::Value>,
    },
    /// Asks the platform for a content size, which a later frame will have.
    Resize {
        width: f32,
        height: f32,
    },
    /// Asks as the title bar's button does.
    Close,
    /// Drags files in from outside the window, and lets go where the pointer is.
    DropFiles {
        paths: Vec<std::path::PathBuf>,
    },
    /// It is `mismatch` unless that dialog is the window's.
    Answer {
        dialog: u64,
        answer: Answer,
    },
    /// It is `mismatch` unless the item is still there, and enabled.
    Menu(MenuChoice),
    /// For all windows.
    Appearance {
        scheme: Scheme,
    },
    PauseClock,
}

impl Step {
    /// It only leads up to input, and doing it twice is the same as doing it once.
    pub fn only_prepares(&self) -> bool {
        matches!(
            self,
            Self::Check(_)
                | Self::Modifiers(_)
                | Self::Move { .. }
                | Self::Focus { .. }
                | Self::BeginEntry { .. }
                | Self::CaretToEnd { .. }
                | Self::Conceal { .. }
                | Self::ScrollBy { .. }
                | Self::ScrollToRow { .. }
        )
    }
}

/// What the driver saw when it chose an element. The element must still exist.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Guard {
    pub key: Key,
    /// It has this name.
    pub name: Option<String>,
    /// It is visible, and a press at the pointer reaches it.
    pub under_pointer: bool,
    /// Where the pointer is about to be, if that is to be tested in place of where it is.
    pub pointer: Option<Point>,
    pub enabled: bool,
    /// It is not read-only.
    pub writable: bool,
    /// It, or something inside it, has the focus.
    pub focused: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    #[default]
    Left,
    Right,
    Middle,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Modifiers {
    pub control: bool,
    pub alt: bool,
    pub shift: bool,
    /// Command, Super or the Windows key.
    pub platform: bool,
}

impl std::ops::BitOr for Modifiers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            control: self.control || other.control,
            alt: self.alt || other.alt,
            shift: self.shift || other.shift,
            platform: self.platform || other.platform,
        }
    }
}

impl Modifiers {
    /// As a keystroke starts with them: `ctrl-shift-`.
    pub fn prefix(self) -> String {
        let names = [
            (self.control, "ctrl-"),
            (self.alt, "alt-"),
            (self.shift, "shift-"),
            (self.platform, "cmd-"),
        ];
        let held = names.into_iter().filter(|(on, _)| *on);
        held.map(|(_, name)| name).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Number(f64),
    Text(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Performed {
    /// A binding, a listener or a text field took a key, the action or the files of the
    /// gesture, or the app let the window close.
    pub taken: bool,
    /// The characters at the end of a [`Step::Type`] that it did not come to.
    pub left: usize,
    /// Those that it pressed a key for.
    pub pressed: usize,
    /// What the keys of [`Step::Key`] write, with U+0008 for each Backspace.
    pub written: String,
    /// The field of a [`Step::BeginEntry`] held no text.
    pub was_empty: bool,
    /// The keys so far are the start of a chord.
    pub chord_pending: bool,
}

/// What a field made of the text that it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Taken {
    Exactly,
    /// Through a mask that loses nothing, such as a phone number's.
    Reformatted,
    /// With closing brackets or indentation of the editor's own.
    Completed,
    /// With another meaning, or only in part.
    Differently,
    /// The field is as it was.
    Not,
    /// The field took the start, and then passed the focus on.
    FocusMoved,
    /// The field is no longer there.
    Gone,
    /// The field does not tell its text.
    #[serde(other)]
    Unknown,
}

/// A text field's content. Offsets count characters.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TextInfo {
    /// Nothing for a redacted field, which also keeps its caret to itself.
    pub text: Option<String>,
    pub caret: Option<u32>,
    pub selection: Option<(u32, u32)>,
}

/// The actions that something at the focus, or the app, handles.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Actions {
    /// Key contexts, from the root to the focus.
    pub contexts: Vec<String>,
    pub actions: Vec<ActionInfo>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ActionInfo {
    pub name: String,
    /// Each binding's keystrokes, and the context in which it holds.
    pub bindings: Vec<(String, Option<String>)>,
}
