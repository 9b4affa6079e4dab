//! Launches an app for the person, and keeps what they do in it as its recording.

use super::Session;
use crate::{
    args::arguments::Object,
    call::Call,
    control::Control,
    flow::Transcript,
    limits::{TEST_TIMEOUT, WORK},
    link::{app::App, life::Ending},
    store::{
        allowed_paths::AllowedPaths,
        launches::{Launch, Manner},
        picture::failure,
    },
    tools::{catalog, first_view},
};
use gpui_mcp_capture::{Folder, Name};
use gpui_mcp_protocol::{Code, Moment, NextMoment, RECORDING_VARIABLE, Result, bail};
use std::sync::Arc;

/// How often a window is looked at while the person only moves the pointer.
const GLANCE_MS: u64 = 100;

/// One run of an app that is being recorded.
pub struct Take {
    launch: Arc<Launch>,
    app: Arc<App>,
    transcript: Transcript,
}

impl Session {
    /// Starts the app on the desktop, unless the flow `name` could not be saved afterwards.
    pub fn begin_take(
        &self,
        app: Option<&str>,
        name: &str,
        overwrite: bool,
        control: &Control,
    ) -> Result<Take> {
        let (state, config) = (&self.state, self.state.config()?);
        let name = Name::new(name).map_err(failure)?;
        let free = Folder::new(config.flow_folder(), "json").check_free(&name, overwrite);
        free.map_err(failure)?;
        state.options.check_not_paused()?;
        if !gpui_mcp_launch::has_display() {
            bail!(
                Unsupported,
                "there is no display on which you could use the app; run this on a desktop"
            );
        }
        let mut recipe = config.recipe(app, state.options.server.as_deref())?;
        recipe.command.env(RECORDING_VARIABLE, "1");
        state.apps.await_launch(&recipe.name);
        let manner = Manner {
            headless: Some(false),
            fresh: true,
            ..Manner::default()
        };
        let launch = state.launches.start(&state.options, recipe, manner)?;
        let app = first_view(&Call::new(self, control, &Object::new())?, &launch, None)?.app;
        let paths = AllowedPaths::new(&state.options, launch.home.as_deref())?;
        let mut take = Take {
            transcript: Transcript::new(catalog(), paths),
            launch,
            app,
        };
        take.step(false)?;
        Ok(take)
    }
}

impl Take {
    /// Says whether there was anything new.
    fn step(&mut self, last: bool) -> Result<bool> {
        let request = NextMoment {
            wait_ms: GLANCE_MS,
            last,
        };
        let moment: Option<Moment> = self.app.exchange(&request, TEST_TIMEOUT, WORK)?.0;
        Ok(moment.map(|it| self.transcript.add(it)).is_some())
    }

    /// Records until the app ends or `control` is cancelled, and stops the app. What was done by
    /// then is its recording, for `save_flow`, also if it gives the error that ended it early.
    pub fn run(mut self, control: &Control) -> Result<()> {
        let outcome = loop {
            let last = control.is_cancelled();
            match self.step(last) {
                Ok(false) if last => break Ok(()),
                // A native menu or dialog may keep the UI thread for as long as the person likes.
                Err(fault) if fault.code == Code::AppUnresponsive && !last => {}
                Err(fault) if fault.code == Code::AppExited => {
                    let is_clean = self.app.life.await_ending() == Some(Ending::Clean);
                    break if is_clean { Ok(()) } else { Err(fault) };
                }
                Err(fault) => break Err(fault),
                Ok(_) => {}
            }
        };
        self.launch.stop();
        self.launch.recording.lock().unwrap().entries = self.transcript.finish();
        outcome
    }
}
