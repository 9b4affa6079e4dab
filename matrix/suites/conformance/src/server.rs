//! The real server, and an MCP client on its stdin and stdout. Calls may overlap.

use crate::{Image, PATIENCE, Reply, WAIT_MS};
use serde_json::{Value, json};
use std::{
    collections::HashSet,
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin, Command, Stdio},
    sync::{
        Arc, Condvar, Mutex, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
    thread,
};

pub struct Server {
    child: Child,
    input: Mutex<Option<ChildStdin>>,
    inbox: Arc<(Mutex<Inbox>, Condvar)>,
    next_id: AtomicU64,
}

#[derive(Default)]
struct Inbox {
    messages: Vec<Value>,
    /// Why nothing more will come.
    ended: Option<String>,
}

/// A call that has been sent.
pub struct Pending<'a> {
    server: &'a Server,
    pub id: u64,
    call: String,
}

impl Pending<'_> {
    #[track_caller]
    pub fn reply(self) -> Reply {
        Reply::new(self.call, &self.server.result_of(self.id))
    }
}

impl Server {
    /// Starts a [`crate::Desk::server_command`], and opens an MCP session.
    pub fn start(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let inbox = Arc::<(Mutex<Inbox>, Condvar)>::default();
        let filled = inbox.clone();
        thread::spawn(move || {
            let ended = output.lines().map_while(Result::ok).find_map(|line| {
                match serde_json::from_str::<Value>(&line) {
                    Ok(message) if message["jsonrpc"] == "2.0" => {
                        filled.0.lock().unwrap().messages.push(message);
                        filled.1.notify_all();
                        None
                    }
                    _ => Some(format!("wrote something other than MCP: {line}")),
                }
            });
            filled.0.lock().unwrap().ended = ended.or(Some("ended".into()));
            filled.1.notify_all();
        });
        let server = Self {
            input: Mutex::new(child.stdin.take()),
            child,
            inbox,
            next_id: AtomicU64::new(1),
        };
        let client = json!({"name": "conformance", "version": "1"});
        let hello =
            json!({"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": client});
        server.request("initialize", hello);
        server.notify("notifications/initialized", json!({}));
        server
    }

    /// The text of a call that must succeed.
    ///
    /// This, [`Self::json`] and [`Self::image`] give a tool that waits the longest
    /// `timeout_ms`, unless the arguments have one, so that a busy machine fails no test.
    #[track_caller]
    pub fn ok(&self, tool: &str, arguments: Value) -> String {
        self.call(tool, patient(tool, arguments)).ok()
    }

    /// The text of a call that must fail with `code`. The arguments are sent as they are.
    #[track_caller]
    pub fn err(&self, tool: &str, arguments: Value, code: &str) -> String {
        self.call(tool, arguments).err(code)
    }

    /// Calls a reading tool with `format: "json"`.
    #[track_caller]
    pub fn json(&self, tool: &str, mut arguments: Value) -> Value {
        arguments["format"] = "json".into();
        self.call(tool, patient(tool, arguments)).json()
    }

    #[track_caller]
    pub fn image(&self, tool: &str, arguments: Value) -> Image {
        self.call(tool, patient(tool, arguments)).image()
    }

    #[track_caller]
    pub fn click(&self, id: &str) -> String {
        self.ok("click_element", json!({"id": id}))
    }

    #[track_caller]
    pub fn tree(&self) -> String {
        self.ok("get_ui_tree", json!({}))
    }

    /// Waits for a frame with more patience than the tools that take no timeout have.
    #[track_caller]
    pub fn wait_for_frame(&self) {
        self.ok(
            "wait_for_element",
            json!({"id": "no-such-id", "absent": true}),
        );
    }

    /// An element's x, y, width and height.
    #[track_caller]
    pub fn bounds(&self, id: &str) -> [f64; 4] {
        let bounds = self.json("get_element_bounds", json!({"id": id}));
        ["x", "y", "width", "height"].map(|name| bounds[name].as_f64().expect(name))
    }

    /// Sends the arguments as they are.
    #[track_caller]
    pub fn call(&self, tool: &str, arguments: Value) -> Reply {
        self.begin(tool, arguments).reply()
    }

    /// Sends a call without waiting for its reply.
    pub fn begin(&self, tool: &str, arguments: Value) -> Pending<'_> {
        Pending {
            server: self,
            call: format!("{tool} {arguments}"),
            id: self.ask("tools/call", json!({"name": tool, "arguments": arguments})),
        }
    }

    /// The result of any MCP request, such as `resources/read`.
    #[track_caller]
    pub fn request(&self, method: &str, params: Value) -> Value {
        self.result_of(self.ask(method, params))
    }

    /// Sends a request, and gives its id.
    pub fn ask(&self, method: &str, params: Value) -> u64 {
        let id = self.next_id.fetch_add(1, Ordering::Relaxed);
        let message = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
        self.write_line(&message.to_string());
        id
    }

    pub fn notify(&self, method: &str, params: Value) {
        let message = json!({"jsonrpc": "2.0", "method": method, "params": params});
        self.write_line(&message.to_string());
    }

    pub fn write_line(&self, line: &str) {
        let mut input = self.input.lock().unwrap();
        let input = input.as_mut().expect("stdin is open");
        input.write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// Takes the first message from the server that `wanted` accepts, waiting for it.
    #[track_caller]
    pub fn message(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        let (inbox, filled) = &*self.inbox;
        let waiting =
            |inbox: &mut Inbox| inbox.ended.is_none() && !inbox.messages.iter().any(&wanted);
        let waited = filled.wait_timeout_while(inbox.lock().unwrap(), PATIENCE, waiting);
        let mut inbox = waited.unwrap().0;
        if let Some(index) = inbox.messages.iter().position(&wanted) {
            return inbox.messages.remove(index);
        }
        let fault = inbox.ended.clone().unwrap_or("did not answer".into());
        drop(inbox);
        panic!("the server {fault}");
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// Closes stdin, and checks that the server then exits with success.
    pub fn close(mut self) {
        self.input.lock().unwrap().take();
        crate::eventually("the server's exit", || {
            self.child.try_wait().unwrap().is_some()
        });
        assert!(self.child.wait().unwrap().success());
    }

    #[track_caller]
    fn result_of(&self, id: u64) -> Value {
        let mut answer = self.message(|message| message["id"] == id);
        assert!(answer["result"].is_object(), "{answer}");
        answer["result"].take()
    }
}

fn patient(tool: &str, mut arguments: Value) -> Value {
    if tools_that_wait().contains(tool) && arguments.get("timeout_ms").is_none() {
        arguments["timeout_ms"] = WAIT_MS.into();
    }
    arguments
}

fn tools_that_wait() -> &'static HashSet<String> {
    static NAMES: OnceLock<HashSet<String>> = OnceLock::new();
    NAMES.get_or_init(|| {
        let mut command = Command::new(crate::server_path());
        command.args(["--tools", "all"]);
        let listed = Server::start(command).request("tools/list", json!({}));
        let tools = listed["tools"].as_array().unwrap().iter();
        tools
            .filter(|tool| tool["inputSchema"]["properties"]["timeout_ms"].is_object())
            .map(|tool| tool["name"].as_str().unwrap().into())
            .collect()
    })
}

/// Kills it, with no chance to clean up. [`Server::close`] is the polite way.
impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
