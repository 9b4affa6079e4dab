//! `gpui-mcp pause` and `gpui-mcp resume`: the person's switch for all agent input.

use gpui_mcp_driver::internal::{Options, Session};
use gpui_mcp_protocol::discovery::Folder;
use std::io::{self, Write};

pub const HELP: &str = "\
A pause holds for all of your apps and servers, also those that start later. Calls that would
change an app are `denied`; reading still works. No tool can undo it, only `gpui-mcp resume`.";

pub fn pause() -> anyhow::Result<()> {
    // First, so that nothing can be pressed again once it has been released.
    Folder::from_env()?.set_paused(true)?;
    let session = Session::new(Options::default());
    let released = session.release_all();
    session.shutdown();
    writeln!(
        io::stdout(),
        "Agent input is paused until `gpui-mcp resume`."
    )?;
    let failures = released?.into_iter().filter_map(|(app, released)| {
        let error = released.err()?;
        Some(format!(
            "{error}\n{app} may still have a button held; pause again once it answers."
        ))
    });
    let failures = Vec::from_iter(failures);
    anyhow::ensure!(failures.is_empty(), failures.join("\n"));
    Ok(())
}

pub fn resume() -> anyhow::Result<()> {
    Folder::from_env()?.set_paused(false)?;
    Ok(writeln!(io::stdout(), "Agent input is allowed.")?)
}
