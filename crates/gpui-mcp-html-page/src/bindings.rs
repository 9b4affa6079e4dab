//! Bindings: from their file to a checked plan, and from there to the document.

mod apply;
mod check;
mod events;
pub mod format;
pub mod plan;
mod read;
mod repeat;
mod stale;
mod window;

pub use check::{FILES, plan};
pub use repeat::{List, Row};
pub use stale::Stale;
