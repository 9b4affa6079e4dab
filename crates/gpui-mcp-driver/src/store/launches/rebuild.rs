//! Builds an app anew while its last run goes on.

use super::{Launch, POLL, PROGRESS_EVERY, build, build::Build, variables_of, withhold_secrets};
use crate::{args::quote::word, control::Control, store::config::Recipe};
use gpui_mcp_launch::{Home, Process};
use gpui_mcp_protocol::{Result, bail, error};
use gpui_mcp_reload::Run;
use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::Path,
    process::Command,
    sync::Arc,
    time::{Instant, SystemTime},
};
use tempfile::TempPath;

pub struct Rebuild {
    process: Arc<Process>,
    build: Build,
    pub since: SystemTime,
    /// Where cargo's run of the program is described, and the variables that cargo was given.
    run: (TempPath, BTreeMap<OsString, OsString>),
}

impl Rebuild {
    /// Nothing for a command that is not `cargo run`, whose build cannot be told from its start.
    pub(super) fn start(
        launch: &Launch,
        command: &Command,
        home: Option<&Home>,
        server: Option<&Path>,
    ) -> Result<Option<Self>> {
        let Some(verb) = build::place_of_run(command) else {
            return Ok(None);
        };
        let failed = |cause: &dyn std::fmt::Display| error!(LaunchFailed, "{cause}");
        let file = tempfile::NamedTempFile::new().map_err(|cause| failed(&cause))?;
        let mut words = Vec::from_iter(command.get_args().map(OsString::from));
        match server.filter(|_| launch.build.lock().unwrap().runs_plainly()) {
            // Windows does not let cargo replace a program that runs.
            _ if cfg!(windows) => words[verb] = "check".into(),
            Some(server) => words.insert(verb + 1, Run::flag(server, file.path()).into()),
            None => words[verb] = "build".into(),
        }
        if words[verb] != "run" {
            words.truncate(words.iter().take_while(|word| *word != "--").count());
        }
        let mut cargo = build::rephrased(command, command.get_program(), words);
        withhold_secrets(&mut cargo);
        home.inspect(|home| home.apply(&mut cargo));
        let (since, build) = (SystemTime::now(), Build::of(&cargo));
        let run = (file.into_temp_path(), variables_of(&cargo));
        let process = Arc::new(Process::spawn(cargo).map_err(|cause| failed(&cause))?);
        launch.adopt(&process);
        Ok(Some(Self {
            process,
            build,
            since,
            run,
        }))
    }

    pub fn has_ended(&self) -> bool {
        self.process.exit_status().is_some()
    }

    /// At the deadline it is a `timeout`, and the build goes on.
    pub fn wait(&mut self, launch: &Launch, control: &Control, deadline: Instant) -> Result<()> {
        let (name, mut reported) = (word(&launch.name), Instant::now());
        let status = loop {
            if let Some(status) = self.process.wait(4 * POLL) {
                break status;
            }
            control.check()?;
            self.build.follow(&self.process.lines());
            if Instant::now() >= deadline {
                bail!(
                    Timeout,
                    "{name} {}. The old app still runs: call reload_app again to keep waiting",
                    self.build.progress()
                );
            }
            if reported.elapsed() >= PROGRESS_EVERY {
                control.report(&format!("{name} {}", self.build.progress()));
                reported = Instant::now();
            }
        };
        if status.success() {
            return Ok(());
        }
        let output = self.process.lines();
        let what = match build::failed_to_compile(&output) {
            true => "does not compile",
            false => "could not be built",
        };
        let old = match launch.is_running() {
            true => ", and the old app still runs",
            false => "",
        };
        bail!(
            LaunchFailed,
            "{name} {what}{old}; fix that and call reload_app again{}",
            build::relevant(&output)
        )
    }

    /// Makes `recipe` start the program that was built, without a second run of cargo.
    pub fn shorten(&self, recipe: &mut Recipe) -> bool {
        let (file, given) = &self.run;
        let direct = Run::read(file).map(|run| run.instead_of(&recipe.command, given));
        direct.map(|direct| recipe.command = direct).is_some()
    }
}
