//! `gpui-mcp run`: starts a command, on a private display if need be, and leaves nothing behind.

use crate::stop::run_until_signal;
use gpui_mcp_launch::{Display, Process, has_display};
use std::{
    ffi::OsString,
    process::{Command, ExitStatus},
    sync::Arc,
    time::Duration,
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  gpui-mcp run --headless -- gpui-mcp cargo run")]
pub struct Args {
    /// Use a private display (Linux). This is the default when there is no display
    #[arg(long)]
    headless: bool,
    /// The program and its arguments
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

impl Args {
    /// Exits with the command's status.
    pub fn run(self) -> anyhow::Result<()> {
        let status = run_until_signal(async |stop| {
            let mut command = Command::new(&self.command[0]);
            command.args(&self.command[1..]);
            let _display = (self.headless || !has_display())
                .then(|| Display::for_command(&mut command, None))
                .transpose()?;
            let process = Arc::new(Process::spawn_uncaptured(command)?);
            let awaited = process.clone();
            let ended = tokio::task::spawn_blocking(move || awaited.wait(Duration::MAX));
            stop.run_until_cancelled(ended).await;
            Ok(process.stop())
        })?;
        std::process::exit(status.and_then(code).unwrap_or(1))
    }
}

/// As a shell gives it.
fn code(status: ExitStatus) -> Option<i32> {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Some(128 + signal);
    }
    status.code()
}
