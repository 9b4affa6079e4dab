//! Unix: holds a child and its descendants in a process group that dies with us.
//!
//! The group's leader is a shell that reads a pipe whose other end only we hold. The kernel closes
//! that end however we die, SIGKILL included, and the shell then ends the group. Linux's
//! parent-death signal would not do: it misses grandchildren, and fires when a thread exits.

use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, getpgid, kill_process_group};

const WATCHDOG: &str = r#"
trap '' HUP INT PIPE TERM
signal() { [ -z "$child" ] || kill -s "$1" -- "-$child"; kill -s "$1" 0; }
echo
read -r child && read -r _
signal TERM
command -p sleep 1
[ -z "$1" ] || command -p rm -rf -- "$1"
signal KILL
"#;

pub(super) struct Tree {
    watchdog: Child,
    /// Wrappers such as `timeout` and `setsid` move to a group that has their own id.
    child: Option<Pid>,
}

impl Tree {
    pub(super) fn spawn(
        command: &mut Command,
        scratch: Option<&Path>,
    ) -> io::Result<(Self, Child)> {
        let watchdog = Command::new("/bin/sh")
            .args(["-c", WATCHDOG, "gpui-mcp-watchdog"])
            .args(scratch)
            .env_clear()
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let mut tree = Self {
            watchdog,
            child: None,
        };
        if let Some(mut ready) = tree.watchdog.stdout.take() {
            ready.read_exact(&mut [0])?;
        }
        let group = Pid::from_child(&tree.watchdog).as_raw_nonzero().get();
        let child = command.process_group(group).spawn()?;
        tree.child = Some(Pid::from_child(&child));
        if let Some(pipe) = &mut tree.watchdog.stdin {
            // One write, so that the shell never reads part of the id. It fails only when the
            // child has already killed its whole group.
            let _ = pipe.write_all(format!("{}\n", child.id()).as_bytes());
        }
        Ok((tree, child))
    }

    pub(super) fn terminate(&mut self) {
        self.signal(Signal::TERM);
    }

    pub(super) fn holds(&self, id: u32) -> bool {
        let process = i32::try_from(id).ok().and_then(Pid::from_raw);
        let group = process.and_then(|process| getpgid(Some(process)).ok());
        self.groups().any(|own| Some(own) == group)
    }

    fn groups(&self) -> impl Iterator<Item = Pid> {
        let watchdog = Pid::from_child(&self.watchdog);
        self.child.into_iter().chain([watchdog])
    }

    fn signal(&self, signal: Signal) {
        for group in self.groups() {
            // An error means that there is no such group, and so nothing to end.
            let _ = kill_process_group(group, signal);
        }
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        self.signal(Signal::KILL);
        let _ = self.watchdog.wait();
    }
}
