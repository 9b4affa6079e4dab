//! What a front that runs a list of steps asks of its session.

use super::Session;
use crate::{
    flow::{Step, ends_run},
    tools::catalog,
};
use gpui_mcp_protocol::Result;
use serde_json::Value;

impl Session {
    /// The step on one line, without what could be a secret.
    pub fn echo(&self, step: &Step) -> String {
        let arguments = step.shown(catalog(), &self.state.secrets);
        format!("{} {}", step.tool, Value::Object(arguments))
    }

    /// Fails if an app that the steps use has crashed, or has panicked on any thread. `next` is
    /// the tool of the next step, if there is one.
    pub fn check_apps_before(&self, next: Option<&str>) -> Result<()> {
        self.state.check_apps(ends_run(next))
    }
}
