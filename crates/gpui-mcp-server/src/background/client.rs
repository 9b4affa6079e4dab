//! The caller's side of the background server: finding, starting, asking and stopping it.

use super::{
    address::{Address, Record},
    detach,
    server::READY,
    wire::{self, Answer, Message, Request},
};
use anyhow::{Context, bail};
use gpui_mcp_driver::internal::{Control, Output, SECRET_PREFIX};
use gpui_mcp_protocol::{
    Result,
    discovery::FOLDER_VARIABLE,
    error,
    transport::{self, Stream},
};
use std::{
    env,
    io::{self, BufRead, BufReader, Read},
    path::Path,
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

const GREETING: Duration = Duration::from_secs(20);

pub struct Client(Stream);

impl Client {
    /// The server that is running, if one is. One of another build is stopped, and is none.
    pub fn connect(address: &Address, notes: &mut Vec<String>) -> anyhow::Result<Option<Self>> {
        let Some((mut client, build)) = Self::greeted(address, &address.record_path())? else {
            return Ok(None);
        };
        if build != wire::build()? {
            client.stop();
            notes.push(
                "The background server was of another build of gpui-mcp, so it was stopped with its apps."
                    .into(),
            );
            return Ok(None);
        }
        wire::send(
            &mut client.0,
            &Message::Environment(env::vars_os().collect()),
        )
        .map_err(lost)?;
        Ok(Some(client))
    }

    /// Starts the server, unless another call has just done so.
    pub fn start(address: &Address, idle_s: u64, notes: &mut Vec<String>) -> anyhow::Result<Self> {
        let _starting = address.lock()?;
        if let Some(client) = Self::connect(address, notes)? {
            return Ok(client);
        }
        spawn(address, idle_s)?;
        let client = Self::connect(address, notes)?;
        notes.push(format!(
            "Calls from {} now share a background server. `gpui-mcp call --stop` ends it and its apps.",
            address.project.display()
        ));
        client.context("io: the background server ended as soon as it had started; try again")
    }

    /// A connection, and the build at its other end.
    fn greeted(address: &Address, path: &Path) -> anyhow::Result<Option<(Self, String)>> {
        let Some(Record { pid, endpoint, .. }) = Record::read(path) else {
            return Ok(None);
        };
        address.folder()?;
        let (greet, greeting) = mpsc::channel();
        thread::spawn(move || {
            let greeted = transport::connect(&endpoint).and_then(|mut stream| {
                let build = wire::receive(&mut stream)?;
                Ok((Self(stream), build))
            });
            greet.send(greeted.ok()).is_ok()
        });
        greeting.recv_timeout(GREETING).with_context(|| {
            format!("io: the background server (pid {pid}) does not answer; end that process")
        })
    }

    pub fn ask(&mut self, request: Request, control: &Control) -> Result<Output> {
        control.check()?;
        wire::send(&mut self.0, &Message::Request(request)).map_err(lost)?;
        loop {
            match wire::receive(&mut self.0).map_err(lost)? {
                Answer::Done(done) => return done.and_then(wire::unpack),
                Answer::Working if control.is_cancelled() => return Err(crate::stop::cancelled()),
                Answer::Working => {}
            }
        }
    }

    /// Returns once the server and its apps have ended. One that is ending already needs no more.
    fn stop(mut self) {
        let _ = wire::send(&mut self.0, &Message::Stop);
        let _ = self.0.read_to_end(&mut Vec::new());
    }
}

/// Stops the project's servers, whatever their flags, and says whether there was any.
pub fn stop_all(address: &Address) -> anyhow::Result<bool> {
    let mut any = false;
    for path in address.all_record_paths() {
        if let Some((client, _)) = Client::greeted(address, &path)? {
            client.stop();
            any = true;
        }
    }
    Ok(any)
}

fn lost(cause: io::Error) -> gpui_mcp_protocol::Error {
    error!(
        Io,
        "the background server broke off ({cause}), so the call may have been done in part; \
         look at the app before you send more"
    )
}

/// Returns once it listens.
fn spawn(address: &Address, idle_s: u64) -> anyhow::Result<()> {
    let mut command = Command::new(env::current_exe()?);
    command.args(["background", "--idle-timeout", &idle_s.to_string()]);
    command.args(&address.flags).current_dir(&address.project);
    command.env(FOLDER_VARIABLE, address.discovery().path());
    // Each call brings its own.
    for (name, _) in env::vars_os() {
        if name
            .to_string_lossy()
            .to_uppercase()
            .starts_with(SECRET_PREFIX)
        {
            command.env_remove(name);
        }
    }
    command.stdin(Stdio::null());
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    detach::prepare(&mut command);
    let mut server = command.spawn().with_context(|| {
        format!(
            "io: cannot start a background server in {}",
            address.project.display()
        )
    })?;
    let mut line = String::new();
    if let Some(output) = server.stdout.take() {
        BufReader::new(output).read_line(&mut line)?;
    }
    if line.trim_end() == READY {
        return Ok(());
    }
    let ended = server.wait_with_output()?;
    match String::from_utf8_lossy(&ended.stderr).trim() {
        "" => bail!(
            "io: the background server ended at its start ({})",
            ended.status
        ),
        cause => bail!("{cause}"),
    }
}
