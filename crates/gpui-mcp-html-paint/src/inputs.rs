//! What painting needs to know, and neither the markup nor the layout says.

use gpui_mcp_html_markup::{
    NodeId,
    geometry::{Point, Size},
};
use rustc_hash::FxHashMap;
use std::{ops::Range, time::Duration};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs {
    pub viewport: Size,
    /// Device pixels to a CSS pixel. Zero counts as 1.
    pub scale: f32,
    /// The clock of view transitions.
    pub now: Duration,
    /// Of scroll containers and fields, and of the viewport under the root element. An offset out
    /// of range counts as the nearest one within it.
    pub scroll: FxHashMap<NodeId, Point>,
    /// The scroll containers whose scrollbars show.
    pub scrollbars: Vec<NodeId>,
    /// How far along each range is, from 0 to 1. One that is absent shows what its markup says.
    pub fractions: FxHashMap<NodeId, f32>,
    /// The value of each colour input. One that is absent shows what its markup says.
    pub colors: FxHashMap<NodeId, u32>,
    pub editing: Option<Editing>,
    /// For each text node with a selected part, that part of the layout's text.
    pub selected: FxHashMap<NodeId, Range<usize>>,
    pub popup: Option<OpenSelect>,
}

/// The focused field. Offsets are bytes of the text that it shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Editing {
    pub node: NodeId,
    /// Drawn while the selection is empty.
    pub caret: Option<usize>,
    pub selection: Range<usize>,
    /// What the input method is composing.
    pub marked: Option<Range<usize>>,
}

/// A `select` or a colour input whose popup shows.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenSelect {
    pub node: NodeId,
    /// An `option`.
    pub highlighted: Option<NodeId>,
    /// An index into the swatches.
    pub swatch: Option<usize>,
    /// How far the list is scrolled down. It gives way to keep the highlighted option in view.
    pub scroll: f32,
}
