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
use gpui_mcp_protocol::{Dialog, WindowId, WindowInfo, limits};
use std::sync::mpsc;

pub fn windows(bridge: &Bridge) -> Vec<WindowInfo> {
    let status = |(id, handle)| Some((id, handle, bridge.host.window(handle)?.status()?));
    let open: Vec<_> = bridge.windows().into_iter().filter_map(status).collect();
    let describe = |(id, handle, status): &(WindowId, Handle, Status)| {
        let modal = open
            .iter()
            .find(|(.., other)| other.blocks == Some(*handle));
        WindowInfo {
            id: *id,
            title: limits::cut(&status.title, limits::NAME_BYTES).into(),
            width: status.content.width,
            height: status.content.height,
            scale: status.scale,
            active: status.active,
            blocked_by: modal.map(|(id, ..)| *id),
            dialog: status.dialog.clone().map(|dialog| masked(bridge, dialog)),
        }
    };
    open.iter().map(describe).collect()
}

fn masked(bridge: &Bridge, mut dialog: Dialog) -> Dialog {
    let scenes = bridge.shared.state().scenes();
    for text in dialog.question.texts() {
        scenes.iter().for_each(|scene| *text = scene.mask(text));
    }
    dialog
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

/// Looks at a window after a gesture, before the driver asks and before the platform presents the
/// frame. With software rendering, that keeps the UI thread for milliseconds.
pub fn take_after_gesture(bridge: &Bridge, handle: Handle, id: WindowId) {
    let (seen, outcome) = mpsc::sync_channel(1);
    if let Some(window) = bridge.shared.state().windows.get_mut(&handle) {
        window.outcome = Some(outcome);
    }
    let hold_back = move |bridge: &Bridge, holds| {
        if let Some(mut window) = bridge.host.window(handle) {
            window.hold_back(holds);
        }
    };
    hold_back(bridge, true);
    let job = move |bridge: &Bridge| {
        drop(seen.send(take(bridge, id, None, false)));
        hold_back(bridge, false);
    };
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
