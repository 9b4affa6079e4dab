//! Puts a copy on disk in one step, and only over a folder that is ours to replace.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use crate::files::{self, Files};
use crate::record::{self, Record};

/// A checked replacement of a folder, not yet made.
pub(crate) struct Replacement {
    dir: PathBuf,
    old: Files,
    /// Empty to remove the folder.
    new: Files,
}

impl Replacement {
    /// `None` if `dir` already holds `new`.
    pub fn plan(dir: &Path, new: Files, force: bool) -> Result<Option<Replacement>> {
        let shown = dir.display();
        if !dir.exists() {
            let dir = std::path::absolute(dir)?;
            return Ok((!new.is_empty()).then_some(Replacement {
                dir,
                old: Files::new(),
                new,
            }));
        }
        ensure!(dir.is_dir(), "{shown} is a file; name a folder");
        let real = fs::canonicalize(dir)?;
        let working = std::env::current_dir().and_then(fs::canonicalize);
        ensure!(
            !real.join(".git").exists() && !working.is_ok_and(|working| working.starts_with(&real)),
            "{shown} holds a git repository or the working folder, so it is never replaced; name a folder of its own"
        );
        let record = if force { None } else { Record::read(dir)? };
        if record.is_none() && !force && fs::read_dir(dir)?.next().is_some() {
            bail!(
                "{shown} was not written by gpui-mcp; move it away, or pass --force to replace it"
            );
        }
        let old = files::read_dir(dir)?;
        let holds = |path: &str| match (old.get(path), new.get(path)) {
            (Some(old), Some(new)) => old == new || record::digest(old) == record::digest(new),
            _ => false,
        };
        if !new.is_empty() && old.len() == new.len() && new.keys().all(|path| holds(path)) {
            return Ok(None);
        }
        if let Some(record) = record {
            let mut lost = record.edited(&old);
            lost.retain(|path| !holds(path));
            ensure!(
                lost.is_empty(),
                "{shown} was edited after gpui-mcp wrote it ({}); keep the edits as a file for --patch, or pass --force to discard them",
                lost.join(", ")
            );
        }
        Ok(Some(Replacement {
            dir: real,
            old,
            new,
        }))
    }

    /// Writes the new content beside the folder, and swaps the two.
    pub fn make(self) -> Result<Swap> {
        let dir = self.dir.clone();
        self.swap()
            .with_context(|| format!("cannot write {}", dir.display()))
    }

    fn swap(self) -> Result<Swap> {
        let parent = self.dir.parent().context("it has no parent folder")?;
        fs::create_dir_all(parent)?;
        let stage = tempfile::Builder::new()
            .prefix(".gpui-mcp-")
            .tempdir_in(parent)?;
        let staged = stage.path().join("new");
        for (path, content) in &self.new {
            let file = staged.join(path);
            fs::create_dir_all(file.parent().unwrap_or(&staged))?;
            fs::write(&file, content)?;
            // Cargo rebuilds by modification time.
            if self.old.get(path) == Some(content) {
                let modified = fs::metadata(self.dir.join(path))?.modified()?;
                fs::File::options()
                    .write(true)
                    .open(&file)?
                    .set_modified(modified)?;
            }
        }
        if self.dir.exists() {
            fs::rename(&self.dir, stage.path().join("old"))?;
        }
        let swap = Swap {
            dir: self.dir,
            stage,
            keep: false,
        };
        if !self.new.is_empty() {
            fs::rename(&staged, &swap.dir)?;
        }
        Ok(swap)
    }
}

/// A replaced folder. Dropping this without [`Swap::keep`] brings the old one back.
#[must_use]
pub(crate) struct Swap {
    dir: PathBuf,
    stage: TempDir,
    keep: bool,
}

impl Swap {
    pub fn keep(mut self) {
        self.keep = true;
    }
}

impl Drop for Swap {
    fn drop(&mut self) {
        if self.keep {
            return;
        }
        let old = self.stage.path().join("old");
        let mut undone = Ok(());
        if self.dir.exists() {
            undone = fs::rename(&self.dir, self.stage.path().join("undone"));
        }
        if old.exists() {
            undone = undone.and_then(|()| fs::rename(&old, &self.dir));
        }
        if let Err(error) = undone {
            self.stage.disable_cleanup(true);
            eprintln!(
                "error: cannot put {} back from {}: {error}",
                self.dir.display(),
                old.display()
            );
        }
    }
}
