//! A folder of named files, such as videos, flows or baselines, that nothing can escape from.

use std::fs::{self, DirBuilder, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use crate::name::those_that_exist;
use crate::{Error, Name, Result};

/// Files of one kind in one folder, which is created on the first write.
///
/// A file appears whole or not at all, and replaces another only on request. Neither it nor the
/// folder may be a symlink.
#[derive(Clone, Debug)]
pub struct Folder {
    path: PathBuf,
    extension: &'static str,
    private: bool,
}

impl Folder {
    /// A folder that the user chose. Its files get the usual permissions.
    pub fn new(path: impl AsRef<Path>, extension: &'static str) -> Self {
        // Without a trailing slash or dot, which would make the system follow a symlink.
        let path = std::path::absolute(&path).unwrap_or_else(|_| path.as_ref().to_owned());
        Self {
            path: path.components().collect(),
            extension,
            private: false,
        }
    }

    /// A folder for this user alone. On Unix, one that is another's or open to others is refused.
    /// On Windows it inherits its parent's access, so put it in the user's profile.
    pub fn private(path: impl AsRef<Path>, extension: &'static str) -> Self {
        Self {
            private: true,
            ..Self::new(path, extension)
        }
    }

    /// Where the file of this name is, or would be. The name may end in the extension or not.
    pub fn path(&self, name: &Name) -> PathBuf {
        self.path
            .join(format!("{}.{}", self.stem(name), self.extension))
    }

    /// Saves `bytes` and gives the file's path.
    pub fn write(&self, name: &Name, bytes: &[u8], overwrite: bool) -> Result<PathBuf> {
        self.check_free(name, overwrite)?;
        let mut draft = self.draft()?;
        draft
            .write_all(bytes)
            .and_then(|()| draft.as_file().sync_all())
            .map_err(|error| failed("write", &self.path(name), &error))?;
        self.place(&draft.into_temp_path(), name, overwrite)
    }

    /// The file's bytes. [`Error::NotFound`] lists the names that exist.
    pub fn read(&self, name: &Name, max_bytes: u64) -> Result<Vec<u8>> {
        let path = self.path(name);
        if !self.holds(name)? {
            let names = self.names();
            return Err(Error::NotFound(format!(
                "{} does not exist; {}",
                path.display(),
                those_that_exist(&names.iter().map(String::as_str).collect::<Vec<_>>())
            )));
        }
        let mut bytes = Vec::new();
        File::open(&path)
            .and_then(|file| {
                file.take(max_bytes.saturating_add(1))
                    .read_to_end(&mut bytes)
            })
            .map_err(|error| failed("read", &path, &error))?;
        if bytes.len() as u64 > max_bytes {
            return Err(Error::Limit(format!(
                "{} is larger than {max_bytes} bytes; replace it with a smaller file",
                path.display()
            )));
        }
        Ok(bytes)
    }

    pub(crate) fn stem<'a>(&self, name: &'a Name) -> &'a str {
        self.strip_extension(name.as_str()).unwrap_or(name.as_str())
    }

    /// Fails if a file of this name could not be written.
    pub fn check_free(&self, name: &Name, overwrite: bool) -> Result<()> {
        if self.holds(name)? && !overwrite {
            Err(taken(&self.path(name)))
        } else {
            Ok(())
        }
    }

    /// A new hidden file in the folder, to fill and then [`place`](Self::place).
    pub(crate) fn draft(&self) -> Result<NamedTempFile> {
        let mut folder = DirBuilder::new();
        let mut file = tempfile::Builder::new();
        #[cfg(unix)]
        {
            use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
            folder.mode(if self.private { 0o700 } else { 0o777 });
            file.permissions(fs::Permissions::from_mode(if self.private {
                0o600
            } else {
                0o666
            }));
        }
        if !self.exists()? {
            let made = folder.recursive(true).create(&self.path);
            made.map_err(|error| failed("create", &self.path, &error))?;
            // Someone else may have made it first.
            self.exists()?;
        }
        let draft = file
            .prefix(".gpui-mcp-")
            .suffix(".part")
            .tempfile_in(&self.path);
        draft.map_err(|error| failed("write in", &self.path, &error))
    }

    /// Gives the file at `from` its name in one step. On failure it stays where it is.
    pub(crate) fn place(&self, from: &Path, name: &Name, overwrite: bool) -> Result<PathBuf> {
        self.check_free(name, overwrite)?;
        let to = self.path(name);
        let moved = TempPath::try_from_path(from).and_then(|mut from| {
            from.disable_cleanup(true);
            Ok(if overwrite {
                from.persist(&to)
            } else {
                from.persist_noclobber(&to)
            }?)
        });
        match moved {
            Ok(()) => Ok(to),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(taken(&to)),
            Err(error) => Err(failed("save", &to, &error)),
        }
    }

    fn strip_extension<'a>(&self, file: &'a str) -> Option<&'a str> {
        file.strip_suffix(self.extension)?.strip_suffix('.')
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries
            .filter_map(|entry| Name::new(entry.file_name().to_str()?).ok())
            .filter_map(|name| self.strip_extension(name.as_str()).map(str::to_owned))
            .collect();
        names.sort();
        names
    }

    /// Whether the folder exists. An error when it does and is not fit for use.
    fn exists(&self) -> Result<bool> {
        let Some(metadata) = inspect(&self.path)? else {
            return Ok(false);
        };
        let path = self.path.display();
        if !metadata.is_dir() {
            return Err(Error::Io(format!(
                "{path} is not a folder; move it, or choose another"
            )));
        }
        if self.private && !is_ours_alone(&metadata) {
            return Err(Error::Denied(format!(
                "{path} is another user's or open to others; \
                 run `chmod 700` on it, or choose another folder"
            )));
        }
        Ok(true)
    }

    /// Whether the file exists. An error when something else has its name.
    fn holds(&self, name: &Name) -> Result<bool> {
        if !self.exists()? {
            return Ok(false);
        }
        let path = self.path(name);
        match inspect(&path)? {
            Some(metadata) if !metadata.is_file() => Err(Error::Denied(format!(
                "{} is not a regular file; choose another name",
                path.display()
            ))),
            found => Ok(found.is_some()),
        }
    }
}

#[cfg(unix)]
fn is_ours_alone(metadata: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    metadata.uid() == rustix::process::geteuid().as_raw() && metadata.mode() & 0o077 == 0
}

#[cfg(not(unix))]
fn is_ours_alone(_: &fs::Metadata) -> bool {
    true
}

/// What is at `path`, if anything. A symlink is an error.
fn inspect(path: &Path) -> Result<Option<fs::Metadata>> {
    match path.symlink_metadata() {
        Ok(metadata) if metadata.is_symlink() => Err(Error::Denied(format!(
            "{} is a symlink, and those are never followed; remove it, or choose another name",
            path.display()
        ))),
        Ok(metadata) => Ok(Some(metadata)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(failed("inspect", path, &error)),
    }
}

fn taken(path: &Path) -> Error {
    Error::InvalidArgument(format!(
        "{} already exists; choose another name, or set `overwrite`",
        path.display()
    ))
}

pub(crate) fn failed(verb: &str, path: &Path, error: &io::Error) -> Error {
    Error::Io(format!(
        "cannot {verb} {}: {error}; check the folder's permissions and free space, and try again",
        path.display()
    ))
}
