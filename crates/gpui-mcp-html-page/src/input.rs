//! What the host tells a page, and what the page asks of the host in return.

use crate::{EventKind, Value};
use gpui_mcp_html_markup::geometry::Point;
use std::ops::Range;

/// Positions are relative to the viewport.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// Also from outside the viewport, while the button is held.
    PointerMove {
        at: Point,
    },
    /// Of the primary button. `count` is 2 for the second press of a double click.
    PointerDown {
        at: Point,
        count: u32,
        modifiers: Modifiers,
    },
    /// Of the primary button, wherever it is released.
    PointerUp {
        at: Point,
    },
    /// The pointer is outside the viewport, or over something that covers it.
    PointerLeave,
    /// In pixels. Positive shows what is further right and further down.
    Wheel {
        at: Point,
        delta: Point,
    },
    /// By GPUI's names, such as `enter` or `a`. A key that types into the focused field is
    /// not `handled`, so that its text arrives as `Replace`.
    KeyDown {
        key: String,
        modifiers: Modifiers,
    },
    KeyUp {
        key: String,
    },
    Paste(String),
    /// Typed or committed text, in place of a range of UTF-16 units, or else of the marked
    /// text, or else of the selection.
    Replace {
        range: Option<Range<usize>>,
        text: String,
    },
    /// As `Replace`, for text that an input method is still composing. `selection` is
    /// relative to `text`.
    ReplaceAndMark {
        range: Option<Range<usize>>,
        text: String,
        selection: Option<Range<usize>>,
    },
    Unmark,
    /// The answer to `Effect::WantFiles`, unless the dialog was cancelled.
    FilesChosen {
        key: u64,
        paths: Vec<String>,
    },
    /// It is `handled` if an input took them.
    FilesDropped {
        at: Point,
        paths: Vec<String>,
    },
    /// The keyboard brought the focus into the page, from before or from after it.
    FocusEnters {
        forward: bool,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Modifiers {
    pub control: bool,
    pub alt: bool,
    pub shift: bool,
    /// Command on macOS, the Windows or Super key elsewhere.
    pub platform: bool,
}

impl Modifiers {
    /// The key held for copy, paste and undo.
    pub(crate) fn shortcut(self) -> bool {
        // AltGr, which types, can arrive as Control and Alt.
        !self.alt && if MAC { self.platform } else { self.control }
    }

    /// The key held to move by words.
    pub(crate) fn word(self) -> bool {
        if MAC { self.alt } else { self.control }
    }

    /// Whether no key but Shift is held.
    pub(crate) fn plain(self) -> bool {
        !(self.control || self.alt || self.platform)
    }

    /// Such as `ctrl-shift-s`.
    pub(crate) fn spell(self, key: &str) -> String {
        let held = [
            (self.control, "ctrl-"),
            (self.alt, "alt-"),
            (self.platform, "cmd-"),
            (self.shift, "shift-"),
            (true, key),
        ];
        held.iter().filter(|part| part.0).map(|p| p.1).collect()
    }
}

pub(crate) const MAC: bool = cfg!(target_os = "macos");

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The page used the input, and nothing around it should.
    pub handled: bool,
    pub redraw: bool,
    /// To be carried out in this order.
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Call {
        handler: String,
        event: Event,
    },
    Write {
        source: String,
        value: Value,
    },
    Copy(String),
    /// Answered with `Input::Paste`.
    WantPaste,
    /// Answered with `Input::FilesChosen`.
    WantFiles(FileRequest),
    /// Tab went past the last control, or Shift-Tab past the first.
    FocusLeaves {
        forward: bool,
    },
    OpenLink(String),
}

/// What a file input asks of the system's dialog.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FileRequest {
    /// Names the input.
    pub key: u64,
    pub several: bool,
    /// In place of files.
    pub folders: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub kind: EventKind,
    /// The id that the binding names.
    pub target: String,
    /// The control's value, a form's fields, or the key that went down.
    pub value: Value,
    /// The repeated row in which it happened.
    pub item: Option<EventItem>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EventItem {
    pub index: usize,
    pub key: String,
    pub value: Value,
    /// The row around this one, where lists are nested.
    pub outer: Option<Box<EventItem>>,
}

/// The focused field, for an input method. Ranges are in UTF-16 units.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextState {
    /// Of a password, as many dots as it has units.
    pub text: String,
    pub selection: Range<usize>,
    /// The caret is at the selection's start.
    pub reversed: bool,
    pub marked: Option<Range<usize>>,
}
