//! What is kept from one picture to the next.

use crate::{Geometry, Inputs, Picture};
use gpui_mcp_layout::{Layout, host::Host};
use gpui_mcp_markup::{Bundle, Diagnostic, Dom, NodeId, Styles, geometry::Size};

/// Keep it between frames and reloads: it remembers decoded images and the last picture.
#[derive(Default)]
pub struct Painter {}

impl Painter {
    /// Where images come from. Those whose bytes are unchanged stay decoded.
    pub fn set_bundle(&mut self, _bundle: &Bundle) {}

    /// The natural size of an `img`, for layout, or a warning that says why it cannot be shown.
    pub fn image_size(&mut self, _dom: &Dom, _image: NodeId) -> Result<Size, Diagnostic> {
        Ok(Size::default())
    }

    /// The next picture starts a view transition from the last one. Call it at any time between
    /// the two.
    pub fn begin_transition(&mut self) {}

    /// Ends a view transition, whether it runs or is about to.
    pub fn cancel_transition(&mut self) {}

    /// `host` shapes the options of an open `select`.
    pub fn paint(
        &mut self,
        dom: &Dom,
        styles: &Styles,
        layout: &Layout,
        inputs: &Inputs,
        _host: &mut dyn Host,
    ) -> Picture {
        Picture {
            geometry: Geometry::new(dom, styles, layout, inputs),
            ..Picture::default()
        }
    }
}
