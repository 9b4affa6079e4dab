//! A bundle, parsed and checked.

use crate::{Bundle, Diagnostic, Dom};
use std::{rc::Rc, sync::Arc};

#[derive(Clone, Debug)]
pub struct Document {
    pub dom: Dom,
    pub sheets: Rc<Sheets>,
    pub fonts: Vec<FontFace>,
    /// The text of `<title>`.
    pub title: Option<String>,
    pub warnings: Vec<Diagnostic>,
}

/// An `@font-face` rule whose file is in the bundle.
#[derive(Clone, Debug, PartialEq)]
pub struct FontFace {
    pub family: String,
    /// The lightest and the heaviest.
    pub weight: (f32, f32),
    pub italic: bool,
    pub data: Arc<[u8]>,
}

#[derive(Debug)]
pub struct Sheets {}

impl Document {
    /// A refusal holds at least one error, and the warnings too.
    pub fn parse(_bundle: &Bundle) -> Result<Self, Vec<Diagnostic>> {
        todo!()
    }
}
