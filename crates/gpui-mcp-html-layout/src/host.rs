//! What layout asks of the toolkit that draws it.

use gpui_mcp_html_markup::geometry::Size;
use std::{rc::Rc, sync::Arc};

#[derive(Clone, Debug, PartialEq)]
pub struct Font {
    /// In order of preference. Generic families have their CSS names, such as `sans-serif`.
    pub families: Arc<[Arc<str>]>,
    pub size: f32,
    pub weight: f32,
    pub italic: bool,
    /// OpenType features, such as `(*b"tnum", 1)`.
    pub features: Vec<([u8; 4], u32)>,
}

/// Of the first family that exists, in pixels and not rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FontMetrics {
    pub ascent: f32,
    /// Positive below the baseline.
    pub descent: f32,
    pub line_gap: f32,
    pub x_height: f32,
}

/// Text in one font, set on one line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shaped {
    pub width: f32,
    /// In any order, where the text runs from right to left.
    pub glyphs: Vec<Glyph>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Glyph {
    /// The host's number for the face, which may be a fallback.
    pub face: usize,
    pub id: u32,
    /// From the start of the text, and down from its baseline.
    pub x: f32,
    pub y: f32,
    /// Where its cluster starts in the text, in bytes.
    pub index: usize,
    pub emoji: bool,
}

/// The room that a component is offered along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Room {
    /// It will have this size.
    Exactly(f32),
    AtMost(f32),
    MinContent,
    MaxContent,
}

pub trait Host {
    fn metrics(&mut self, font: &Font) -> FontMetrics;
    /// Of the face that a glyph names.
    fn face_metrics(&mut self, face: usize, size: f32) -> FontMetrics;
    /// Whether a name in `font-family` gives a font.
    fn has_family(&mut self, name: &str) -> bool;
    /// `text` holds no line break or tab. The host keeps no cache.
    fn shape(&mut self, text: &str, font: &Font) -> Rc<Shaped>;
    /// The content size of a custom element that Rust draws, by its node's key.
    fn measure_component(&mut self, key: u64, width: Room, height: Room) -> Size;
}
