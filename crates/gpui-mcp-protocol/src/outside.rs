//! What leaves an app's window, and is held for the agent: dialogs, copies and the like.

use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// Stands for a text that must not be shown.
pub const MASK: &str = "[secret]";

/// Something that would have reached the person's desktop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum HeldEffect {
    Dialog {
        question: Question,
    },
    Url {
        url: String,
    },
    /// The file manager was to show it.
    Revealed {
        path: String,
    },
    /// Another program was to open it.
    Opened {
        path: String,
    },
    Copied {
        content: Clipboard,
    },
    Notification {
        title: String,
        body: String,
    },
    /// A live document's files were saved with errors, so it shows what it did before.
    SaveRefused {
        /// The first of them, and how many others there are.
        error: String,
        others: usize,
    },
    /// They were saved without errors, after a save that was refused.
    SaveTaken,
    PreviewLost {
        warning: String,
    },
    #[serde(other)]
    Unknown,
}

impl HeldEffect {
    /// The app's own words in it.
    pub fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Self::Dialog { question } => question.texts(),
            Self::Url { url: text }
            | Self::Revealed { path: text }
            | Self::Opened { path: text }
            | Self::SaveRefused { error: text, .. }
            | Self::PreviewLost { warning: text }
            | Self::Copied {
                content: Clipboard::Text { text, .. },
            } => vec![text],
            Self::Notification { title, body } => vec![title, body],
            Self::Copied { .. } | Self::SaveTaken | Self::Unknown => Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HeldEffects {
    /// Each with its number, oldest first. They count from 1.
    pub effects: Vec<(u64, HeldEffect)>,
    /// How many that were asked for are no longer kept.
    pub lost: u64,
    /// The number of the newest that the app has had.
    pub newest: u64,
    /// The number of the newest from before the last action.
    pub before_action: u64,
}

/// What the agent's clipboard holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "holds", rename_all = "snake_case")]
pub enum Clipboard {
    #[default]
    Nothing,
    /// `cut` counts the bytes at its end that are left out.
    Text {
        text: String,
        cut: usize,
    },
    Secret,
    Picture,
}

/// A file dialog or a prompt that waits for its answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dialog {
    pub id: u64,
    pub question: Question,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "asks", rename_all = "snake_case")]
pub enum Question {
    Open {
        files: bool,
        folders: bool,
        several: bool,
        /// That of its button.
        label: Option<String>,
    },
    Save {
        folder: String,
        name: Option<String>,
    },
    Prompt {
        message: String,
        detail: Option<String>,
        buttons: Vec<String>,
        /// The button that Escape would press.
        cancel: Option<usize>,
        /// The app draws it itself, and decides what keys do meanwhile.
        is_custom: bool,
    },
    #[serde(other)]
    Unknown,
}

impl Question {
    /// The app's own words in it, other than those on a prompt's buttons.
    pub fn texts(&mut self) -> Vec<&mut String> {
        match self {
            Self::Open { label, .. } => Vec::from_iter(label),
            Self::Save { folder, name } => name.iter_mut().chain([folder]).collect(),
            Self::Prompt {
                message, detail, ..
            } => detail.iter_mut().chain([message]).collect(),
            Self::Unknown => Vec::new(),
        }
    }

    /// What a file dialog asks for, such as `Open files`. Nothing for a prompt.
    pub fn title(&self) -> Option<&'static str> {
        match *self {
            Self::Open {
                files,
                folders,
                several,
                ..
            } => Some(match (files, folders, several) {
                (true, true, true) => "Open files or folders",
                (true, true, false) => "Open one file or folder",
                (false, true, true) => "Open folders",
                (false, true, false) => "Open one folder",
                (_, false, true) => "Open files",
                (_, false, false) => "Open one file",
            }),
            Self::Save { .. } => Some("Save one file"),
            Self::Prompt { .. } | Self::Unknown => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Paths(Vec<PathBuf>),
    Button(usize),
    /// For a file dialog.
    Cancel,
}

/// A menu, or an item of one. Separators are left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MenuItem {
    pub label: String,
    /// Nothing for a menu.
    pub action: Option<String>,
    pub keystroke: Option<String>,
    pub checked: bool,
    /// The app says so, or nothing at the focus handles its action.
    pub disabled: bool,
    pub items: Vec<MenuItem>,
}

/// An item as a driver saw it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct MenuChoice {
    /// Its index in each menu on the way.
    pub places: Vec<usize>,
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scheme {
    Light,
    Dark,
    System,
}
