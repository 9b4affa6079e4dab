//! Windows, their pointer and their pixels.

use crate::{Button, Dialog, Point, Rect, Tree, TreePatch};
use serde::{Deserialize, Serialize};

/// Counts from 1 in the order in which the bridge met the windows. Never reused.
pub type WindowId = u32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WindowInfo {
    pub id: WindowId,
    pub title: String,
    pub width: f32,
    pub height: f32,
    pub scale: f32,
    /// It has the desktop's focus.
    pub active: bool,
    /// A modal window that keeps all input from this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocked_by: Option<WindowId>,
    /// The newest held dialog that blocks it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dialog: Option<Dialog>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Observation {
    /// All open windows, oldest first.
    pub windows: Vec<WindowInfo>,
    /// Nothing when the frame is the known one, or the window has closed.
    pub tree: Option<Tree>,
    /// In place of the tree: how it differs from the request's base.
    pub patch: Option<TreePatch>,
    /// For `every_frame`: how many newer frames wait to be asked for.
    pub behind: u32,
    /// The revision of the app's [`crate::KeptSecrets`].
    pub secrets: u64,
    /// The number of the newest [`crate::HeldEffect`].
    pub effects: u64,
    pub clock_paused: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pointer {
    /// Where the window believes it is, whoever moved it last.
    pub at: Point,
    /// The buttons that a driver holds.
    pub held: Vec<Button>,
    /// A driver's latest presses, with their time by [`crate::now_ms`].
    pub clicks: Vec<(Point, u64)>,
}

/// A frame that has been handed to the display.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Presented {
    pub frame: u64,
    pub animating: bool,
    pub scale: f32,
    /// The content's place on the window's surface, in logical pixels. The rest
    /// is the shadow of client-side decorations.
    pub content: Rect,
    /// To paint over, in the content's coordinates.
    pub redacted: Vec<Rect>,
    pub pointer: Pointer,
    /// Set when the attachment holds the whole surface as the renderer drew it,
    /// already redacted. Otherwise it must be captured through `native`.
    pub pixels: Option<PixelLayout>,
    pub native: Option<NativeWindow>,
}

/// Rows from the top, without padding, of four bytes a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PixelLayout {
    pub width: u32,
    pub height: u32,
    /// BGRA rather than RGBA.
    pub blue_first: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "system", rename_all = "snake_case")]
pub enum NativeWindow {
    X11 {
        id: u32,
    },
    Wayland,
    Windows {
        hwnd: u64,
    },
    /// `number` is the window server's id of the window.
    MacOs {
        number: u32,
    },
    #[serde(other)]
    Unknown,
}
