//! One call of a tool: what it is aimed at, how long it may take, and what it leaves to record.

use crate::{
    app::{App, PATIENCE},
    arguments::{Field, Object, Timeout},
    locator::Locator,
    session::Session,
    tool::Output,
    view::View,
};
use gpui_mcp_protocol::{Result, bail};
use std::{
    cell::{Cell, OnceCell, RefCell},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

/// The size of a result's text, unless the caller asks for more.
pub const RESULT_BYTES: usize = 24_000;
pub const ACTION_TIMEOUT: Duration = Duration::from_secs(2);
pub const WAIT_TIMEOUT: Duration = Duration::from_secs(5);
const TEST_TIMEOUT: Duration = Duration::from_secs(10);
/// The longest that one request waits, so that a cancelled call ends soon.
pub const SLICE: Duration = Duration::from_millis(250);

type Progress = dyn Fn(&str) + Send + Sync;

/// The caller's hold on a running call. Clones share the cancel flag.
#[derive(Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    progress: Option<Arc<Progress>>,
    /// For the calls of a batch: when their waits must end.
    pub(crate) ends: Option<Instant>,
    /// For the calls of a test: the least timeout of those that give none.
    least_timeout: Duration,
}

impl Control {
    pub fn with_progress(self, report: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self {
            progress: Some(Arc::new(report)),
            ..self
        }
    }

    /// No one is waiting for a test's answer, and it must pass on a busy machine.
    pub(crate) fn for_test(self) -> Self {
        Self {
            least_timeout: TEST_TIMEOUT,
            ..self
        }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// Fails once the call is cancelled.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() {
            bail!(Timeout, "the call was cancelled");
        }
        Ok(())
    }

    /// Tells the caller how a long call is getting on.
    pub fn report(&self, message: &str) {
        if let Some(progress) = &self.progress {
            progress(message);
        }
    }
}

pub struct Call<'a> {
    pub session: &'a Session,
    pub control: &'a Control,
    /// The `app` argument.
    pub wanted_app: Option<String>,
    /// The `window` argument.
    pub wanted_window: Option<String>,
    pub started: Instant,
    timeout: Cell<Option<Duration>>,
    app: OnceCell<Arc<App>>,
    /// The size at which the result's text is cut.
    pub budget: Cell<usize>,
    /// The result is JSON, to which nothing may be added.
    pub is_json: Cell<bool>,
    /// The tool's private arguments hold a secret.
    pub secret: Cell<bool>,
    /// Where a private argument is an object: the members that are the secrets.
    pub secret_members: RefCell<Vec<String>>,
    /// Its action was done in full, even if what it expected then failed.
    pub acted: Cell<bool>,
    /// It succeeded, and yet would fail as a step of a flow.
    pub unrecorded: Cell<bool>,
    /// The elements that it acted on or checked, by locators that survive a restart.
    pub targets: RefCell<Vec<Locator>>,
}

impl<'a> Call<'a> {
    pub fn new(session: &'a Session, control: &'a Control, given: &Object) -> Result<Self> {
        let named = |name| {
            Ok(<Option<String> as Field>::take(name, given)?.filter(|text| !text.is_empty()))
        };
        Ok(Self {
            session,
            control,
            wanted_app: named("app")?,
            wanted_window: named("window")?,
            started: Instant::now(),
            timeout: Cell::new(None),
            app: OnceCell::new(),
            budget: Cell::new(RESULT_BYTES),
            is_json: Cell::new(false),
            secret: Cell::new(false),
            secret_members: RefCell::default(),
            acted: Cell::new(false),
            unrecorded: Cell::new(false),
            targets: RefCell::default(),
        })
    }

    /// The app that the call means. It stays the same throughout the call.
    pub fn app(&self) -> Result<Arc<App>> {
        if let Some(app) = self.app.get() {
            return Ok(app.clone());
        }
        let app = self
            .session
            .apps
            .choose(&self.session.options, self.wanted_app.as_deref())?;
        Ok(self.app.get_or_init(|| app).clone())
    }

    /// The app, if the call has come as far as choosing one.
    pub fn chosen_app(&self) -> Option<&Arc<App>> {
        self.app.get()
    }

    /// The window that the call means, with its newest frame.
    pub fn view(&self) -> Result<View<'_>> {
        View::open(self, self.app()?)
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

    /// The first items of a list that fit in the result, and the number of the others.
    pub fn fitting<T: ToString>(&self, items: impl IntoIterator<Item = T>) -> (Vec<T>, usize) {
        const AROUND: usize = 2000;
        let mut room = self.budget.get().saturating_sub(AROUND);
        let mut items = items.into_iter().peekable();
        let mut fits = |item: &T| {
            room = room.saturating_sub(item.to_string().len() + 3);
            room > 0
        };
        let kept = std::iter::from_fn(|| items.next_if(&mut fits)).collect();
        (kept, items.count())
    }

    /// A result in JSON.
    pub fn json(&self, value: &impl serde::Serialize) -> Output {
        self.is_json.set(true);
        serde_json::to_string(value)
            .expect("results have only strings as keys")
            .into()
    }
}
