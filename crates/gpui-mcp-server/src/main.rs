//! The `gpui-mcp` binary: the list of its subcommands. With none, it serves MCP.

mod commands {
    pub mod call;
    pub mod completions;
    pub mod doctor;
    pub mod pause;
    pub mod record;
    pub mod run;
    pub mod serve;
    pub mod skill;
    pub mod test;
}
mod background;
mod cargo_path;
mod flags;
mod mcp;
mod output_file;
mod printable;
mod stop;
mod terminal;

use clap::{Parser, Subcommand};
use commands::*;
use gpui_mcp_vendor::{init, new, untouched, vendor};
use std::process::ExitCode;

/// See and operate running GPUI apps.
///
/// With no subcommand this is an MCP server on stdin and stdout, for an MCP client to start.
/// `gpui-mcp cargo run` starts any GPUI app so that it can be driven. `gpui-mcp new` writes a new one.
#[derive(Parser)]
#[command(name = "gpui-mcp", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Run cargo with the bridge built in, changing no file of the project
    Cargo(untouched::Args),
    /// Wire gpui-mcp into an app that calls its API
    Init(init::Args),
    /// Write a new app whose interface is HTML and CSS
    New(new::Args),
    /// Call a tool, or a batch of them, from a shell
    Call(call::Args),
    /// Save what you do in the app as a flow
    Record(record::Args),
    /// Run flows, each on a fresh app
    Test(test::Args),
    /// Run a command, on a private display if need be
    Run(run::Args),
    /// Check the project, the display, the renderer and running apps
    Doctor(doctor::Args),
    /// Stop all agent input at once and release held buttons, until `resume`
    #[command(after_help = pause::HELP)]
    Pause,
    /// Allow agent input again after `pause`
    #[command(after_help = pause::HELP)]
    Resume,
    /// Write a patched copy of a GPUI release
    Vendor(vendor::Args),
    /// Print a script that completes this command in a shell
    Completions(completions::Args),
    /// Print SKILL.md, which teaches an agent to drive an app
    #[command(after_help = skill::HELP)]
    Skill,
    /// Serve the calls of one project; `gpui-mcp call` starts this
    #[command(hide = true)]
    Background(background::Args),
}

/// glibc gives each thread a heap of its own, and each that has ever made a screenshot would
/// keep the megabytes of one.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code)]
fn share_one_heap() {
    // SAFETY: it sets a number in the allocator, before there is a second thread.
    unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
}

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    share_one_heap();
    let done = gpui_mcp_reload::stand_in(&Vec::from_iter(std::env::args_os()));
    done.unwrap_or_else(|| run().map(|()| ExitCode::SUCCESS))
        .unwrap_or_else(|error| {
            // A reader such as `head` that has had enough needs no message.
            let io = error.downcast_ref::<std::io::Error>();
            if io.is_none_or(|io| io.kind() != std::io::ErrorKind::BrokenPipe) {
                eprintln!("{}", printable::printable(&format!("{error:#}")));
            }
            ExitCode::FAILURE
        })
}

fn run() -> anyhow::Result<()> {
    cargo_path::complete();
    let cli = Cli::parse_from(call::gather_tool_flags(std::env::args_os()));
    match cli.command {
        None => cli.serve.run(),
        Some(Command::Cargo(args)) => args.run(),
        Some(Command::Init(args)) => args.run(),
        Some(Command::New(args)) => args.run(),
        Some(Command::Call(args)) => args.run(),
        Some(Command::Record(args)) => args.run(),
        Some(Command::Test(args)) => args.run(),
        Some(Command::Run(args)) => args.run(),
        Some(Command::Doctor(args)) => args.run(),
        Some(Command::Pause) => pause::pause(),
        Some(Command::Resume) => pause::resume(),
        Some(Command::Vendor(args)) => args.run(),
        Some(Command::Completions(args)) => args.run(),
        Some(Command::Skill) => skill::print(),
        Some(Command::Background(args)) => args.run(),
    }
}
