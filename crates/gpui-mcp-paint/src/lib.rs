//! A laid-out document as a list of things that GPUI can draw. Internal to `gpui-mcp-html`.
#![allow(dead_code)]

mod affine;
mod bake;
mod cache;
mod canvas;
mod geometry;
mod inputs;
pub mod list;
mod painter;
mod picture;
mod popup;
mod rounded;
mod scene;
mod scroll;
mod shade;

pub use geometry::{Geometry, Placed};
pub use inputs::{Editing, Inputs, OpenSelect};
pub use painter::Painter;
pub use picture::{Picture, Region};
pub use popup::Popup;
pub use scroll::{Scrollbar, Scroller};

/// The width of a range's thumb, whose centre stays half of this from the content box's sides.
pub const RANGE_THUMB: f32 = 16.;
