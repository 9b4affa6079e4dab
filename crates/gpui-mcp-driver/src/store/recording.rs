//! The calls that went to an app since its launch, from which a flow is made.

use crate::{args::arguments::Object, link::app::Windows, tree::ui::Ui};
use std::sync::Arc;

#[derive(Default)]
pub struct Recording {
    pub entries: Vec<Entry>,
    pub overflowed: bool,
    /// The frames from before the running call, in which its tags have their meaning.
    pub frames: Vec<Arc<Ui>>,
}

pub struct Entry {
    pub tool: &'static str,
    /// The tool only looks.
    pub is_check: bool,
    /// The tool's arguments that may hold a secret.
    pub private: &'static [&'static str],
    pub arguments: Object,
    /// The tool's private arguments are secrets.
    pub secret: bool,
    pub secret_members: Vec<String>,
    /// Another run would find its elements.
    pub durable: bool,
}

impl Recording {
    pub fn remember(&mut self, windows: &Windows) {
        let frames = windows.frames.values().chain(windows.last_read.values());
        self.frames = frames.cloned().collect();
    }
}
