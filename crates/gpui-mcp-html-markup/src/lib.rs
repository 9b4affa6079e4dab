//! HTML, CSS, the cascade and motion. Internal to `gpui-mcp-html`.

mod affine;
mod bundle;
mod cascade;
pub mod color;
mod css;
mod diagnostic;
mod document;
pub mod dom;
mod font_file;
pub mod geometry;
mod html;
#[cfg(test)]
mod manual;
mod motion;
pub mod style;
pub mod text;
mod url;

pub use affine::Affine;
pub use bundle::Bundle;
pub use cascade::{
    AppliedDeclaration, AppliedRule, Damage, Environment, Pseudo, Sheets, Standing, Styles,
    ViewTransitionPart,
};
pub use css::input::{FontUnits, UnitFont};
pub use diagnostic::{Diagnostic, Severity, arrange};
pub use document::{Document, FontFace};
pub use dom::{Dom, NodeId, State};
pub use html::refusal;
pub use style::ComputedStyle;
