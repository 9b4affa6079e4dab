//! The options and the memory that all calls of a session share.

use crate::{
    link::apps::Apps,
    options::Options,
    store::{
        aims::Aims, audit_log::AuditLog, baselines::LastMismatch, config::Config,
        launches::Launches, screenshots::Screenshots, snapshots::TreeSnapshots,
    },
    tree::secrets::Secrets,
};
use gpui_mcp_protocol::{FrameReport, Result, Secret, now_ms};
use std::sync::{Arc, Mutex};

pub struct State {
    pub options: Options,
    pub apps: Apps,
    pub launches: Launches,
    pub last_mismatch: LastMismatch,
    pub aims: Aims,
    pub secrets: Arc<Secrets>,
    /// The last report of `record_performance`.
    pub performance: Mutex<Option<FrameReport>>,
    pub screenshots: Screenshots,
    #[cfg(feature = "video")]
    pub video: crate::store::video::Video,
    pub tree_snapshots: TreeSnapshots,
    pub audit_log: AuditLog,
}

impl State {
    pub fn new(options: Options) -> Self {
        Self {
            audit_log: AuditLog::new(options.audit_log.clone()),
            apps: Apps::new(),
            launches: Launches::default(),
            last_mismatch: LastMismatch::default(),
            aims: Aims::default(),
            secrets: Default::default(),
            performance: Default::default(),
            screenshots: Default::default(),
            #[cfg(feature = "video")]
            video: Default::default(),
            tree_snapshots: Default::default(),
            options,
        }
    }

    /// Fails if a launched app, or that of the last call, has crashed or has panicked on any
    /// thread, and no check has said so yet. `at_end` lets each first do all that it was given.
    pub fn check_apps(&self, at_end: bool) -> Result<()> {
        let launches = self.launches.all();
        let launched = launches.iter().filter_map(|launch| launch.app().cloned());
        let other = self
            .apps
            .last_used()
            .filter(|app| self.launches.of(app).is_none());
        let checked = launched.chain(other).try_for_each(|app| match at_end {
            true => app.check_life_at_rest(),
            false => app.check_life(),
        });
        checked.map_err(|mut fault| {
            fault.message = self
                .secrets
                .scrub_result(std::mem::take(&mut fault.message), false);
            fault
        })
    }

    /// Masks a text from now on, except where an app shows it already.
    pub fn keep_secret(&self, text: &str) -> Vec<Secret> {
        let secret = Secret {
            text: text.into(),
            since_ms: now_ms(),
            ..Secret::default()
        };
        self.secrets
            .keep(secret, self.apps.frames().iter().map(|ui| &**ui))
    }

    /// Read for each use, so that an edit needs no restart of the server.
    pub fn config(&self) -> Result<Config> {
        Config::require(self.options.config.as_deref(), ".".as_ref())
    }
}
