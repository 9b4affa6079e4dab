//! The bridge as its adapter sees it. It lives on the UI thread.

mod outside;
mod person;
mod remote;

pub use person::Glance;
pub use remote::{Deadline, RemoteBridge};

use crate::{
    backend::{Backend, Handle, Host, RawFrame},
    config::BridgeConfig,
    scene::Scene,
    state::{
        annotations::{AnnotationEvent, ChangedBy, Mark},
        frame_history::FrameHistory,
        offers::Offered,
        shared::{Shared, closed},
    },
};
use gpui_mcp_protocol::{
    Annotation, AnnotationSpec, FrameCost, FrameReport, Message, NewMessage, Result, Sender,
    WindowId, limits,
};
use remote::Job;
use std::{
    any::Any,
    cell::{Cell, RefCell},
    collections::HashMap,
    rc::Rc,
    sync::Arc,
    task::Poll,
    time::Instant,
};

pub struct Bridge {
    pub(crate) shared: Arc<Shared>,
    pub(crate) remote: RemoteBridge,
    pub(crate) host: Box<dyn Host>,
    pub offered: Offered,
    /// What keeps the socket open, until it is dropped.
    pub(crate) listening: RefCell<Option<Box<dyn Any>>>,
    every_window: Cell<bool>,
    /// How many handles name each window.
    chosen: RefCell<HashMap<Handle, usize>>,
    on_message: RefCell<Option<MessageCallback>>,
    on_annotations: RefCell<Vec<AnnotationCallback>>,
}

type MessageCallback = Rc<dyn Fn(&Message)>;
/// With the one window that it is for, if not for all.
type AnnotationCallback = (Option<Handle>, Rc<dyn Fn(&AnnotationEvent, Handle)>);

impl Bridge {
    /// Gives the bridge, and the task that the UI thread must run for it.
    pub fn new(config: BridgeConfig, host: Box<dyn Host>) -> (Rc<Self>, impl Future<Output = ()>) {
        let (sender, jobs) = async_channel::unbounded::<Job>();
        let shared = Arc::new(Shared::new(config, &*host));
        let bridge = Rc::new(Self {
            remote: RemoteBridge {
                shared: shared.clone(),
                jobs: sender,
            },
            shared,
            host,
            offered: Offered::default(),
            listening: RefCell::default(),
            every_window: Cell::default(),
            chosen: RefCell::default(),
            on_message: RefCell::default(),
            on_annotations: RefCell::default(),
        });
        let running = bridge.clone();
        let task = async move {
            while let Ok(job) = jobs.recv().await {
                job(&running);
                // Tasks that an action spawned run before the look at its result.
                yield_once().await;
            }
        };
        (bridge, task)
    }

    pub fn config(&self) -> &BridgeConfig {
        &self.shared.config
    }

    /// Withdraws the app, ends the task, and lets go of the app's callbacks.
    pub fn stop(&self) {
        self.remote.stop();
        self.listening.take();
        self.offered.clear();
        self.on_message.take();
        self.on_annotations.take();
    }

    /// Offers one window to agents, or with none all of them.
    pub fn add_window(&self, handle: Option<Handle>) {
        match handle {
            Some(handle) => *self.chosen.borrow_mut().entry(handle).or_default() += 1,
            None => self.every_window.set(true),
        }
    }

    /// Takes one offer of a window back, and says whether any other is left.
    pub fn remove_window(&self, handle: Handle) -> bool {
        let mut chosen = self.chosen.borrow_mut();
        chosen.entry(handle).and_modify(|count| *count -= 1);
        chosen.retain(|_, count| *count > 0);
        drop(chosen);
        if !self.covers(handle) {
            self.window_closed(handle);
        }
        self.every_window.get() || !self.chosen.borrow().is_empty()
    }

    pub fn covers(&self, handle: Handle) -> bool {
        self.every_window.get() || self.chosen.borrow().contains_key(&handle)
    }

    /// The windows on offer, oldest first.
    pub fn windows(&self) -> Vec<(WindowId, Handle)> {
        let handles = self
            .host
            .windows()
            .into_iter()
            .filter(|&handle| self.covers(handle));
        let mut state = self.shared.state();
        let mut windows: Vec<_> = handles
            .map(|handle| (state.window(handle).id, handle))
            .collect();
        windows.sort();
        windows
    }

    pub(crate) fn window(&self, id: WindowId) -> Result<(Handle, Box<dyn Backend>)> {
        let handle = self.shared.state().handle(id)?;
        Ok((handle, self.host.window(handle).ok_or_else(|| closed(id))?))
    }

    /// Before a draw: whether to record it, and whether to time it.
    pub fn attention(&self, handle: Handle) -> (bool, bool) {
        if !self.covers(handle) {
            return (false, false);
        }
        let mut state = self.shared.state();
        if state.observing {
            state.last_draw.begin(Instant::now());
        }
        (state.observing, state.window(handle).frames.is_some())
    }

    /// The app itself wants the tree from now on.
    pub fn observe(&self) {
        self.shared.state().observing = true;
    }

    /// At the end of a recorded draw: what to paint on top.
    pub fn overlay(&self, handle: Handle, frame: impl Fn() -> RawFrame) -> Vec<Mark> {
        let mut marks = self.annotation_marks(handle, &frame);
        marks.extend(self.picking_marks(handle, &frame));
        marks
    }

    fn annotation_marks(&self, handle: Handle, frame: impl FnOnce() -> RawFrame) -> Vec<Mark> {
        let needs_scene = match &self.shared.state().window(handle).annotations {
            annotations if annotations.is_empty() => return Vec::new(),
            annotations => annotations.follow_elements(),
        };
        let scene = needs_scene.then(|| Scene::new(frame()()));
        let nodes = scene.as_ref().map_or(&[][..], |scene| &scene.tree.nodes);
        let drawn = self
            .shared
            .state()
            .window(handle)
            .annotations
            .draw(nodes, Instant::now());
        if let Some(delay) = drawn.wake_after {
            self.host.request_frame_after(handle, delay);
        }
        if drawn.changed {
            self.remote.notify_app();
        }
        drawn.marks
    }

    /// After a recorded draw.
    pub fn window_drawn(&self, handle: Handle, cost: Option<FrameCost>) {
        self.shared.change(|state| {
            state.epoch += 1;
            state.last_draw.end(Instant::now());
            let window = state.window(handle);
            window.drawn_at = Some(Instant::now());
            if let Some((history, cost)) = window.frames.as_mut().zip(cost) {
                history.push(cost);
            }
        });
    }

    /// Keeps the frame just drawn, if a driver has asked for every one.
    pub fn offer_frame(&self, handle: Handle, draws: u64, frame: impl FnOnce() -> RawFrame) {
        if self.shared.state().window(handle).trail.is_wanted() {
            let frame = frame();
            let mut state = self.shared.state();
            let window = state.window(handle);
            window.trail.push(draws, frame, window.concealment.clone());
        }
    }

    pub fn window_closed(&self, handle: Handle) {
        self.shared.change(|state| {
            state.epoch += 1;
            state.windows.remove(&handle);
        });
    }

    /// Gives the annotations' keys. The caller asks for a frame.
    pub fn annotate(
        &self,
        handle: Handle,
        specs: Vec<AnnotationSpec>,
        by: ChangedBy,
    ) -> Result<Vec<String>> {
        self.shared.missing.need("overlay")?;
        self.observe();
        self.shared
            .state()
            .window(handle)
            .annotations
            .add(specs, by)
    }

    /// Removes those with one of the keys or in the group, or all when given neither.
    pub fn remove_annotations(
        &self,
        handle: Handle,
        keys: &[String],
        group: Option<&str>,
        by: ChangedBy,
    ) -> Vec<String> {
        let removed = self
            .shared
            .state()
            .window(handle)
            .annotations
            .remove(keys, group, by);
        self.remote.notify_app();
        removed
    }

    /// Those of one window, or of all.
    pub fn annotations(&self, handle: Option<Handle>) -> Vec<Annotation> {
        let state = self.shared.state();
        let windows = state
            .windows
            .iter()
            .filter(|(other, _)| handle.is_none_or(|h| h == **other));
        windows
            .flat_map(|(_, window)| window.annotations.list())
            .collect()
    }

    pub fn paint_annotations(&self, handle: Handle, paint: bool) {
        self.shared.state().window(handle).annotations.unpainted = !paint;
    }

    pub fn on_annotations(
        &self,
        only: Option<Handle>,
        callback: impl Fn(&AnnotationEvent, Handle) + 'static,
    ) {
        let mut callbacks = self.on_annotations.borrow_mut();
        callbacks.retain(|(other, _)| *other != only);
        callbacks.push((only, Rc::new(callback)));
    }

    pub fn mark_frames(&self, handle: Handle) {
        self.observe();
        self.shared.state().window(handle).frames = Some(FrameHistory::new());
    }

    /// Nothing before the first mark.
    pub fn frame_report(&self, handle: Handle) -> Option<FrameReport> {
        Some(
            self.shared
                .state()
                .windows
                .get(&handle)?
                .frames
                .as_ref()?
                .report(),
        )
    }

    pub fn post_message(&self, message: NewMessage) -> Result<u64> {
        self.shared
            .change(|state| state.messages.post(message, Sender::App))
    }

    /// The messages of both sides after an id.
    pub fn read_messages(&self, since: u64) -> Vec<Message> {
        let messages = &mut self.shared.state().messages;
        if !self.reads_messages() {
            messages.app_has_read_all();
        }
        messages.since(since)
    }

    pub fn on_message(&self, callback: impl Fn(&Message) + 'static) {
        self.on_message.replace(Some(Rc::new(callback)));
        self.remote.notify_app();
    }

    pub(crate) fn reads_messages(&self) -> bool {
        self.on_message.borrow().is_some()
    }

    /// Tells the app's callbacks what is new. They may call back into the bridge.
    pub(crate) fn call_app(&self) {
        self.shared.state().app_notified = false;
        let windows = self.windows();
        for &(_, handle) in &windows {
            let events = self.shared.state().window(handle).annotations.take_events();
            let callbacks = self.on_annotations.borrow().clone();
            for event in &events {
                for (_, callback) in callbacks
                    .iter()
                    .filter(|(only, _)| only.is_none_or(|h| h == handle))
                {
                    callback(event, handle);
                }
            }
        }
        // A callback needs a window, so without one the messages wait.
        for _ in 0..if windows.is_empty() {
            0
        } else {
            limits::UNREAD_MESSAGES
        } {
            let Some(callback) = self.on_message.borrow().clone() else {
                break;
            };
            let Some(message) = self.shared.state().messages.next_for_app() else {
                break;
            };
            callback(&message);
        }
    }
}

async fn yield_once() {
    let mut yielded = false;
    std::future::poll_fn(|task| {
        if std::mem::replace(&mut yielded, true) {
            return Poll::Ready(());
        }
        task.waker().wake_by_ref();
        Poll::Pending
    })
    .await
}
