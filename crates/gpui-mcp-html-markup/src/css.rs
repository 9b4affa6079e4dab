//! Reading CSS: rules, selectors, declarations and values.

pub mod census;
pub mod condition;
pub mod declaration;
pub mod input;
pub mod longhand;
pub mod part;
pub mod prefix;
pub mod registered;
pub mod selector;
pub mod sheet;
pub mod shorthand;
mod syntax;
pub mod value;
pub mod variables;
