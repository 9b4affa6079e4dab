//! Every tool: its name, description and arguments, and a handler that leaves the work to the layers below.

mod annotations;
mod audit;
mod batch;
mod clipboard;
mod clock;
mod connection;
mod dialogs;
mod effects;
mod elements;
mod expect;
mod expect_tree;
mod flows;
mod frames;
mod launch;
mod live_document;
mod logs;
mod menus;
mod messages;
mod offers;
mod pick;
mod pointer;
mod reload;
mod screenshots;
mod scroll;
mod snapshots;
mod style;
mod tree;
mod typing;
mod value;
#[cfg(feature = "video")]
mod video;
mod waits;
mod window;

pub use launch::first_view;
pub use waits::count_matches;

use crate::call::Tool;
use std::sync::LazyLock;

/// The rules that all tools share, told once.
pub const INSTRUCTIONS: &str = include_str!("tools/instructions.txt");

/// All tools, listed or not.
pub fn catalog() -> &'static [Tool] {
    static CATALOG: LazyLock<Vec<Tool>> = LazyLock::new(|| {
        let areas = [
            // One line for each file of tools.
            connection::tools(),
            launch::tools(),
            reload::tools(),
            tree::tools(),
            snapshots::tools(),
            elements::tools(),
            style::tools(),
            pointer::tools(),
            scroll::tools(),
            typing::tools(),
            value::tools(),
            window::tools(),
            dialogs::tools(),
            menus::tools(),
            clipboard::tools(),
            clock::tools(),
            waits::tools(),
            effects::tools(),
            screenshots::tools(),
            #[cfg(feature = "video")]
            video::tools(),
            annotations::tools(),
            messages::tools(),
            pick::tools(),
            frames::tools(),
            logs::tools(),
            live_document::tools(),
            offers::tools(),
            flows::tools(),
            expect::tools(),
            expect_tree::tools(),
            audit::tools(),
            batch::tools(),
        ];
        areas.into_iter().flatten().collect()
    });
    &CATALOG
}
