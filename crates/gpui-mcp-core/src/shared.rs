//! What the UI thread and the connections' threads share. Each lock is held briefly, and
//! never while the app's code runs.

use crate::{
    Bridge, BridgeConfig, annotations::Annotations, backend::Handle, frame_history::FrameHistory,
    gesture::Hand, messages::Messages, observe::Look, scene::Scene,
};
use gpui_mcp_protocol::{Result, WindowId, bail, discovery::Folder, error, limits, now_ms};
use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc},
    time::{Duration, Instant},
};

pub type Job = Box<dyn FnOnce(&Bridge) + Send>;

pub struct Shared {
    pub config: BridgeConfig,
    pub folder: Result<Folder>,
    state: Mutex<State>,
    changed: Condvar,
    /// Holds at most a job and a look for each connection, and one of [`Shared::notify_app`].
    jobs: async_channel::Sender<Job>,
}

#[derive(Default)]
pub struct State {
    /// A client has connected, or the app has asked for something that needs the tree.
    pub observing: bool,
    pub stopped: bool,
    /// Rises when a window draws, opens or closes.
    pub epoch: u64,
    pub windows: BTreeMap<Handle, WindowState>,
    pub windows_met: WindowId,
    /// The number of each driver's connections.
    pub clients: HashMap<u64, usize>,
    pub messages: Messages,
    pub app_notified: bool,
}

#[derive(Default)]
pub struct WindowState {
    pub id: WindowId,
    pub drawn_at: Option<Instant>,
    /// The scene of the draw with this number.
    pub scene: Option<(u64, Arc<Scene>)>,
    /// The scene that a driver last got, against which its next is a patch.
    pub sent: Option<Arc<Scene>>,
    /// The look that follows the last gesture, until a driver takes it.
    pub outcome: Option<mpsc::Receiver<Look>>,
    pub hand: Hand,
    pub annotations: Annotations,
    pub frames: Option<FrameHistory>,
}

impl State {
    /// Numbers a window when it is first met.
    pub fn window(&mut self, handle: Handle) -> &mut WindowState {
        self.windows.entry(handle).or_insert_with(|| {
            self.windows_met += 1;
            WindowState {
                id: self.windows_met,
                ..WindowState::default()
            }
        })
    }

    pub fn handle(&self, id: WindowId) -> Result<Handle> {
        let found = self.windows.iter().find(|(_, window)| window.id == id);
        found.map(|(handle, _)| *handle).ok_or_else(|| closed(id))
    }
}

pub fn closed(id: WindowId) -> gpui_mcp_protocol::Error {
    error!(
        NotFound,
        "window {id} is not open; list_windows gives those that are"
    )
}

/// When a request must have been begun.
#[derive(Clone, Copy)]
pub struct Deadline(pub u64);

impl Deadline {
    pub fn left(self) -> Duration {
        Duration::from_millis(self.0.saturating_sub(now_ms()))
    }
}

impl Shared {
    pub fn new(config: BridgeConfig, jobs: async_channel::Sender<Job>) -> Self {
        let folder = config.folder.clone().map_or_else(Folder::from_env, Ok);
        Self {
            config,
            folder,
            state: Mutex::default(),
            changed: Condvar::new(),
            jobs,
        }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Changes the state, and wakes those who wait on it.
    pub fn change<R>(&self, change: impl FnOnce(&mut State) -> R) -> R {
        let result = change(&mut self.state());
        self.changed.notify_all();
        result
    }

    /// Whether the state became ready in time.
    pub fn wait(&self, longest: Duration, mut ready: impl FnMut(&mut State) -> bool) -> bool {
        let waiting = |state: &mut State| !state.stopped && !ready(state);
        let outcome = self
            .changed
            .wait_timeout_while(self.state(), longest, waiting);
        !outcome
            .unwrap_or_else(PoisonError::into_inner)
            .1
            .timed_out()
    }

    pub fn stop(&self) {
        self.change(|state| state.stopped = true);
        self.jobs.close();
    }

    pub fn post(&self, job: impl FnOnce(&Bridge) + Send + 'static) {
        let _ = self.jobs.try_send(Box::new(job));
    }

    /// Lets other tasks of the UI thread run this many times first.
    pub fn post_after(&self, turns: usize, job: Job) {
        match turns {
            0 => drop(self.jobs.try_send(job)),
            _ => self.post(move |bridge| bridge.shared.post_after(turns - 1, job)),
        }
    }

    /// Has the app's callbacks called with what is new, soon and outside any update.
    pub fn notify_app(&self) {
        if !std::mem::replace(&mut self.state().app_notified, true) {
            self.post(Bridge::call_app);
        }
    }

    /// Runs a job on the UI thread, unless the deadline passes first.
    pub fn on_ui<R: Send + 'static>(
        &self,
        deadline: Deadline,
        job: impl FnOnce(&Bridge) -> Result<R> + Send + 'static,
    ) -> Result<R> {
        let (reply, answer) = mpsc::sync_channel(1);
        // Whoever takes the job first decides whether it ever runs.
        let slot = Arc::new(Mutex::new(Some(job)));
        let take = |slot: &Mutex<Option<_>>| slot.lock().ok().and_then(|mut job| job.take());
        let queued = slot.clone();
        if self.jobs.len() < 3 * limits::CONNECTIONS {
            self.post(move |bridge| {
                if let Some(job) = (!deadline.left().is_zero())
                    .then(|| take(&queued))
                    .flatten()
                {
                    let _ = reply.send(job(bridge));
                }
            });
        }
        let mut answered = answer.recv_timeout(deadline.left());
        let begun = take(&slot).is_none();
        if answered.is_err() && begun {
            answered = answer.recv_timeout(limits::LONGEST_JOB);
        }
        answered.unwrap_or_else(|cause| match begun {
            // The job was unwound, which may be some time before the bridge is dropped.
            true if cause == mpsc::RecvTimeoutError::Disconnected => {
                bail!(AppExited, "the app's UI thread has panicked")
            }
            _ if self.jobs.is_closed() => bail!(AppExited, "the app has stopped its bridge"),
            true => bail!(
                AppUnresponsive,
                "the app's UI thread began this and has not finished it"
            ),
            false => bail!(
                AppUnresponsive,
                "the app's UI thread is busy or stuck, so nothing was done"
            ),
        })
    }
}
