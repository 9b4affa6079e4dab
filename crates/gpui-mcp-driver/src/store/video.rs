//! The video that a session is recording.

use gpui_mcp_capture::video::Recorder;
use std::sync::Mutex;

#[derive(Default)]
pub struct Video(pub Mutex<Option<Running>>);

pub struct Running {
    pub recorder: Recorder,
    /// Whether the file may replace another, by what was said at the start.
    pub overwrite: bool,
}

impl Video {
    /// Saves what was recorded, and returns when that is done.
    pub fn save(&self) {
        self.0.lock().unwrap().take();
    }
}
