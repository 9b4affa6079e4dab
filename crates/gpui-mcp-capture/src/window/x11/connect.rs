//! A connection to the app's X display, on which no wait is endless.

use std::io;
use std::path::Path;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::net::{AddressFamily, getsockname};
use x11rb::errors::ConnectError;
use x11rb::reexports::x11rb_protocol::parse_display::parse_display;
use x11rb::rust_connection::{DefaultStream, PollMode, RustConnection, Stream};
use x11rb::utils::RawFdContainer;

use super::authority;
use crate::{Error, Result};

/// How long the server may stay silent. Another client can grab it for as long as it likes.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) type Connection = RustConnection<BoundedStream>;

pub(super) fn connect(display: &str, authority: Option<&Path>) -> Result<Connection> {
    let parsed = parse_display(Some(display)).map_err(|_| {
        Error::InvalidArgument(format!(
            "{display:?} is not an X display; one looks like \":0\""
        ))
    })?;
    let unreachable = |cause: &dyn std::fmt::Display| {
        Error::Io(format!(
            "cannot connect to X display {display} ({cause}); \
             check that it runs, and that gpui-mcp is on the same machine as the app"
        ))
    };
    // A local display's list ends with TCP, which would only hide why its socket failed.
    let address = parsed
        .connect_instruction()
        .next()
        .ok_or_else(|| unreachable(&"no address"))?;
    let (stream, peer) = DefaultStream::connect(&address).map_err(|error| unreachable(&error))?;

    // Like Xlib, go on without a cookie when the file is no use: many servers ask for none.
    let (cookie, source) = match authority {
        None => (None, "the app named no authority file".to_owned()),
        Some(path) => match authority::cookie(path, &peer, parsed.display) {
            Ok(cookie) => (
                cookie,
                format!("{} holds no valid cookie for it", path.display()),
            ),
            Err(error) => (None, format!("cannot read {}: {error}", path.display())),
        },
    };
    let (scheme, data) = cookie
        .map(|data| (authority::SCHEME.to_vec(), data))
        .unwrap_or_default();
    let screen = parsed.screen.into();
    RustConnection::connect_to_stream_with_auth_info(BoundedStream(stream), screen, scheme, data)
        .map_err(|error| match error {
            ConnectError::SetupFailed(_) | ConnectError::SetupAuthenticate(_) => {
                Error::Denied(format!(
                    "X display {display} refused the connection, and {source}; \
                     start the app with XAUTHORITY set to the display's authority file"
                ))
            }
            error => unreachable(&error),
        })
}

/// `x11rb`'s stream, with a timeout.
pub(super) struct BoundedStream(DefaultStream);

impl BoundedStream {
    /// Whether this is a Unix socket, the only kind that can carry a file descriptor.
    pub(super) fn is_local(&self) -> bool {
        getsockname(&self.0).is_ok_and(|address| address.address_family() == AddressFamily::UNIX)
    }

    /// Returns when there may be something to read, or after `timeout`.
    pub(super) fn wait_for_input(&self, timeout: Duration) -> io::Result<()> {
        self.wait(PollFlags::IN, timeout.min(PATIENCE)).map(drop)
    }

    /// False when the time ran out.
    fn wait(&self, flags: PollFlags, timeout: Duration) -> io::Result<bool> {
        let timeout = Timespec::try_from(timeout).map_err(io::Error::other)?;
        match poll(&mut [PollFd::new(&self.0, flags)], Some(&timeout)) {
            Ok(ready) => Ok(ready > 0),
            Err(Errno::INTR) => Ok(true),
            Err(error) => Err(error.into()),
        }
    }
}

impl Stream for BoundedStream {
    fn poll(&self, mode: PollMode) -> io::Result<()> {
        let mut flags = PollFlags::empty();
        flags.set(PollFlags::IN, mode.readable());
        flags.set(PollFlags::OUT, mode.writable());
        if self.wait(flags, PATIENCE)? {
            return Ok(());
        }
        Err(io::Error::new(
            io::ErrorKind::TimedOut,
            format!("no answer for {PATIENCE:?}"),
        ))
    }

    fn read(&self, buf: &mut [u8], fds: &mut Vec<RawFdContainer>) -> io::Result<usize> {
        self.0.read(buf, fds)
    }

    fn write(&self, buf: &[u8], fds: &mut Vec<RawFdContainer>) -> io::Result<usize> {
        self.0.write(buf, fds)
    }
}
