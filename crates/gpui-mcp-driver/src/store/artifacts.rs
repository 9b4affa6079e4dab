//! Where videos and named screenshots go.

use crate::options::Options;
use gpui_mcp_capture::Folder;
use gpui_mcp_protocol::Result;

/// `--artifact-dir`, or else the private folder `kind` beside the apps' records.
pub fn folder(options: &Options, kind: &str, extension: &'static str) -> Result<Folder> {
    Ok(match &options.artifact_dir {
        Some(path) => Folder::new(path, extension),
        None => Folder::private(options.discovery_folder()?.path().join(kind), extension),
    })
}
