//! What layout needs to know, and the markup does not say.

use gpui_mcp_html_markup::{NodeId, geometry::Size};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs {
    /// What an `input`, `textarea` or `select` shows. One that is absent shows what its markup says.
    pub fields: FxHashMap<NodeId, FieldText>,
    /// The natural size of each `img` that could be decoded. The others show their `alt` text.
    pub images: FxHashMap<NodeId, Size>,
    /// The elements that Rust draws. Their children get no boxes.
    pub components: FxHashSet<NodeId>,
    /// Modal dialogs and popovers, from the bottom up.
    pub top_layer: Vec<NodeId>,
    /// For the first live row of a virtual list: the height of the rows above it, gaps included.
    pub space_before: FxHashMap<NodeId, f32>,
    /// For the last live row of a virtual list: the height of the rows below it, gaps included.
    pub space_after: FxHashMap<NodeId, f32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldText {
    /// The value, a password's dots, the placeholder, or the label of the chosen option.
    pub text: String,
    /// It is set in the style of `::placeholder`, and the caret treats the field as empty.
    pub placeholder: bool,
}
