//! Parsers from the parts of a value to its computed form. One that fails may have consumed
//! input: see `Input::attempt`.

pub mod background;
pub mod boxes;
pub mod color;
mod color_space;
pub mod content;
pub mod effect;
pub mod font;
mod gradient;
pub mod grid;
pub mod motion;
pub mod number;
pub mod svg;
