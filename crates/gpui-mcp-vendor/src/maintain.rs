//! The maintainers' tasks on a checkout's `vendor/patches`.

mod list;
mod port;
mod trial;
mod write_back;

pub use port::{Port, Ported};
pub use trial::Trial;
pub use write_back::WriteBack;
