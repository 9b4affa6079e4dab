//! Hears of the person's own input, for a pick or a recording.

use super::Bridge;
use crate::{
    backend::{Handle, RawFrame, Status},
    scene::Scene,
    state::{
        annotations::Mark,
        picking::{self, Fate},
        recorder::Sighting,
        trail,
    },
};
use gpui_mcp_protocol::{PersonInput, Place, Point, limits};
use std::{path::PathBuf, time::Duration};

/// A window whose owed frame has been drawn.
pub struct Glance {
    pub status: Status,
    pub frame: RawFrame,
}

impl Bridge {
    /// Called in the middle of an update. Says whether the input must be kept from the app.
    pub fn person_acts(
        &self,
        handle: Handle,
        input: PersonInput,
        pointer: Point,
        glance: impl FnOnce() -> Glance,
    ) -> bool {
        let fate = self.shared.state().picking.judge(&input, handle, pointer);
        match fate {
            Fate::Passes => self.record(handle, input, pointer, glance),
            Fate::Points(before) => {
                for window in before
                    .filter(|other| *other != handle)
                    .into_iter()
                    .chain([handle])
                {
                    self.host.request_frame_after(window, Duration::ZERO);
                }
            }
            Fate::Taken => {}
            Fate::Cancels => self.answer_pick(None),
            Fate::Picks => {
                let sighting = self.sight(handle, input, pointer, glance());
                // A click on the bare window picks nothing, and they may try again.
                if sighting.scene.pointed_at(pointer).is_some() {
                    self.answer_pick(Some(sighting));
                }
            }
        }
        !matches!(fate, Fate::Passes | Fate::Points(_))
    }

    /// The person has answered a file dialog.
    pub fn person_chose(&self, paths: Vec<PathBuf>) {
        self.shared.change(|state| {
            if let Some(recorder) = state.recorder.as_mut().filter(|it| !it.has_ended) {
                recorder.add_without_frame(PersonInput::Chosen { paths });
            }
        });
    }

    fn record(
        &self,
        handle: Handle,
        input: PersonInput,
        pointer: Point,
        glance: impl FnOnce() -> Glance,
    ) {
        let is_wanted = input != PersonInput::Nothing && {
            let mut state = self.shared.state();
            let window = state.window(handle).id;
            let recorder = state.recorder.as_mut().filter(|it| !it.has_ended);
            recorder.is_some_and(|recorder| !recorder.joins_wheel(window, &input))
        };
        if is_wanted {
            self.keep_sighting(handle, input, pointer, glance());
        }
    }

    pub(crate) fn keep_sighting(
        &self,
        handle: Handle,
        input: PersonInput,
        pointer: Point,
        glance: Glance,
    ) {
        let draws = glance.status.draws.unwrap_or_default();
        let sighting = self.sight(handle, input, pointer, glance);
        (self.shared).change(|state| state.recorder.as_mut().map(|it| it.add(sighting, draws)));
    }

    fn sight(&self, handle: Handle, input: PersonInput, pointer: Point, seen: Glance) -> Sighting {
        let mut state = self.shared.state();
        let windows = state.windows.len();
        let window = state.window(handle);
        Sighting {
            input,
            place: Place {
                window: window.id,
                title: limits::cut(&seen.status.title, limits::NAME_BYTES).into(),
                size: (seen.status.content.width, seen.status.content.height),
                windows,
                pointer,
            },
            scene: trail::keep(seen.frame, window.concealment.clone()),
        }
    }

    pub(crate) fn answer_pick(&self, answer: Option<Sighting>) {
        (self.shared).change(|state| state.picking.open().map(|it| it.answer = Some(answer)));
        self.redraw_windows();
    }

    /// It does not touch the app now.
    pub(crate) fn redraw_windows(&self) {
        let handles = Vec::from_iter(self.shared.state().windows.keys().copied());
        for handle in handles {
            self.host.request_frame_after(handle, Duration::ZERO);
        }
    }

    pub(super) fn picking_marks(&self, handle: Handle, frame: impl Fn() -> RawFrame) -> Vec<Mark> {
        let asked = (self.shared.state().picking.open())
            .map(|question| (picking::banner(&question.prompt), question.pointer));
        let Some((banner, pointer)) = asked else {
            return Vec::new();
        };
        let outline = pointer
            .filter(|(window, _)| *window == handle)
            .and_then(|(_, at)| picking::outline(&Scene::new(frame()()), at));
        outline.into_iter().chain([banner]).collect()
    }
}
