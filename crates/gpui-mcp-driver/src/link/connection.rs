//! Connections to one app. Each has a thread that does its blocking input and
//! output, since a Windows pipe has no timeouts and a stopped process never answers.

use crate::limits::SLICE;
use gpui_mcp_protocol::{
    Delivered, Envelope, Error, Hello, PROTOCOL_VERSION, Result, bail, discovery::Record, error,
    framing, limits, now_ms, transport,
};
use std::{
    io::{self, ErrorKind, Read, Write},
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::Duration,
};

const MOST_OPEN: usize = limits::CONNECTIONS / 2;
const MOST_IDLE: usize = 3;
/// How systems fail a write to a connection that the other side has closed.
const CLOSED: [ErrorKind; 3] = [
    ErrorKind::BrokenPipe,
    ErrorKind::ConnectionReset,
    ErrorKind::NotConnected,
];

/// The JSON of a reply, and its attachment.
pub type Answer = (Vec<u8>, Vec<u8>);

/// Why a request got no answer.
pub enum Fault {
    /// Nothing listens any more.
    Gone,
    Silent,
    /// It hung up on the greeting, as it does for a wrong token and while it ends.
    TurnedAway,
    Other(Error),
}

pub struct Pool {
    endpoint: Arc<Endpoint>,
    /// These stay open, since the app lets go of held buttons when the last one closes.
    idle: Mutex<Vec<Connection>>,
}

struct Endpoint {
    name: String,
    hello: Hello,
}

struct Connection {
    requests: Sender<Vec<u8>>,
    answers: Receiver<Result<Answer, Fault>>,
}

impl Pool {
    pub fn new(record: &Record, client: u64) -> Self {
        let hello = Hello {
            version: PROTOCOL_VERSION,
            token: record.token.clone(),
            client,
        };
        let endpoint = Arc::new(Endpoint {
            name: record.endpoint.clone(),
            hello,
        });
        Self {
            endpoint,
            idle: Mutex::default(),
        }
    }

    /// Sends one frame. It is never sent twice, as the app may have acted on it. After `patience`
    /// the answer is awaited for as long as `is_coming`.
    pub fn exchange(
        &self,
        frame: Vec<u8>,
        patience: Duration,
        is_coming: &dyn Fn() -> bool,
    ) -> Result<Answer, Fault> {
        let idle = self.idle.lock().unwrap().pop();
        let connection = idle.map_or_else(|| self.open(), Ok).map_err(Fault::Other)?;
        // A thread that could not connect has ended, and left the reason as its answer.
        let _ = connection.requests.send(frame);
        let mut answer = connection.answers.recv_timeout(patience);
        while matches!(answer, Err(RecvTimeoutError::Timeout)) && is_coming() {
            answer = connection.answers.recv_timeout(SLICE);
        }
        let answer = match answer {
            Ok(answer) => answer?,
            Err(RecvTimeoutError::Timeout) => return Err(Fault::Silent),
            Err(RecvTimeoutError::Disconnected) => return Err(Fault::Gone),
        };
        let mut idle = self.idle.lock().unwrap();
        if idle.len() < MOST_IDLE {
            idle.push(connection);
        }
        Ok(answer)
    }

    fn open(&self) -> Result<Connection> {
        // Each connection's thread holds one reference for as long as it lives.
        if Arc::strong_count(&self.endpoint) > MOST_OPEN {
            bail!(
                Limit,
                "{MOST_OPEN} requests to this app are unanswered; let some end first"
            );
        }
        let (requests, inbox) = mpsc::channel();
        let (outbox, answers) = mpsc::channel();
        let endpoint = self.endpoint.clone();
        let serve = move || {
            if let Err(fault) = endpoint.serve(inbox, &outbox) {
                let _ = outbox.send(Err(fault));
            }
        };
        let thread = std::thread::Builder::new()
            .name("gpui-mcp connection".into())
            .spawn(serve);
        thread.map_err(|cause| error!(Io, "cannot start a thread: {cause}"))?;
        Ok(Connection { requests, answers })
    }
}

impl Endpoint {
    fn serve(
        &self,
        inbox: Receiver<Vec<u8>>,
        outbox: &Sender<Result<Answer, Fault>>,
    ) -> Result<(), Fault> {
        let mut stream = self.greet()?;
        for frame in inbox {
            let answer = round_trip(&mut stream, &frame).map_err(|cause| self.explain(cause))?;
            let _ = outbox.send(Ok(answer));
        }
        Ok(())
    }

    fn connect(&self) -> Result<transport::Stream, Fault> {
        transport::connect(&self.name).map_err(|cause| match cause.kind() {
            ErrorKind::NotFound | ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset => {
                Fault::Gone
            }
            ErrorKind::PermissionDenied => {
                Fault::Other(error!(Denied, "cannot connect to the app: {cause}"))
            }
            _ => Fault::Other(error!(Io, "cannot connect to the app: {cause}")),
        })
    }

    fn greet(&self) -> Result<transport::Stream, Fault> {
        let mut stream = self.connect()?;
        let deadline = now_ms() + limits::PEER_PATIENCE.as_millis() as u64;
        let hello = framing::encode(&Envelope::new(&self.hello, deadline), limits::HELLO_BYTES);
        let answer = hello.and_then(|hello| round_trip(&mut stream, &hello));
        let (reply, _) = answer.map_err(|_| Fault::TurnedAway)?;
        decode::<u32>(&reply).map_err(Fault::Other)?;
        Ok(stream)
    }

    /// Tells an app that has ended from one that only dropped this connection.
    fn explain(&self, cause: io::Error) -> Fault {
        if cause.kind() == ErrorKind::FileTooLarge {
            return Fault::Other(error!(Limit, "the app's answer is too large: {cause}"));
        }
        self.greet().err().unwrap_or_else(|| {
            let fault = error!(Io, "the app dropped the connection ({cause})");
            Fault::Other(fault.after(Delivered::Partly))
        })
    }
}

fn round_trip(stream: &mut (impl Read + Write), frame: &[u8]) -> io::Result<Answer> {
    match stream.write_all(frame) {
        Ok(()) => framing::read_response(stream),
        // An app that refuses says why and closes, without waiting for all of the request.
        Err(cause) if CLOSED.contains(&cause.kind()) => framing::read_response(stream),
        Err(cause) => Err(cause),
    }
}

pub fn decode<T: serde::de::DeserializeOwned>(reply: &[u8]) -> Result<T> {
    serde_json::from_slice::<Result<T>>(reply).map_err(|cause| {
        error!(
            Io,
            "cannot read the app's answer ({cause}); update gpui-mcp in the app and here"
        )
    })?
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use gpui_mcp_protocol::Code;
    use std::os::unix::net::UnixStream;

    #[test]
    fn a_refusal_is_read_though_the_app_closed_before_the_request() {
        let (mut ours, mut apps) = UnixStream::pair().unwrap();
        let refusal = framing::encode(&Err::<(), _>(error!(Limit, "full")), usize::MAX);
        framing::write_response(&mut apps, refusal.unwrap(), &[]).unwrap();
        drop(apps);
        let (reply, _) = round_trip(&mut ours, b"hello").unwrap();
        assert_eq!(decode::<u32>(&reply).unwrap_err().code, Code::Limit);
    }
}
