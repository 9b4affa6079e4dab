//! What the person does in a window, while they pick an element or are recorded.

use crate::{Button, Key, Modifiers, Point, Tree, WindowId};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// `gpui-mcp record` sets it to 1 for the app that it starts. No other app can be recorded.
pub const RECORDING_VARIABLE: &str = "GPUI_MCP_RECORDING";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(tag = "does", rename_all = "snake_case")]
pub enum PersonInput {
    /// At most the pointer has moved.
    #[default]
    Nothing,
    Down {
        button: Button,
        count: u32,
        modifiers: Modifiers,
    },
    Up {
        button: Button,
    },
    /// Positive goes right and down.
    Wheel {
        delta: Point,
    },
    Key {
        modifiers: Modifiers,
        key: String,
        /// What it types.
        text: Option<String>,
    },
    /// A key in a redacted field. Which one stays in the app.
    SecretKey {
        field: Key,
    },
    /// Files have been dragged over the window.
    FilesEnter {
        paths: Vec<PathBuf>,
    },
    FilesDrop,
    /// A file dialog has been answered. With no path, it was cancelled.
    Chosen {
        paths: Vec<PathBuf>,
    },
}

/// One input, with the window as it was just before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Moment {
    pub input: PersonInput,
    pub place: Place,
    /// The element that the pointer is on.
    pub pointed: Option<Key>,
    pub tree: Tree,
}

/// The window of a [`Moment`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Place {
    pub window: WindowId,
    pub title: String,
    pub size: (f32, f32),
    /// How many the app has open.
    pub windows: usize,
    pub pointer: Point,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Picked {
    NotYet,
    Element(Box<Moment>),
    /// By Escape, or by a pause.
    Cancelled,
}
