//! A running document, with its bindings, controls and input. Internal to `gpui-mcp-html`.
#![allow(unused)]

mod bindings {
    pub mod format;
    pub mod read;
}
mod editor;
mod input;
mod nearest;
mod output;
mod range;
mod value;

pub use bindings::format::{Binding, BindingDocument, EventKind, Mode, Name, Property, Target};
pub use input::{Effect, Event, EventItem, Input, Modifiers, Outcome, TextState};
pub use output::{Changes, Component, Covers, Environment, Frame};
pub use value::Value;

use gpui_mcp_markup::{
    Bundle, Diagnostic, FontFace,
    geometry::{Point, Rect},
    style::Cursor,
};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default)]
pub struct Names {
    pub handlers: BTreeSet<String>,
    pub sources: BTreeMap<String, bool>,
    pub components: BTreeSet<String>,
}
#[derive(Clone)]
pub struct Compiled {}
pub struct Page {}
impl Compiled {
    pub fn new(bundle: &Bundle, names: &Names) -> Result<Compiled, Vec<Diagnostic>> {
        todo!()
    }
    pub fn warnings(&self) -> &[Diagnostic] {
        todo!()
    }
    pub fn font_faces(&self) -> &[FontFace] {
        todo!()
    }
}
impl Page {
    pub fn new(compiled: Compiled) -> Page {
        todo!()
    }
    pub fn replace(&mut self, compiled: Compiled) -> Changes {
        todo!()
    }
    pub fn sources(&self) -> &[String] {
        todo!()
    }
    pub fn set_source(&mut self, name: &str, value: Value) {
        todo!()
    }
    pub fn prepare(&mut self, environment: &Environment) {
        todo!()
    }
    pub fn components(&self) -> Vec<Component> {
        todo!()
    }
    pub fn remeasure(&mut self) {
        todo!()
    }
    pub fn frame(
        &mut self,
        environment: &Environment,
        host: &mut dyn gpui_mcp_layout::host::Host,
    ) -> Frame {
        todo!()
    }
    pub fn covers(&self, component: u64) -> Covers {
        todo!()
    }
    pub fn cursor(&self) -> Cursor {
        todo!()
    }
    pub fn take_effects(&mut self) -> Vec<Effect> {
        todo!()
    }
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        todo!()
    }
    pub fn input(&mut self, input: Input) -> Outcome {
        todo!()
    }
    pub fn text_state(&self) -> Option<TextState> {
        todo!()
    }
    pub fn text_bounds(&self, range: std::ops::Range<usize>) -> Option<Rect> {
        todo!()
    }
    pub fn text_offset_at(&self, at: Point) -> Option<usize> {
        todo!()
    }
    pub fn has_focus(&self) -> bool {
        todo!()
    }
    pub fn inspect(&self) -> serde_json::Value {
        todo!()
    }
}
#[cfg(feature = "bridge")]
impl Page {
    pub fn describe(&mut self) -> std::sync::Arc<gpui_mcp_core::scene::Document> {
        todo!()
    }
    pub fn editor(&self, key: Option<u64>) -> Option<gpui_mcp_core::backend::EditorState> {
        todo!()
    }
    pub fn focus(&mut self, key: u64) -> Option<Outcome> {
        todo!()
    }
    pub fn set_value(
        &mut self,
        key: u64,
        value: &gpui_mcp_core::protocol::Value,
    ) -> Option<Outcome> {
        todo!()
    }
    pub fn scroll_by(
        &mut self,
        key: u64,
        delta: gpui_mcp_core::protocol::Point,
    ) -> Option<Outcome> {
        todo!()
    }
    pub fn scroll_to_row(&mut self, key: u64, row: usize) -> Option<Outcome> {
        todo!()
    }
}
