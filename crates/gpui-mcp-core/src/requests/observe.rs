//! Waits for a window's next frame, and sends it whole or as a patch.

use super::{
    call::{Call, bounded_wait},
    response::Response,
    scenes::build_scene,
    snapshots,
};
use crate::state::{
    shared::Shared,
    snapshot::{CopiedFrame, NewFrame, Snapshot},
};
use gpui_mcp_protocol::{Diagnostic, Node, Observe, Result, TreePatch, WindowInfo, bail, limits};
use serde::Serialize;
use std::{sync::Arc, time::Instant};

/// [`gpui_mcp_protocol::Observation`], without a copy of the nodes.
#[derive(Default, Serialize)]
struct Observation<'a> {
    windows: &'a [WindowInfo],
    tree: Option<Tree<'a>>,
    patch: Option<TreePatch>,
    behind: u32,
    secrets: u64,
    effects: u64,
    clock_paused: bool,
}

impl<'a> Observation<'a> {
    fn of(shared: &Shared, windows: &'a [WindowInfo]) -> Self {
        let state = shared.state();
        Self {
            windows,
            secrets: state.secrets.revision,
            effects: state.effects.newest,
            clock_paused: state.clock_holder.is_some(),
            ..Self::default()
        }
    }
}

#[derive(Serialize)]
struct Tree<'a> {
    frame: u64,
    animating: bool,
    edition: u64,
    nodes: &'a [Node],
    sources: &'a [String],
    diagnostics: &'a [Diagnostic],
}

pub fn answer(call: Call, request: Observe) -> Result<Response> {
    let (id, known) = (request.window, request.known);
    let until = Instant::now() + bounded_wait(request.wait_ms);
    let mut outcome = request
        .outcome
        .then(|| snapshots::after_gesture(call, id))
        .flatten();
    if request.every_frame {
        let mut state = call.shared.state();
        if let Ok(handle) = state.handle(id) {
            state.window(handle).trail.want(until);
        }
    }
    let effects = || call.shared.state().effects.newest;
    let (mut first_windows, first_effects) = (None, effects());
    let mut stalled = false;
    loop {
        let Snapshot {
            windows,
            epoch,
            new_frame,
        } = match outcome.take() {
            Some(snapshot) => snapshot,
            None => call.on_ui(move |bridge| Ok(snapshots::take(bridge, id, known, stalled)))?,
        };
        await_quit(call.shared)?;
        if let Some(new_frame) = new_frame.filter(|new_frame| Some(new_frame.frame) != known) {
            let newest = new_frame.copied.draws;
            let next = known
                .filter(|_| request.every_frame)
                .and_then(|known| after(call.shared, known, &new_frame));
            let next = next.unwrap_or(new_frame);
            let behind = (newest - next.copied.draws) as u32;
            return tell(call.shared, &windows, next, behind, request.base);
        }
        let ids: Vec<_> = windows.iter().map(|window| window.id).collect();
        let left = until.saturating_duration_since(Instant::now());
        if left.is_zero()
            || !ids.contains(&id)
            || *first_windows.get_or_insert_with(|| ids.clone()) != ids
            || effects() != first_effects
        {
            return Response::new(&Observation::of(call.shared, &windows));
        }
        stalled = !call
            .shared
            .wait(left.min(limits::FRAME_STALL), |state| state.epoch != epoch);
    }
}

/// The last frame of an app that is quitting would pass for the outcome of the action.
fn await_quit(shared: &Shared) -> Result<()> {
    let Some(end) = shared.state().quit_by else {
        return Ok(());
    };
    shared.wait(end.saturating_duration_since(Instant::now()), |_| false);
    if shared.state().stopped {
        bail!(AppExited, "the app has quit");
    }
    Ok(())
}

/// The frame after the known one, if that is not the newest and was kept.
fn after(shared: &Shared, known: u64, newest: &NewFrame) -> Option<NewFrame> {
    let CopiedFrame { handle, draws, .. } = newest.copied;
    let kept = shared
        .state()
        .windows
        .get(&handle)?
        .trail
        .between(known / 2, draws);
    let (draws, scene) = kept?;
    Some(NewFrame {
        frame: 2 * draws,
        animating: true,
        copied: CopiedFrame {
            handle,
            draws,
            scene: Ok(Arc::clone(&**scene)),
        },
    })
}

/// Gives a new frame: as a patch, if the driver holds the scene that was last sent.
fn tell(
    shared: &Shared,
    windows: &[WindowInfo],
    new_frame: NewFrame,
    behind: u32,
    base: Option<u64>,
) -> Result<Response> {
    let NewFrame {
        frame,
        animating,
        copied,
    } = new_frame;
    let handle = copied.handle;
    let scene = build_scene(shared, copied);
    let sent = (shared.state().windows.get_mut(&handle))
        .and_then(|window| window.sent.replace(scene.clone()));
    let new = &scene.tree;
    let old = sent.as_ref().filter(|old| Some(old.tree.edition) == base);
    let patch = old.and_then(|old| TreePatch::between(&old.tree, new));
    let observation = Observation {
        behind,
        tree: patch.is_none().then_some(Tree {
            frame,
            animating,
            edition: new.edition,
            nodes: &new.nodes,
            sources: &new.sources,
            diagnostics: &new.diagnostics,
        }),
        patch: patch.map(|patch| TreePatch {
            frame,
            animating,
            ..patch
        }),
        ..Observation::of(shared, windows)
    };
    Ok(Response::new(&observation)?.then_free(sent))
}
