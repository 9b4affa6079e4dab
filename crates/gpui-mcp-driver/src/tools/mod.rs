//! Internal to gpui-mcp: every tool, and the session that runs them.

mod annotations;
mod audit;
mod batch;
mod connection;
mod elements;
mod expect;
mod flows;
mod frames;
mod launch;
mod live_document;
mod logs;
mod messages;
mod offers;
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
    baselines::BaselineMode,
    call::Control,
    config::Config,
    flow::{Evidence, Flow, Run, Step, StepRun},
    session::{Options, Session},
    text_file::decode,
    tool::{Output, Tool},
};
pub(crate) use frames::Performance;
pub use gpui_mcp_protocol::{Code, Error, Result};
pub(crate) use launch::first_view;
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
            launch::tools(),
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
            annotations::tools(),
            messages::tools(),
            frames::tools(),
            logs::tools(),
            live_document::tools(),
            offers::tools(),
            flows::tools(),
            expect::tools(),
            audit::tools(),
            batch::tools(),
        ];
        areas.into_iter().flatten().collect()
    });
    &CATALOG
}
