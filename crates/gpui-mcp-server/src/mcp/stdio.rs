//! MCP's stdio transport. Unlike rmcp's own, it answers a line that is not JSON, and reports
//! the end of input only once every request has its answer.

use rmcp::{
    ErrorData, RoleServer,
    model::{
        ClientJsonRpcMessage, ClientNotification, JsonRpcMessage, RequestId, ServerJsonRpcMessage,
    },
    transport::Transport,
};
use serde::Deserialize;
use serde_json::{Value, json};
use std::{
    collections::HashSet,
    io::{self, BufRead, Read, Write},
    sync::Arc,
    thread,
    time::Duration,
};
use tokio::sync::{Mutex, mpsc};
use tokio_util::sync::CancellationToken;

/// Room for the largest request that an app takes, with every character escaped.
const LINE_BYTES: usize = 4 * gpui_mcp_protocol::limits::REQUEST_BYTES;
/// How long calls may go on after the input has ended: enough for a default wait.
const LAST_CALLS: Duration = Duration::from_secs(6);

pub struct Stdio {
    input: mpsc::Receiver<ClientJsonRpcMessage>,
    unanswered: HashSet<RequestId>,
    output: Arc<Mutex<()>>,
    closed: CancellationToken,
    stop: CancellationToken,
}

impl Stdio {
    /// `stop` ends the input, and is itself cancelled when calls outlast the input for too long.
    pub fn open(stop: CancellationToken) -> Self {
        let (sender, input) = mpsc::channel(16);
        // Not one of tokio's threads, as nothing can interrupt a read of stdin.
        thread::spawn(move || read_messages(io::stdin().lock(), &sender));
        let closed = stop.child_token();
        tokio::spawn({
            let (closed, stop) = (closed.clone(), stop.clone());
            async move {
                closed.cancelled().await;
                tokio::time::sleep(LAST_CALLS).await;
                stop.cancel();
            }
        });
        Self {
            input,
            unanswered: HashSet::new(),
            output: Arc::default(),
            closed,
            stop,
        }
    }

    /// Cancelled when the input has ended.
    pub fn closed(&self) -> CancellationToken {
        self.closed.clone()
    }

    fn note(&mut self, message: &ClientJsonRpcMessage) {
        match message {
            JsonRpcMessage::Request(request) => drop(self.unanswered.insert(request.id.clone())),
            JsonRpcMessage::Notification(message) => {
                if let ClientNotification::CancelledNotification(cancelled) = &message.notification
                    && let Some(id) = &cancelled.params.request_id
                {
                    self.unanswered.remove(id);
                }
            }
            _ => {}
        }
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let answered = match &message {
            JsonRpcMessage::Response(response) => Some(&response.id),
            JsonRpcMessage::Error(error) => error.id.as_ref(),
            _ => None,
        };
        if let Some(id) = answered {
            self.unanswered.remove(id);
        }
        let (output, stop) = (self.output.clone(), self.stop.clone());
        async move {
            // The lock is fair, so messages leave in the order in which they were sent.
            let _turn = output.lock().await;
            let written = tokio::task::spawn_blocking(move || write_line(&message)).await?;
            // Nobody is left to read an answer.
            written.inspect_err(|_| stop.cancel())
        }
    }

    /// rmcp drops this future and calls again after every other event, each answer among them.
    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        let next = self.closed.run_until_cancelled(self.input.recv()).await;
        if let Some(message) = next.flatten() {
            self.note(&message);
            return Some(message);
        }
        self.closed.cancel();
        if !self.unanswered.is_empty() {
            self.stop.cancelled().await;
        }
        None
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn write_line(message: &impl serde::Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    let mut stdout = io::stdout().lock();
    stdout.write_all(&line)?;
    stdout.flush()
}

fn read_messages(
    mut input: impl BufRead,
    sender: &mpsc::Sender<ClientJsonRpcMessage>,
) -> io::Result<()> {
    loop {
        let mut line = Vec::new();
        let mut bounded = input.by_ref().take(LINE_BYTES as u64);
        if bounded.read_until(b'\n', &mut line)? == 0 {
            return Ok(());
        }
        let parsed = if line.len() == LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            let message = format!("limit: a message may have {LINE_BYTES} bytes; send less");
            Err((Value::Null, ErrorData::invalid_request(message, None)))
        } else {
            parse(&line)
        };
        match parsed {
            Ok(Some(message)) => {
                if sender.blocking_send(message).is_err() {
                    return Ok(());
                }
            }
            Ok(None) => {}
            // MCP allows no null as an id.
            Err((Value::Null, error)) => write_line(&json!({"jsonrpc": "2.0", "error": error}))?,
            Err((id, error)) => write_line(&json!({"jsonrpc": "2.0", "id": id, "error": error}))?,
        }
    }
}

/// Gives nothing for a line that needs no answer, and for a bad one the id to answer under.
fn parse(line: &[u8]) -> Result<Option<ClientJsonRpcMessage>, (Value, ErrorData)> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let line = line.trim_ascii();
    if line.is_empty() {
        return Ok(None);
    }
    let mut value: Value = serde_json::from_slice(line).map_err(|cause| {
        let message = format!("not JSON: {cause}. Send one JSON-RPC message on each line.");
        (Value::Null, ErrorData::parse_error(message, None))
    })?;
    // Some clients write null for a call without arguments, which rmcp refuses.
    if let Some(arguments @ Value::Null) = value.pointer_mut("/params/arguments") {
        *arguments = json!({});
    }
    let has = |key| value.get(key).is_some();
    match ClientJsonRpcMessage::deserialize(&value) {
        Ok(message @ JsonRpcMessage::Request(_)) => Ok(Some(message)),
        Ok(message @ JsonRpcMessage::Notification(_)) if !has("id") => Ok(Some(message)),
        // This server asks nothing, so no response is awaited.
        _ if has("result") || has("error") => Ok(None),
        _ if value["method"].is_string() && !has("id") => Ok(None),
        _ => {
            let id = Some(&value["id"]).filter(|id| id.is_string() || id.is_number());
            let message = "not a JSON-RPC request: send one object on each line, with \
                \"jsonrpc\": \"2.0\", a string or integer \"id\", a \"method\" and an object \
                as \"params\"";
            let error = ErrorData::invalid_request(message, None);
            Err((id.cloned().unwrap_or_default(), error))
        }
    }
}
