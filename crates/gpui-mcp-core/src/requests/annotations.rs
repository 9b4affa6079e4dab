//! Adds and removes an agent's annotations, and draws the result.

use super::call::Call;
use crate::state::annotations::ChangedBy;
use gpui_mcp_protocol::{Annotation, AnnotationSpec, Result, WindowId};

pub fn add(call: Call, window: WindowId, specs: Vec<AnnotationSpec>) -> Result<Vec<Annotation>> {
    call.on_window(window, |bridge, handle, window| {
        let keys = bridge.annotate(handle, specs, ChangedBy::Agent)?;
        window.draw();
        let all = bridge.annotations(Some(handle));
        let drawn = |key: &String| all.iter().find(|it| it.key == *key).cloned();
        Ok(keys.iter().filter_map(drawn).collect())
    })
}

pub fn remove(
    call: Call,
    window: WindowId,
    keys: Vec<String>,
    group: Option<String>,
) -> Result<Vec<String>> {
    call.on_window(window, move |bridge, handle, window| {
        let removed = bridge.remove_annotations(handle, &keys, group.as_deref(), ChangedBy::Agent);
        if !removed.is_empty() {
            window.draw();
        }
        Ok(removed)
    })
}
