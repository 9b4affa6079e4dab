//! One call of a tool: what it is aimed at and how long it may take.

use crate::{
    args::arguments::{Field, Object, Timeout},
    call::{Output, State, output::Reply, record::Record},
    control::Control,
    limits::{ACTION_TIMEOUT, PATIENCE},
    link::app::App,
    store::launches::Launch,
    tree::secrets::Secrets,
};
use gpui_mcp_protocol::Result;
use serde_json::Value;
use std::{
    cell::{Cell, OnceCell},
    sync::Arc,
    time::{Duration, Instant},
};

/// What runs tools. Through it a batch or a flow makes calls of its own.
pub trait Dispatch {
    fn state(&self) -> &State;

    /// Runs a tool. `arguments` is an object, or null for none.
    fn call(&self, tool: &str, arguments: Value, control: &Control) -> Result<Output>;
}

pub struct Call<'a> {
    pub dispatch: &'a dyn Dispatch,
    pub state: &'a State,
    pub control: &'a Control,
    /// The `app` argument.
    pub wanted_app: Option<String>,
    /// The `window` argument.
    pub wanted_window: Option<String>,
    pub started: Instant,
    timeout: Cell<Option<Duration>>,
    app: OnceCell<Arc<App>>,
    /// It has heard from its app which secrets and held effects there are.
    pub is_informed: Cell<bool>,
    /// It has waited for a frame until its deadline.
    pub waited_in_vain: Cell<bool>,
    pub reply: Reply,
    pub record: Record,
}

impl<'a> Call<'a> {
    pub fn new(dispatch: &'a dyn Dispatch, control: &'a Control, given: &Object) -> Result<Self> {
        let named = |name| {
            Ok(<Option<String> as Field>::take(name, given)?.filter(|text| !text.is_empty()))
        };
        Ok(Self {
            dispatch,
            state: dispatch.state(),
            control,
            wanted_app: named("app")?,
            wanted_window: named("window")?,
            started: Instant::now(),
            timeout: Cell::new(None),
            app: OnceCell::new(),
            is_informed: Cell::new(false),
            waited_in_vain: Cell::new(false),
            reply: Reply::default(),
            record: Record::default(),
        })
    }

    /// The app that the call means. It stays the same throughout the call.
    pub fn app(&self) -> Result<Arc<App>> {
        if let Some(app) = self.app.get() {
            return Ok(app.clone());
        }
        let app = self
            .state
            .apps
            .choose(&self.state.options, self.wanted_app.as_deref())?;
        Ok(self.app.get_or_init(|| app).clone())
    }

    /// The app, if the call has come as far as choosing one.
    pub fn chosen_app(&self) -> Option<&Arc<App>> {
        self.app.get()
    }

    /// Every secret that the call's app knows of, whoever typed it.
    pub fn secrets(&self) -> &Secrets {
        self.catch_up();
        &self.state.secrets
    }

    /// Asks the app for its secrets and held effects, unless a frame has brought them.
    pub fn catch_up(&self) {
        if let Some(app) = (self.chosen_app()).filter(|_| !self.is_informed.replace(true)) {
            // An app that cannot say has given the call nothing to mask, or to tell.
            let _ = (app.learn_secrets(&self.state.secrets, None))
                .and_then(|()| app.learn_effects(None));
        }
    }

    /// The launch that the call means. Its app may have ended, or may never have started.
    pub fn launch(&self) -> Option<Arc<Launch>> {
        self.state
            .launches
            .meant_by(self.wanted_app.as_deref(), &self.state.apps)
    }

    /// Lets the call wait, counted from its start. Until then it looks only once.
    pub fn set_timeout(&self, given: Option<Timeout>, default: Duration) {
        let default = default.max(self.control.least_timeout);
        self.timeout.set(Some(
            given.map_or(default, |ms| Duration::from_millis(ms.0)),
        ));
    }

    pub fn timeout(&self) -> Duration {
        self.timeout.get().unwrap_or_default()
    }

    /// When a wait that starts at `start` must end.
    pub fn deadline_from(&self, start: Instant) -> Instant {
        let deadline = start + self.timeout();
        self.control.ends.map_or(deadline, |end| end.min(deadline))
    }

    pub fn deadline(&self) -> Instant {
        self.deadline_from(self.started)
    }

    /// How long the app may take to begin a request before it counts as unresponsive.
    pub fn patience(&self) -> Duration {
        let Some(timeout) = self.timeout.get() else {
            return PATIENCE;
        };
        let least = timeout.clamp(ACTION_TIMEOUT / 2, ACTION_TIMEOUT);
        self.deadline()
            .saturating_duration_since(Instant::now())
            .max(least)
    }
}
