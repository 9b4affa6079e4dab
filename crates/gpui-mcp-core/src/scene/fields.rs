//! Finds the text fields. A field's role, focus and input handler are often on three
//! different elements, and an agent should see one.

use super::{Frame, outline::ancestors, roles};
use std::collections::HashMap;

/// The id of the editor that GPUI Kit puts inside the frame of each input.
const KIT_EDITOR: &str = "input-state";
/// How far above its handler a field's other elements may be.
const NEAR: usize = 12;

#[derive(Clone, Copy, Default)]
pub struct Field {
    /// The element whose accessibility data describe the field.
    pub described_by: usize,
    pub focus: Option<usize>,
    pub handler: Option<usize>,
    /// Kit's inner editor, which gets no node.
    pub kit_editor: Option<usize>,
}

/// The fields, by the element that stands for each.
pub fn find(frame: &Frame) -> HashMap<usize, Field> {
    let elements = &frame.elements;
    let mut fields: HashMap<usize, Field> = HashMap::new();
    for (index, element) in elements.iter().enumerate() {
        if roles::declares_field(element) {
            let outer = kit_frame(frame, index).unwrap_or(index);
            fields.entry(outer).or_default().described_by = index;
        }
        let Some((focus, _)) = element.input else {
            continue;
        };
        let near = || {
            std::iter::once(index)
                .chain(ancestors(frame, index))
                .take(NEAR)
        };
        let tracker = near().find(|&at| elements[at].focus == Some(focus));
        let inner = tracker.unwrap_or(index);
        let outer = kit_frame(frame, inner)
            .or_else(|| near().find(|at| fields.contains_key(at)))
            .unwrap_or(inner);
        let field = fields.entry(outer).or_insert(Field {
            described_by: outer,
            ..Field::default()
        });
        (field.focus, field.handler) = (Some(inner), Some(index));
        field.kit_editor = is_kit_editor(frame, inner).then_some(inner);
    }
    fields
}

fn is_kit_editor(frame: &Frame, element: usize) -> bool {
    frame.elements[element].id.as_deref() == Some(KIT_EDITOR)
}

/// The frame carries the id that the app chose, and the disabled state.
fn kit_frame(frame: &Frame, editor: usize) -> Option<usize> {
    if !is_kit_editor(frame, editor) {
        return None;
    }
    let with_id = |&at: &usize| frame.elements[at].id.is_some();
    let outer = ancestors(frame, editor).take(NEAR).find(with_id)?;
    let kit_built = |at: usize| frame.elements[at].kind.contains("gpui_base::input::");
    ancestors(frame, outer)
        .take(2)
        .any(kit_built)
        .then_some(outer)
}
