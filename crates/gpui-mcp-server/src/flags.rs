//! The flags of every subcommand that drives apps, and the session that they describe.

use gpui_mcp_driver::internal::{Config, Options, Session};
use std::{
    ffi::OsString,
    path::{Path, PathBuf, absolute},
    sync::Arc,
    time::Duration,
};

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
    /// The folder that videos and named screenshots are saved in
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
    /// The project's folder, or outside any project the working folder.
    pub fn project(&self) -> anyhow::Result<PathBuf> {
        let found = Config::locate(self.config.as_deref(), Path::new("."))?;
        let folder = found.as_deref().and_then(Path::parent);
        let folder = folder.or(self.config.as_deref()).unwrap_or(Path::new("."));
        Ok(dunce::canonicalize(folder).or_else(|_| absolute(folder))?)
    }

    /// The flags that open the same session in a process that runs in [`Self::project`].
    pub fn words(&self) -> anyhow::Result<Vec<OsString>> {
        let Self {
            app_id,
            endpoint,
            read_only,
            audit_log,
            artifact_dir,
            allow_path,
            config,
            capture_stability_deadline_ms: deadline,
        } = self;
        let path = |path: &Option<PathBuf>| {
            let path = path.as_ref().map(absolute).transpose();
            path.map(|path| path.map(OsString::from))
        };
        // That process finds the usual file by itself.
        let is_usual = |named: &PathBuf| named.is_dir() || named.ends_with("gpui-mcp.toml");
        let config = config
            .clone()
            .filter(|named| !is_usual(named) || !named.exists());
        let values = [
            ("app-id", app_id.as_ref().map(OsString::from)),
            ("endpoint", path(endpoint)?),
            ("audit-log", path(audit_log)?),
            ("artifact-dir", path(artifact_dir)?),
            ("config", path(&config)?),
            (
                "capture-stability-deadline-ms",
                deadline.map(|ms| ms.to_string().into()),
            ),
        ];
        let mut values = Vec::from(values);
        for folder in allow_path {
            values.push(("allow-path", Some(absolute(folder)?.into())));
        }
        let words = values.into_iter().filter_map(|(name, value)| {
            Some(OsString::from_iter([format!("--{name}=").into(), value?]))
        });
        Ok(words
            .chain(read_only.then(|| "--read-only".into()))
            .collect())
    }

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
