//! What the UI thread copies out of a window, for a connection's thread to work on.

use crate::{
    backend::{Handle, RawFrame},
    scene::Scene,
};
use gpui_mcp_protocol::WindowInfo;
use std::sync::Arc;

/// What one turn of the UI thread saw.
pub struct Snapshot {
    pub windows: Vec<WindowInfo>,
    pub epoch: u64,
    /// Nothing for a known frame, or a window that has closed.
    pub new_frame: Option<NewFrame>,
}

/// A frame that the driver has not seen.
pub struct NewFrame {
    pub frame: u64,
    pub animating: bool,
    pub copied: CopiedFrame,
}

/// A frame as it leaves the UI thread.
pub struct CopiedFrame {
    pub handle: Handle,
    pub draws: u64,
    /// The scene if it has been built, or else what it is built from.
    pub scene: Result<Arc<Scene>, RawFrame>,
}
