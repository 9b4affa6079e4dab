//! Frees the background server from the terminal and the pipes of the call that starts it.

use std::process::Command;

/// In the caller, before the start.
#[cfg(not(windows))]
pub fn prepare(_: &mut Command) {}

/// In the caller, before the start.
#[cfg(windows)]
#[expect(unsafe_code)]
pub fn prepare(command: &mut Command) {
    use std::{
        io,
        os::windows::{io::AsRawHandle, process::CommandExt},
    };
    use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
    const NEW_PROCESS_GROUP: u32 = 0x200;
    const NO_WINDOW: u32 = 0x0800_0000;
    command.creation_flags(NEW_PROCESS_GROUP | NO_WINDOW);
    // A child inherits these beside its own, and a shell that reads them would wait for its end.
    let (input, output, errors) = (io::stdin(), io::stdout(), io::stderr());
    for handle in [
        input.as_raw_handle(),
        output.as_raw_handle(),
        errors.as_raw_handle(),
    ] {
        // SAFETY: it changes a flag of a handle of ours, and only fails on one that is not valid.
        unsafe { SetHandleInformation(handle, HANDLE_FLAG_INHERIT, 0) };
    }
}

/// In the server.
pub fn finish() {
    // It fails only in a group's leader, which a shell makes of a server started by hand.
    #[cfg(unix)]
    let _ = rustix::process::setsid();
}
