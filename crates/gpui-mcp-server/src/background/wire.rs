//! What `gpui-mcp call` and the background server say to each other, as frames of JSON.
//!
//! The server opens with its [`build`]. That, [`Message::Stop`] and the end of the connection
//! that answers it must stay as they are, since they pass between versions.

use base64::prelude::*;
use gpui_mcp_driver::internal::{Control, Output, Session, Step};
use gpui_mcp_protocol::{Result, error, framing};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::{
    ffi::OsString,
    io::{self, Read, Write},
    time::UNIX_EPOCH,
};

const FRAME_BYTES: usize = 128 << 20;

#[derive(Deserialize, Serialize)]
pub enum Message {
    /// The caller's variables, for the requests that follow. It has no answer.
    Environment(Vec<(OsString, OsString)>),
    Request(Request),
    Stop,
}

/// What `gpui-mcp call` asks of a session, its own or a server's.
#[derive(Deserialize, Serialize)]
pub enum Request {
    Call(Step),
    Echo(Step),
    /// With the tool of the next call.
    CheckApps(Option<String>),
}

#[derive(Deserialize, Serialize)]
pub enum Answer {
    /// Sent while a call runs. It is by failing to send this that the server hears of Ctrl-C.
    Working,
    /// The text, and the images in Base64.
    Done(Result<(String, Vec<String>)>),
}

impl Request {
    pub fn serve(self, session: &Session, control: &Control) -> Result<Output> {
        match self {
            Self::Call(step) => session.call(&step.tool, Value::Object(step.arguments), control),
            Self::Echo(step) => Ok(session.echo(&step).into()),
            Self::CheckApps(next) => {
                (session.check_apps_before(next.as_deref())).map(|()| Output::default())
            }
        }
    }
}

pub fn pack(Output { text, images }: Output) -> (String, Vec<String>) {
    let images = images.iter().map(|png| BASE64_STANDARD.encode(png));
    (text, images.collect())
}

pub fn unpack((text, images): (String, Vec<String>)) -> Result<Output> {
    let images = images.iter().map(|png| BASE64_STANDARD.decode(png));
    let images = images.collect::<Result<_, _>>();
    let images = images.map_err(|_| error!(Io, "the background server sent a broken image"))?;
    Ok(Output { text, images })
}

pub fn send(stream: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    stream.write_all(&framing::encode(value, FRAME_BYTES)?)
}

pub fn receive<T: DeserializeOwned>(stream: &mut impl Read) -> io::Result<T> {
    Ok(serde_json::from_slice(&framing::read(
        stream,
        FRAME_BYTES,
    )?)?)
}

/// Tells this program from one that is installed in its place, even with the same version.
pub fn build() -> io::Result<String> {
    let file = std::env::current_exe()?.metadata()?;
    let written = file.modified()?.duration_since(UNIX_EPOCH);
    let (version, written) = (env!("CARGO_PKG_VERSION"), written.unwrap_or_default());
    Ok(format!("{version} {} {}", file.len(), written.as_nanos()))
}
