//! Stored baselines: pictures, in one set for each platform and scale, and trees.

use crate::{
    options::Options,
    store::{
        config::Config,
        picture::{Picture, failure},
    },
};
use gpui_mcp_capture::{self as capture, Folder, Image, Name};
use gpui_mcp_protocol::{Error, Result, error};
use std::{
    path::{Path, PathBuf},
    sync::Mutex,
};

/// In the path, where it outlives the optimisers that rewrite PNG files.
const VERSION: &str = "v1";
pub const PNG_BYTES: usize = 64 << 20;

pub struct Baseline {
    folder: Folder,
    name: Name,
}

/// Under the project's folder. Without a `gpui-mcp.toml`, the working folder comes first if it
/// holds baselines, or if there is no project.
fn folder(options: &Options, set: &str, extension: &'static str) -> Result<Folder> {
    let config = Config::find(options.config.as_deref(), Path::new("."))?;
    let has_own = options.config.is_none() && Path::new("tests/baselines").is_dir();
    let config = config.filter(|config| config.has_file() || !has_own);
    let root = config.as_ref().map_or(Path::new("."), Config::root);
    let path = root.join("tests").join("baselines").join(VERSION).join(set);
    Ok(Folder::new(path, extension))
}

/// The error for a baseline that a test may not write.
pub fn missing(path: &Path) -> Error {
    error!(
        NotFound,
        "there is no baseline {}; write it with `gpui-mcp test --update`, or GPUI_MCP_UPDATE=1 for a Rust test, and commit it",
        path.display()
    )
}

impl Baseline {
    pub fn of_picture(options: &Options, name: Name, scale: f32) -> Result<Self> {
        let platform = format!(
            "{}-{}x",
            std::env::consts::OS,
            (scale * 100.0).round() / 100.0
        );
        let folder = folder(options, &platform, "png")?;
        Ok(Self { folder, name })
    }

    pub fn of_tree(options: &Options, name: Name) -> Result<Self> {
        let folder = folder(options, "trees", "txt")?;
        Ok(Self { folder, name })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path(&self.name)
    }

    pub fn read_bytes(&self) -> Result<Option<Vec<u8>>> {
        match self.folder.read(&self.name, PNG_BYTES as u64) {
            Err(capture::Error::NotFound(_)) => Ok(None),
            bytes => bytes.map(Some).map_err(failure),
        }
    }

    pub fn write_bytes(&self, bytes: &[u8]) -> Result<()> {
        self.folder
            .write(&self.name, bytes, true)
            .map(drop)
            .map_err(failure)
    }

    pub fn read(&self) -> Result<Option<Image>> {
        let Some(bytes) = self.read_bytes()? else {
            return Ok(None);
        };
        Image::from_png(&bytes).map(Some).map_err(|cause| {
            error!(
                Io,
                "{} is not a picture ({cause}); restore it, or delete it and write it again",
                self.path().display()
            )
        })
    }

    pub fn write(&self, picture: &Picture) -> Result<()> {
        self.write_bytes(&picture.image.to_png(PNG_BYTES).map_err(failure)?)
    }
}

/// The pictures of the last comparison that failed, with their captions, for a report.
#[derive(Default)]
pub struct LastMismatch(pub Mutex<Vec<(&'static str, Vec<u8>)>>);
