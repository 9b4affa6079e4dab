//! A window's latest frames, kept while a driver must see every one.

use crate::{
    backend::RawFrame,
    scene::{Concealment, Scene},
};
use gpui_mcp_protocol::limits;
use std::{
    collections::VecDeque,
    sync::{Arc, LazyLock},
    time::Instant,
};

/// Built by the first thread that needs it, which is never the UI thread.
pub type KeptScene = Arc<LazyLock<Arc<Scene>, Box<dyn FnOnce() -> Arc<Scene> + Send>>>;

pub fn keep(frame: RawFrame, concealment: Concealment) -> KeptScene {
    let build = move || Arc::new(Scene::concealing(frame(), &concealment));
    Arc::new(LazyLock::new(Box::new(build)))
}

#[derive(Default)]
pub struct Trail {
    wanted_until: Option<Instant>,
    /// By the number of the draw.
    frames: VecDeque<(u64, KeptScene)>,
}

impl Trail {
    pub fn want(&mut self, until: Instant) {
        self.wanted_until = self.wanted_until.max(Some(until + limits::TRAIL_GRACE));
    }

    /// Forgets its frames once no driver asks for them.
    pub fn is_wanted(&mut self) -> bool {
        if self
            .wanted_until
            .take_if(|end| *end < Instant::now())
            .is_some()
        {
            self.frames.clear();
        }
        self.wanted_until.is_some()
    }

    pub fn push(&mut self, draws: u64, frame: RawFrame, concealment: Concealment) {
        self.frames.push_back((draws, keep(frame, concealment)));
        if self.frames.len() > limits::TRAIL_FRAMES {
            self.frames.pop_front();
        }
    }

    /// The oldest frame that lies between two draws.
    pub fn between(&self, known: u64, newest: u64) -> Option<(u64, KeptScene)> {
        let next = self.frames.iter().find(|(draws, _)| *draws > known);
        next.filter(|(draws, _)| *draws < newest).cloned()
    }
}
