//! The result of painting: what to draw, and what lies under a point.

use crate::{Geometry, Popup, list::Item, rounded::Rounded, shown::Shown};
use gpui_mcp_html_markup::{
    Affine, Diagnostic, NodeId,
    geometry::{Point, Rect},
};
use std::rc::Rc;

#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub items: Rc<[Item]>,
    /// What takes the pointer, in painting order. It leaves out what is out of view, hidden or has
    /// `pointer-events: none`.
    pub regions: Vec<Region>,
    pub geometry: Geometry,
    /// It lies over all the regions.
    pub popup: Option<Popup>,
    /// Warnings about what could not be drawn.
    pub diagnostics: Vec<Diagnostic>,
    /// A view transition runs, so the next picture will differ.
    pub transitioning: bool,
    pub(crate) shown: Shown,
}

/// A box or a run of text on the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    /// Always an element: for text and pseudo-elements, the one that they belong to.
    pub node: NodeId,
    /// It is the `::backdrop` of that element.
    pub backdrop: bool,
    /// It is a run of text.
    pub text: bool,
    pub rect: Rect,
    pub clip: Rect,
    /// The box in the document's coordinates, and the way there.
    pub(crate) shape: Rounded,
    pub(crate) from_screen: Affine,
}

impl Region {
    /// Heeds rounded corners and rotation.
    pub fn contains(&self, point: Point) -> bool {
        self.clip.contains(point)
            && self.rect.contains(point)
            && self.shape.contains(self.from_screen.point(point))
    }
}

impl Picture {
    /// The topmost region at a point of the viewport.
    pub fn hit(&self, point: Point) -> Option<&Region> {
        self.regions.iter().rfind(|region| region.contains(point))
    }
}
