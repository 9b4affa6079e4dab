//! The harness of the conformance suites: a real app on a private display, and the real server.
//!
//! Most tests need only [`Rig::start`]. Those with several apps or servers build them on a
//! [`Desk`]. Everything panics on failure, and ends its processes when dropped.
//!
//! `cargo xtask conformance` sets what the suites read: `GPUI_MCP_BIN` (the server),
//! `GPUI_MCP_CELL`, `GPUI_MCP_APP` (the cell's app), `GPUI_MCP_SHOWCASE`, `GPUI_MCP_PROJECT` and
//! `GPUI_MCP_EXAMPLES_DIR`.

mod app;
mod cell;
mod desk;
mod expect;
#[cfg(target_os = "linux")]
mod portal;
mod project;
mod reply;
mod rig;
pub mod runner;
mod server;
mod usage;

pub use app::App;
pub use cell::{Cell, Only, known_failure, skip_unless};
pub use desk::{Desk, app_path, example_path, project_path, server_path, showcase_path};
pub use expect::{PATIENCE, Text, WAIT_MS, eventually};
pub use gpui_mcp_capture::Image;
#[cfg(target_os = "linux")]
pub use portal::Portal;
pub use project::{Project, exits};
pub use reply::Reply;
pub use rig::Rig;
pub use serde_json::{Value, json};
pub use server::{Pending, Server};
pub use usage::Usage;
