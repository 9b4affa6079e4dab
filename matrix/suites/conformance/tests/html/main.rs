//! HTML interfaces in a real window, through the real server: the showcase and the HTML fixture.

#[macro_use]
extern crate gpui_mcp_test_attribute;

mod controls;
mod drawing;
mod editing;
mod fields;
mod files;
mod lists;
mod motion;
mod selection;
mod semantics;
mod showcase;
mod stage;

fn main() -> std::process::ExitCode {
    gpui_mcp_conformance::runner::main()
}
