//! One driver's connection: checks its token, then answers one request at a time.

use crate::{
    bridge::{Deadline, RemoteBridge},
    requests::{self, Call, Response},
};
use gpui_mcp_protocol::{
    Envelope, Error, Hello, PROTOCOL_VERSION, Request, Result, error, framing, limits,
    transport::{self, Stream, StreamExt},
};
use serde_json::Value;
use std::io::{self, ErrorKind};
use subtle::ConstantTimeEq;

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

pub fn serve(mut stream: Stream, remote: &RemoteBridge, token: &str) {
    // Windows' pipes have no such timeout, so there a driver that takes no answer keeps its thread.
    let _ = stream.set_send_timeout(Some(limits::PEER_PATIENCE));
    let Some(hello) = greet(&stream, token) else {
        return;
    };
    let _client = Client::join(remote, hello.client);

    let mut response = Response::new(&PROTOCOL_VERSION);
    while send(&mut stream, response).is_ok() {
        response = match framing::read(&mut stream, limits::REQUEST_BYTES) {
            Ok(_) if remote.shared.state().stopped => return,
            Ok(bytes) => answer(&bytes, remote, &hello),
            Err(cause) if cause.kind() == ErrorKind::FileTooLarge => {
                let _ = send(&mut stream, Err(error!(Limit, "{cause}")));
                return;
            }
            Err(_) => return,
        };
    }
}

fn greet(stream: &Stream, token: &str) -> Option<Hello> {
    let read = |stream: &mut &Stream| framing::read(stream, limits::HELLO_BYTES);
    let bytes = transport::read_within(stream, limits::PEER_PATIENCE, read).ok()?;
    let hello: Envelope<Hello> = serde_json::from_slice(&bytes).ok()?;
    let knows_token = bool::from(hello.arguments.token.as_bytes().ct_eq(token.as_bytes()));
    (knows_token && hello.request == Hello::NAME).then_some(hello.arguments)
}

fn answer(bytes: &[u8], remote: &RemoteBridge, hello: &Hello) -> Result<Response> {
    let envelope: Envelope<Value> = serde_json::from_slice(bytes)
        .map_err(|cause| error!(InvalidArgument, "the request is malformed: {cause}"))?;
    let latest = gpui_mcp_protocol::now_ms() + 2 * limits::LONGEST_WAIT.as_millis() as u64;
    let call = Call {
        shared: &remote.shared,
        remote,
        client: hello.client,
        driver_version: hello.version,
        deadline: Deadline(envelope.deadline_ms.min(latest)),
    };
    requests::answer(call, &envelope.request, envelope.arguments)
}

/// Counts a driver's connections, and lets go of what it holds after the last.
struct Client<'a> {
    remote: &'a RemoteBridge,
    id: u64,
}

impl<'a> Client<'a> {
    fn join(remote: &'a RemoteBridge, id: u64) -> Self {
        let mut state = remote.shared.state();
        state.observing = true;
        *state.clients.entry(id).or_default() += 1;
        Self { remote, id }
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        let id = self.id;
        let mut state = self.remote.shared.state();
        state.clients.entry(id).and_modify(|count| *count -= 1);
        state.clients.retain(|_, count| *count > 0);
        let asker = state.picking.question.as_ref().map(|it| it.client);
        let holds = [state.actor, state.clock_holder, asker].contains(&Some(id))
            || (state.windows.values()).any(|window| window.held.is_used_by(id));
        if holds && !state.clients.contains_key(&id) {
            self.remote
                .post(move |bridge| requests::release(bridge, Some(id)));
        }
    }
}
