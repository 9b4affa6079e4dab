//! Internal to gpui-mcp: starts apps and private displays, and ends them.

mod cache;
mod display;
mod error;
mod process;

pub use cache::cache_dir;
#[cfg(target_os = "linux")]
pub use display::Renderer;
pub use display::{Display, has_display};
pub use error::Error;
pub use process::{Line, Process, Stream};
