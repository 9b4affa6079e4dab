//! The person's input, kept with the frame that it met until the recording driver takes it.

mod discretion;

pub use discretion::Discretion;

use super::trail::KeptScene;
use gpui_mcp_protocol::{Moment, PersonInput, Place, RECORDING_VARIABLE, WindowId, limits};
use std::{
    collections::{HashMap, VecDeque},
    time::Instant,
};

/// A [`Moment`] whose tree is yet to be built.
#[derive(Clone)]
pub struct Sighting {
    pub input: PersonInput,
    pub place: Place,
    pub scene: KeptScene,
}

impl Sighting {
    pub fn into_moment(self) -> Moment {
        let pointed = self.scene.pointed_at(self.place.pointer);
        Moment {
            pointed: pointed.map(|node| node.key),
            tree: self.scene.tree.clone(),
            input: self.input,
            place: self.place,
        }
    }
}

pub struct Recorder {
    /// The first driver that has asked.
    pub client: Option<u64>,
    pub has_ended: bool,
    pub overflowed: bool,
    pub last_input: Instant,
    /// For each window, the draw of its newest sighting, if that was without input.
    at_rest: HashMap<WindowId, u64>,
    waiting: VecDeque<Sighting>,
    newest: Option<Sighting>,
}

impl Recorder {
    /// Only an app that `gpui-mcp record` has started has one. It is there from the start, since
    /// the person may be quicker than the driver.
    pub fn if_asked_for() -> Option<Self> {
        (std::env::var_os(RECORDING_VARIABLE)? == "1").then(|| Self {
            client: None,
            has_ended: false,
            overflowed: false,
            last_input: Instant::now(),
            at_rest: HashMap::new(),
            waiting: VecDeque::new(),
            newest: None,
        })
    }

    pub fn has_seen(&self, window: WindowId, draws: u64) -> bool {
        self.at_rest.get(&window) == Some(&draws)
    }

    pub fn add(&mut self, sighting: Sighting, draws: u64) {
        if sighting.input == PersonInput::Nothing {
            self.at_rest.insert(sighting.place.window, draws);
        } else {
            self.at_rest.remove(&sighting.place.window);
            self.last_input = Instant::now();
        }
        self.overflowed |= self.waiting.len() == limits::MOMENTS;
        if !self.overflowed {
            self.newest = Some(sighting.clone());
            self.waiting.push_back(sighting);
        }
    }

    /// For input that no window gets. It goes with the last frame that was kept.
    pub fn add_without_frame(&mut self, input: PersonInput) {
        if let Some(newest) = self.newest.clone() {
            self.add(Sighting { input, ..newest }, 0);
        }
    }

    /// Adds a turn of the wheel to the one that waits, since a touchpad sends hundreds.
    pub fn joins_wheel(&mut self, window: WindowId, input: &PersonInput) -> bool {
        let last = (self.waiting.back_mut()).filter(|last| last.place.window == window);
        let (Some(PersonInput::Wheel { delta: sum }), PersonInput::Wheel { delta }) =
            (last.map(|last| &mut last.input), input)
        else {
            return false;
        };
        (sum.x, sum.y) = (sum.x + delta.x, sum.y + delta.y);
        self.last_input = Instant::now();
        true
    }

    /// A key waits for its window's next frame, which shows whether it went into a secret, and
    /// the wheel for its end.
    pub fn is_ready(&self, is_open: impl Fn(WindowId) -> bool) -> bool {
        self.waiting.front().is_some_and(|first| match first.input {
            PersonInput::Key { .. } | PersonInput::Wheel { .. } => {
                self.after_first().is_some() || !is_open(first.place.window)
            }
            _ => true,
        })
    }

    fn after_first(&self) -> Option<&Sighting> {
        let window = self.waiting.front()?.place.window;
        let has_own_frame = |it: &&Sighting| !matches!(it.input, PersonInput::Chosen { .. });
        let mut later = self.waiting.iter().skip(1).filter(has_own_frame);
        later.find(|later| later.place.window == window)
    }

    /// The oldest, with its window's next frame.
    pub fn take(&mut self) -> Option<(Sighting, Option<KeptScene>)> {
        let after = self.after_first().map(|after| after.scene.clone());
        Some((self.waiting.pop_front()?, after))
    }
}
