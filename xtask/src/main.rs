//! The repository's chores: `cargo xtask --help`.

mod app;
mod bench;
mod cargo;
mod cell;
mod compile_errors;
mod counts;
mod cross;
mod demo;
mod dist;
mod example;
mod fuzz;
mod generated;
mod html;
mod journey;
mod layers;
mod lint;
mod parity;
mod patches;
mod paths;
mod provision;
mod samples;
mod soak;
mod stages;
mod test;
mod version_table;
#[cfg(target_os = "linux")]
mod wine;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(
    bin_name = "cargo xtask",
    about = "The chores of the gpui-mcp repository"
)]
enum Command {
    /// Open the example, drive it through the real server and save a screenshot
    Demo,
    /// Check formatting and lints, and run the tests
    Test(test::Test),
    /// Build one cell and run its conformance suite
    Conformance(test::Conformance),
    /// Build for Windows, and run the tests and the conformance suites under Wine
    #[cfg(target_os = "linux")]
    Wine(wine::Wine),
    /// Compare the HTML renderer with Chromium, and write the pictures to target/parity
    Parity(parity::Parity),
    /// Measure speed and memory, against Playwright MCP and against unpatched GPUI
    Bench(bench::Bench),
    /// Check what the compiler says to a wrong set-up or a wrong use of the API
    CompileErrors,
    /// Compile the Rust samples of the docs
    Samples,
    /// Type-check the code for Windows and macOS
    Cross,
    /// Check that the layers of the driver and the core import one way
    Layers,
    /// Fuzz the parsers
    Fuzz(fuzz::Fuzz),
    /// Make 100,000 random calls on the Kit example, and watch for crashes, hangs and leaks
    Soak(soak::Soak),
    /// Build the showcase without the bridge, as it would ship
    Ship,
    /// Generate and build the test app for GPUI releases
    Cell(cell::Build),
    /// List the cells that `test --full` runs
    Cells(cell::List),
    /// Run cargo in a workspace that uses GPUI, with lints and the shared target folder
    Linted(lint::Linted),
    /// Install gpui-mcp and wire it into a new app, as a new user would
    Journey(journey::Journey),
    /// Build the release archive
    Dist,
    /// Rewrite the table in docs/versions.md from the list of releases
    Versions,
    /// Install what the demo and the tests need from the system
    Provision,
    #[command(flatten)]
    Patches(patches::Command),
}

fn run() -> Result<ExitCode> {
    if lint::is_wrapping_rustc() {
        return lint::wrap_rustc();
    }
    match Command::parse() {
        Command::Bench(command) => command.run(),
        Command::CompileErrors => compile_errors::run().and_then(|()| compile_errors::misuse()),
        Command::Samples => samples::check(),
        Command::Cross => cross::run(),
        Command::Layers => layers::check(&paths::root()),
        Command::Fuzz(command) => command.run(),
        Command::Soak(command) => command.run(),
        Command::Ship => html::build_for_shipping(),
        Command::Demo => demo::run(),
        Command::Test(command) => command.run(),
        Command::Conformance(command) => command.run(),
        #[cfg(target_os = "linux")]
        Command::Wine(command) => command.run(),
        Command::Parity(command) => command.run(),
        Command::Cell(command) => command.run(),
        Command::Cells(command) => command.run(),
        Command::Linted(command) => command.run(),
        Command::Journey(command) => command.run(),
        Command::Dist => dist::run(),
        Command::Versions => version_table::write(),
        Command::Provision => provision::ensure(provision::Purpose::Test),
        Command::Patches(command) => command.run(&paths::root()),
    }?;
    Ok(ExitCode::SUCCESS)
}

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}
