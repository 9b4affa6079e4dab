//! The apps that a session has started: their processes, and the wait for their first window.

mod build;
mod homes;
mod log;

use crate::{
    args::quote::word,
    control::Control,
    limits::PATIENCE,
    link::{app::App, apps::Apps, life::EXIT_LAG},
    options::Options,
    store::{config::Recipe, recording::Recording},
};
use build::Build;
use gpui_mcp_launch::{Display, GET_LAVAPIPE, Line, Process, has_display};
use gpui_mcp_protocol::{
    Code, Error, GetLogs, LogPage, Result, bail, discovery::FOLDER_VARIABLE, error,
};
use homes::Homes;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    process::Command,
    sync::{
        Arc, Mutex, OnceLock,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

/// There is nothing to wait on until the app has written its record.
const POLL: Duration = Duration::from_millis(25);
const PROGRESS_EVERY: Duration = Duration::from_secs(1);
/// Tells the patched GPUI to hold all that would leave the app's windows, from its start.
const UNATTENDED: &str = "GPUI_MCP_UNATTENDED";
/// Starts the name of each variable from which a flow reads a secret.
pub const SECRET_PREFIX: &str = "GPUI_MCP_SECRET_";

#[derive(Default)]
pub struct Launches {
    by_name: Mutex<BTreeMap<String, Arc<Launch>>>,
    homes: Mutex<Homes>,
    /// The files that `run_flow` was given since the last fresh launch. Saving only adds to them.
    pub flows_run: Mutex<BTreeSet<PathBuf>>,
}

/// How an app is to be started this time.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub headless: Option<bool>,
    /// With an empty scratch home, and nothing recorded.
    pub fresh: bool,
}

pub struct Launch {
    pub name: String,
    pub recording: Mutex<Recording>,
    /// Its scratch home. Nothing when it runs in the person's own.
    pub home: Option<PathBuf>,
    process: Arc<Process>,
    headless: bool,
    fresh: bool,
    display: Mutex<Option<Display>>,
    /// What may keep it from drawing on that display.
    weak_renderer: Option<String>,
    startup: Duration,
    build: Mutex<Build>,
    /// The number of the first line of output after `clear_logs`.
    cleared: AtomicU64,
    /// The app, or why there is none. Empty while it is starting.
    outcome: OnceLock<Result<Arc<App>>>,
}

impl Launches {
    /// Starts the app, in place of an earlier run. A start that is under way goes on instead.
    pub fn start(
        &self,
        options: &Options,
        recipe: Recipe,
        Manner { headless, fresh }: Manner,
    ) -> Result<Arc<Launch>> {
        if options.endpoint.is_some() {
            bail!(
                Denied,
                "this server is pinned to one app by --endpoint, and could not see another; start it without that flag"
            );
        }
        let mut by_name = self.by_name.lock().unwrap();
        let earlier = by_name.get(&recipe.name);
        if let Some(earlier) = earlier {
            if earlier.is_starting()
                && headless.is_none_or(|wanted| wanted == earlier.headless)
                && (earlier.fresh || !fresh)
            {
                return Ok(earlier.clone());
            }
            earlier.stop();
        }
        let headless = headless
            .or(earlier.map(|earlier| earlier.headless))
            .or(options.headless)
            .unwrap_or(!has_display());
        let Recipe {
            name,
            mut command,
            startup,
            home,
        } = recipe;
        let failed = |cause| error!(LaunchFailed, "{cause}");
        let weak_renderer = Display::weak_renderer(&command).filter(|_| headless);
        let display = headless.then(|| Display::for_command(&mut command));
        let display = display.transpose().map_err(failed)?;
        command.env(FOLDER_VARIABLE, options.discovery_folder()?.path());
        command.env(
            UNATTENDED,
            if headless || options.unattended {
                "1"
            } else {
                "0"
            },
        );
        withhold_secrets(&mut command);
        let mut homes = self.homes.lock().unwrap();
        let home = homes.of(&name, home, fresh)?;
        let has_data = home.is_some_and(|home| !home.is_untouched());
        let build = Build::of(&command);
        let process = match home {
            Some(home) => Process::spawn_at_home(command, home),
            None => Process::spawn(command),
        };
        let process = Arc::new(process.map_err(failed)?);
        let recording = match earlier.filter(|_| !fresh) {
            Some(earlier) => earlier.recording.lock().unwrap().after_restart(has_data),
            None => Recording::default(),
        };
        let launch = Arc::new(Launch {
            name: name.clone(),
            recording: Mutex::new(recording),
            home: home.map(|home| home.path().into()),
            build: Mutex::new(build),
            process,
            fresh: fresh || earlier.is_none(),
            headless,
            display: Mutex::new(display),
            weak_renderer,
            startup,
            cleared: AtomicU64::new(0),
            outcome: OnceLock::new(),
        });
        by_name.insert(name, launch.clone());
        Ok(launch)
    }

    /// The newest launch of each name, also those that have ended.
    pub fn all(&self) -> Vec<Arc<Launch>> {
        self.by_name.lock().unwrap().values().cloned().collect()
    }

    pub fn named(&self, name: &str) -> Option<Arc<Launch>> {
        self.by_name.lock().unwrap().get(name).cloned()
    }

    /// The launch that started this app, if one did.
    pub fn of(&self, app: &App) -> Option<Arc<Launch>> {
        let started_it =
            |launch: &Arc<Launch>| launch.app().is_some_and(|own| own.record == app.record);
        self.all().into_iter().find(started_it)
    }

    /// The launch that a call means by its `app`, by the selected app, or as the only one.
    /// Its app may have ended, or may never have started.
    pub fn meant_by(&self, wanted: Option<&str>, apps: &Apps) -> Option<Arc<Launch>> {
        let all = self.all();
        let only = |mut fitting: Vec<Arc<Launch>>| fitting.pop().filter(|_| fitting.is_empty());
        match (wanted, apps.selected()) {
            (Some(wanted), _) => self.named(wanted).or_else(|| {
                let is_it = |app: &Arc<App>| app.answers_to(wanted);
                only(
                    all.into_iter()
                        .filter(|launch| launch.app().is_some_and(is_it))
                        .collect(),
                )
            }),
            (None, Some(selected)) => self.of(&selected),
            (None, None) => apps.last_launch().and_then(|name| self.named(&name)),
        }
    }

    pub fn stop_all(&self) {
        let all = self.all();
        std::thread::scope(|scope| {
            for launch in &all {
                scope.spawn(|| launch.stop());
            }
        });
        *self.homes.lock().unwrap() = Homes::default();
    }
}

/// Neither the app nor its build is to read what flows type. A variable that the command itself
/// sets stands.
fn withhold_secrets(command: &mut Command) {
    for (name, _) in std::env::vars_os() {
        let upper = name.to_string_lossy().to_uppercase();
        if upper.starts_with(SECRET_PREFIX) && !command.get_envs().any(|(own, _)| own == name) {
            command.env_remove(name);
        }
    }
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

    fn output(&self) -> Vec<Line> {
        self.process.lines()
    }

    /// Ends the command, all that it started, and its display.
    pub fn stop(&self) {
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
        self.display.lock().unwrap().take();
    }

    /// Waits for the app's first window. At the deadline it is a `timeout`, and the start goes on.
    pub fn wait(
        &self,
        options: &Options,
        apps: &Apps,
        control: &Control,
        deadline: Option<Instant>,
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
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                bail!(
                    Timeout,
                    "{}. It goes on: call launch_app again to keep waiting, or stop_app to give up",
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
                match app.list_windows(PATIENCE) {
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
