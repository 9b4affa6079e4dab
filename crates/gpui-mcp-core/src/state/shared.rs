//! What the UI thread and the connections' threads share. Each lock is held briefly, and
//! never while the app's code runs.

use super::{
    annotations::Annotations,
    effects::Effects,
    entry::Entry,
    frame_history::FrameHistory,
    held_input::HeldInput,
    last_draw::LastDraw,
    messages::Messages,
    picking::Picking,
    recorder::{Discretion, Recorder},
    snapshot::Snapshot,
    trail::Trail,
};
use crate::{
    backend::{Handle, Host, MissingHooks},
    config::BridgeConfig,
    scene::{Concealment, Scene, picture::Primitive},
};
use gpui_mcp_protocol::{KeptSecrets, Result, WindowId, discovery::Folder, error};
use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc},
    time::{Duration, Instant},
};

pub struct Shared {
    pub config: BridgeConfig,
    pub folder: Result<Folder>,
    pub missing: MissingHooks,
    /// Nothing if the app cannot load new code.
    pub main_address: Option<u64>,
    /// Apart from the state, since the UI thread must not wait while it reads scenes.
    pub discretion: Mutex<Discretion>,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
pub struct State {
    /// A client has connected, or the app has asked for something that needs the tree.
    pub observing: bool,
    pub stopped: bool,
    /// The app has asked to quit, and should have stopped by then.
    pub quit_by: Option<Instant>,
    /// Rises when a window draws, opens or closes, and when an effect is held.
    pub epoch: u64,
    pub last_draw: LastDraw,
    pub windows: BTreeMap<Handle, WindowState>,
    pub windows_met: WindowId,
    /// The number of each driver's connections.
    pub clients: HashMap<u64, usize>,
    pub messages: Messages,
    pub app_notified: bool,
    pub secrets: KeptSecrets,
    pub effects: Effects,
    /// The driver whose input came last.
    pub actor: Option<u64>,
    /// The driver that has paused the clock.
    pub clock_holder: Option<u64>,
    pub picking: Picking,
    pub recorder: Option<Recorder>,
}

#[derive(Default)]
pub struct WindowState {
    pub id: WindowId,
    pub drawn_at: Option<Instant>,
    /// The scene of the draw with this number.
    pub scene: Option<(u64, Arc<Scene>)>,
    /// The scene that a driver last got, against which its next is a patch.
    pub sent: Option<Arc<Scene>>,
    /// The snapshot that follows the last gesture, until a driver takes it.
    pub outcome: Option<mpsc::Receiver<Snapshot>>,
    pub held: HeldInput,
    /// The picture just before the last action's first press or key.
    pub picture_before: Option<Arc<[Primitive]>>,
    pub entry: Option<Entry>,
    pub concealment: Concealment,
    pub trail: Trail,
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

    /// The last that was built of each window, and the last that a driver saw.
    pub fn scenes(&self) -> Vec<Arc<Scene>> {
        let both = |window: &WindowState| {
            let built = window.scene.as_ref().map(|(_, scene)| scene.clone());
            [built, window.sent.clone()]
        };
        self.windows.values().flat_map(both).flatten().collect()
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

impl Shared {
    pub fn new(config: BridgeConfig, host: &dyn Host) -> Self {
        let folder = config.folder.clone().map_or_else(Folder::from_env, Ok);
        let recorder = Recorder::if_asked_for();
        Self {
            config,
            folder,
            missing: host.missing_hooks(),
            main_address: host.main_address(),
            discretion: Mutex::default(),
            state: Mutex::new(State {
                observing: recorder.is_some(),
                recorder,
                ..State::default()
            }),
            changed: Condvar::new(),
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
}
