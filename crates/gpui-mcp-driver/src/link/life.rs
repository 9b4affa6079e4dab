//! What is known of one run of an app apart from its answers: its panics, and how it ended.

use crate::args::quote::quote_within;
use gpui_mcp_launch::Process;
use gpui_mcp_protocol::discovery::{Folder, Record, Watched};
use std::{
    process::ExitStatus,
    sync::{
        Arc, Mutex, OnceLock, Weak,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant, SystemTime},
};

/// An app's connections close a moment before its exit can be seen.
pub const EXIT_LAG: Duration = Duration::from_secs(3);
/// Nothing announces that the lock on a record is gone.
const POLL: Duration = Duration::from_millis(5);

pub struct Life {
    folder: Folder,
    target_id: String,
    pid: u32,
    record: Option<Watched>,
    /// The command that started the app, if this session did.
    process: OnceLock<Weak<Process>>,
    /// The time of the last panic that is no news.
    known_panic: Mutex<Option<SystemTime>>,
    end_is_known: AtomicBool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Clean,
    /// It panicked, was killed or reported a failure, or nothing shows that it did not.
    Abrupt,
}

impl Life {
    pub fn new(record: &Record, folder: Folder) -> Self {
        Self {
            target_id: record.target_id.clone(),
            pid: record.pid,
            record: folder.watch(&record.target_id),
            process: OnceLock::new(),
            known_panic: Mutex::new(folder.panic_time(&record.target_id)),
            end_is_known: AtomicBool::new(false),
            folder,
        }
    }

    /// Says that `process` started the app. A panic during its start is then news too.
    pub fn adopt(&self, process: &Arc<Process>) {
        if self.process.set(Arc::downgrade(process)).is_ok() {
            *self.known_panic.lock().unwrap() = None;
        }
    }

    pub fn process(&self) -> Option<Arc<Process>> {
        self.process.get()?.upgrade()
    }

    /// The last panic, quoted.
    pub fn panic(&self) -> Option<String> {
        let report = self.folder.panic_report(&self.target_id)?;
        Some(quote_within(report.trim(), 2000))
    }

    /// The last panic, unless it has been taken before.
    pub fn take_panic(&self) -> Option<String> {
        let time = self.folder.panic_time(&self.target_id)?;
        let known = self.known_panic.lock().unwrap().replace(time);
        self.panic().filter(|_| known != Some(time))
    }

    /// Makes the app's end no news from now on, and says whether it was.
    pub fn take_end(&self) -> bool {
        !self.end_is_known.swap(true, Ordering::Relaxed)
    }

    pub fn is_end_known(&self) -> bool {
        self.end_is_known.load(Ordering::Relaxed)
    }

    pub fn status(&self) -> Option<ExitStatus> {
        self.process()?.exit_status()
    }

    /// Whether its record stands.
    pub fn goes_on(&self) -> bool {
        let record = self.record.as_ref();
        record.is_some_and(|record| record.was_withdrawn().is_none())
    }

    /// How an app that has stopped answering ended. Nothing if it goes on after all.
    pub fn await_ending(&self) -> Option<Ending> {
        let deadline = Instant::now() + EXIT_LAG;
        let process = self.process();
        let status = process.as_ref().and_then(|process| process.wait(EXIT_LAG));
        while self.goes_on() {
            if Instant::now() >= deadline {
                return None;
            }
            std::thread::sleep(POLL);
        }
        let withdrawn = self.record.as_ref().and_then(Watched::was_withdrawn) == Some(true);
        // A script that started the app may succeed whatever became of it.
        let is_own_status = process.is_some_and(|process| process.id() == self.pid);
        let is_clean = match status {
            Some(status) => status.success() && (withdrawn || is_own_status),
            None => withdrawn,
        };
        Some(match is_clean && self.panic().is_none() {
            true => Ending::Clean,
            false => Ending::Abrupt,
        })
    }
}
