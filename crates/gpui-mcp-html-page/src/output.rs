//! What a frame is made for, and what it gives the host.

use gpui_mcp_html_markup::{
    geometry::{Rect, Size},
    style::ComputedStyle,
};
use gpui_mcp_html_paint::list::Item;
use std::{rc::Rc, time::Duration};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Environment {
    pub viewport: Size,
    /// Device pixels for each logical pixel.
    pub scale: f32,
    pub dark: bool,
    pub reduced_motion: bool,
    /// On any clock that does not go back.
    pub now: Duration,
    /// The page has the keyboard.
    pub focused: bool,
}

#[derive(Clone)]
pub struct Frame {
    /// The same `Rc` for as long as nothing changes.
    pub items: Rc<[Item]>,
    /// How long from `now` until the next frame is due. None at rest.
    pub next_frame: Option<Duration>,
    /// Motion that will end is running.
    pub settling: bool,
}

/// A custom element that Rust draws.
#[derive(Clone)]
pub struct Component {
    pub key: u64,
    pub tag: String,
    pub attributes: Vec<(String, String)>,
    pub style: Rc<ComputedStyle>,
}

/// Where a press does not reach a component, because something is painted above it.
pub type Covers = Vec<Rect>;

/// What a reload altered, a short line for each thing.
pub type Changes = Vec<String>;
