//! Gets a window's current scene: draws what is owed, copies the frame, and builds it once.

use crate::{
    backend::{Backend, Handle, Status},
    scene::Scene,
    state::{shared::Shared, snapshot::CopiedFrame},
};
use gpui_mcp_protocol::{Result, error, limits};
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
        let secret_fields = (shared.state().windows.get(&copied.handle))
            .map_or(Vec::new(), |window| window.secret_fields.clone());
        let scene = Arc::new(Scene::concealing(raw(), &secret_fields));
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

/// For what must be decided in this very turn of the UI thread.
pub fn scene_now(shared: &Shared, handle: Handle, window: &mut dyn Backend) -> Result<Arc<Scene>> {
    let copied = settle(window).and_then(|status| copy_frame(shared, handle, window, &status));
    let copied = copied.ok_or_else(|| error!(Mismatch, "the window has closed"))?;
    Ok(build_scene(shared, copied))
}
