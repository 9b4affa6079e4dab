//! The driver's tools as MCP lists and calls them.

use super::{Context, blocking::Worker};
use base64::prelude::*;
use gpui_mcp_driver::internal::{self as driver, Output, catalog};
use gpui_mcp_protocol::Result;
use rmcp::{
    ErrorData,
    model::*,
    task_manager::{TaskExit, TaskManager, TaskOptions},
};
use serde_json::Value;
use tokio_util::sync::CancellationToken;

/// Short, since it is how late a waiting agent hears of a message.
const TASK_POLL_MS: u64 = 100;

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Listing {
    /// The everyday tools, which fit in 20 KB
    #[default]
    Default,
    /// Every tool
    All,
}

impl Listing {
    pub(super) fn tools(self) -> Vec<Tool> {
        let shown = catalog()
            .iter()
            .filter(|tool| tool.listed || self == Self::All);
        shown.map(describe).collect()
    }
}

fn describe(tool: &driver::Tool) -> Tool {
    let read_only = tool.read_only && !tool.writes_files;
    let mut hints = ToolAnnotations::new().read_only(read_only);
    if !read_only {
        hints = hints.destructive(tool.destructive);
    }
    Tool::new(tool.name, tool.description, tool.schema()).with_annotations(hints)
}

pub(super) async fn call(
    worker: &Worker,
    tasks: &TaskManager,
    request: CallToolRequestParams,
    context: Context,
) -> Result<CallToolResponse, ErrorData> {
    let (name, arguments) = (request.name, request.arguments.unwrap_or_default());
    let tool = catalog().iter().find(|tool| tool.name == name);
    let long_wait = tool.is_some_and(|tool| tool.long_wait);
    let work = move |session: &driver::Session, control: &driver::Control| {
        session.call(&name, Value::Object(arguments), control)
    };
    if !(long_wait && takes_tasks(&context)) {
        let token = context.meta.get_progress_token();
        let mut count = 0.0;
        let report = |message| {
            count += 1.0;
            let progress = token
                .clone()
                .map(|token| ProgressNotificationParam::new(token, count));
            let peer = context.peer.clone();
            async move {
                if let Some(progress) = progress {
                    // A client that cannot be told of progress will not get the result either.
                    let _ = peer.notify_progress(progress.with_message(message)).await;
                }
            }
        };
        let done = worker.run_reporting(context.ct.clone(), work, report);
        return match done.await {
            // It went to the session all the same, for the suggestion and the audit log.
            Err(error) if tool.is_none() => Err(ErrorData::invalid_params(error.to_string(), None)),
            done => Ok(result(done).into()),
        };
    }

    let worker = worker.clone();
    let options = TaskOptions::new().with_poll_interval_ms(TASK_POLL_MS);
    let task = tasks.spawn(options, |task| {
        Box::pin(async move {
            let report = |message| async { task.set_status_message(message) };
            let done = worker.run_reporting(CancellationToken::new(), work, report);
            tokio::select! {
                done = done => Ok(result(done)),
                () = task.cancelled() => Err(TaskExit::Cancelled),
            }
        })
    });
    Ok(CallToolResponse::Task(CreateTaskResult::new(task)))
}

/// A client on an older version may declare the extension, but cannot read a task as a result.
fn takes_tasks(context: &Context) -> bool {
    let (version, capabilities) = (context.protocol_version(), context.client_capabilities());
    version.is_some_and(|version| version >= ProtocolVersion::V_2026_07_28)
        && capabilities.is_some_and(|capabilities| capabilities.supports_tasks())
}

/// Never with structured content, for which some clients would drop the text and images.
fn result(done: Result<Output>) -> CallToolResult {
    match done {
        Ok(output) => {
            let images = output.images.iter();
            let images =
                images.map(|png| ContentBlock::image(BASE64_STANDARD.encode(png), "image/png"));
            let text = ContentBlock::text(output.text);
            CallToolResult::success([text].into_iter().chain(images).collect())
        }
        Err(error) => CallToolResult::error(vec![ContentBlock::text(error.to_string())]),
    }
}
