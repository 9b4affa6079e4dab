//! The list of measures. Each starts what it needs, checks every reply, and gives rows.

mod build;
mod cargo;
mod click;
mod drag;
mod draw_cost;
mod html;
mod html_edits;
mod idle;
mod memory;
mod reload;
mod scaling;
mod screenshot;
mod task;
mod trace;
mod tree;
mod typing;
mod video;
mod wait;

use anyhow::Result;
use clap::ValueEnum;

use crate::Options;
use crate::report::Row;
pub use video::record;

/// The size of window that most targets speak of, and the fixture's command line for it.
const CELLS: u32 = 1000;
const BIG: &str = "big count=1000";

#[derive(Clone, Copy, ValueEnum)]
pub enum Measure {
    Click,
    Typing,
    Drag,
    Tree,
    Screenshot,
    Task,
    Reload,
    DebugClick,
    Build,
    Cargo,
    DrawInstructions,
    DrawTime,
    DebugDrawTime,
    Idle,
    Memory,
    Video,
    Wait,
    Trace,
    Scaling,
    Html,
    HtmlEdits,
}

impl Measure {
    pub fn name(self) -> String {
        let value = self.to_possible_value();
        value.map_or_else(String::new, |value| value.get_name().into())
    }

    /// The heading of its rows' table.
    fn topic(self) -> &'static str {
        use Measure::*;
        match self {
            Click | Typing | Drag | Tree | Screenshot | Task => "Calls, against Playwright MCP",
            Reload | DebugClick | Build | Cargo => "Building and reloading",
            DrawInstructions | DrawTime | DebugDrawTime | Idle | Memory | Video => {
                "The cost to the app and the machine"
            }
            Wait | Trace | Scaling => "Waits, traces and large windows",
            Html | HtmlEdits => "HTML interfaces",
        }
    }

    pub fn run(self, options: &Options) -> Result<Vec<Row>> {
        let mut rows = self.rows(options)?;
        rows.iter_mut().for_each(|row| row.topic = self.topic());
        Ok(rows)
    }

    fn rows(self, options: &Options) -> Result<Vec<Row>> {
        match self {
            Self::Task => task::measure(options),
            Self::Reload => reload::measure(options),
            Self::Click => click::release(options),
            Self::Typing => typing::measure(options),
            Self::Drag => drag::measure(options),
            Self::Tree => tree::measure(options),
            Self::Screenshot => screenshot::measure(options),
            Self::Wait => wait::measure(options),
            Self::Trace => trace::measure(options),
            Self::DrawInstructions => draw_cost::instructions(options),
            Self::DrawTime => draw_cost::release_time(options),
            Self::Html => html::measure(options),
            Self::HtmlEdits => html_edits::measure(options),
            Self::Scaling => scaling::measure(options),
            Self::Idle => idle::measure(options),
            Self::Memory => memory::measure(options),
            Self::Video => video::measure(),
            Self::Build => build::measure(options),
            Self::Cargo => cargo::measure(options),
            Self::DebugClick => click::debug(options),
            Self::DebugDrawTime => draw_cost::debug_time(options),
        }
    }
}

impl Options {
    /// For measures whose rounds take long.
    fn few_rounds(&self) -> u32 {
        self.rounds.div_ceil(3)
    }
}
