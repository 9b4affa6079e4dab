//! Looks at windows, and waits for their next frame.

use crate::{
    Bridge,
    backend::{Backend, Handle, RawFrame, Status},
    connection::Response,
    handlers::{Call, bounded_wait},
    scene::Scene,
    shared::Shared,
};
use gpui_mcp_protocol::{
    Diagnostic, Flags, Key, Node, Observe, Result, TextInfo, TreePatch, WindowId, WindowInfo, bail,
    error, limits,
};
use serde::Serialize;
use std::{
    sync::{Arc, mpsc},
    time::Instant,
};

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

/// A frame as it leaves the UI thread.
pub struct Copied {
    handle: Handle,
    draws: u64,
    scene: Result<Arc<Scene>, RawFrame>,
}

impl Copied {
    pub fn take(
        bridge: &Bridge,
        handle: Handle,
        window: &mut dyn Backend,
        status: &Status,
    ) -> Option<Self> {
        let draws = status.draws?;
        let cached = bridge.shared.state().window(handle).scene.clone();
        let scene = match cached.filter(|(of, _)| *of == draws) {
            Some((_, scene)) => Ok(scene),
            None => Err(window.frame()?),
        };
        Some(Self {
            handle,
            draws,
            scene,
        })
    }

    pub fn into_scene(self, shared: &Shared) -> Arc<Scene> {
        self.scene.unwrap_or_else(|raw| {
            let scene = Arc::new(Scene::new(raw()));
            let entry = (self.draws, scene.clone());
            // Bound, so that the old scene is freed after the lock is.
            let _old = shared
                .state()
                .windows
                .get_mut(&self.handle)
                .and_then(|w| w.scene.replace(entry));
            scene
        })
    }
}

/// For what must be decided in this very turn of the UI thread.
pub fn scene_now(bridge: &Bridge, handle: Handle, window: &mut dyn Backend) -> Result<Arc<Scene>> {
    let copied = settle(window).and_then(|status| Copied::take(bridge, handle, window, &status));
    Ok(copied
        .ok_or_else(|| error!(Mismatch, "the window has closed"))?
        .into_scene(&bridge.shared))
}

/// [`gpui_mcp_protocol::Observation`], without a copy of the nodes.
#[derive(Default, Serialize)]
struct Observation<'a> {
    windows: &'a [WindowInfo],
    tree: Option<Tree<'a>>,
    patch: Option<TreePatch>,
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

/// What one turn of the UI thread saw.
pub struct Look {
    windows: Vec<WindowInfo>,
    epoch: u64,
    /// Nothing for a known frame, or a window that has closed.
    news: Option<News>,
}

struct News {
    frame: u64,
    animating: bool,
    copied: Copied,
}

fn look(bridge: &Bridge, id: WindowId, known: Option<u64>, stalled: bool) -> Look {
    let news = || {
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
            .then(|| Copied::take(bridge, handle, &mut *window, &status))??;
        Some(News {
            frame,
            animating,
            copied,
        })
    };
    let (news, windows) = (news(), windows(bridge));
    Look {
        windows,
        epoch: bridge.shared.state().epoch,
        news,
    }
}

/// Looks at a window after a gesture, before the driver asks. By then the platform may
/// be presenting the frame, which keeps the UI thread for longer than drawing it did.
pub fn look_at_outcome(bridge: &Bridge, handle: Handle, id: WindowId) {
    let (seen, outcome) = mpsc::sync_channel(1);
    if let Some(window) = bridge.shared.state().windows.get_mut(&handle) {
        window.outcome = Some(outcome);
    }
    let job = move |bridge: &Bridge| drop(seen.send(look(bridge, id, None, false)));
    bridge.shared.post_after(limits::TASK_TURNS, Box::new(job));
}

fn take_outcome(call: Call, id: WindowId) -> Option<Look> {
    let mut state = call.shared.state();
    let handle = state.handle(id).ok()?;
    let outcome = state.window(handle).outcome.take()?;
    drop(state);
    // A look that is this late leaves the time to find out why.
    outcome.recv_timeout(call.deadline.left() / 2).ok()
}

pub fn answer(call: Call, request: Observe) -> Result<Response> {
    let (id, known) = (request.window, request.known);
    let until = Instant::now() + bounded_wait(request.wait_ms);
    let mut outcome = request.outcome.then(|| take_outcome(call, id)).flatten();
    let mut first_windows = None;
    let mut stalled = false;
    loop {
        let Look {
            windows,
            epoch,
            news,
        } = match outcome.take() {
            Some(look) => look,
            None => call.on_ui(move |bridge| Ok(look(bridge, id, known, stalled)))?,
        };
        if let Some(news) = news.filter(|news| Some(news.frame) != known) {
            return tell(call.shared, &windows, news, request.base);
        }
        let ids: Vec<_> = windows.iter().map(|window| window.id).collect();
        let left = until.saturating_duration_since(Instant::now());
        if left.is_zero()
            || !ids.contains(&id)
            || *first_windows.get_or_insert_with(|| ids.clone()) != ids
        {
            return Response::new(&Observation {
                windows: &windows,
                ..Observation::default()
            });
        }
        stalled = !call
            .shared
            .wait(left.min(limits::FRAME_STALL), |state| state.epoch != epoch);
    }
}

/// Gives a new frame: as a patch, if the driver holds the scene that was last sent.
fn tell(
    shared: &Shared,
    windows: &[WindowInfo],
    news: News,
    base: Option<u64>,
) -> Result<Response> {
    let News {
        frame,
        animating,
        copied,
    } = news;
    let handle = copied.handle;
    let scene = copied.into_scene(shared);
    let sent = (shared.state().windows.get_mut(&handle))
        .and_then(|window| window.sent.replace(scene.clone()));
    let new = &scene.tree;
    let old = sent.as_ref().filter(|old| Some(old.tree.edition) == base);
    let patch = old.and_then(|old| TreePatch::between(&old.tree, new));
    let observation = Observation {
        windows,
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
    };
    Ok(Response::new(&observation)?.then_free(sent))
}

pub fn text(
    bridge: &Bridge,
    handle: Handle,
    window: &mut dyn Backend,
    key: Key,
) -> Result<TextInfo> {
    let scene = scene_now(bridge, handle, window)?;
    let (node, parts) = scene.find(key)?;
    if node.is(Flags::REDACTED) {
        return Ok(TextInfo::default());
    }
    let Some(editor) = parts
        .handler
        .and_then(|handler| window.editor(Some(handler)))
    else {
        if node.value.is_none() && !node.is(Flags::EDITABLE) {
            bail!(Unsupported, "the element is not a text field");
        }
        return Ok(TextInfo {
            text: node.value.clone().or(Some(String::new())),
            ..TextInfo::default()
        });
    };
    let characters = |units: usize| {
        let mut seen = 0;
        editor
            .text
            .chars()
            .take_while(|c| (seen += c.len_utf16(), seen <= units).1)
            .count() as u32
    };
    let selection = editor
        .selection
        .as_ref()
        .map(|range| (characters(range.start), characters(range.end)));
    Ok(TextInfo {
        caret: selection.map(|(start, end)| if editor.reversed { start } else { end }),
        selection: selection.filter(|(start, end)| start != end),
        text: Some(editor.text),
    })
}
