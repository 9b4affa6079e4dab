//! Writes the files that flags name, whole or not at all, and never in place of someone else's.

use anyhow::{anyhow, bail};
use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
};
use tempfile::NamedTempFile;

/// Each of our files has its mark within this many bytes of its start.
const HEAD_BYTES: u64 = 4096;

/// Whether it is a plain file that has our mark.
pub fn is_marked(path: &Path, mark: &str) -> io::Result<bool> {
    let mut head = Vec::new();
    if fs::symlink_metadata(path)?.is_file() {
        fs::File::open(path)?
            .take(HEAD_BYTES)
            .read_to_end(&mut head)?;
    }
    Ok(String::from_utf8_lossy(&head).contains(mark))
}

/// Fails unless nothing is there, or an empty file, or one that has our mark.
pub fn check_replaceable(path: &Path, mark: &str) -> anyhow::Result<()> {
    let is_ours = || -> io::Result<bool> {
        let file = fs::symlink_metadata(path)?;
        Ok((file.is_file() && file.len() == 0) || is_marked(path, mark)?)
    };
    match is_ours() {
        Ok(false) => bail!(
            "denied: {} exists and gpui-mcp did not write it; delete it or name another file",
            path.display()
        ),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cannot_write(path, &cause)),
        _ => Ok(()),
    }
}

/// A temporary file with these bytes, in the folder of `path`.
pub fn draft(path: &Path, bytes: &[u8]) -> anyhow::Result<NamedTempFile> {
    let write = || -> io::Result<_> {
        let path = std::path::absolute(path)?;
        #[cfg_attr(not(unix), expect(unused_mut))]
        let mut builder = tempfile::Builder::new();
        // As for any new file, the umask takes away from this.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.tempfile_in(path.parent().unwrap_or(&path))?;
        file.write_all(bytes)?;
        Ok(file)
    };
    write().map_err(|cause| cannot_write(path, &cause))
}

/// Gives a draft its name.
pub fn place(draft: NamedTempFile, path: &Path, mark: &str) -> anyhow::Result<()> {
    check_replaceable(path, mark)?;
    let placed = draft.persist(path).map(drop);
    placed.map_err(|cause| cannot_write(path, &cause.error))
}

pub fn cannot_write(path: &Path, cause: &io::Error) -> anyhow::Error {
    anyhow!(
        "io: cannot write {}: {}; name a file in a folder that you can write to",
        path.display(),
        cause.kind()
    )
}
