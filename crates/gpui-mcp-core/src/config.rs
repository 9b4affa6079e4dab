//! What an app chooses about its bridge.
#![warn(missing_docs)]

use gpui_mcp_protocol::{AppId, discovery::Folder};
use std::path::PathBuf;

/// How an app appears to agents, and what it lets them do.
#[derive(Clone, Debug, PartialEq)]
pub struct BridgeConfig {
    pub(crate) app_id: AppId,
    pub(crate) name: String,
    pub(crate) read_only: bool,
    pub(crate) capture: bool,
    pub(crate) context_resources: bool,
    pub(crate) folder: Option<Folder>,
}

impl BridgeConfig {
    /// Tools and flows refer to the app by `app_id`, and people see `name`.
    pub fn new(app_id: AppId, name: impl Into<String>) -> Self {
        Self {
            app_id,
            name: name.into(),
            read_only: false,
            capture: true,
            context_resources: false,
            folder: None,
        }
    }

    /// Refuses all that would change the app: input, annotations, messages, commands
    /// and form edits.
    pub fn read_only(self) -> Self {
        Self {
            read_only: true,
            ..self
        }
    }

    /// Refuses screenshots and video.
    pub fn disable_capture(self) -> Self {
        Self {
            capture: false,
            ..self
        }
    }

    /// Lets agents read what the handler given to `on_context_resources` returns.
    pub fn enable_context_resources(self) -> Self {
        Self {
            context_resources: true,
            ..self
        }
    }

    /// Announces the app in this folder, whatever `GPUI_MCP_DIR` and `HOME` say.
    pub fn discovery_folder(self, path: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(Folder::at(path)),
            ..self
        }
    }
}

/// Named after the executable.
impl Default for BridgeConfig {
    fn default() -> Self {
        let executable = std::env::current_exe().unwrap_or_default();
        let name = executable.file_stem().unwrap_or_default().to_string_lossy();
        Self::new(AppId::nearest(&name), name)
    }
}
