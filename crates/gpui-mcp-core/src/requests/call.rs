//! One request while it is answered: who asks, until when, and the way to the UI thread.

use super::scenes::settle;
use crate::{
    backend::{Backend, Handle},
    bridge::{Bridge, Deadline, RemoteBridge},
    state::shared::Shared,
};
use gpui_mcp_protocol::{Result, WindowId, bail, limits};
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub shared: &'a Shared,
    pub remote: &'a RemoteBridge,
    pub client: u64,
    /// The protocol version that the driver gave in its `Hello`.
    pub driver_version: u32,
    pub deadline: Deadline,
}

impl Call<'_> {
    pub fn on_ui<R: Send + 'static>(
        self,
        job: impl FnOnce(&Bridge) -> Result<R> + Send + 'static,
    ) -> Result<R> {
        self.remote.on_ui(self.deadline, job)
    }

    /// Runs a job that gives the app the agent's input.
    pub fn act<R: Send + 'static>(
        self,
        job: impl FnOnce(&Bridge) -> Result<R> + Send + 'static,
    ) -> Result<R> {
        let client = self.client;
        self.on_ui(move |bridge| {
            bridge.agent_acts(client, false);
            job(bridge)
        })
    }

    /// Runs a job once the tasks that wait on the UI thread have had their turns.
    pub fn after_tasks<R: Send + 'static>(
        self,
        job: impl FnOnce(&Bridge) -> R + Send + 'static,
    ) -> Result<R> {
        (self.remote).on_ui_after(limits::TASK_TURNS, self.deadline, |bridge| Ok(job(bridge)))
    }

    /// Runs a job on a window whose owed frame has been drawn.
    pub fn on_window<R: Send + 'static>(
        self,
        id: WindowId,
        job: impl FnOnce(&Bridge, Handle, &mut dyn Backend) -> Result<R> + Send + 'static,
    ) -> Result<R> {
        self.on_ui(move |bridge| {
            let (handle, mut window) = bridge.window(id)?;
            settle(&mut *window);
            job(bridge, handle, &mut *window)
        })
    }
}

pub fn refuse_when_paused(shared: &Shared) -> Result<()> {
    if shared.folder.as_ref().is_ok_and(|folder| folder.paused()) {
        bail!(
            Denied,
            "the person has paused agent input; only they can end that, with `gpui-mcp resume`"
        );
    }
    Ok(())
}

pub fn bounded_wait(wait_ms: u64) -> Duration {
    Duration::from_millis(wait_ms).min(limits::LONGEST_WAIT)
}
