//! Keeps input from a window that a dialog blocks. The platform would, and GPUI does not.

use crate::{
    backend::{Handle, Status},
    bridge::Bridge,
};
use gpui_mcp_protocol::{Question, Result, Step, bail};

/// What opened the dialog can still be let go of.
fn always_passes(step: &Step) -> bool {
    matches!(
        step,
        Step::Up { .. }
            | Step::KeyUp { .. }
            | Step::Resize { .. }
            | Step::Conceal { .. }
            | Step::Answer { .. }
            | Step::Appearance { .. }
            | Step::PauseClock
    )
}

/// A prompt is drawn in the window, so the pointer can press its buttons.
fn passes(step: &Step, question: &Question) -> bool {
    let Question::Prompt { is_custom, .. } = *question else {
        return always_passes(step);
    };
    match step {
        Step::Menu(_) | Step::Close | Step::DropFiles { .. } => false,
        Step::Key { .. } | Step::KeyDown { .. } | Step::Type { .. } | Step::Action { .. } => {
            is_custom
        }
        _ => true,
    }
}

pub fn refuse_under_dialog(status: &Status, step: &Step) -> Result<()> {
    if let Some(dialog) = (status.dialog.as_ref()).filter(|open| !passes(step, &open.question)) {
        let kind = dialog.question.title().map_or("prompt", |_| "file dialog");
        bail!(
            Covered,
            "a {kind} blocks the window; answer it with answer_dialog first"
        );
    }
    Ok(())
}

pub fn refuse_under_modal(bridge: &Bridge, handle: Handle, steps: &[Step]) -> Result<()> {
    let others = bridge.windows().into_iter();
    let others = others.filter(|(_, other)| *other != handle);
    for (id, other) in others.filter(|_| !steps.iter().all(always_passes)) {
        let status = bridge
            .host
            .window(other)
            .and_then(|mut other| other.status());
        if status.is_some_and(|status| status.blocks == Some(handle)) {
            bail!(
                Covered,
                "the modal window {id} blocks this one; answer or close that first"
            );
        }
    }
    Ok(())
}
