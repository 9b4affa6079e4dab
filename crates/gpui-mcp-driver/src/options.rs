//! What a session is started with.

use gpui_mcp_protocol::{Result, bail, discovery::Folder};
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

/// The server's flags, or what a test sets in their place.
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
    /// Folders whose files an app may be given, beside the project's and its scratch home.
    pub allowed_paths: Vec<PathBuf>,
    /// The `gpui-mcp.toml` or the project's folder, in place of the nearest one.
    pub config: Option<PathBuf>,
    /// The `gpui-mcp` program that builds apps, in place of the one on the `PATH`.
    pub server: Option<PathBuf>,
    /// How long a capture may wait for two equal pictures.
    pub capture_stability_deadline: Option<Duration>,
    /// Whether launched apps get a private display. By default they do when there is no other.
    pub headless: Option<bool>,
    /// No person uses the launched apps, even if they are on the desktop.
    pub unattended: bool,
    /// When baselines are written.
    pub baselines: BaselineMode,
}

impl Options {
    pub(crate) fn discovery_folder(&self) -> Result<Folder> {
        self.folder
            .as_ref()
            .map_or_else(Folder::from_env, |path| Ok(Folder::at(path)))
    }

    /// For a test, whose apps no other session is to see. They are found in a folder under
    /// `scratch`, for which the person's pause holds too.
    pub fn for_test(scratch: &Path, update: bool) -> Result<Self> {
        let folder = Folder::at(scratch.join("apps"));
        // Without a home there is no pause either.
        if let Ok(usual) = Folder::from_env() {
            folder.pause_with(&usual)?;
        }
        Ok(Self {
            folder: Some(folder.path().into()),
            unattended: true,
            headless: Some(cfg!(target_os = "linux")),
            baselines: match update {
                true => BaselineMode::Update,
                false => BaselineMode::Compare,
            },
            ..Self::default()
        })
    }

    pub(crate) fn check_not_paused(&self) -> Result<()> {
        if self.discovery_folder().is_ok_and(|folder| folder.paused()) {
            bail!(
                Denied,
                "the person has paused agent input; ask them to run `gpui-mcp resume`"
            );
        }
        Ok(())
    }
}

/// When `expect_screenshot` writes a baseline.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum BaselineMode {
    /// When there is none, unless the variable `CI` is set or the session is read-only.
    #[default]
    WriteMissing,
    /// Never.
    Compare,
    /// When there is none, or it differs.
    Update,
}

impl BaselineMode {
    pub(crate) fn of(options: &Options) -> Self {
        let in_ci = std::env::var_os("CI")
            .is_some_and(|value| !["", "0", "false"].iter().any(|off| value == *off));
        match options.baselines {
            _ if options.read_only => Self::Compare,
            Self::WriteMissing if in_ci => Self::Compare,
            mode => mode,
        }
    }
}
