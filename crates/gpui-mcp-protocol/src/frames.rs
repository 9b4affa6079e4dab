//! What each draw of a window cost, and why its views rendered.
#![warn(missing_docs)]

use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// The frames of one window since its mark, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FrameReport {
    /// The time since the mark.
    pub elapsed_ms: f64,
    /// What each frame cost.
    pub frames: Vec<FrameCost>,
    /// Older frames that no longer fit in the history.
    pub dropped: u64,
}

/// What one draw of a window cost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FrameCost {
    /// The number of the draw, which rises with each of the window's draws.
    pub frame: u64,
    /// All of `Window::draw`.
    pub draw_ms: f64,
    /// The part of it that went into observing and annotating.
    pub bridge_ms: f64,
    /// The views that rendered or were replayed.
    pub views: Vec<ViewCost>,
}

/// One view's share of a draw.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ViewCost {
    /// The view's type, with its module path.
    pub name: Cow<'static, str>,
    /// Why it rendered. Nothing for a cached view that replayed.
    pub cause: Option<RenderCause>,
    /// Rendering, laying out and painting it, without the views inside it.
    pub own_ms: f64,
}

/// Why a view rendered, and was not replayed from the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RenderCause {
    /// It, or a view inside it, called `cx.notify()`.
    Notified,
    /// A cached view around it rendered, which renders all inside.
    AncestorRendered,
    /// The whole window was refreshed.
    Refresh,
    /// It had not been drawn before.
    FirstDraw,
    /// Its bounds, content mask or text style changed.
    LayoutChanged,
    /// It is not cached, so it renders whenever its parent does.
    #[serde(other)]
    Uncached,
}

impl FrameCost {
    /// The app's own part of the draw.
    pub fn app_draw_ms(&self) -> f64 {
        (self.draw_ms - self.bridge_ms).max(0.0)
    }
}

impl std::fmt::Display for RenderCause {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}
