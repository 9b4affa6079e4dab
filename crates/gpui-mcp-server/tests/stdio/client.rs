//! An MCP client that writes the wire by hand, so that it can also write it wrongly.

use crate::home::Home;
use serde_json::{Value, json};
use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::Duration,
};

/// Only turns a hang into a failure.
pub const PATIENCE: Duration = Duration::from_secs(90);
pub const HANDSHAKE_VERSIONS: [&str; 4] = ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"];
/// Has no handshake: each request names it, with the client's capabilities.
pub const INLINE_VERSION: &str = "2026-07-28";

pub struct Client {
    pub server: Child,
    input: Option<ChildStdin>,
    lines: Receiver<String>,
    /// What has arrived and not been asked for, oldest first.
    pub unclaimed: Vec<Value>,
    meta: Option<Value>,
    last_id: u64,
}

pub fn tasks_capability() -> Value {
    json!({"extensions": {"io.modelcontextprotocol/tasks": {}}})
}

impl Client {
    pub fn spawn(home: &Home, flags: &[&str]) -> Self {
        let mut server = home.command(flags).spawn().unwrap();
        let output = BufReader::new(server.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            output
                .lines()
                .try_for_each(|line| sender.send(line.unwrap()))
        });
        Self {
            input: server.stdin.take(),
            server,
            lines,
            unclaimed: Vec::new(),
            meta: None,
            last_id: 0,
        }
    }

    pub fn start(home: &Home, flags: &[&str]) -> Self {
        let mut client = Self::spawn(home, flags);
        client.open("2025-11-25", json!({}));
        client
    }

    /// Opens the session as that version does, and gives what the server says of itself.
    pub fn open(&mut self, version: &str, capabilities: Value) -> Value {
        let info = json!({"name": "test", "version": "1"});
        if version == INLINE_VERSION {
            self.meta = Some(json!({
                "io.modelcontextprotocol/protocolVersion": version,
                "io.modelcontextprotocol/clientInfo": info,
                "io.modelcontextprotocol/clientCapabilities": capabilities,
            }));
            return self.result("server/discover", json!({}));
        }
        self.meta = None;
        let hello =
            json!({"protocolVersion": version, "capabilities": capabilities, "clientInfo": info});
        let result = self.result("initialize", hello);
        self.notify("notifications/initialized", json!({}));
        result
    }

    pub fn write_line(&mut self, line: &[u8]) {
        let input = self.input.as_mut().unwrap();
        input.write_all(&[line, b"\n"].concat()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        let message = json!({"jsonrpc": "2.0", "method": method, "params": params});
        self.write_line(message.to_string().as_bytes());
    }

    /// Sends a request, and gives its id.
    pub fn ask(&mut self, method: &str, mut params: Value) -> u64 {
        self.last_id += 1;
        if let Some(meta) = &self.meta {
            params["_meta"] = meta.clone();
        }
        let id = self.last_id;
        let message = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
        self.write_line(message.to_string().as_bytes());
        id
    }

    pub fn begin(&mut self, tool: &str, arguments: Value) -> u64 {
        self.ask("tools/call", json!({"name": tool, "arguments": arguments}))
    }

    /// Every line of stdout passes through here, so every test checks that it holds only MCP.
    fn read(&mut self) -> bool {
        let line = match self.lines.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Disconnected) => return false,
            line => line.expect("the server hangs"),
        };
        let message: Value = serde_json::from_str(&line).expect(&line);
        assert_eq!(message["jsonrpc"], "2.0", "{line}");
        self.unclaimed.push(message);
        true
    }

    pub fn next(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(index) = self.unclaimed.iter().position(&wanted) {
                return self.unclaimed.remove(index);
            }
            assert!(self.read(), "the server ended after {:?}", self.unclaimed);
        }
    }

    pub fn answer(&mut self, id: u64) -> Value {
        self.next(|message| message["id"] == id)
    }

    pub fn notification(&mut self, method: &str) -> Value {
        self.next(|message| message["method"] == method)["params"].take()
    }

    pub fn result(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let mut answer = self.answer(id);
        assert!(answer["result"].is_object(), "{method}: {answer}");
        answer["result"].take()
    }

    pub fn error(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let mut answer = self.answer(id);
        assert!(answer["error"].is_object(), "{method}: {answer}");
        answer["error"].take()
    }

    pub fn call(&mut self, tool: &str, arguments: Value) -> Result<String, String> {
        let id = self.begin(tool, arguments);
        outcome(&self.answer(id)["result"])
    }

    pub fn tools(&mut self) -> Vec<Value> {
        serde_json::from_value(self.result("tools/list", json!({}))["tools"].take()).unwrap()
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Reads all that is left, and checks that the server exits by itself with success.
    pub fn wait_for_exit(&mut self) {
        while self.read() {}
        assert!(self.server.wait().unwrap().success());
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

/// The text of a tool's result.
#[track_caller]
pub fn outcome(result: &Value) -> Result<String, String> {
    assert_eq!(result.get("structuredContent"), None);
    let Some(text) = result["content"][0]["text"].as_str() else {
        panic!("not a tool's result: {result}");
    };
    if result["isError"] == true {
        Err(text.into())
    } else {
        Ok(text.into())
    }
}
