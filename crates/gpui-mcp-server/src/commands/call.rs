//! `gpui-mcp call`: tool calls from a shell, through an MCP client and server in this process.

mod images;
mod input;

use crate::{
    flags::SessionFlags,
    mcp::{Listing, Server},
    stop::run_until_signal,
    terminal::say,
};
use anyhow::{Context, bail};
use base64::prelude::*;
use gpui_mcp_driver::internal::{Step, catalog};
use images::Images;
use rmcp::{
    Peer, RoleClient, ServiceError, ServiceExt, model::CallToolRequestParams,
    transport::async_rw::AsyncRwTransport,
};
use std::{io, path::PathBuf};

const EXAMPLES: &str = r#"A batch is a JSON array of {"tool": ..., "arguments": {...}}, an object with that array as
"calls" or "steps", or one call on each line. Comments and trailing commas are allowed.
It stops at the first error, and fails if its app crashes or panics on any thread.

Results go to stdout. An error goes to stderr, starts with its code, and makes the exit status 1.

Examples:
  gpui-mcp call get_ui_tree
  gpui-mcp call click_element '{"query": "Save"}'
  gpui-mcp call screenshot --image-out window.png
  gpui-mcp call describe_tools '{"names": ["scroll"]}'
  gpui-mcp call --batch calls.json"#;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
#[command(group = clap::ArgGroup::new("what").required(true))]
#[command(override_usage = "gpui-mcp call [OPTIONS] <TOOL> [JSON]
       gpui-mcp call [OPTIONS] --batch <FILE>
       gpui-mcp call --list-tools")]
pub struct Args {
    /// The tool's name, from --list-tools
    #[arg(group = "what")]
    tool: Option<String>,
    /// Its arguments as one JSON object, or `-` to read them from stdin
    #[arg(value_name = "JSON")]
    arguments: Option<String>,
    /// Print the name and description of every tool
    #[arg(long, group = "what")]
    list_tools: bool,
    /// Make the calls in FILE, or on stdin for `-`, and print each with its result
    #[arg(long, group = "what", value_name = "FILE")]
    batch: Option<PathBuf>,
    /// Save the PNG image of a result. Several are numbered: FILE-1.png, FILE-2.png
    #[arg(long, value_name = "FILE")]
    image_out: Option<PathBuf>,
    #[command(flatten)]
    session: SessionFlags,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let calls = self.calls()?;
        let mut images = Images::new(self.image_out)?;
        let session = self.session.open()?;
        let called = run_until_signal(async |stop| {
            let (near, far) = tokio::io::duplex(64 * 1024);
            let server = Server::new(session.clone(), Listing::All, stop.clone(), stop);
            // A line holds a whole result, and a batch's may have many images.
            let (read, write) = tokio::io::split(near);
            let near = AsyncRwTransport::new(read, write).with_max_line_length(usize::MAX);
            let (client, server) = tokio::join!(().serve(near), server.serve(far));
            let (client, _server) = (client?, server?);
            if self.list_tools {
                return list_tools(&client).await;
            }
            if self.batch.is_none() {
                return make(&client, &calls[0], &mut images).await;
            }
            for (number, call) in (1..).zip(&calls) {
                say(&format!("> {}", session.echo(call)))?;
                let made = make(&client, call, &mut images).await;
                let next = calls.get(number).map(|call| call.tool.as_str());
                let made = made.and_then(|()| Ok(session.check_apps_before(next)?));
                if let Err(error) = &made
                    && !error.is::<io::Error>()
                {
                    let (count, line) = (calls.len(), call.line);
                    bail!("{error:#}\nStopped at call {number} of {count}, on line {line}.");
                }
                made?;
            }
            Ok(())
        });
        session.shutdown();
        let saved = images.finish();
        called.and(saved)
    }

    fn calls(&self) -> anyhow::Result<Vec<Step>> {
        if let Some(path) = &self.batch {
            return Ok(input::batch(path)?);
        }
        let Some(name) = &self.tool else {
            return Ok(Vec::new());
        };
        let call = input::one(name, self.arguments.as_deref())?;
        if catalog()
            .iter()
            .any(|tool| tool.name == name && tool.lasting)
        {
            bail!(
                "invalid_argument: what {name} does would end when this command exits. Put it, and \
                 the calls that use it, in one batch:\n  echo '[{{\"tool\": \"{name}\", \
                 \"arguments\": {{...}}}}, ...]' | gpui-mcp call --batch -"
            );
        }
        Ok(vec![call])
    }
}

async fn list_tools(client: &Peer<RoleClient>) -> anyhow::Result<()> {
    let tools = client.list_all_tools().await?;
    let width = tools.iter().map(|tool| tool.name.len()).max();
    for tool in tools {
        let (description, width) = (tool.description.unwrap_or_default(), width.unwrap_or(0));
        let description = Vec::from_iter(description.split_whitespace()).join(" ");
        say(&format!("{:width$}  {description}", tool.name))?;
    }
    Ok(())
}

async fn make(client: &Peer<RoleClient>, call: &Step, images: &mut Images) -> anyhow::Result<()> {
    let request =
        CallToolRequestParams::new(call.tool.clone()).with_arguments(call.arguments.clone());
    let result = match client.call_tool(request).await {
        Err(ServiceError::McpError(refusal)) => bail!(refusal.message),
        result => result?,
    };
    let texts = result.content.iter().filter_map(|block| block.as_text());
    let text = Vec::from_iter(texts.map(|block| block.text.trim_end())).join("\n");
    if result.is_error == Some(true) {
        bail!(text);
    }
    if !text.is_empty() {
        say(&text)?;
    }
    for image in result.content.iter().filter_map(|block| block.as_image()) {
        let png = BASE64_STANDARD.decode(&image.data);
        images.add(&png.context("the server sent a broken image")?)?;
    }
    Ok(())
}
