//! `cargo xtask soak`: builds the Kit example and the server, and runs `matrix/suites/soak` on them.

use std::ffi::OsString;
use std::process::Command;

use anyhow::{Result, ensure};
use gpui_mcp_vendor::Family;

use crate::cargo::Checked;
use crate::example::Example;
use crate::generated;
use crate::lint::Warnings;
use crate::provision::{self, Purpose};
use crate::workspace::{self, SERVER};

const SOAK: &str = "gpui-mcp-soak";

#[derive(clap::Args)]
pub struct Soak {
    /// For the harness: `--calls N`, `--seed N`
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    harness_args: Vec<OsString>,
}

impl Soak {
    pub fn run(self) -> Result<()> {
        ensure!(
            cfg!(target_os = "linux"),
            "the soak needs Linux, for its /proc and a private X display"
        );
        provision::ensure(Purpose::Test)?;
        generated::all_copies()?;
        let app = Example(Family::Pre).build(Warnings::Print)?;
        let built = workspace::build(&["--bin", SERVER, "--bin", SOAK])?;
        Command::new(built.binary(SOAK)?)
            .env("GPUI_MCP_BIN", built.server()?)
            .env("GPUI_MCP_APP", app)
            .args(self.harness_args)
            .run()
    }
}
