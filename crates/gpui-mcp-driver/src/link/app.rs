//! One run of one app: its requests, and what the driver remembers of its windows.

use crate::{
    args::quote::{quote_short, word},
    control::Control,
    limits::{PATIENCE, TEST_TIMEOUT, WORK},
    link::{
        connection::{Fault, Pool, decode},
        life::{Ending, Life},
        outside::Outside,
    },
    tree::{line::title, secrets::Secrets, ui::Ui},
};
use gpui_mcp_protocol::{
    Code, Delivered, Effect, Envelope, Error, GetSecrets, IsDrawing, ListWindows, MessagePage,
    ReadMessages, Request, Result, WindowId, WindowInfo,
    discovery::{Folder, Record},
    error, framing, limits, now_ms,
};
use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex, MutexGuard,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

const MOST_NEWS: usize = 20;

pub struct App {
    pub record: Record,
    pub life: Life,
    pool: Pool,
    windows: Mutex<Windows>,
    /// Locked before `windows`.
    outside: Mutex<Outside>,
    /// The revision of the app's secrets that this session has learnt.
    secrets: AtomicU64,
    /// The target ids of the apps that ran when this one was last chosen.
    beside: Mutex<Vec<String>>,
}

#[derive(Default)]
pub struct Windows {
    /// Nothing until the app has been asked.
    pub open: Option<Vec<WindowInfo>>,
    /// In the order in which they were last opened or acted on.
    recent: Vec<WindowId>,
    /// The newest frame of each.
    pub frames: HashMap<WindowId, Arc<Ui>>,
    /// The frame that `get_ui_tree` last gave.
    pub last_read: HashMap<WindowId, Arc<Ui>>,
    /// Openings, closings, new titles and held effects that no result has told yet.
    pub news: Vec<String>,
    /// How many older ones have made room for those.
    pub news_left_out: usize,
}

impl App {
    pub fn new(record: Record, folder: Folder, client: u64) -> Self {
        let pool = Pool::new(&record, client);
        Self {
            life: Life::new(&record, folder),
            record,
            pool,
            windows: Mutex::default(),
            outside: Mutex::default(),
            secrets: AtomicU64::new(0),
            beside: Mutex::default(),
        }
    }

    /// The app's id, for results.
    pub fn label(&self) -> &str {
        self.record.app_id.as_str()
    }

    /// Whether this is its target id or its id.
    pub fn answers_to(&self, name: &str) -> bool {
        self.record.target_id == name || self.label() == name
    }

    pub fn windows(&self) -> MutexGuard<'_, Windows> {
        self.windows.lock().unwrap()
    }

    pub fn outside(&self) -> MutexGuard<'_, Outside> {
        self.outside.lock().unwrap()
    }

    pub fn seen_beside(&self, live: &[Arc<App>]) {
        *self.beside.lock().unwrap() = live
            .iter()
            .map(|app| app.record.target_id.clone())
            .collect();
    }

    /// Whether others were running when it was last chosen.
    pub fn has_company(&self) -> bool {
        self.beside.lock().unwrap().len() > 1
    }

    pub fn ran_beside(&self, other: &App) -> bool {
        self.beside
            .lock()
            .unwrap()
            .contains(&other.record.target_id)
    }

    /// Sends a request that involves no wait.
    pub fn request<R: Request>(&self, request: &R) -> Result<R::Reply> {
        Ok(self.exchange(request, PATIENCE, WORK)?.0)
    }

    /// Sends a request that the app must begin within `patience`, which includes any
    /// wait, and finish within `work` after that. It gives the attachment too.
    pub fn exchange<R: Request>(
        &self,
        request: &R,
        patience: Duration,
        work: Duration,
    ) -> Result<(R::Reply, Vec<u8>)> {
        self.exchange_under(&Control::default(), request, patience, work)
    }

    /// The same for a call. An app that is drawing gets more time, which `control` hears of.
    pub fn exchange_under<R: Request>(
        &self,
        control: &Control,
        request: &R,
        patience: Duration,
        work: Duration,
    ) -> Result<(R::Reply, Vec<u8>)> {
        let end = Instant::now() + patience + limits::LONGEST_DRAW;
        let is_drawing = || {
            let asked = || self.exchange_once(&IsDrawing {}, Duration::ZERO, WORK / 2, &|| false);
            let draws =
                Instant::now() < end && !control.is_cancelled() && matches!(asked(), Ok((true, _)));
            if draws {
                control.report(&format!("{} is drawing a slow frame", self.label()));
            }
            draws
        };
        loop {
            match self.exchange_once(request, patience, work, &is_drawing) {
                // The app has not begun it, and never will.
                Err(Error {
                    code: Code::AppUnresponsive,
                    delivered: Delivered::No,
                    ..
                }) if is_drawing() => {}
                outcome => return outcome,
            }
        }
    }

    fn exchange_once<R: Request>(
        &self,
        request: &R,
        patience: Duration,
        work: Duration,
        is_coming: &dyn Fn() -> bool,
    ) -> Result<(R::Reply, Vec<u8>)> {
        let envelope = Envelope::new(request, now_ms() + patience.as_millis() as u64);
        let frame = framing::encode(&envelope, limits::REQUEST_BYTES)
            .map_err(|cause| error!(Limit, "{cause}; send less at a time"))?;
        let answer = match self.pool.exchange(frame, patience + work, is_coming) {
            Err(Fault::TurnedAway) if self.life.await_ending().is_some() => Err(Fault::Gone),
            answer => answer,
        };
        // With no answer, there is no telling how far the app got.
        let unanswered = matches!(answer, Err(Fault::Gone | Fault::Silent));
        let result = match answer {
            Ok((reply, attachment)) => match decode(&reply) {
                // A bridge that a panic is taking down still answers, but does not know why.
                Err(fault) if fault.code == Code::AppExited => {
                    Err(self.exited().after(fault.delivered))
                }
                reply => reply.map(|reply| (reply, attachment)),
            },
            Err(Fault::Gone) => Err(self.exited()),
            Err(Fault::Other(fault)) => Err(fault),
            Err(Fault::TurnedAway) => Err(error!(
                Denied,
                "the app closed the connection without an answer: the token in its record is \
                 wrong, or it has too many connections; restart the app"
            )),
            Err(Fault::Silent) => Err(error!(
                AppUnresponsive,
                "{} (pid {}) gave no answer in {} ms: it is busy, frozen or stopped",
                self.label(),
                self.record.pid,
                (patience + work).as_millis()
            )),
        };
        result.map_err(|mut fault| {
            if R::EFFECT != Effect::Changes {
                fault.delivered = Delivered::No;
            } else if unanswered {
                fault.delivered = Delivered::Partly;
            }
            fault
        })
    }

    /// Learns what other drivers have typed as secrets. `revision` is the app's, if it has said.
    pub fn learn_secrets(&self, secrets: &Secrets, revision: Option<u64>) -> Result<()> {
        let known = self.secrets.load(Ordering::Acquire);
        if revision != Some(known)
            && let Some(kept) = self.request(&GetSecrets { known })?
        {
            secrets.learn(kept.secrets);
            self.secrets.store(kept.revision, Ordering::Release);
        }
        Ok(())
    }

    /// Asks for the open windows, and remembers them.
    pub fn list_windows(&self, patience: Duration) -> Result<Vec<WindowInfo>> {
        let (windows, _) = self.exchange(&ListWindows {}, patience, WORK)?;
        self.windows().update(&windows);
        Ok(windows)
    }

    /// The same, with no more time for an app that is drawing.
    pub fn list_windows_at_once(&self, patience: Duration) -> Result<Vec<WindowInfo>> {
        let (windows, _) = self.exchange_once(&ListWindows {}, patience, WORK, &|| false)?;
        self.windows().update(&windows);
        Ok(windows)
    }

    /// Looks at the conversation, and leaves its messages unread.
    pub fn peek_messages(
        &self,
        since: Option<u64>,
        both_sides: bool,
        wait: Duration,
    ) -> Result<MessagePage> {
        let request = ReadMessages {
            since,
            wait_ms: wait.as_micros().div_ceil(1000) as u64,
            both_sides,
            peek: true,
        };
        Ok(self.exchange(&request, wait + PATIENCE, WORK)?.0)
    }

    /// The error for this app once it has ended, with its panic if it had one.
    pub fn exited(&self) -> Error {
        let failed = self.life.status().filter(|status| !status.success());
        let cause = match (self.life.panic(), failed) {
            (Some(report), _) => format!(" after a panic: {report}"),
            (None, Some(status)) if !self.life.is_end_known() => format!(" ({status})"),
            _ => String::new(),
        };
        let (label, pid) = (self.label(), self.record.pid);
        error!(
            AppExited,
            "{label} (pid {pid}) has exited{cause}; start it again, or call launch_app"
        )
    }

    /// Fails, once for each, if the app has panicked on any thread or has ended abruptly.
    pub fn check_life(&self) -> Result<()> {
        if self.life.is_end_known() {
            return Ok(());
        }
        if !self.life.goes_on() {
            return self.check_ending();
        }
        match self.life.take_panic() {
            Some(report) => Err(error!(
                Mismatch,
                "{} (pid {}) has had a panic: {report}; get_logs has what led to it",
                self.label(),
                self.record.pid
            )),
            None => Ok(()),
        }
    }

    /// The same, once its UI thread has done all that it was given.
    pub fn check_life_at_rest(&self) -> Result<()> {
        if !self.life.is_end_known() {
            match self.exchange(&ListWindows {}, TEST_TIMEOUT, WORK) {
                Err(fault) if fault.code == Code::AppExited => self.check_ending()?,
                answer => drop(answer?),
            }
        }
        self.check_life()
    }

    fn check_ending(&self) -> Result<()> {
        let (ending, fault) = (self.life.await_ending(), self.exited());
        match self.life.take_end() && ending != Some(Ending::Clean) {
            true => Err(fault),
            false => Ok(()),
        }
    }
}

impl Windows {
    /// Takes in the app's list of open windows.
    pub fn update(&mut self, now: &[WindowInfo]) {
        let is_open = |id: &WindowId| now.iter().any(|window| window.id == *id);
        let before = self.open.replace(now.to_vec());
        for window in before
            .iter()
            .flatten()
            .filter(|window| !is_open(&window.id))
        {
            self.news.push(format!("{} closed", title(window)));
        }
        for old in before.iter().flatten() {
            if let Some(new) = now
                .iter()
                .find(|new| new.id == old.id && new.title != old.title)
            {
                self.news.push(format!(
                    "{} is now titled {}",
                    title(old),
                    quote_short(&new.title)
                ));
            }
        }
        self.recent.retain(is_open);
        self.frames.retain(|id, _| is_open(id));
        self.last_read.retain(|id, _| is_open(id));
        for window in now {
            if !self.recent.contains(&window.id) {
                self.recent.push(window.id);
                if before.is_some() {
                    self.news
                        .push(format!("{} opened, and is now the default", title(window)));
                }
            }
        }
        self.tell([]);
    }

    pub fn tell(&mut self, news: impl IntoIterator<Item = String>) {
        self.news.extend(news);
        let excess = self.news.len().saturating_sub(MOST_NEWS);
        self.news.drain(..excess);
        self.news_left_out += excess;
    }

    /// Each on a line of its own.
    pub fn take_news(&mut self) -> String {
        let left_out = match std::mem::take(&mut self.news_left_out) {
            0 => None,
            count => Some(format!("… {count} earlier events are left out")),
        };
        let lines = left_out.into_iter().chain(self.news.drain(..));
        lines.map(|line| format!("\n{line}")).collect()
    }

    /// Makes a window the default.
    pub fn acted_on(&mut self, id: WindowId) {
        self.recent.sort_by_key(|other| *other == id);
    }

    pub fn default_id(&self) -> Option<WindowId> {
        self.recent.last().copied()
    }

    /// The window with this id or title, or the default one.
    pub fn choose(&self, wanted: Option<&str>) -> Result<WindowInfo> {
        let open = self.open.as_deref().unwrap_or_default();
        let Some(wanted) = wanted else {
            let default = open
                .iter()
                .find(|window| Some(window.id) == self.default_id());
            return default
                .cloned()
                .ok_or_else(|| error!(NotFound, "the app has no open window"));
        };
        let lower = wanted.to_lowercase();
        let tests: [&dyn Fn(&WindowInfo) -> bool; 3] = [
            &|window| wanted.parse() == Ok(window.id),
            &|window| window.title.to_lowercase() == lower,
            // A number is the id of a window that has closed, and no part of a title.
            &|window| {
                wanted.parse::<WindowId>().is_err() && window.title.to_lowercase().contains(&lower)
            },
        ];
        let wanted = word(wanted);
        let list = |windows: &[&WindowInfo]| {
            let titles: Vec<_> = windows.iter().map(|window| title(window)).collect();
            if titles.is_empty() {
                "none".into()
            } else {
                titles.join(", ")
            }
        };
        for test in tests {
            match &open
                .iter()
                .filter(|window| test(window))
                .collect::<Vec<_>>()[..]
            {
                [] => {}
                [one] => return Ok((*one).clone()),
                several => {
                    let several = list(several);
                    return Err(error!(
                        Ambiguous,
                        "{wanted} fits {several}; give `window` an id"
                    ));
                }
            }
        }
        let open = list(&open.iter().collect::<Vec<_>>());
        Err(error!(
            NotFound,
            "there is no window {wanted}; open: {open}"
        ))
    }
}
