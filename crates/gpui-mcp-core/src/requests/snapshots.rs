//! Looks at the app's windows, in one turn of the UI thread.

use super::{
    call::Call,
    scenes::{copy_frame, settle},
};
use crate::{
    backend::{Handle, Status},
    bridge::Bridge,
    state::snapshot::{NewFrame, Snapshot},
};
use gpui_mcp_protocol::{WindowId, WindowInfo, limits};
use std::sync::mpsc;

pub fn windows(bridge: &Bridge) -> Vec<WindowInfo> {
    let describe = |(id, handle)| {
        let Status {
            mut title,
            content,
            scale,
            active,
            ..
        } = bridge.host.window(handle)?.status()?;
        title.truncate(title.floor_char_boundary(limits::NAME_BYTES));
        Some(WindowInfo {
            id,
            title,
            width: content.width,
            height: content.height,
            scale,
            active,
        })
    };
    bridge.windows().into_iter().filter_map(describe).collect()
}

pub fn take(bridge: &Bridge, id: WindowId, known: Option<u64>, stalled: bool) -> Snapshot {
    let new_frame = || {
        bridge.windows().iter().find(|(open, _)| *open == id)?;
        let (handle, mut window) = bridge.window(id).ok()?;
        let drawn_at = bridge.shared.state().window(handle).drawn_at;
        if stalled && drawn_at.is_none_or(|at| at.elapsed() >= limits::FRAME_STALL) {
            window.run_frame_callbacks();
        }
        let status = settle(&mut *window)?;
        let animating = status.animating || status.dirty;
        // Coming to rest is news too, though it takes no draw.
        let frame = 2 * status.draws? + u64::from(!animating);
        let copied = (Some(frame) != known)
            .then(|| copy_frame(&bridge.shared, handle, &mut *window, &status))??;
        Some(NewFrame {
            frame,
            animating,
            copied,
        })
    };
    let (new_frame, windows) = (new_frame(), windows(bridge));
    Snapshot {
        windows,
        epoch: bridge.shared.state().epoch,
        new_frame,
    }
}

/// Looks at a window after a gesture, before the driver asks. By then the platform may
/// be presenting the frame, which keeps the UI thread for longer than drawing it did.
pub fn take_after_gesture(bridge: &Bridge, handle: Handle, id: WindowId) {
    let (seen, outcome) = mpsc::sync_channel(1);
    if let Some(window) = bridge.shared.state().windows.get_mut(&handle) {
        window.outcome = Some(outcome);
    }
    let job = move |bridge: &Bridge| drop(seen.send(take(bridge, id, None, false)));
    bridge.remote.post_after(limits::TASK_TURNS, Box::new(job));
}

pub fn after_gesture(call: Call, id: WindowId) -> Option<Snapshot> {
    let mut state = call.shared.state();
    let handle = state.handle(id).ok()?;
    let outcome = state.window(handle).outcome.take()?;
    drop(state);
    // A snapshot that is this late leaves the time to find out why.
    outcome.recv_timeout(call.deadline.left() / 2).ok()
}
