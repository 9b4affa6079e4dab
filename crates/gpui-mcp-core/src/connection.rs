//! One driver's connection: checks its token, then answers one request at a time.

use crate::{
    gesture, handlers,
    scene::Scene,
    shared::{Deadline, Shared},
};
use gpui_mcp_protocol::{
    Envelope, Error, Hello, PROTOCOL_VERSION, Request, Result, error, framing, limits,
    transport::{Stream, StreamExt},
};
use serde::Serialize;
use serde_json::Value;
use std::{
    io::{self, ErrorKind},
    sync::Arc,
};
use subtle::ConstantTimeEq;

/// An answer, ready to send.
pub struct Response {
    frame: Vec<u8>,
    attachment: Vec<u8>,
    /// Freed once the answer has left, so that the driver does not wait for that.
    _spent: Option<Arc<Scene>>,
}

impl Response {
    pub fn new(reply: &impl Serialize) -> Result<Self> {
        let frame = framing::encode(&Ok::<_, ()>(reply), limits::RESPONSE_BYTES);
        let frame = frame.map_err(|cause| error!(Limit, "the answer cannot be sent: {cause}"))?;
        Ok(Self {
            frame,
            attachment: Vec::new(),
            _spent: None,
        })
    }

    pub fn with(self, attachment: Vec<u8>) -> Self {
        Self { attachment, ..self }
    }

    pub fn then_free(self, _spent: Option<Arc<Scene>>) -> Self {
        Self { _spent, ..self }
    }
}

fn send(stream: &mut Stream, response: Result<Response>) -> io::Result<()> {
    match response {
        Ok(response) => framing::write_response(stream, response.frame, &response.attachment),
        Err(error) => {
            let frame = framing::encode(&Err::<(), Error>(error), limits::RESPONSE_BYTES)?;
            framing::write_response(stream, frame, &[])
        }
    }
}

pub fn turn_away(mut stream: Stream) {
    let most = limits::CONNECTIONS;
    let _ = send(
        &mut stream,
        Err(error!(
            Limit,
            "the app has {most} connections already; close some servers"
        )),
    );
}

pub fn serve(mut stream: Stream, shared: &Arc<Shared>, token: &str) {
    // Windows' pipes have no timeouts; there a silent peer keeps its one thread.
    let _ = stream.set_recv_timeout(Some(limits::PEER_PATIENCE));
    let _ = stream.set_send_timeout(Some(limits::PEER_PATIENCE));
    let Some(client) = greet(&mut stream, token) else {
        return;
    };
    let _ = stream.set_recv_timeout(None);
    let _client = Client::join(shared, client);

    let mut response = Response::new(&PROTOCOL_VERSION);
    while send(&mut stream, response).is_ok() {
        response = match framing::read(&mut stream, limits::REQUEST_BYTES) {
            Ok(_) if shared.state().stopped => return,
            Ok(bytes) => answer(&bytes, shared, client),
            Err(cause) if cause.kind() == ErrorKind::FileTooLarge => {
                let _ = send(&mut stream, Err(error!(Limit, "{cause}")));
                return;
            }
            Err(_) => return,
        };
    }
}

fn greet(stream: &mut Stream, token: &str) -> Option<u64> {
    let bytes = framing::read(stream, limits::HELLO_BYTES).ok()?;
    let hello: Envelope<Hello> = serde_json::from_slice(&bytes).ok()?;
    let knows_token = bool::from(hello.arguments.token.as_bytes().ct_eq(token.as_bytes()));
    (knows_token && hello.request == Hello::NAME).then_some(hello.arguments.client)
}

fn answer(bytes: &[u8], shared: &Shared, client: u64) -> Result<Response> {
    let envelope: Envelope<Value> = serde_json::from_slice(bytes)
        .map_err(|cause| error!(InvalidArgument, "the request is malformed: {cause}"))?;
    let latest = gpui_mcp_protocol::now_ms() + 2 * limits::LONGEST_WAIT.as_millis() as u64;
    let call = handlers::Call {
        shared,
        client,
        deadline: Deadline(envelope.deadline_ms.min(latest)),
    };
    handlers::answer(call, &envelope.request, envelope.arguments)
}

/// Counts a driver's connections, and lets go of its buttons after the last.
struct Client<'a> {
    shared: &'a Shared,
    id: u64,
}

impl<'a> Client<'a> {
    fn join(shared: &'a Shared, id: u64) -> Self {
        let mut state = shared.state();
        state.observing = true;
        *state.clients.entry(id).or_default() += 1;
        Self { shared, id }
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        let id = self.id;
        let mut state = self.shared.state();
        state.clients.entry(id).and_modify(|count| *count -= 1);
        state.clients.retain(|_, count| *count > 0);
        let holds = state
            .windows
            .values()
            .any(|window| window.hand.is_used_by(id));
        if holds && !state.clients.contains_key(&id) {
            self.shared
                .post(move |bridge| gesture::release(bridge, Some(id)));
        }
    }
}
