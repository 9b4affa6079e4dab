//! A session: the path that every call takes, from a tool's name to its finished result.

mod app_name;
mod exit;
mod record;
mod resources;
mod steps;
mod twin;

pub use record::Take;
pub use resources::Resource;

use crate::{
    args::arguments::{Argument, Object},
    call::{Call, Dispatch, Output, State, Tool, output::cut, record::Ended},
    control::Control,
    limits::RESULT_BYTES,
    options::Options,
    store::config::Config,
    tools::catalog,
};
use gpui_mcp_protocol::{Code, Error, Result, bail, error};
use serde_json::Value;

/// Calls may run at the same time, on any threads.
pub struct Session {
    pub(crate) state: State,
}

impl Dispatch for Session {
    fn state(&self) -> &State {
        &self.state
    }

    fn call(&self, tool: &str, arguments: Value, control: &Control) -> Result<Output> {
        self.call(tool, arguments, control)
    }

    fn apart(&self, headless: bool, work: &mut dyn FnMut(&dyn Dispatch)) -> Result<()> {
        self.with_twin(headless, work)
    }
}

impl Session {
    /// Touches nothing until the first call.
    pub fn new(options: Options) -> Self {
        Self {
            state: State::new(options),
        }
    }

    /// Runs a tool. `arguments` is an object, or null for none.
    pub fn call(&self, name: &str, arguments: Value, control: &Control) -> Result<Output> {
        self.state.audit_log.open()?;
        let refused = |fault: &Error| self.state.audit_log.refused(name, fault);
        let tool = Tool::find(catalog(), name).inspect_err(refused)?;
        let arguments = object(arguments).inspect_err(refused)?;
        let call = Call::new(self, control, &arguments).inspect_err(refused)?;
        if tool.launches {
            self.state.apps.stay();
        }
        let result = self
            .admit(tool, control)
            .and_then(|()| tool.run(&call, &arguments))
            .map_err(|fault| {
                call.record
                    .explain(fault.after(call.record.delivered.get()))
            })
            .or_else(|fault| exit::accept_clean(&call, &arguments, fault));
        let error = result.as_ref().err();
        if let Some(fault) = error {
            call.record.delivered.set(fault.delivered);
            // Asking it for them would be a second long wait.
            call.is_informed
                .update(|knows| knows || fault.code == Code::AppUnresponsive);
        }
        self.record(&Ended {
            tool,
            arguments: &arguments,
            call: &call,
            error,
        });
        app_name::add(&call, self.finish(tool, &call, result))
    }

    fn admit(&self, tool: &Tool, control: &Control) -> Result<()> {
        control.check()?;
        if tool.read_only || tool.delegates {
            return Ok(());
        }
        if self.state.options.read_only {
            let name = tool.name;
            bail!(
                Denied,
                "{name} would change the app, and this server runs with --read-only"
            );
        }
        self.state.options.check_not_paused()
    }

    /// Sees every call that has ended, those inside a batch too.
    fn record(&self, ended: &Ended) {
        let State {
            audit_log,
            launches,
            ..
        } = &self.state;
        if audit_log.is_kept() {
            audit_log.append(ended.audit_entry());
        }
        if let Some(launch) = ended.call.chosen_app().and_then(|app| launches.of(app)) {
            launch.recording.lock().unwrap().add(ended);
        }
    }

    /// Adds the app's news, takes out secrets, and holds the text to its size.
    fn finish(&self, tool: &Tool, call: &Call, result: Result<Output>) -> Result<Output> {
        call.catch_up();
        let app = call
            .chosen_app()
            .filter(|_| result.is_err() || !call.reply.is_json.get());
        let mut news = app.map_or_else(String::new, |app| app.windows().take_news());
        let is_late = result
            .as_ref()
            .is_err_and(|fault| fault.code == Code::Timeout);
        let waited = tool.long_wait || is_late || call.waited_in_vain.get();
        if waited && app.is_some_and(|app| app.outside().clock_paused) {
            news += "\nthe app's clock is paused, so no timer or animation goes on until advance_clock or resume_clock";
        }
        match result {
            Ok(mut output) => {
                let text = call
                    .secrets()
                    .scrub_result(output.text, call.reply.is_json.get());
                output.text = cut(text, call.reply.budget.get());
                if !news.is_empty() {
                    output.text += &call.secrets().scrub_result(news, false);
                }
                Ok(output)
            }
            Err(mut fault) => {
                let message = call.secrets().scrub_result(fault.message + &news, false);
                fault.message = cut(message, RESULT_BYTES - 100);
                if tool.sends_input() {
                    fault.message.extend(["\n", fault.delivered.advice()]);
                }
                Err(fault)
            }
        }
    }

    /// Fails when the options cannot be served, so that a server stops at its start.
    pub fn check(&self) -> Result<()> {
        if let Some(id) = &self.state.options.app_id {
            gpui_mcp_protocol::AppId::new(id)?;
        }
        let mut folders = self.state.options.allowed_paths.iter();
        if let Some(wrong) = folders.find(|folder| !folder.is_dir()) {
            bail!(
                InvalidArgument,
                "--allow-path takes a folder, and {} is none",
                wrong.display()
            );
        }
        Config::find(self.state.options.config.as_deref(), ".".as_ref()).map(drop)
    }

    /// Makes every running app let go of all that any driver holds, and
    /// gives each app's target id with how that went.
    pub fn release_all(&self) -> Result<Vec<(String, Result<()>)>> {
        let apps = self.state.apps.live(&self.state.options)?;
        let release = gpui_mcp_protocol::Release {};
        Ok(apps
            .iter()
            .map(|app| (app.record.target_id.clone(), app.request(&release)))
            .collect())
    }

    /// Ends all that the session holds.
    pub fn shutdown(&self) {
        #[cfg(feature = "video")]
        self.state.video.save();
        self.state.apps.disconnect();
        self.state.launches.stop_all();
    }
}

fn object(arguments: Value) -> Result<Object> {
    match arguments {
        Value::Null => Ok(Object::new()),
        Value::Object(object) => Ok(object),
        other => Object::parse(&other)
            .map_err(|_| error!(InvalidArgument, "the arguments must be a JSON object")),
    }
}
