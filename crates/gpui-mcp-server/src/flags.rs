//! The flags of every subcommand that drives apps, and the session that they describe.

use gpui_mcp_driver::internal::{Options, Session};
use std::{path::PathBuf, sync::Arc, time::Duration};

#[derive(clap::Args)]
#[group(skip)]
pub struct SessionFlags {
    /// See only the apps that have this id
    #[arg(long, value_name = "ID")]
    app_id: Option<String>,
    /// See only the app with this discovery record, a .json file in ~/.gpui-mcp
    #[arg(long, value_name = "RECORD")]
    endpoint: Option<PathBuf>,
    /// Deny every call that would change an app or write a file
    #[arg(long)]
    read_only: bool,
    /// Append a line of JSON to FILE for each call, with its outcome and no secrets
    #[arg(long, value_name = "FILE")]
    audit_log: Option<PathBuf>,
    /// The folder that videos are saved in
    #[arg(long, value_name = "DIR")]
    artifact_dir: Option<PathBuf>,
    /// Another folder whose files an app may be given; may be repeated
    #[arg(long, value_name = "DIR")]
    allow_path: Vec<PathBuf>,
    /// The project's folder or its gpui-mcp.toml, in place of the nearest one
    #[arg(long, value_name = "PATH")]
    config: Option<PathBuf>,
    /// How long a screenshot may wait for the picture to stop changing, from 32 to 2000
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(32..=2000))]
    capture_stability_deadline_ms: Option<u64>,
}

impl SessionFlags {
    /// Fails on options that cannot be served, such as a configuration that does not parse.
    pub fn open(self) -> anyhow::Result<Arc<Session>> {
        let session = Session::new(Options {
            app_id: self.app_id,
            endpoint: self.endpoint,
            read_only: self.read_only,
            audit_log: self.audit_log,
            artifact_dir: self.artifact_dir,
            allowed_paths: self.allow_path,
            config: self.config,
            server: std::env::current_exe().ok(),
            capture_stability_deadline: self
                .capture_stability_deadline_ms
                .map(Duration::from_millis),
            ..Options::default()
        });
        session.check()?;
        Ok(Arc::new(session))
    }
}
