//! The steps that led an app from its launch to where it was, which a new run can repeat.

use crate::{
    args::arguments::Object,
    store::recording::{Entry, Recording},
};
use gpui_mcp_protocol::Code;
use std::path::PathBuf;

/// They compare the app with what it was, which an edit is meant to change.
const COMPARISONS: [&str; 3] = ["audit_ui", "expect_screenshot", "expect_tree"];

#[derive(Clone)]
pub struct Way {
    /// What the steps come from. It is the new run's own once all have been repeated.
    pub recording: Recording,
    pub steps: Vec<Step>,
    /// How many have been repeated in this run.
    pub done: usize,
    /// The rest is to be repeated when a call next waits for the launch.
    pub is_due: bool,
}

#[derive(Clone)]
pub struct Step {
    pub tool: String,
    pub arguments: Object,
    /// It is as a flow's file has it, with references in place of secrets.
    pub is_written: bool,
    /// Another run would find its elements.
    pub durable: bool,
    /// The error with which it ended, after it had changed the app.
    pub failure: Option<Code>,
}

impl Way {
    pub fn of(recording: Recording) -> Self {
        let origin = recording.origin.iter().filter(|_| recording.run_start == 0);
        let written = Vec::from_iter(origin.flat_map(|origin| &origin.steps));
        let restart = written.iter().rposition(|(tool, _)| tool == "launch_app");
        let written = written[restart.map_or(0, |at| at + 1)..].iter();
        let written = written.map(|(tool, arguments)| Step {
            tool: tool.clone(),
            arguments: arguments.clone(),
            is_written: true,
            durable: true,
            failure: None,
        });
        let done = recording.entries[recording.run_start..].iter();
        let counts = |entry: &&Entry| !entry.quit_the_app && (entry.durable || !entry.is_check);
        let done = done.filter(counts).map(|entry| Step {
            tool: entry.tool.into(),
            arguments: entry.arguments.clone(),
            is_written: false,
            durable: entry.durable,
            failure: entry.failure.map(|failure| failure.code),
        });
        let steps = written
            .chain(done)
            .filter(|step| !COMPARISONS.contains(&&*step.tool));
        Self {
            steps: steps.collect(),
            recording,
            done: 0,
            is_due: false,
        }
    }

    /// The files that its steps give to the app.
    pub fn paths(&self) -> Vec<PathBuf> {
        let lists = self
            .steps
            .iter()
            .filter_map(|step| step.arguments.get("paths"));
        let paths = lists.flat_map(|list| {
            list.as_array()
                .map_or(std::slice::from_ref(list), |all| all)
        });
        paths
            .filter_map(|path| path.as_str().map(PathBuf::from))
            .collect()
    }
}
