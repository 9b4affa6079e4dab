//! Private displays, as X11 and Wayland clients see them.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Command, Output};

use gpui_mcp_launch::Display;

use crate::{PATIENCE, is_role, role};

fn window_manager_query(display: &Display) -> Command {
    let mut command = Command::new("xprop");
    command.args(["-root", "_NET_SUPPORTING_WM_CHECK"]);
    display.apply(&mut command);
    command
}

fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_window_manager_is_there_only_when_asked_for() {
    let (managed, bare) = (Display::x11().unwrap(), Display::x11_bare().unwrap());
    assert_ne!(managed.name(), bare.name());
    let answer = |display| stdout(window_manager_query(display).output().unwrap());
    assert!(answer(&managed).contains("window id"));
    assert!(!answer(&bare).contains("window id"));
}

#[test]
fn a_client_needs_the_cookie_of_that_display() {
    let (display, other) = (Display::x11_bare().unwrap(), Display::x11_bare().unwrap());
    for authority in [other.authority(), Path::new("/dev/null")] {
        let mut query = window_manager_query(&display);
        let output = query.env("XAUTHORITY", authority).output().unwrap();
        assert!(!output.status.success(), "{output:?}");
    }
    let authority = display.authority().to_owned();
    drop(display);
    assert!(!authority.exists());
}

#[test]
fn a_wayland_client_finds_a_seat_and_no_x11() {
    let display = Display::wayland().unwrap();
    let mut command = Command::new("app");
    display.apply(&mut command);
    let env: HashMap<_, _> = command.get_envs().collect();
    let get = |name: &str| env[std::ffi::OsStr::new(name)];
    assert_eq!(get("DISPLAY"), None);

    let path = Path::new(get("XDG_RUNTIME_DIR").unwrap()).join(get("WAYLAND_DISPLAY").unwrap());
    let mut socket = UnixStream::connect(path).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let get_registry = [1_u32, (12 << 16) | 1, 2].map(u32::to_ne_bytes).concat();
    socket.write_all(&get_registry).unwrap();
    let mut globals = Vec::new();
    while !globals.ends_with(b"wl_seat") {
        let mut byte = [0];
        socket.read_exact(&mut byte).expect("no seat was announced");
        globals.extend(byte);
    }
}

#[test]
#[ignore = "the child process of another test"]
fn child_that_prints_an_error() {
    if is_role() {
        println!("{}", Display::x11().err().unwrap());
    }
}

#[test]
fn a_missing_server_names_its_package() {
    let mut child = role("display::child_that_prints_an_error");
    let printed = stdout(child.env("PATH", "/nonexistent").output().unwrap());
    assert!(printed.contains("apt-get install xvfb"), "{printed}");
}
