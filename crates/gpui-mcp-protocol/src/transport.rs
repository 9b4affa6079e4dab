//! The local connection: a Unix socket or a Windows named pipe, for one user only.

use crate::{Result, discovery::Folder, error};
use interprocess::local_socket::{GenericFilePath, ListenerOptions, prelude::*};
use std::{io, time::Duration};

pub use interprocess::local_socket::{Stream, traits::Stream as StreamExt};

pub struct Listener {
    socket: interprocess::local_socket::Listener,
    endpoint: String,
}

impl Listener {
    /// Listens under a name that no other app has.
    pub fn bind(folder: &Folder, name: &str) -> Result<Self> {
        let endpoint = system::endpoint(folder, name)?;
        let bind = || {
            let options =
                ListenerOptions::new().name(endpoint.as_str().to_fs_name::<GenericFilePath>()?);
            system::listen(options, &endpoint)
        };
        let socket = bind().map_err(|cause| error!(Io, "cannot listen on {endpoint}: {cause}"))?;
        Ok(Self { socket, endpoint })
    }

    pub fn endpoint(&self) -> &str {
        &self.endpoint
    }

    /// Waits for a connection. Another user's is [`io::ErrorKind::PermissionDenied`].
    pub fn accept(&self) -> io::Result<Stream> {
        self.socket.accept().and_then(system::check_client)
    }
}

/// Connects to an app of the same user.
pub fn connect(endpoint: &str) -> io::Result<Stream> {
    let stream = Stream::connect(endpoint.to_fs_name::<GenericFilePath>()?)?;
    system::check_listener(stream, endpoint)
}

/// Reads from the stream, and fails if the peer keeps that waiting for this long.
pub fn read_within<T>(
    stream: &Stream,
    patience: Duration,
    read: impl FnOnce(&mut &Stream) -> io::Result<T>,
) -> io::Result<T> {
    system::read_within(stream, patience, || read(&mut &*stream))
}

pub(crate) use system::remove_endpoint;

#[cfg(unix)]
mod system {
    use super::*;
    use std::{
        fs,
        os::unix::fs::{FileTypeExt, PermissionsExt},
    };

    /// `sockaddr_un` holds 104 bytes on macOS and 108 on Linux.
    const LONGEST_PATH: usize = 100;

    pub fn endpoint(folder: &Folder, name: &str) -> Result<String> {
        let inside = |folder: &Folder| {
            folder.create()?;
            let path = folder.path().join(format!("{name}.sock"));
            Ok(path
                .to_str()
                .filter(|path| path.len() <= LONGEST_PATH)
                .map(String::from))
        };
        if let Some(path) = inside(folder)? {
            return Ok(path);
        }
        let short = Folder::at(format!(
            "/tmp/gpui-mcp-{}",
            rustix::process::geteuid().as_raw()
        ));
        inside(&short)?.ok_or_else(|| error!(Io, "the socket name {name} is too long"))
    }

    /// The mode is set afterwards, as macOS cannot set it before; until then the
    /// private folder is the protection.
    pub fn listen(
        options: ListenerOptions<'_>,
        endpoint: &str,
    ) -> io::Result<interprocess::local_socket::Listener> {
        let socket = options.create_sync()?;
        fs::set_permissions(endpoint, fs::Permissions::from_mode(0o600))?;
        Ok(socket)
    }

    pub fn check_listener(stream: Stream, _: &str) -> io::Result<Stream> {
        check_client(stream)
    }

    pub fn check_client(stream: Stream) -> io::Result<Stream> {
        if stream.peer_creds()?.euid() == Some(rustix::process::geteuid().as_raw()) {
            Ok(stream)
        } else {
            Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "the peer is another user",
            ))
        }
    }

    pub fn read_within<T>(
        stream: &Stream,
        patience: Duration,
        read: impl FnOnce() -> io::Result<T>,
    ) -> io::Result<T> {
        // macOS refuses these once the peer has closed, and then the read does not wait.
        let _ = stream.set_recv_timeout(Some(patience));
        let outcome = read();
        let _ = stream.set_recv_timeout(None);
        outcome
    }

    /// Removes a socket on which nothing listens any more.
    pub fn remove_endpoint(endpoint: &str) {
        let is_socket = fs::symlink_metadata(endpoint).is_ok_and(|m| m.file_type().is_socket());
        if is_socket && connect(endpoint).is_err() {
            let _ = fs::remove_file(endpoint);
        }
    }
}

#[cfg(windows)]
mod system {
    use super::*;
    use interprocess::os::windows::{
        local_socket::ListenerOptionsExt, security_descriptor::SecurityDescriptor,
    };
    use std::{
        os::windows::io::{AsHandle, BorrowedHandle},
        sync::mpsc,
        thread,
    };

    pub fn endpoint(_: &Folder, name: &str) -> Result<String> {
        Ok(format!(r"\\.\pipe\gpui-mcp-{name}-{}", std::process::id()))
    }

    pub fn listen(
        options: ListenerOptions<'_>,
        _: &str,
    ) -> io::Result<interprocess::local_socket::Listener> {
        // A protected list with one entry: all access for the pipe's owner.
        let owner_only = SecurityDescriptor::deserialize(widestring::u16cstr!("D:P(A;;GA;;;OW)"))?;
        options.security_descriptor(owner_only).create_sync()
    }

    /// Any user can take the name of a pipe whose app has ended, so the name ends in the id of
    /// the process that must be serving it.
    pub fn check_listener(stream: Stream, endpoint: &str) -> io::Result<Stream> {
        let serving = stream.peer_creds()?.pid();
        if serving.is_some_and(|pid| endpoint.ends_with(&format!("-{pid}"))) {
            Ok(stream)
        } else {
            Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "another process has taken the pipe's name",
            ))
        }
    }

    /// The pipe's access list has already turned other users away.
    pub fn check_client(stream: Stream) -> io::Result<Stream> {
        Ok(stream)
    }

    /// A pipe has no timeouts, so another thread cuts it.
    pub fn read_within<T>(
        stream: &Stream,
        patience: Duration,
        read: impl FnOnce() -> io::Result<T>,
    ) -> io::Result<T> {
        let (reading, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            thread::Builder::new().spawn_scoped(scope, move || {
                if ended.recv_timeout(patience) == Err(mpsc::RecvTimeoutError::Timeout) {
                    disconnect(stream);
                }
            })?;
            let outcome = read();
            drop(reading);
            outcome
        })
    }

    #[allow(unsafe_code)]
    fn disconnect(Stream::NamedPipe(pipe): &Stream) {
        #[link(name = "kernel32")]
        unsafe extern "system" {
            safe fn DisconnectNamedPipe(pipe: BorrowedHandle<'_>) -> i32;
        }
        DisconnectNamedPipe(pipe.as_handle());
    }

    /// A pipe ends with its process.
    pub fn remove_endpoint(_: &str) {}
}
