//! Changes to a user's project that are all undone unless they are committed.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;

use crate::copy::folder::{Replacement, Swap};
use crate::files;

/// A file's content and modification time at the start, if it existed.
type Original = Option<(Vec<u8>, SystemTime)>;

#[derive(Default)]
pub(crate) struct Transaction {
    originals: Vec<(PathBuf, Original)>,
    swaps: Vec<Swap>,
    /// Innermost first. Removed at the end if they are empty.
    prunable: Vec<PathBuf>,
    committed: bool,
}

impl Transaction {
    /// Remembers a file that something else, such as cargo, is about to write.
    pub fn watch(&mut self, path: &Path) -> Result<()> {
        if !self.originals.iter().any(|(watched, _)| watched == path) {
            let original = match files::read(path)? {
                Some(content) => Some((content, fs::metadata(path)?.modified()?)),
                None => None,
            };
            self.originals.push((path.to_owned(), original));
        }
        Ok(())
    }

    /// A file's content when the transaction began.
    pub fn original(&mut self, path: &Path) -> Result<Option<Vec<u8>>> {
        self.watch(path)?;
        let entry = self.originals.iter().find(|(watched, _)| watched == path);
        Ok(entry.and_then(|(_, original)| Some(original.as_ref()?.0.clone())))
    }

    /// Writes a file, or with `None` removes it.
    pub fn write(&mut self, path: &Path, content: Option<&[u8]>) -> Result<()> {
        self.watch(path)?;
        put(path, content)
    }

    pub fn replace(&mut self, replacement: Replacement) -> Result<()> {
        self.swaps.push(replacement.make()?);
        Ok(())
    }

    pub fn remove_if_empty(&mut self, dir: PathBuf) {
        self.prunable.push(dir);
    }

    pub fn commit(mut self) {
        self.committed = true;
        self.swaps.drain(..).for_each(Swap::keep);
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        self.swaps.clear();
        for (path, original) in &self.originals {
            let finish = || -> Result<()> {
                if !self.committed {
                    put(
                        path,
                        original.as_ref().map(|(content, _)| content.as_slice()),
                    )?;
                }
                // A file that ends as it began must not look changed to cargo or an editor.
                if let Some((content, modified)) = original
                    && files::read(path)?.as_ref() == Some(content)
                    && fs::metadata(path)?.modified()? != *modified
                {
                    fs::File::options()
                        .write(true)
                        .open(path)?
                        .set_modified(*modified)?;
                }
                Ok(())
            };
            if let Err(error) = finish() {
                eprintln!("error: cannot restore {}: {error:#}", path.display());
            }
        }
        for dir in &self.prunable {
            // Fails, as it should, on a folder that holds anything.
            let _ = fs::remove_dir(dir);
        }
    }
}

fn put(path: &Path, content: Option<&[u8]>) -> Result<()> {
    match content {
        Some(content) => files::write(path, content),
        None if path.exists() => Ok(fs::remove_file(path)?),
        None => Ok(()),
    }
}
