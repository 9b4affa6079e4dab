//! The calls that went to an app since its launch, from which a flow is made.

use crate::{
    args::arguments::Object,
    control::Environment,
    link::app::Windows,
    store::launches::way::Way,
    tree::{consequences::Consequence, ui::Ui},
};
use gpui_mcp_protocol::{Code, WindowId};
use std::{path::PathBuf, sync::Arc};

#[derive(Clone, Default)]
pub struct Recording {
    /// The flow that brought the app to where the entries begin.
    pub origin: Option<Origin>,
    pub entries: Vec<Entry>,
    /// The first entry of this run of the app. Earlier ones are kept only to extend the origin.
    pub run_start: usize,
    pub overflowed: bool,
    /// How many steps were done before the last restart.
    pub steps_before: usize,
    /// The app started with files that an earlier run left in its scratch home.
    pub began_with_data: bool,
    /// The files that this recording has been saved as.
    pub saved: Vec<PathBuf>,
    /// The frames from before the running call, in which its tags have their meaning.
    pub frames: Vec<Arc<Ui>>,
    /// The variables that the app was launched with, which a replay gets too.
    pub environment: Environment,
    /// The steps of an earlier run that this one has not repeated to their end. They count until
    /// another action is done.
    pub way: Option<Box<Way>>,
}

#[derive(Clone)]
pub struct Origin {
    pub path: PathBuf,
    pub app: Option<String>,
    /// The tools and arguments of the steps that took effect, as the file has them.
    pub steps: Vec<(String, Object)>,
    pub passed: bool,
    /// Where its secrets came from.
    pub environment: Environment,
}

#[derive(Clone, Default)]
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
    pub quit_the_app: bool,
    pub failure: Option<Failure>,
    pub consequences: Consequences,
}

/// What an action brought about, which a flow checks after it.
#[derive(Clone, Default)]
pub struct Consequences {
    pub window: WindowId,
    pub list: Vec<Consequence>,
    /// A file has these and no others, so they stay as they are.
    pub are_saved: bool,
}

/// How a call that changed the app went wrong.
#[derive(Clone, Copy)]
pub struct Failure {
    pub code: Code,
    /// All of its input was delivered, and its `expect` is left out of the entry.
    pub lost_expect: bool,
}

impl Recording {
    pub fn remember(&mut self, windows: &Windows) {
        let frames = windows.frames.values().chain(windows.last_read.values());
        self.frames = frames.cloned().collect();
    }

    /// The recording of the app's next run.
    pub fn after_restart(&self, began_with_data: bool) -> Self {
        let is_restart = |entry: &Entry| entry.tool == "launch_app";
        let written = self.origin.as_ref().map_or(0, |origin| origin.steps.len());
        let mut next = Self {
            began_with_data,
            steps_before: match written + self.entries.len() {
                0 => self.steps_before,
                count => count,
            },
            ..Self::default()
        };
        if self.origin.is_some() {
            (next.origin, next.entries) = (self.origin.clone(), self.entries.clone());
            if !next.entries.last().is_some_and(is_restart) {
                next.entries.push(Entry {
                    tool: "launch_app",
                    durable: true,
                    ..Entry::default()
                });
            }
            (next.run_start, next.overflowed) = (next.entries.len(), self.overflowed);
        }
        next
    }
}
