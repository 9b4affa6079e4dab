//! Reads a text field's content, caret and selection.

use super::scenes::scene_now;
use crate::{
    backend::{Backend, Handle},
    bridge::Bridge,
};
use gpui_mcp_protocol::{Flags, Key, Result, TextInfo, bail};

pub fn read(
    bridge: &Bridge,
    handle: Handle,
    window: &mut dyn Backend,
    key: Key,
) -> Result<TextInfo> {
    let scene = scene_now(&bridge.shared, handle, window)?;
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
