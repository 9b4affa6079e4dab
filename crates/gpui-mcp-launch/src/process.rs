//! A child process whose output is kept and whose descendants end with it, or with us.

mod output;
#[cfg_attr(unix, path = "process/group.rs")]
#[cfg_attr(windows, path = "process/job.rs")]
mod tree;

use std::io::{BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::{Error, Home};
use output::Output;
pub use output::{Line, Stream};
use tree::Tree;

/// How long a process may take to end by itself once it has been asked to.
const GRACE: Duration = Duration::from_secs(2);

/// A supervised child. It and its descendants end when it exits, when this value is dropped,
/// and when the current process dies, however abruptly.
///
/// On Unix a descendant that detaches itself into a process group of its own, as a daemon does,
/// is not followed.
pub struct Process {
    id: u32,
    program: String,
    shared: Arc<Shared>,
}

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

struct State {
    /// Dropping it kills whatever is left.
    tree: Option<Tree>,
    output: Output,
    open_streams: usize,
    status: Option<ExitStatus>,
}

impl Process {
    /// Starts `command` with no stdin, keeping its most recent lines of stdout and stderr.
    pub fn spawn(command: Command) -> Result<Self, Error> {
        Self::spawn_owning(command, None)
    }

    /// As [`Self::spawn`], with this home, which is removed if the current process dies first.
    pub fn spawn_at_home(mut command: Command, home: &Home) -> Result<Self, Error> {
        home.apply(&mut command);
        Self::spawn_owning(command, Some(home.path()))
    }

    /// Starts `command` with no stdin, leaving its stdout and stderr as the caller set them.
    pub fn spawn_uncaptured(mut command: Command) -> Result<Self, Error> {
        command.stdin(Stdio::null());
        Self::start(command, None)
    }

    /// Starts `command` with its three streams as the caller set them, and removes the folder
    /// `scratch` if the current process dies first.
    pub fn spawn_redirected(command: Command, scratch: &Path) -> Result<Self, Error> {
        Self::start(command, Some(scratch))
    }

    /// As [`Self::spawn`], and removes the folder `scratch` if the current process dies first.
    pub(crate) fn spawn_owning(
        mut command: Command,
        scratch: Option<&Path>,
    ) -> Result<Self, Error> {
        command.stdin(Stdio::null());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        Self::start(command, scratch)
    }

    fn start(mut command: Command, scratch: Option<&Path>) -> Result<Self, Error> {
        let program = command.get_program().to_string_lossy().into_owned();
        let (tree, mut child) =
            Tree::spawn(&mut command, scratch).map_err(|cause| Error::Spawn {
                program: program.clone(),
                cause,
            })?;
        let shared = Arc::new(Shared {
            state: Mutex::new(State {
                tree: Some(tree),
                output: Output::default(),
                open_streams: 0,
                status: None,
            }),
            changed: Condvar::new(),
        });
        if let Some(pipe) = child.stdout.take() {
            shared.capture(Stream::Stdout, pipe);
        }
        if let Some(pipe) = child.stderr.take() {
            shared.capture(Stream::Stderr, pipe);
        }
        let id = child.id();
        let reaper = shared.clone();
        thread::spawn(move || reaper.reap(child));
        Ok(Self {
            id,
            program,
            shared,
        })
    }

    /// The operating system's id of the child.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Whether the process `id` is the child, or a descendant that would end with it.
    pub fn holds(&self, id: u32) -> bool {
        let state = self.shared.lock();
        state.tree.as_ref().is_some_and(|tree| tree.holds(id))
    }

    /// The most recent lines of output, oldest first.
    pub fn lines(&self) -> Vec<Line> {
        self.shared.lock().output.lines().cloned().collect()
    }

    /// The first kept line that `wanted` accepts, waiting for it if need be.
    /// Fails, with the last output, when the process ends first or `timeout` passes.
    pub fn wait_for_line(
        &self,
        timeout: Duration,
        mut wanted: impl FnMut(&Line) -> bool,
    ) -> Result<Line, Error> {
        let mut found = None;
        let mut next = 0;
        drop(self.shared.wait_until(timeout, |state| {
            let mut unseen = state.output.lines().filter(|line| line.number >= next);
            found = unseen.find(|line| wanted(line)).cloned();
            next = state.output.count();
            found.is_some() || state.status.is_some()
        }));
        found.ok_or_else(|| self.not_ready(timeout))
    }

    /// The error for having waited `timeout` on this process in vain.
    pub(crate) fn not_ready(&self, timeout: Duration) -> Error {
        let state = self.shared.lock();
        let (program, output) = (self.program.clone(), state.output.tail());
        match state.status {
            Some(status) => Error::Exited {
                program,
                status,
                output,
            },
            None => Error::TimedOut {
                program,
                timeout,
                output,
            },
        }
    }

    /// How the child ended, or `None` while it runs. Once this is known its output is complete.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        self.shared.lock().status
    }

    /// Waits up to `timeout` for the child to end. `Duration::MAX` waits for good.
    pub fn wait(&self, timeout: Duration) -> Option<ExitStatus> {
        let ended = |state: &State| state.status.is_some();
        self.shared.wait_until(timeout, ended).status
    }

    /// Asks the child and its descendants to end, and kills them after two seconds.
    /// `None` means that even killing did not end the child.
    pub fn stop(&self) -> Option<ExitStatus> {
        if let Some(tree) = &mut self.shared.lock().tree {
            tree.terminate();
        }
        self.wait(GRACE).or_else(|| {
            self.shared.lock().tree = None;
            self.wait(GRACE * 15)
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_until(
        &self,
        timeout: Duration,
        mut done: impl FnMut(&State) -> bool,
    ) -> MutexGuard<'_, State> {
        self.changed
            .wait_timeout_while(self.lock(), timeout, |state| !done(state))
            .unwrap_or_else(PoisonError::into_inner)
            .0
    }

    fn capture(self: &Arc<Self>, stream: Stream, pipe: impl Read + Send + 'static) {
        self.lock().open_streams += 1;
        let shared = self.clone();
        thread::spawn(move || {
            let mut pipe = BufReader::new(pipe);
            while let Some(text) = output::read_line(&mut pipe) {
                shared.lock().output.push(stream, text);
                shared.changed.notify_all();
            }
            shared.lock().open_streams -= 1;
            shared.changed.notify_all();
        });
    }

    fn reap(&self, mut child: Child) {
        // Waiting fails only when SIGCHLD is ignored: the child is gone and its status with it.
        let status = child.wait().unwrap_or_default();
        self.lock().tree = None;
        // Bounded, because a descendant that detached itself may hold the pipes open.
        self.wait_until(GRACE, |state| state.open_streams == 0)
            .status = Some(status);
        self.changed.notify_all();
    }
}
