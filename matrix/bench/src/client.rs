//! The least MCP client that can time a tool call over stdio. Both servers are timed by it.

use std::cell::Cell;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use base64::prelude::*;
use gpui_mcp_capture::Image;
use serde_json::{Value, json};

use crate::child::Child;

pub struct Client {
    server: Child,
    last_id: Cell<u64>,
}

/// A call that succeeded.
pub struct Reply {
    /// From before the request was written until the reply had been read, and not yet parsed.
    pub ms: f64,
    pub arrived: Instant,
    pub text: String,
    /// What a model would write and read: the tool's name and arguments, and this text.
    pub bytes: usize,
    image: Option<String>,
}

pub fn ms_between(start: Instant, end: Instant) -> f64 {
    end.saturating_duration_since(start).as_secs_f64() * 1000.0
}

impl Client {
    pub fn start(command: &mut Command) -> Result<Self> {
        let client = Self {
            server: Child::spawn(command)?,
            last_id: Cell::new(0),
        };
        let hello = json!({
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": {"name": "gpui-mcp-bench", "version": env!("CARGO_PKG_VERSION")},
        });
        client.request("initialize", hello)?;
        client.result()?;
        let ready = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
        client.server.send(&ready.to_string())?;
        Ok(client)
    }

    pub fn server_id(&self) -> u32 {
        self.server.id()
    }

    pub fn call(&self, tool: &str, arguments: Value) -> Result<Reply> {
        let asked = tool.len() + arguments.to_string().len();
        let reply = self.finish(self.begin(tool, arguments)?);
        let mut reply = reply.with_context(|| format!("{tool} failed"))?;
        reply.bytes += asked;
        Ok(reply)
    }

    pub fn begin(&self, tool: &str, arguments: Value) -> Result<Instant> {
        self.request("tools/call", json!({"name": tool, "arguments": arguments}))
    }

    pub fn finish(&self, start: Instant) -> Result<Reply> {
        let (arrived, result) = self.result()?;
        let parts = |field| {
            let content = result["content"].as_array().into_iter().flatten();
            content.filter_map(move |part: &Value| part.get::<&str>(field)?.as_str())
        };
        let text = Vec::from_iter(parts("text")).join("\n");
        ensure!(result["isError"] != true, "{text}");
        Ok(Reply {
            ms: ms_between(start, arrived),
            arrived,
            bytes: text.len(),
            text,
            image: parts("data").next().map(str::to_owned),
        })
    }

    pub fn mark_frames(&self) -> Result<()> {
        self.call("mark_frames", json!({})).map(drop)
    }

    /// Since the mark: how many frames, and the app's own time in drawing them.
    pub fn draws(&self) -> Result<(f64, f64)> {
        let report = self.call("get_frame_report", json!({"format": "json"}))?;
        let report = report.json()?;
        let frames = report["frame_count"].as_f64();
        let figures = frames.zip(report["app_draw_ms"]["mean"].as_f64());
        let (frames, mean) = figures.with_context(|| format!("no draw times in {report}"))?;
        Ok((frames, frames * mean))
    }

    fn request(&self, method: &str, params: Value) -> Result<Instant> {
        let id = self.last_id.get() + 1;
        self.last_id.set(id);
        let request = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
        self.server.send(&request.to_string())
    }

    fn result(&self) -> Result<(Instant, Value)> {
        loop {
            let (at, line) = self.server.line("")?;
            let mut message: Value = serde_json::from_str(&line)?;
            if message["id"] == self.last_id.get() && message["method"].is_null() {
                ensure!(message["error"].is_null(), "{}", message["error"]);
                return Ok((at, message["result"].take()));
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.server.hang_up();
    }
}

impl Reply {
    /// The reply, if its text has `wanted`.
    pub fn holding(self, wanted: &str) -> Result<Self> {
        let text = &self.text;
        ensure!(text.contains(wanted), "no {wanted:?} in: {text:.600}");
        Ok(self)
    }

    pub fn json(&self) -> Result<Value> {
        serde_json::from_str(&self.text).with_context(|| format!("not JSON: {:.600}", self.text))
    }

    pub fn image(&self) -> Result<Image> {
        let data = self.image.as_ref().context("the reply has no image")?;
        Ok(Image::from_png(&BASE64_STANDARD.decode(data)?)?)
    }
}
