//! A folder's content held in memory, and atomic writes of single files.

use std::collections::BTreeMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};

/// Content by relative path, with `/` as the separator on every platform.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// What cargo and file managers leave beside a crate's sources.
const LITTER: [&str; 8] = [
    ".cargo-checksum.json",
    ".cargo-ok",
    ".cargo_vcs_info.json",
    ".DS_Store",
    ".git",
    "Cargo.lock",
    "Cargo.toml.orig",
    "target",
];

/// Reads every file under `dir`. Links are followed: Zed's licence files are links.
pub(crate) fn read_dir(dir: &Path) -> Result<Files> {
    fn visit(dir: &Path, prefix: &str, files: &mut Files) -> Result<()> {
        for entry in fs::read_dir(dir).with_context(|| format!("cannot read {}", dir.display()))? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name == ".DS_Store" || (prefix.is_empty() && LITTER.contains(&name.as_str())) {
                continue;
            }
            let path = entry.path();
            if path.is_dir() {
                visit(&path, &format!("{prefix}{name}/"), files)?;
            } else if let Some(content) = read(&path)? {
                files.insert(format!("{prefix}{name}"), content);
            }
        }
        Ok(())
    }
    let mut files = Files::new();
    visit(dir, "", &mut files)?;
    Ok(files)
}

/// A file's content, or `None` if there is no such file.
pub(crate) fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match fs::read(path) {
        Ok(content) => Ok(Some(content)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
    }
}

/// Text with LF line endings, whatever git's `autocrlf` did to it.
pub(crate) fn text(content: &[u8]) -> Result<String> {
    let text = std::str::from_utf8(content).context("it is not UTF-8 text")?;
    Ok(text.replace("\r\n", "\n"))
}

/// Replaces a file in one step, keeping its permissions and any link that leads to it.
/// A file that already has this content is left alone.
pub(crate) fn write(path: &Path, content: &[u8]) -> Result<()> {
    if read(path)?.as_deref() == Some(content) {
        return Ok(());
    }
    let attempt = || -> Result<()> {
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let dir = path.parent().context("it has no folder")?;
        fs::create_dir_all(dir)?;
        // Opened by hand, since a temporary file's default mode is private.
        let mut file = tempfile::Builder::new().make_in(dir, |path| fs::File::create_new(path))?;
        file.write_all(content)?;
        if let Ok(old) = fs::metadata(&path) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.persist(&path)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// The path without links or `..`, and without the `\\?\` prefix that cargo cannot join to.
pub(crate) fn real_path(path: &Path) -> Result<std::path::PathBuf> {
    dunce::canonicalize(path).with_context(|| format!("cannot find {}", path.display()))
}
