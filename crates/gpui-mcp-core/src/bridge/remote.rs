//! Runs jobs on the UI thread, for any thread.

use super::Bridge;
use crate::state::shared::Shared;
use gpui_mcp_protocol::{Delivered, Result, error, limits, now_ms};
use std::{
    sync::{Arc, Mutex, mpsc},
    time::Duration,
};

pub type Job = Box<dyn FnOnce(&Bridge) + Send>;

/// When a request must have been begun.
#[derive(Clone, Copy)]
pub struct Deadline(pub u64);

impl Deadline {
    pub fn left(self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(now_ms()))
    }
}

/// The bridge as other threads reach it.
#[derive(Clone)]
pub struct RemoteBridge {
    pub shared: Arc<Shared>,
    /// Holds at most a job and a snapshot for each connection, and one of [`Self::notify_app`].
    pub(super) jobs: async_channel::Sender<Job>,
}

impl RemoteBridge {
    pub fn stop(&self) {
        self.shared.change(|state| state.stopped = true);
        self.jobs.close();
    }

    pub fn post(&self, job: impl FnOnce(&Bridge) + Send + 'static) {
        let _ = self.jobs.try_send(Box::new(job));
    }

    /// Lets other tasks of the UI thread run this many times first.
    pub fn post_after(&self, turns: usize, job: Job) {
        match turns {
            0 => drop(self.jobs.try_send(job)),
            _ => self.post(move |bridge| bridge.remote.post_after(turns - 1, job)),
        }
    }

    /// Has the app's callbacks called with what is new, soon and outside any update.
    pub fn notify_app(&self) {
        if !std::mem::replace(&mut self.shared.state().app_notified, true) {
            self.post(Bridge::call_app);
        }
    }

    /// Runs a job on the UI thread, unless the deadline passes first.
    pub fn on_ui<R: Send + 'static>(
        &self,
        deadline: Deadline,
        job: impl FnOnce(&Bridge) -> Result<R> + Send + 'static,
    ) -> Result<R> {
        self.on_ui_after(0, deadline, job)
    }

    /// The same, after other tasks of the UI thread have run this many times.
    pub fn on_ui_after<R: Send + 'static>(
        &self,
        turns: usize,
        deadline: Deadline,
        job: impl FnOnce(&Bridge) -> Result<R> + Send + 'static,
    ) -> Result<R> {
        let (reply, answer) = mpsc::sync_channel(1);
        // Whoever takes the job first decides whether it ever runs.
        let slot = Arc::new(Mutex::new(Some(job)));
        let take = |slot: &Mutex<Option<_>>| slot.lock().ok().and_then(|mut job| job.take());
        let queued = slot.clone();
        if self.jobs.len() < 3 * limits::CONNECTIONS {
            let in_time = move |bridge: &Bridge| {
                if let Some(job) = (!deadline.left().is_zero())
                    .then(|| take(&queued))
                    .flatten()
                {
                    let _ = reply.send(job(bridge));
                }
            };
            self.post_after(turns, Box::new(in_time));
        }
        let mut answered = answer.recv_timeout(deadline.left());
        let begun = take(&slot).is_none();
        if answered.is_err() && begun {
            answered = answer.recv_timeout(limits::LONGEST_JOB);
        }
        answered.unwrap_or_else(|cause| {
            let fault = match begun {
                // The job was unwound, which may be some time before the bridge is dropped.
                true if cause == mpsc::RecvTimeoutError::Disconnected => {
                    error!(AppExited, "the app's UI thread has panicked")
                }
                _ if self.jobs.is_closed() => error!(AppExited, "the app has stopped its bridge"),
                true => error!(
                    AppUnresponsive,
                    "the app's UI thread began this and has not finished it"
                ),
                false => error!(AppUnresponsive, "the app's UI thread is busy or stuck"),
            };
            Err(if begun {
                fault.after(Delivered::Partly)
            } else {
                fault
            })
        })
    }
}
