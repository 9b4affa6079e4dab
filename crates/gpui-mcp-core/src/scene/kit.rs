//! What GPUI Kit's components do not say of themselves, told from their types.

use super::{Element, Frame};

/// The editor inside the frame of an input.
pub fn is_editor(element: &Element) -> bool {
    element.id.as_deref() == Some("input-state")
}

/// The component whose child is the frame of an input.
pub fn is_input_frame(element: &Element) -> bool {
    component(element) == Some("InputBase")
}

/// The name of the Kit component that this element is.
fn component(element: &Element) -> Option<&'static str> {
    let path = element.kind.strip_suffix('>')?.split_once('<')?.1;
    let from_kit = path.starts_with("gpui_base::") || path.starts_with("gpui_component::");
    path.rsplit(':').next().filter(|_| from_kit)
}

/// The role of the outermost element of a component that declares none.
pub fn role(frame: &Frame, element: usize) -> Option<&'static str> {
    let element = &frame.elements[element];
    if element
        .id
        .as_deref()
        .is_some_and(|id| id.starts_with("resizable-handle"))
        && element.traits.drag
    {
        return Some("separator");
    }
    match component(&frame.elements[element.parent?])? {
        "Link" if element.id.is_some() => Some("link"),
        "OtpInput" if element.id.is_some() => Some("textbox"),
        _ => None,
    }
}
