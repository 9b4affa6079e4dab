//! What a tool is, and what it is given and leaves behind when it runs.

mod context;
pub mod output;
pub mod record;
mod state;
mod tool;

pub use context::{Call, Dispatch};
pub use output::Output;
pub use state::State;
pub use tool::Tool;
