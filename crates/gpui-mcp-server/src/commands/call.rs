//! `gpui-mcp call`: tool calls from a shell, in the project's background server or in this process.

mod images;
mod input;
mod tool_flags;

pub use tool_flags::gather as gather_tool_flags;

use crate::{
    background::{self, Address, Client, Request},
    flags::SessionFlags,
    printable::printable,
    stop::{WIND_DOWN, run_cancellable},
    terminal::say,
};
use anyhow::{anyhow, bail};
use gpui_mcp_driver::internal::{Control, Output, Result, Step, Tool, catalog};
use images::Images;
use std::{io, path::PathBuf};

const EXAMPLES: &str = r#"A tool's arguments are flags, one JSON object, or both. `gpui-mcp call TOOL --help` lists them.

A call whose effect must last, such as launch_app, starts a background server. The project's later
calls go to it, so they share its apps and can be saved as a flow.

A batch is a JSON array of {"tool": ..., "arguments": {...}}, an object with that array as
"calls" or "steps", or one call on each line. Comments and trailing commas are allowed.
It stops at the first error, and fails if its app crashes or panics on any thread.

Results go to stdout. An error goes to stderr, starts with its code, and makes the exit status 1.

Examples:
  gpui-mcp call launch_app
  gpui-mcp call get_ui_tree
  gpui-mcp call click_element --query Save
  gpui-mcp call click_element '{"query": "Save"}'
  gpui-mcp call screenshot --image-out window.png
  gpui-mcp call --batch calls.json
  gpui-mcp call --stop"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
#[command(group = clap::ArgGroup::new("what").required(true))]
#[command(
    override_usage = "gpui-mcp call [OPTIONS] <TOOL> [JSON] [--NAME VALUE]...
       gpui-mcp call [OPTIONS] --batch <FILE>
       gpui-mcp call --list-tools
       gpui-mcp call --stop"
)]
pub struct Args {
    /// The tool's name, from --list-tools
    #[arg(group = "what")]
    tool: Option<String>,
    /// Its arguments as one JSON object, or `-` to read them from stdin
    #[arg(value_name = "JSON")]
    arguments: Option<String>,
    #[arg(long = tool_flags::CARRIER, hide = true)]
    tool_flags: Vec<String>,
    /// Print the name and description of every tool
    #[arg(long, group = "what")]
    list_tools: bool,
    /// Make the calls in FILE, or on stdin for `-`, and print each with its result
    #[arg(long, group = "what", value_name = "FILE")]
    batch: Option<PathBuf>,
    /// End the project's background server, and the apps that it launched
    #[arg(long, group = "what")]
    stop: bool,
    /// Use no background server. All that the calls start ends with this command
    #[arg(long, conflicts_with = "stop")]
    alone: bool,
    /// End a background server that this call starts after so long without a call
    #[arg(long, value_name = "SECONDS", default_value = "1800", value_parser = clap::value_parser!(u64).range(1..))]
    idle_timeout: u64,
    /// Save the PNG image of a result. Several are numbered: FILE-1.png, FILE-2.png
    #[arg(long, value_name = "FILE")]
    image_out: Option<PathBuf>,
    #[command(flatten)]
    session: SessionFlags,
}

/// Has a session serve a request.
type Ask = dyn FnMut(Request, &Control) -> Result<Output> + Send;

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        if self.stop {
            return Ok(say(match background::stop_all(&self.address()?)? {
                true => "Stopped the background server and its apps.",
                false => "This project has no background server.",
            })?);
        }
        let calls = match (&self.tool, &self.batch) {
            (Some(tool), _) if tool_flags::ask_for_help(&self.tool_flags) => {
                return Ok(say(&tool_flags::help(tool)?)?);
            }
            (Some(tool), _) => vec![input::one(
                tool,
                self.arguments.as_deref(),
                &self.tool_flags,
            )?],
            (None, Some(path)) => input::batch(path)?,
            (None, None) => return list_tools(),
        };
        let mut notes = Vec::new();
        let made = self.make(calls, &mut notes);
        let notes = notes.join("\n");
        match made {
            _ if notes.is_empty() => made,
            // An error starts with its code.
            Err(error) => Err(anyhow!("{error:#}\n{notes}")),
            Ok(()) => {
                eprintln!("{}", printable(&notes));
                Ok(())
            }
        }
    }

    fn address(&self) -> anyhow::Result<Address> {
        Address::new(self.session.project()?, self.session.words()?)
    }

    /// A batch starts no server, since what it launches is to end with it.
    fn server(&self, first: &Step, notes: &mut Vec<String>) -> anyhow::Result<Option<Client>> {
        let lasts = self.batch.is_none() && must_last(first);
        let address = match self.address() {
            _ if self.alone => return Ok(None),
            // There is no home folder, or no working folder, for a server to be found by.
            Err(_) if !lasts => return Ok(None),
            address => address?,
        };
        match Client::connect(&address, notes)? {
            None if lasts => Client::start(&address, self.idle_timeout, notes).map(Some),
            running => Ok(running),
        }
    }

    fn make(self, calls: Vec<Step>, notes: &mut Vec<String>) -> anyhow::Result<()> {
        let mut images = Images::new(self.image_out.clone())?;
        let mut own = None;
        let mut ask: Box<Ask> = match self.server(&calls[0], notes)? {
            Some(mut client) => Box::new(move |request, control| client.ask(request, control)),
            None => {
                let session = own.insert(self.session.open()?).clone();
                Box::new(move |request, control| request.serve(&session, control))
            }
        };
        let is_batch = self.batch.is_some();
        let made = run_cancellable(WIND_DOWN, move |control| {
            let made = match is_batch {
                true => make_batch(&mut *ask, &calls, &mut images, control),
                false => make_one(&mut *ask, &calls[0], &mut images, control),
            };
            made.and(images.finish())
        });
        own.inspect(|session| session.shutdown());
        made
    }
}

/// Whether the call is of use only if its session outlives this process.
fn must_last(call: &Step) -> bool {
    let compares_with_last_read = call
        .arguments
        .get("since")
        .is_some_and(|since| since == "last");
    Tool::find(catalog(), &call.tool).is_ok_and(|tool| tool.lasting || compares_with_last_read)
}

fn list_tools() -> anyhow::Result<()> {
    let width = catalog()
        .iter()
        .map(|tool| tool.name.len())
        .max()
        .unwrap_or(0);
    for tool in catalog() {
        let description = Vec::from_iter(tool.description.split_whitespace()).join(" ");
        say(&format!("{:width$}  {description}", tool.name))?;
    }
    Ok(())
}

fn make_batch(
    ask: &mut Ask,
    calls: &[Step],
    images: &mut Images,
    control: &Control,
) -> anyhow::Result<()> {
    for (number, call) in (1..).zip(calls) {
        let mut make = || -> anyhow::Result<_> {
            say(&format!(
                "> {}",
                ask(Request::Echo(call.clone()), control)?.text
            ))?;
            make_one(ask, call, images, control)?;
            let next = calls.get(number).map(|call| call.tool.clone());
            Ok(ask(Request::CheckApps(next), control)?)
        };
        match make() {
            Err(error) if !error.is::<io::Error>() => {
                let (count, line) = (calls.len(), call.line);
                bail!("{error:#}\nStopped at call {number} of {count}, on line {line}.");
            }
            made => made?,
        };
    }
    Ok(())
}

fn make_one(
    ask: &mut Ask,
    call: &Step,
    images: &mut Images,
    control: &Control,
) -> anyhow::Result<()> {
    let output = ask(Request::Call(call.clone()), control)?;
    let text = output.text.trim_end();
    if !text.is_empty() {
        say(text)?;
    }
    output.images.iter().try_for_each(|png| images.add(png))
}
