//! HTML, CSS, the cascade and motion. Internal to `gpui-mcp-html`.

mod bundle;
mod cascade;
pub mod color;
mod diagnostic;
mod document;
pub mod dom;
pub mod geometry;
pub mod style;

pub use bundle::Bundle;
pub use cascade::{Damage, Environment, Pseudo, Styles, ViewTransitionPart};
pub use diagnostic::{Diagnostic, Severity};
pub use document::{Document, FontFace, Sheets};
pub use dom::{Dom, NodeId, State};
pub use style::ComputedStyle;
