//! The files of an interface, from a folder or from memory.

use crate::Error;
use std::{fs, path::Path};

const FILES: usize = 4096;
const BYTES: u64 = 128 << 20;
const DEPTH: usize = 16;

/// All that a document can use: `app.html`, and if it has them `app.css`,
/// `app.bindings.ron` or `app.bindings.json`, more stylesheets, images and fonts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bundle(pub(crate) gpui_mcp_html_markup::Bundle);

impl Bundle {
    /// Reads a folder and those inside it, leaving out names that start with a dot.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let mut bundle = Self::default();
        bundle.read_folder(folder.as_ref(), "", &mut (0, 0))?;
        Ok(bundle)
    }

    /// Takes each file's name and content, as from `include_bytes!`.
    pub fn embedded(files: &[(&str, &[u8])]) -> Self {
        let add = |bundle: Self, &(name, content): &(&str, &[u8])| bundle.with(name, content);
        files.iter().fold(Self::default(), add)
    }

    /// Adds or replaces a file. Its name has `/` between folders.
    #[must_use]
    pub fn with(self, name: impl Into<String>, content: impl AsRef<[u8]>) -> Self {
        Self(self.0.with(name, content))
    }

    fn read_folder(
        &mut self,
        folder: &Path,
        prefix: &str,
        (files, bytes): &mut (usize, u64),
    ) -> Result<(), Error> {
        let fail = |path: &Path, cause: &dyn std::fmt::Display| {
            let path = std::path::absolute(path).unwrap_or(path.into());
            Error::of_file(&path.to_string_lossy(), cause)
        };
        let unreadable = |path: &Path, cause| fail(path, &format!("cannot be read: {cause}"));
        if prefix.matches('/').count() > DEPTH {
            return Err(fail(folder, &format!("is over {DEPTH} folders deep")));
        }
        for entry in fs::read_dir(folder).map_err(|cause| unreadable(folder, cause))? {
            let entry = entry.map_err(|cause| unreadable(folder, cause))?;
            let (path, name) = (entry.path(), entry.file_name());
            let Some(name) = name.to_str().filter(|name| !name.starts_with('.')) else {
                continue;
            };
            // An editor's temporary file can be gone by now.
            let Ok(about) = fs::metadata(&path) else {
                continue;
            };
            let wanted = about.is_file() && gpui_mcp_html_markup::Bundle::can_hold(name);
            *files += 1;
            *bytes += if wanted { about.len() } else { 0 };
            if *files > FILES || *bytes > BYTES {
                let limits = format!("{FILES} files or {} MiB", BYTES >> 20);
                let advice = "keep the interface in a folder of its own";
                return Err(fail(folder, &format!("holds over {limits}; {advice}")));
            }
            if about.is_dir() {
                let mut spent = (*files, *bytes);
                self.read_folder(&path, &format!("{prefix}{name}/"), &mut spent)?;
                (*files, *bytes) = spent;
            } else if wanted {
                let content = fs::read(&path).map_err(|cause| unreadable(&path, cause))?;
                self.0.insert(format!("{prefix}{name}"), content);
            }
        }
        Ok(())
    }
}
