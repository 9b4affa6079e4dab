//! Gets a window's current scene: draws what is owed, copies the frame, and builds it once.

use crate::{
    backend::{Backend, Handle, Status},
    scene::{Concealment, Scene},
    state::{shared::Shared, snapshot::CopiedFrame},
};
use gpui_mcp_protocol::{Flags, Node, Result, error, limits};
use std::sync::Arc;

/// Draws the frame that is owed, without waiting for the platform, which gives an
/// inactive window few frames and a covered one none. Nothing once it has closed.
pub fn settle(window: &mut dyn Backend) -> Option<Status> {
    let mut status = window.status()?;
    for _ in 0..limits::SETTLE_DRAWS {
        if status.draws.is_some() && !status.dirty {
            break;
        }
        window.draw();
        status = window.status()?;
    }
    Some(status)
}

/// The UI thread's share of the work.
pub fn copy_frame(
    shared: &Shared,
    handle: Handle,
    window: &mut dyn Backend,
    status: &Status,
) -> Option<CopiedFrame> {
    let draws = status.draws?;
    let cached = shared.state().window(handle).scene.clone();
    let scene = match cached.filter(|(of, _)| *of == draws) {
        Some((_, scene)) => Ok(scene),
        None => Err(window.frame()?),
    };
    Some(CopiedFrame {
        handle,
        draws,
        scene,
    })
}

/// The rest, which any thread can do.
pub fn build_scene(shared: &Shared, copied: CopiedFrame) -> Arc<Scene> {
    copied.scene.unwrap_or_else(|raw| {
        let concealment = (shared.state().windows.get(&copied.handle))
            .map(|window| window.concealment.clone())
            .unwrap_or_default();
        let scene = Arc::new(Scene::concealing(raw(), &concealment));
        if concealment.pasted.is_some() {
            keep_concealed(shared, copied.handle, &scene, &concealment);
        }
        let entry = (copied.draws, scene.clone());
        // Bound, so that the old scene is freed after the lock is.
        let _old = shared
            .state()
            .windows
            .get_mut(&copied.handle)
            .and_then(|w| w.scene.replace(entry));
        scene
    })
}

/// A field that a secret was pasted into stays redacted while it is edited, or loses the focus.
fn keep_concealed(shared: &Shared, handle: Handle, scene: &Scene, before: &Concealment) {
    let is_new = |node: &&Node| node.is(Flags::CONCEALED) && !before.fields.contains(&node.key);
    for node in scene.tree.nodes.iter().filter(is_new) {
        if let Some(window) = shared.state().windows.get_mut(&handle) {
            window.concealment.set(node.key, true);
        }
    }
}

/// For what must be decided in this very turn of the UI thread.
pub fn scene_now(shared: &Shared, handle: Handle, window: &mut dyn Backend) -> Result<Arc<Scene>> {
    let copied = settle(window).and_then(|status| copy_frame(shared, handle, window, &status));
    let copied = copied.ok_or_else(|| error!(Mismatch, "the window has closed"))?;
    Ok(build_scene(shared, copied))
}
