//! Finds the text fields. A field's role, focus and input handler are often on three
//! different elements, and an agent should see one.

use super::{Frame, kit, outline::ancestors, roles};
use gpui_mcp_protocol::Role;
use std::collections::HashMap;

/// How far above its handler a field's other elements may be.
const NEAR: usize = 16;

#[derive(Clone, Copy, Default)]
pub struct Field {
    /// The element whose accessibility data describe the field.
    pub described_by: usize,
    pub focus: Option<usize>,
    pub handler: Option<usize>,
    /// Kit's inner editor, which gets no node.
    pub kit_editor: Option<usize>,
}

impl Field {
    /// The text that its input handler holds.
    pub fn held<'a>(&self, frame: &'a Frame) -> Option<&'a str> {
        frame.elements[self.handler?].input.as_ref()?.1.as_deref()
    }
}

/// The fields, by the element that stands for each.
pub fn find(frame: &Frame) -> HashMap<usize, Field> {
    let elements = &frame.elements;
    let mut fields: HashMap<usize, Field> = HashMap::new();
    for (index, element) in elements.iter().enumerate() {
        if roles::declared_field(element).is_some() {
            let outer = kit_frame(frame, index).unwrap_or(index);
            fields.entry(outer).or_default().described_by = index;
        } else if kit::role(frame, index) == Some(Role::TextBox) {
            fields.entry(index).or_default().described_by = index;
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
        let declared = near().find(|at| fields.contains_key(at));
        let outer = kit_frame(frame, inner).or(declared).unwrap_or(inner);
        let declared = declared.and_then(|at| fields.remove(&at));
        let field = fields.entry(outer).or_default();
        field.described_by = declared.map_or(outer, |field| field.described_by);
        (field.focus, field.handler) = (Some(inner), Some(index));
        field.kit_editor = kit::is_editor(&elements[inner]).then_some(inner);
    }
    fields
}

/// The frame carries the id that the app chose, and the disabled state.
fn kit_frame(frame: &Frame, editor: usize) -> Option<usize> {
    if !kit::is_editor(&frame.elements[editor]) {
        return None;
    }
    let in_base = |&at: &usize| {
        let parent = frame.elements[at]
            .parent
            .filter(|_| frame.elements[at].id.is_some());
        parent.is_some_and(|parent| kit::is_input_frame(&frame.elements[parent]))
    };
    let outer = ancestors(frame, editor).take(NEAR).find(in_base)?;
    // A number input is a spin button around an input, and two buttons.
    let spins = |&at: &usize| roles::declared(&frame.elements[at]) == Some(Role::SpinButton);
    Some(
        ancestors(frame, outer)
            .take(NEAR)
            .find(spins)
            .unwrap_or(outer),
    )
}
