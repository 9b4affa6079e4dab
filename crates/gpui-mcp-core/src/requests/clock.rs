//! Pauses the clock, and moves it on as if that time had passed.

use super::{call::Call, scenes::settle};
use crate::bridge::Bridge;
use gpui_mcp_protocol::{Delivered, Result, bail, limits};
use std::time::{Duration, Instant};

/// Times that a timer's work may go from the UI thread to the background and back.
const HAND_OFFS: usize = 8;

/// With nothing, it runs.
pub fn set_holder(bridge: &Bridge, client: Option<u64>) {
    bridge.host.clock().set_paused(client.is_some());
    let holder = &mut bridge.shared.state().clock_holder;
    *holder = client.map(|client| holder.unwrap_or(client));
}

/// Gives the time that is left.
pub fn advance(call: Call, time: Duration, frame_gap: Duration) -> Result<Duration> {
    let mut left = time;
    match advance_by(call, &mut left, frame_gap) {
        Err(fault) if left < time => Err(fault.after(Delivered::Partly)),
        outcome => outcome.map(|()| left),
    }
}

fn advance_by(call: Call, time_left: &mut Duration, frame_gap: Duration) -> Result<()> {
    let (began, client) = (Instant::now(), call.client);
    let mut until_frame = Duration::ZERO;
    loop {
        let left = *time_left;
        let may_draw = until_frame.is_zero() || left.is_zero();
        // It ends on a frame if it can, so that the outcome does not depend on where it ended.
        let turn = limits::CLOCK_TURN * if may_draw { 1 } else { 4 };
        let stops = left.is_zero() || began.elapsed() > turn;
        if may_draw {
            until_frame = frame_gap;
        }
        let step = call.on_ui(move |bridge| {
            if bridge.shared.state().clock_holder.is_none() {
                bail!(Mismatch, "the clock was resumed while it was advanced");
            }
            bridge.agent_acts(client, true);
            let (clock, moves) = (bridge.host.clock(), draw(bridge, may_draw));
            if stops {
                return Ok(None);
            }
            let stations = clock
                .next_timer()
                .into_iter()
                .chain(moves.then_some(until_frame));
            let step = stations.fold(left, Duration::min);
            clock.advance(step);
            Ok(Some(step))
        })?;
        let Some(step) = step else {
            return Ok(());
        };
        (*time_left, until_frame) = (left - step, until_frame.saturating_sub(step));
        for _ in 0..HAND_OFFS {
            if !call.after_tasks(|bridge| bridge.host.clock().await_tasks())? {
                break;
            }
        }
    }
}

/// Says whether any window wants another frame.
fn draw(bridge: &Bridge, may_draw: bool) -> bool {
    let mut wants_frame = false;
    for (_, handle) in bridge.windows() {
        let Some(mut window) = bridge.host.window(handle) else {
            continue;
        };
        if may_draw {
            window.run_frame_callbacks();
            settle(&mut *window);
        }
        wants_frame |= (window.status()).is_some_and(|status| status.animating || status.dirty);
    }
    wants_frame
}
