//! `gpui-mcp completions`: a shell's completion script.

use clap::CommandFactory;
use std::io::{self, Write};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(gpui-mcp completions bash)
  gpui-mcp completions zsh > ~/.zfunc/_gpui-mcp
  gpui-mcp completions fish > ~/.config/fish/completions/gpui-mcp.fish")]
pub struct Args {
    /// The shell to write the script for
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        // Into memory first, since clap_complete panics when a write fails.
        let mut script = Vec::new();
        let mut command = crate::Cli::command();
        clap_complete::generate(self.shell, &mut command, "gpui-mcp", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
