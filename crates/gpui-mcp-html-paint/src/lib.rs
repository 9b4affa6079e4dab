//! A laid-out document as a list of things that GPUI can draw. Internal to `gpui-mcp-html`.

mod background;
mod bake;
mod border;
mod boxes;
mod cache;
mod canvas;
mod clip_path;
mod controls;
mod dashes;
mod decoration;
mod filter;
mod geometry;
mod gradient;
mod group;
mod images;
mod inputs;
pub mod list;
mod mask;
mod painter;
mod palette;
mod pass;
mod picture;
mod popup;
#[cfg(feature = "test-raster")]
mod raster;
mod replaced;
mod rounded;
mod scene;
mod scroll;
mod shade;
mod shadow;
mod shown;
mod surface;
mod svg;
mod svg_text;
pub mod swatches;
mod text;
mod transition;

pub use geometry::{Geometry, Placed};
pub use inputs::{Editing, Inputs, OpenSelect};
pub use painter::Painter;
pub use picture::{Picture, Region};
pub use popup::Popup;
#[cfg(feature = "test-raster")]
pub use raster::rasterize;
pub use scroll::{Scrollbar, Scroller};
