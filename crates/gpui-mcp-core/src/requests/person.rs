//! The requests that let the person pick an element, and that record what they do.

use super::{
    call::{Call, bounded_wait},
    scenes::settle,
};
use crate::{
    bridge::{Bridge, Glance},
    state::{picking::Question, shared::State},
};
use gpui_mcp_protocol::{Moment, PersonInput, Picked, Result, bail, limits};
use std::{
    sync::PoisonError,
    time::{Duration, Instant},
};

/// Windows gives a field a key's character in a message of its own, after the key.
const KEY_LAG: Duration = Duration::from_millis(50);

pub fn begin_pick(call: Call, prompt: &str, for_ms: u64) -> Result<()> {
    call.shared.missing.need("overlay")?;
    let question = Question {
        client: call.client,
        prompt: limits::cut(prompt, limits::LABEL_BYTES).replace(char::is_control, " "),
        until: Instant::now() + bounded_wait(for_ms),
        pointer: None,
        answer: None,
    };
    call.on_ui(move |bridge| {
        let windows = bridge.windows();
        if windows.is_empty() {
            bail!(NotFound, "the app has no open window");
        }
        if bridge.shared.state().picking.open().is_some() {
            bail!(
                Limit,
                "the person is picking an element for another call; wait until that has ended"
            );
        }
        bridge.shared.state().picking.question = Some(question);
        let open = windows.iter().filter_map(|(_, it)| bridge.host.window(*it));
        open.for_each(|mut window| window.draw());
        Ok(())
    })
}

pub fn await_pick(call: Call, wait_ms: u64) -> Picked {
    let answer = |state: &mut State| {
        let question = state.picking.question.as_ref();
        let own = question.filter(|question| question.client == call.client);
        own.map_or(Some(None), |question| question.answer.clone())
    };
    (call.shared).wait(bounded_wait(wait_ms), |state| answer(state).is_some());
    let answer = answer(&mut call.shared.state());
    match answer {
        None => Picked::NotYet,
        Some(None) => Picked::Cancelled,
        Some(Some(sighting)) => Picked::Element(Box::new(sighting.into_moment())),
    }
}

/// Ends the pick of one driver, or of any.
pub fn end_pick(bridge: &Bridge, only: Option<u64>) {
    let is_meant = |question: &mut Question| only.is_none_or(|client| client == question.client);
    let ended = (bridge.shared).change(|state| state.picking.question.take_if(is_meant));
    if ended.is_some() {
        bridge.redraw_windows();
    }
}

pub fn next_moment(call: Call, wait_ms: u64, last: bool) -> Result<Option<Moment>> {
    let (is_first, has_ended) = match &mut call.shared.state().recorder {
        Some(recorder) if recorder.client.is_none_or(|own| own == call.client) => (
            recorder.client.replace(call.client).is_none(),
            recorder.has_ended,
        ),
        _ => bail!(
            Denied,
            "the person's input is told only to the `gpui-mcp record` that has started the app"
        ),
    };
    let is_ready = |state: &mut State| {
        let is_open = |window| state.handle(window).is_ok();
        (state.recorder.as_ref()).is_some_and(|recorder| recorder.is_ready(is_open))
    };
    let is_idle = || !call.shared.wait(bounded_wait(wait_ms), is_ready);
    if !has_ended && (is_first || last || is_idle()) {
        call.on_ui(move |bridge| {
            keep_frames_at_rest(bridge, last);
            if let Some(recorder) = &mut bridge.shared.state().recorder {
                recorder.has_ended = last;
            }
            Ok(())
        })?;
    }
    let mut state = call.shared.state();
    let is_ready = is_ready(&mut state);
    let recorder = state.recorder.as_mut().expect("it was there above");
    if recorder.overflowed {
        bail!(
            Limit,
            "the recording fell {} inputs behind the person",
            limits::MOMENTS
        );
    }
    let next = is_ready.then(|| recorder.take()).flatten();
    drop(state);
    let mut discretion = (call.shared.discretion.lock()).unwrap_or_else(PoisonError::into_inner);
    Ok(next.map(|(sighting, after)| discretion.tell(sighting, after.as_ref().map(|it| &****it))))
}

/// Keeps the frame of each window that has drawn or had input since its last.
fn keep_frames_at_rest(bridge: &Bridge, at_once: bool) {
    for (id, handle) in bridge.windows() {
        let glance = bridge.host.window(handle).and_then(|mut window| {
            let status = settle(&mut *window)?;
            let is_wanted = bridge.shared.state().recorder.as_ref().is_some_and(|it| {
                (at_once || it.last_input.elapsed() >= KEY_LAG)
                    && status.draws.is_some_and(|draws| !it.has_seen(id, draws))
            });
            let frame = is_wanted.then(|| window.frame())??;
            Some(Glance { status, frame })
        });
        if let Some(glance) = glance {
            bridge.keep_sighting(handle, PersonInput::Nothing, glance.status.pointer, glance);
        }
    }
}
