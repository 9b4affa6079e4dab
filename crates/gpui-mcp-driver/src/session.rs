//! A session: the options and memory that calls share, and the path that every call takes.

use crate::{
    apps::Apps,
    arguments::{Argument, Object},
    audit_log::AuditLog,
    baselines::{BaselineMode, LastMismatch},
    call::{Call, Control, RESULT_BYTES},
    config::Config,
    launches::Launches,
    quote::{nearest, quote_short},
    secrets::Secrets,
    tool::{Output, Tool},
    tools::catalog,
};
use gpui_mcp_protocol::{Error, Result, bail, discovery::Folder, error};
use serde_json::Value;
use std::{path::PathBuf, time::Duration};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The discovery folder, in place of the one that the environment gives.
    pub folder: Option<PathBuf>,
    /// Only apps with this id are seen.
    pub app_id: Option<String>,
    /// Only the app with this discovery record is seen.
    pub endpoint: Option<PathBuf>,
    /// Whatever would change an app is `denied`.
    pub read_only: bool,
    /// A file that gets a line of JSON for each call.
    pub audit_log: Option<PathBuf>,
    /// Where videos go.
    pub artifact_dir: Option<PathBuf>,
    /// The `gpui-mcp.toml` to use, in place of the nearest one.
    pub config: Option<PathBuf>,
    /// How long a capture may wait for two equal pictures.
    pub capture_stability_deadline: Option<Duration>,
    /// Whether launched apps get a private display. By default they do when there is no other.
    pub headless: Option<bool>,
    pub baselines: BaselineMode,
}

impl Options {
    pub(crate) fn discovery_folder(&self) -> Result<Folder> {
        self.folder
            .as_ref()
            .map_or_else(Folder::from_env, |path| Ok(Folder::at(path)))
    }
}

/// Calls may run at the same time, on any threads.
pub struct Session {
    pub(crate) options: Options,
    pub(crate) apps: Apps,
    pub(crate) launches: Launches,
    pub(crate) last_mismatch: LastMismatch,
    pub(crate) secrets: std::sync::Arc<Secrets>,
    pub(crate) performance: crate::tools::Performance,
    pub(crate) screenshots: crate::tools::Screenshots,
    #[cfg(feature = "video")]
    pub(crate) recording: crate::tools::Recording,
    pub(crate) tree_snapshots: crate::tools::TreeSnapshots,
    audit_log: AuditLog,
}

/// A call that has ended, for whatever keeps a record of calls.
pub(crate) struct Done<'a> {
    pub tool: &'static Tool,
    /// As given, so with any secret: see [`Call::secret`] and [`Tool::private`].
    pub arguments: &'a Object,
    pub call: &'a Call<'a>,
    pub error: Option<&'a Error>,
}

impl Session {
    /// Touches nothing until the first call.
    pub fn new(options: Options) -> Self {
        Self {
            audit_log: AuditLog::new(options.audit_log.clone()),
            apps: Apps::new(),
            launches: Launches::default(),
            last_mismatch: LastMismatch::default(),
            secrets: Default::default(),
            performance: Default::default(),
            screenshots: Default::default(),
            #[cfg(feature = "video")]
            recording: Default::default(),
            tree_snapshots: Default::default(),
            options,
        }
    }

    /// Runs a tool. `arguments` is an object, or null for none.
    pub fn call(&self, name: &str, arguments: Value, control: &Control) -> Result<Output> {
        self.audit_log.open()?;
        let refused = |fault: &Error| self.audit_log.refused(name, fault);
        let tool = find_tool(name).inspect_err(refused)?;
        let arguments = object(arguments).inspect_err(refused)?;
        let call = Call::new(self, control, &arguments).inspect_err(refused)?;
        let result = self
            .admit(tool, control)
            .and_then(|()| tool.run(&call, &arguments));
        let error = result.as_ref().err();
        self.record(&Done {
            tool,
            arguments: &arguments,
            call: &call,
            error,
        });
        self.finish(&call, result)
    }

    fn admit(&self, tool: &Tool, control: &Control) -> Result<()> {
        control.check()?;
        if tool.read_only || tool.delegates {
            return Ok(());
        }
        if self.options.read_only {
            let name = tool.name;
            bail!(
                Denied,
                "{name} would change the app, and this server runs with --read-only"
            );
        }
        self.check_not_paused()
    }

    pub(crate) fn check_not_paused(&self) -> Result<()> {
        if self
            .options
            .discovery_folder()
            .is_ok_and(|folder| folder.paused())
        {
            bail!(
                Denied,
                "the person has paused agent input; ask them to run `gpui-mcp resume`"
            );
        }
        Ok(())
    }

    /// Sees every call that has ended, those inside a batch too.
    fn record(&self, done: &Done) {
        self.audit_log.record(done, &self.secrets);
        self.launches.record(done);
    }

    /// Adds the news of windows, takes out secrets, and holds the text to its size.
    fn finish(&self, call: &Call, result: Result<Output>) -> Result<Output> {
        let app = call
            .chosen_app()
            .filter(|_| result.is_err() || !call.is_json.get());
        let news = app.map(|app| std::mem::take(&mut app.windows().news));
        let news: String = news
            .iter()
            .flatten()
            .map(|line| format!("\n{line}"))
            .collect();
        match result {
            Ok(mut output) => {
                let text = cut(self.secrets.scrub_quoted(output.text), call.budget.get());
                output.text = text + &self.secrets.scrub_quoted(news);
                Ok(output)
            }
            Err(fault) => {
                let message = self.secrets.scrub(fault.message + &news);
                Err(Error::new(fault.code, cut(message, RESULT_BYTES)))
            }
        }
    }

    /// Fails when the options cannot be served, so that a server stops at its start.
    pub fn check(&self) -> Result<()> {
        if let Some(id) = &self.options.app_id {
            gpui_mcp_protocol::AppId::new(id)?;
        }
        Config::find(self.options.config.as_deref(), ".".as_ref()).map(drop)
    }

    /// Read for each use, so that an edit needs no restart of the server.
    pub(crate) fn config(&self) -> Result<Config> {
        Config::require(self.options.config.as_deref(), ".".as_ref())
    }

    /// Makes every running app let go of the buttons that any driver holds, and
    /// gives each app's target id with how that went.
    pub fn release_all(&self) -> Result<Vec<(String, Result<()>)>> {
        let apps = self.apps.live(&self.options)?;
        let release = gpui_mcp_protocol::Release {};
        Ok(apps
            .iter()
            .map(|app| (app.record.target_id.clone(), app.request(&release)))
            .collect())
    }

    /// Ends all that the session holds.
    pub fn shutdown(&self) {
        #[cfg(feature = "video")]
        self.recording.save();
        self.apps.disconnect();
        self.launches.stop_all();
    }
}

pub(crate) fn find_tool(name: &str) -> Result<&'static Tool> {
    catalog()
        .iter()
        .find(|tool| tool.name == name)
        .ok_or_else(|| {
            let near = nearest(name, catalog().iter().map(|tool| tool.name)).unwrap_or_default();
            let name = quote_short(name);
            error!(
                InvalidArgument,
                "there is no tool {name}; did you mean `{near}`? describe_tools names more"
            )
        })
}

fn object(arguments: Value) -> Result<Object> {
    match arguments {
        Value::Null => Ok(Object::new()),
        Value::Object(object) => Ok(object),
        other => Object::parse(&other)
            .map_err(|_| error!(InvalidArgument, "the arguments must be a JSON object")),
    }
}

/// The last resort for a tool that has not kept its own result small.
pub(crate) fn cut(mut text: String, budget: usize) -> String {
    const NOTE_BYTES: usize = 100;
    if text.len() > budget {
        let most = text.floor_char_boundary(budget.saturating_sub(NOTE_BYTES));
        let end = text[..most]
            .rfind('\n')
            .filter(|end| *end > most / 2)
            .unwrap_or(most);
        let left_out = text.len() - end;
        text.truncate(end);
        text += &format!("\n… {left_out} more bytes are left out; ask for a smaller part");
    }
    text
}
