//! `gpui-mcp background`: answers requests until it is stopped or has long been idle.

use super::{
    address::{Address, Record},
    detach,
    wire::{self, Answer, Message},
};
use crate::{
    flags::SessionFlags,
    stop::{WIND_DOWN, run_cancellable},
};
use gpui_mcp_driver::internal::{Control, Environment, Session};
use gpui_mcp_protocol::transport::{Listener, Stream};
use std::{
    io::{self, Write},
    path::PathBuf,
    sync::{
        Arc, Condvar, Mutex,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

pub const READY: &str = "ready";
const HEARTBEAT: Duration = Duration::from_millis(100);
/// How often it looks for a signal, for its record and at the time.
const ROUND: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_name = "SECONDS")]
    idle_timeout: u64,
    #[command(flatten)]
    session: SessionFlags,
}

struct Server {
    session: Arc<Session>,
    build: String,
    record: PathBuf,
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    /// One for each connection, by its number.
    callers: Vec<(usize, Control)>,
    last_used: Instant,
    /// It takes no more connections.
    closing: bool,
    /// The connections that asked it to stop. They learn that it has when the process ends.
    stoppers: Vec<Stream>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        detach::finish();
        let address = Address::new(self.session.project()?, self.session.words()?)?;
        let server = Arc::new(Server {
            session: self.session.open()?,
            build: wire::build()?,
            record: address.record_path(),
            state: Mutex::new(State {
                callers: Vec::new(),
                last_used: Instant::now(),
                closing: false,
                stoppers: Vec::new(),
            }),
            changed: Condvar::new(),
        });
        let name = format!(
            "shell-{}-{}",
            std::process::id(),
            gpui_mcp_protocol::now_ms()
        );
        let listener = Listener::bind(&address.folder()?, &name)?;
        let idle = Duration::from_secs(self.idle_timeout);
        let serving = server.clone();
        let served = run_cancellable(ROUND + WIND_DOWN * 2, move |signal| {
            // What a server that was killed has left.
            Record::withdraw(&serving.record);
            Record::publish(&serving.record, listener.endpoint())?;
            let accepting = serving.clone();
            thread::spawn(move || accepting.accept(&listener));
            // A caller that has gone no longer needs to hear it.
            let _ = writeln!(io::stdout(), "{READY}");
            serving.close_when_due(idle, signal);
            Ok(())
        });
        server.session.shutdown();
        served
    }
}

impl Server {
    fn accept(self: Arc<Self>, listener: &Listener) {
        for number in 0.. {
            let stream = match listener.accept() {
                Ok(stream) => stream,
                Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => continue,
                // Out of file descriptors, say, until a caller leaves.
                Err(_) => {
                    thread::sleep(HEARTBEAT);
                    continue;
                }
            };
            let (mut state, control) = (self.state.lock().unwrap(), Control::default());
            // Without a greeting, the caller knows that nothing was done.
            if state.closing {
                continue;
            }
            state.callers.push((number, control.clone()));
            let server = self.clone();
            thread::spawn(move || {
                let _ = server.converse(stream, control);
                let mut state = server.state.lock().unwrap();
                state.callers.retain(|(other, _)| *other != number);
                state.last_used = Instant::now();
                server.changed.notify_all();
            });
        }
    }

    fn converse(&self, mut stream: Stream, mut control: Control) -> io::Result<()> {
        wire::send(&mut stream, &self.build)?;
        loop {
            match wire::receive(&mut stream)? {
                Message::Environment(all) => {
                    control = control.with_environment(Environment::of(all))
                }
                Message::Request(request) => self.answer(request, &mut stream, &control)?,
                Message::Stop => {
                    self.state.lock().unwrap().stoppers.push(stream);
                    return Ok(());
                }
            }
        }
    }

    fn answer(
        &self,
        request: wire::Request,
        stream: &mut Stream,
        control: &Control,
    ) -> io::Result<()> {
        let (finish, finished) = mpsc::channel();
        let (session, shared) = (self.session.clone(), control.clone());
        thread::spawn(move || finish.send(request.serve(&session, &shared)).is_ok());
        loop {
            match finished.recv_timeout(HEARTBEAT) {
                Ok(done) => return wire::send(stream, &Answer::Done(done.map(wire::pack))),
                Err(RecvTimeoutError::Timeout) => {
                    wire::send(stream, &Answer::Working).inspect_err(|_| control.cancel())?
                }
                Err(RecvTimeoutError::Disconnected) => return Err(io::Error::other("a panic")),
            }
        }
    }

    fn close_when_due(&self, idle: Duration, signal: &Control) {
        let is_ours = || Record::read(&self.record).is_some_and(|it| it.pid == std::process::id());
        let mut state = self.state.lock().unwrap();
        loop {
            state = self.changed.wait_timeout(state, ROUND).unwrap().0;
            let is_idle = state.callers.is_empty() && state.last_used.elapsed() >= idle;
            // Without its record nobody could reach it, or stop it.
            if is_idle || !state.stoppers.is_empty() || signal.is_cancelled() || !is_ours() {
                break;
            }
        }
        state.closing = true;
        if is_ours() {
            Record::withdraw(&self.record);
        }
        state.callers.iter().for_each(|(_, call)| call.cancel());
        let is_busy = |state: &mut State| !state.callers.is_empty();
        drop(self.changed.wait_timeout_while(state, WIND_DOWN, is_busy));
    }
}
