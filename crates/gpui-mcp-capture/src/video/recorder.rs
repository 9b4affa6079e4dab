//! The thread that takes frames on time, and the handle that commands it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::recording::Recording;
use super::{Clock, Ending, Options, Sample, Summary};
use crate::{Error, Name, Result};

enum Command {
    Checkpoint(Sender<Result<Duration>>),
    Stop(Option<Name>, bool, Sender<Result<Summary>>),
    Quit,
}

/// A running recording. Dropping it saves what was recorded, and blocks until that is done.
///
/// A recording that ends by itself is saved at once, and [`stop`](Self::stop) then tells where.
pub struct Recorder {
    commands: Sender<Command>,
    thread: Option<JoinHandle<()>>,
}

impl Recorder {
    /// Starts recording, and returns once the first frame is encoded.
    ///
    /// `source` is called on the recorder's thread, and must return in a bounded time. An error
    /// from its first call is returned here; a later one counts as a dropped frame.
    pub fn start(
        options: Options,
        source: impl FnMut() -> Result<Sample> + Send + 'static,
    ) -> Result<Self> {
        Self::start_with_clock(options, source, Instant::now())
    }

    /// As [`start`](Self::start), in the time of `clock`.
    pub fn start_with_clock(
        options: Options,
        source: impl FnMut() -> Result<Sample> + Send + 'static,
        clock: impl Clock,
    ) -> Result<Self> {
        if !(1..=30).contains(&options.frames_per_second) {
            return Err(Error::InvalidArgument(format!(
                "frames_per_second is {}; choose from 1 to 30",
                options.frames_per_second
            )));
        }
        if let Some(name) = &options.name {
            options.folder.check_free(name, options.overwrite)?;
        }
        let (commands, inbox) = channel();
        let (reply, started) = channel();
        let run = move || match Worker::new(options, Box::new(source), Box::new(clock)) {
            Ok(worker) => {
                let _ = reply.send(Ok(()));
                worker.run(&inbox);
            }
            Err(error) => drop(reply.send(Err(error))),
        };
        let thread = thread::Builder::new()
            .name("gpui-mcp-video".into())
            .spawn(run)
            .map_err(|error| {
                Error::Io(format!(
                    "cannot start the recorder's thread ({error}); try again"
                ))
            })?;
        let recorder = Self {
            commands,
            thread: Some(thread),
        };
        answer(&started).map(|()| recorder)
    }

    /// Takes a frame now, whatever the frame rate, and gives its time in the video.
    pub fn checkpoint(&self) -> Result<Duration> {
        self.ask(Command::Checkpoint)
    }

    /// Takes a last frame and saves the video, as `name` if one is given.
    ///
    /// After an error the recording has ended but is kept, and this can be called again.
    pub fn stop(&self, name: Option<Name>, overwrite: bool) -> Result<Summary> {
        self.ask(|reply| Command::Stop(name, overwrite, reply))
    }

    fn ask<T>(&self, command: impl FnOnce(Sender<Result<T>>) -> Command) -> Result<T> {
        let (reply, replies) = channel();
        // A command that cannot be sent is dropped with `reply`, which `answer` reports.
        drop(self.commands.send(command(reply)));
        answer(&replies)
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        let _ = self.commands.send(Command::Quit);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn answer<T>(replies: &Receiver<Result<T>>) -> Result<T> {
    let crashed = |_| Error::Io("the recorder crashed; start a new recording".into());
    replies.recv().map_err(crashed)?
}

type Source = Box<dyn FnMut() -> Result<Sample>>;

struct Worker {
    recording: Recording,
    source: Source,
    clock: Box<dyn Clock>,
    origin: Duration,
    frames_per_second: u32,
    /// The number of the frame that is due next.
    next: u32,
}

impl Worker {
    fn new(options: Options, mut source: Source, clock: Box<dyn Clock>) -> Result<Self> {
        let first = match source()? {
            Sample::Frame(frame) => frame,
            Sample::Ended(why) => {
                return Err(Error::NotFound(format!(
                    "{why}, so there is nothing to record"
                )));
            }
        };
        let (origin, frames_per_second) = (clock.now(), options.frames_per_second);
        let recording = Recording::new(options, first)?;
        Ok(Self {
            recording,
            source,
            clock,
            origin,
            frames_per_second,
            next: 1,
        })
    }

    fn run(mut self, inbox: &Receiver<Command>) {
        loop {
            let command = if self.recording.is_running() {
                let due = Duration::from_secs(self.next.into()) / self.frames_per_second;
                inbox.recv_timeout(self.clock.wait_for(self.origin + due))
            } else {
                inbox.recv().map_err(Into::into)
            };
            match command {
                Err(RecvTimeoutError::Timeout) => self.tick(),
                Ok(Command::Checkpoint(reply)) => {
                    let _ = reply.send(self.take_frame(true).and_then(|()| self.recording.mark()));
                }
                Ok(Command::Stop(name, overwrite, reply)) => {
                    if let Err(error) = self.take_frame(false) {
                        self.recording.count_dropped(1, Some(error));
                    }
                    self.recording.end(Ending::Stopped, self.now());
                    let _ = reply.send(self.recording.save(name, overwrite));
                    continue;
                }
                Ok(Command::Quit) | Err(RecvTimeoutError::Disconnected) => break,
            }
            if !self.recording.is_running() {
                self.recording.rescue();
            }
        }
        self.recording.end(Ending::Stopped, self.now());
        self.recording.rescue();
    }

    fn now(&self) -> Duration {
        self.clock.now().saturating_sub(self.origin)
    }

    /// Takes the frame that is due now. Those that were due before it are dropped.
    fn tick(&mut self) {
        let current = ((self.now() * self.frames_per_second).as_secs() as u32).max(self.next);
        self.recording
            .count_dropped((current - self.next).into(), None);
        self.next = current + 1;
        if let Err(error) = self.take_frame(false) {
            self.recording.count_dropped(1, Some(error));
        }
    }

    fn take_frame(&mut self, key: bool) -> Result<()> {
        if self.recording.is_running() {
            let sample = catch_unwind(AssertUnwindSafe(&mut self.source))
                .unwrap_or_else(|_| Ok(Sample::Ended("taking a frame panicked".into())))?;
            match sample {
                Sample::Frame(frame) => self.recording.add(frame, self.now(), key),
                Sample::Ended(why) => self.recording.end(Ending::SourceEnded(why), self.now()),
            }
        }
        Ok(())
    }
}
