//! The apps that a session has started.

mod build;
pub mod code;
mod homes;
mod launch;
mod log;
mod rebuild;
pub mod way;

pub use build::patchable;
pub use launch::Launch;

use crate::{
    link::{app::App, apps::Apps},
    options::Options,
    store::{config::Recipe, recording::Recording},
};
use build::Build;
use gpui_mcp_launch::{Display, Process, has_display};
use gpui_mcp_protocol::{PATCHES_VARIABLE, Result, bail, discovery::FOLDER_VARIABLE, error};
use homes::Homes;
use rebuild::Rebuild;
use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    hash::{BuildHasher, RandomState},
    path::PathBuf,
    process::Command,
    sync::{Arc, Mutex, OnceLock, atomic::AtomicU64},
    time::{Duration, SystemTime},
};
use way::Way;

/// There is nothing to wait on until the app has written its record.
const POLL: Duration = Duration::from_millis(10);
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
    /// Held during a reload.
    pub reloading: Mutex<()>,
}

/// How an app is to be started this time.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    pub headless: Option<bool>,
    /// With an empty scratch home, and nothing recorded.
    pub fresh: bool,
    pub replay: Replay,
    /// The command is the program itself, from a build that began then.
    pub built_since: Option<SystemTime>,
}

/// Whether the steps of the last run are repeated.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Replay {
    #[default]
    No,
    /// In the person's real home they are only kept.
    InScratchHome,
    Yes,
}

impl Launches {
    /// Starts the app, in place of an earlier run. A start that is under way goes on instead.
    pub fn start(
        &self,
        options: &Options,
        recipe: Recipe,
        Manner {
            headless,
            fresh,
            replay,
            built_since,
        }: Manner,
    ) -> Result<Arc<Launch>> {
        if options.endpoint.is_some() {
            bail!(
                Denied,
                "this server is pinned to one app by --endpoint, and could not see another; start it without that flag"
            );
        }
        let mut by_name = self.by_name.lock().unwrap();
        let earlier = by_name.get(&recipe.name);
        let mut display = None;
        if let Some(earlier) = earlier {
            if earlier.is_starting()
                && headless.is_none_or(|wanted| wanted == earlier.headless)
                && (earlier.fresh || !fresh)
            {
                return Ok(earlier.clone());
            }
            display = earlier.stop_but_for_display();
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
        let display = headless.then(|| Display::for_command(&mut command, display));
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
        let patches = gpui_mcp_launch::cache_dir().map(|cache| {
            let name = format!("{:x}", RandomState::new().hash_one(()));
            cache.join("patches").join(name)
        });
        command.envs(patches.iter().map(|folder| (PATCHES_VARIABLE, folder)));
        withhold_secrets(&mut command);

        let mut homes = self.homes.lock().unwrap();
        let mut home = homes.of(&name, home, fresh)?;
        let last = earlier.map(|earlier| earlier.recording.lock().unwrap().clone());
        let way = last
            .clone()
            .filter(|_| replay != Replay::No)
            .map(|mut last| Way {
                done: 0,
                is_due: replay == Replay::Yes || home.is_some(),
                ..last.way.take().map_or_else(|| Way::of(last), |way| *way)
            });
        let way = way.filter(|way| !way.steps.is_empty());
        if let Some(home) = &mut home {
            // The steps start from the files that they started from before.
            match way.as_ref().filter(|_| !fresh) {
                Some(way) => home.restore(&way.paths()).map_err(failed)?,
                None => home.remember(),
            }
            home.apply(&mut command);
        }
        let has_data = home.as_ref().is_some_and(|home| !home.is_untouched());
        let mut recording = (last.filter(|_| !fresh))
            .map_or_else(Recording::default, |last| last.after_restart(has_data));
        recording.way = way.map(Box::new);
        let build = match built_since {
            Some(_) => Build::done(&command),
            None => Build::of(&command),
        };
        let (variables, built_since) = (
            variables_of(&command),
            built_since.unwrap_or_else(SystemTime::now),
        );
        let process = match &home {
            Some(home) => Process::spawn_at_home(command, home),
            None => Process::spawn(command),
        };
        let process = Arc::new(process.map_err(failed)?);
        let launch = Arc::new(Launch {
            name: name.clone(),
            recording: Mutex::new(recording),
            home: home.map(|home| home.path().into()),
            code: Mutex::default(),
            built_since,
            variables,
            patches,
            helpers: Mutex::default(),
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

    /// Starts the build of `recipe`, beside its last `launch`. Nothing if only its start builds it.
    pub fn rebuild(
        &self,
        options: &Options,
        launch: &Launch,
        recipe: &Recipe,
    ) -> Result<Option<Rebuild>> {
        let homes = self.homes.lock().unwrap();
        let home = homes.get(&launch.name).filter(|_| launch.home.is_some());
        Rebuild::start(launch, &recipe.command, home, options.server.as_deref())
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

/// All that a command would be started with.
fn variables_of(command: &Command) -> BTreeMap<OsString, OsString> {
    let mut variables = BTreeMap::from_iter(std::env::vars_os());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => variables.insert(name.into(), value.into()),
            None => variables.remove(name),
        };
    }
    variables
}
