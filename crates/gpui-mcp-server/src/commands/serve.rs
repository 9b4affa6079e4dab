//! `gpui-mcp` with no subcommand: the MCP server on stdin and stdout.

use crate::{
    flags::SessionFlags,
    mcp::{Listing, Server, Stdio},
    stop::run_until_signal,
};
use rmcp::{ServiceExt, service::ServerInitializeError};
use std::io::{self, IsTerminal};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Which tools the client is shown. The others can still be called by name or through `batch`
    #[arg(long, value_enum, value_name = "SET", default_value_t)]
    tools: Listing,
    #[command(flatten)]
    session: SessionFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let session = self.session.open()?;
        if io::stdin().is_terminal() {
            eprintln!("Waiting for an MCP client on stdin. For a shell, see `gpui-mcp --help`.");
        }
        let served = run_until_signal(async |stop| {
            let stdio = Stdio::open(stop.clone());
            let server = Server::new(session.clone(), self.tools, stdio.closed(), stop);
            match server.serve(stdio).await {
                Ok(running) => drop(running.waiting().await?),
                // A client that only wanted to see whether the server starts.
                Err(ServerInitializeError::ConnectionClosed(_)) => {}
                Err(error) => return Err(error.into()),
            }
            Ok(())
        });
        session.shutdown();
        served
    }
}
