//! The files of a scratch home at one moment, to which it can be put back.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use super::entries;

pub(super) struct Checkpoint {
    /// Each folder before what is in it.
    entries: Vec<(PathBuf, Metadata, Content)>,
    /// The files' bytes, one after another. It has no name, so it cannot be left behind.
    bytes: File,
}

enum Content {
    Folder,
    /// With the length that was copied.
    File(u64),
    Link(PathBuf),
}

impl Checkpoint {
    pub fn of(home: &Path) -> io::Result<Self> {
        let (mut kept, mut bytes) = (Vec::new(), tempfile::tempfile()?);
        for entry in entries(home) {
            let entry = entry?;
            let content = match entry.file_type() {
                kind if kind.is_dir() => Content::Folder,
                kind if kind.is_symlink() => Content::Link(fs::read_link(entry.path())?),
                kind if kind.is_file() => {
                    Content::File(io::copy(&mut File::open(entry.path())?, &mut bytes)?)
                }
                _ => continue,
            };
            kept.push((entry.path().into(), entry.metadata()?, content));
        }
        Ok(Self {
            entries: kept,
            bytes,
        })
    }

    pub fn restore(&self, home: &Path, spared: &[PathBuf]) -> io::Result<()> {
        let is_spared = |path: &Path| spared.iter().any(|spared| path.starts_with(spared));
        let now = entries(home).collect::<Result<Vec<_>, _>>()?;
        for entry in now.iter().rev().filter(|entry| !is_spared(entry.path())) {
            if !entry.file_type().is_dir() {
                fs::remove_file(entry.path())?;
            } else if fs::read_dir(entry.path())?.next().is_none() {
                fs::remove_dir(entry.path())?;
            }
        }
        let mut bytes = &self.bytes;
        bytes.rewind()?;
        for (path, metadata, content) in &self.entries {
            match content {
                Content::Folder => fs::create_dir_all(path)?,
                Content::File(length) if path.exists() => bytes.seek_relative(*length as i64)?,
                Content::File(length) => {
                    let mut file = File::create_new(path)?;
                    io::copy(&mut bytes.take(*length), &mut file)?;
                    file.set_modified(metadata.modified()?)?;
                    file.set_permissions(metadata.permissions())?;
                }
                Content::Link(_) if path.is_symlink() => {}
                #[cfg(unix)]
                Content::Link(target) => std::os::unix::fs::symlink(target, path)?,
                #[cfg(windows)]
                Content::Link(target) => std::os::windows::fs::symlink_file(target, path)?,
            }
        }
        Ok(())
    }
}
