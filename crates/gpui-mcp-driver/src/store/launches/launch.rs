//! One run of an app that a session has started: its process, and the wait for its first window.

use super::{POLL, PROGRESS_EVERY, build, build::Build, log};
use crate::{
    args::quote::word,
    control::Control,
    limits::PATIENCE,
    link::{app::App, apps::Apps, life::EXIT_LAG},
    options::Options,
    store::recording::Recording,
};
use gpui_mcp_launch::{Display, GET_LAVAPIPE, Line, Process};
use gpui_mcp_protocol::{Code, Error, GetLogs, LogPage, Result, bail, error};
use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::PathBuf,
    sync::{
        Arc, Mutex, OnceLock, Weak,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant, SystemTime},
};

pub struct Launch {
    pub name: String,
    pub recording: Mutex<Recording>,
    /// Its scratch home. Nothing when it runs in the person's own.
    pub home: Option<PathBuf>,
    pub code: Mutex<super::code::Code>,
    /// When its build began.
    pub(super) built_since: SystemTime,
    pub(super) variables: BTreeMap<OsString, OsString>,
    /// The folder from which it would load hot patches.
    pub(super) patches: Option<PathBuf>,
    /// The builds that are to end with it.
    pub(super) helpers: Mutex<Vec<Weak<Process>>>,
    pub(super) process: Arc<Process>,
    pub(super) headless: bool,
    pub(super) fresh: bool,
    pub(super) display: Mutex<Option<Display>>,
    /// What may keep it from drawing on that display.
    pub(super) weak_renderer: Option<String>,
    pub(super) startup: Duration,
    pub(super) build: Mutex<Build>,
    /// The number of the first line of output after `clear_logs`.
    pub(super) cleared: AtomicU64,
    /// The app, or why there is none. Empty while it is starting.
    pub(super) outcome: OnceLock<Result<Arc<App>>>,
}

impl Launch {
    pub fn app(&self) -> Option<&Arc<App>> {
        self.outcome.get()?.as_ref().ok()
    }

    pub fn is_starting(&self) -> bool {
        self.outcome.get().is_none()
    }

    pub fn is_running(&self) -> bool {
        self.process.exit_status().is_none()
    }

    pub fn is_headless(&self) -> bool {
        self.headless
    }

    /// Adds its stdout and stderr to a page of the app's log.
    pub fn add_output(&self, page: &mut LogPage, request: &GetLogs) {
        log::merge(
            page,
            request,
            self.output(),
            self.cleared.load(Ordering::Relaxed),
        );
    }

    pub fn clear_output(&self) {
        let next = self.output().last().map_or(0, |line| line.number + 1);
        self.cleared.store(next, Ordering::Relaxed);
    }

    pub(super) fn output(&self) -> Vec<Line> {
        self.process.lines()
    }

    /// Whether steps of an earlier run are still to be repeated.
    pub fn is_replaying(&self) -> bool {
        (self.recording.lock().unwrap().way.as_ref()).is_some_and(|way| way.is_due)
    }

    /// Has a build that works for this run end with it.
    pub fn adopt(&self, helper: &Arc<Process>) {
        let mut helpers = self.helpers.lock().unwrap();
        helpers.retain(|other| other.strong_count() > 0);
        helpers.push(Arc::downgrade(helper));
    }

    /// Ends the command, all that it started, and its display.
    pub fn stop(&self) {
        self.stop_but_for_display();
    }

    pub(super) fn stop_but_for_display(&self) -> Option<Display> {
        self.outcome.get_or_init(|| {
            Err(error!(
                LaunchFailed,
                "{} was stopped before it had started",
                word(&self.name)
            ))
        });
        if let Some(app) = self.app() {
            app.life.take_end();
        }
        self.process.stop();
        let helpers = std::mem::take(&mut *self.helpers.lock().unwrap());
        for helper in helpers.iter().filter_map(Weak::upgrade) {
            helper.stop();
        }
        // A reload that holds the lock ends now, and the folder of patches goes with the launch.
        if let Ok(mut code) = self.code.try_lock() {
            (code.patcher, code.patching, code.rebuild) = (None, None, None);
        }
        self.display.lock().unwrap().take()
    }

    /// Waits for the app's first window. At the deadline it is a `timeout`, and the start goes on
    /// for another call of the tool that is named with it.
    pub fn wait(
        &self,
        options: &Options,
        apps: &Apps,
        control: &Control,
        deadline: Option<(Instant, &str)>,
    ) -> Result<Arc<App>> {
        let mut reported = Instant::now();
        loop {
            if let Some(outcome) = self.outcome.get() {
                return outcome.clone();
            }
            control.check()?;
            if let Some(outcome) = self.look(options, apps).transpose() {
                if self.outcome.get_or_init(|| outcome).is_err() {
                    self.stop();
                }
                continue;
            }
            let progress = || {
                format!(
                    "{} {}",
                    word(&self.name),
                    self.build.lock().unwrap().progress()
                )
            };
            if let Some((_, tool)) = deadline.filter(|(end, _)| Instant::now() >= *end) {
                bail!(
                    Timeout,
                    "{}. It goes on: call {tool} again to keep waiting, or stop_app to give up",
                    progress()
                );
            }
            if reported.elapsed() >= PROGRESS_EVERY {
                control.report(&progress());
                reported = Instant::now();
            }
            self.process.wait(POLL);
        }
    }

    /// The app, once one of our own processes has a bridge and a window.
    fn look(&self, options: &Options, apps: &Apps) -> Result<Option<Arc<App>>> {
        let name = word(&self.name);
        let running_for = self.build.lock().unwrap().follow(&self.output());
        if !self.is_running() {
            return Err(self.ended());
        }
        let records = options.discovery_folder()?.live()?;
        let record = records
            .into_iter()
            .find(|record| self.process.holds(record.pid));
        if let Some(record) = &record {
            if let Some(only) = options
                .app_id
                .as_ref()
                .filter(|id| *id != record.app_id.as_str())
            {
                bail!(
                    Denied,
                    "{name} has the app id {}, and this server sees only {only} because of --app-id",
                    record.app_id
                );
            }
            let live = apps.live(options)?;
            if let Some(app) = live.into_iter().find(|app| app.record == *record) {
                app.life.adopt(&self.process);
                match app.list_windows_at_once(PATIENCE) {
                    Ok(windows) if !windows.is_empty() => return Ok(Some(app)),
                    Err(fault)
                        if !matches!(fault.code, Code::AppUnresponsive | Code::AppExited) =>
                    {
                        return Err(fault);
                    }
                    _ => {}
                }
            }
        }
        if running_for.is_some_and(|time| time > self.startup) {
            let cause = match record {
                Some(_) => "opened no window",
                None => {
                    "started no bridge; build it with `gpui-mcp cargo`, or call gpui_mcp::install in it and turn on the feature that enables that call"
                }
            };
            bail!(
                LaunchFailed,
                "{name} ran for {} s and {cause}. If it only needs longer, raise its `startup_timeout_s`{}",
                self.startup.as_secs(),
                build::relevant(&self.output())
            );
        }
        Ok(None)
    }

    /// The error for a command that ended before its app could be used.
    pub fn ended(&self) -> Error {
        let status = self
            .process
            .wait(EXIT_LAG)
            .map(|status| format!(" ({status})"));
        let (status, output) = (status.unwrap_or_default(), self.output());
        let weak_renderer = self.weak_renderer.as_ref();
        let what = match weak_renderer.filter(|_| build::lacks_gpu(&output)) {
            _ if build::failed_to_compile(&output) => {
                "does not compile; fix these errors and launch it again".to_owned()
            }
            _ if self.build.lock().unwrap().cargo_refused(&output) => {
                "could not be built; fix the cause and launch it again".to_owned()
            }
            Some(weakness) => format!("found nothing to draw with: {weakness}; {GET_LAVAPIPE}"),
            None => format!(
                "ended{status} before it showed a window; fix the cause and launch it again"
            ),
        };
        let (name, output) = (word(&self.name), build::relevant(&output));
        error!(LaunchFailed, "{name} {what}{output}")
    }
}
