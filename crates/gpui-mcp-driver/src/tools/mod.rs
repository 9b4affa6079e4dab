//! Internal to gpui-mcp: every tool, and the session that runs them.

mod batch;
mod connection;
mod elements;
mod pointer;
mod resources;
mod screenshots;
mod scroll;
mod tree;
mod typing;
mod value;
#[cfg(feature = "video")]
mod video;
mod waits;
mod window;

pub use crate::{
    call::Control,
    session::{Options, Session},
    tool::{Output, Tool},
};
pub use gpui_mcp_protocol::{Code, Error, Result};
pub use resources::Resource;
pub(crate) use screenshots::Screenshots;
pub(crate) use tree::TreeSnapshots;
#[cfg(feature = "video")]
pub(crate) use video::Recording;

use std::sync::LazyLock;

/// The rules that all tools share, told once.
pub const INSTRUCTIONS: &str = include_str!("instructions.txt");

pub fn catalog() -> &'static [Tool] {
    static CATALOG: LazyLock<Vec<Tool>> = LazyLock::new(|| {
        let areas = [
            // One line for each file of tools.
            connection::tools(),
            tree::tools(),
            elements::tools(),
            pointer::tools(),
            scroll::tools(),
            typing::tools(),
            value::tools(),
            window::tools(),
            waits::tools(),
            screenshots::tools(),
            #[cfg(feature = "video")]
            video::tools(),
            batch::tools(),
        ];
        areas.into_iter().flatten().collect()
    });
    &CATALOG
}
