//! Finds the flows to run, and the project that each belongs to.

use super::Args;
use anyhow::{Context, bail};
use gpui_mcp_driver::internal::{Config, Result};
use std::{
    fs, io,
    path::{Path, PathBuf},
};

impl Args {
    pub(super) fn flow_files(&self) -> anyhow::Result<Vec<PathBuf>> {
        let mut places = self.files.clone();
        if places.is_empty() {
            let folder = Config::require(self.config.as_deref(), Path::new("."))?.flow_folder();
            let here = dunce::canonicalize(".")?;
            places.push(folder.strip_prefix(here).unwrap_or(&folder).into());
        }
        let mut files = Vec::new();
        for place in &places {
            let before = files.len();
            if place.is_dir() {
                collect(place, &mut files)
                    .with_context(|| format!("io: cannot list {}", place.display()))?;
            } else if place.exists() {
                files.push(place.clone());
            }
            if files.len() == before {
                bail!(
                    "not_found: there is no flow at {}; record one with launch_app and save_flow",
                    place.display()
                );
            }
        }
        let (count, first) = (files.len(), files[0].clone());
        files.retain(|file| self.lets_pass(file));
        if files.is_empty() {
            bail!(
                "not_found: --filter {:?} is in the path of none of the {count} flows, such as {}",
                self.filter.join(" "),
                first.display()
            );
        }
        Ok(files)
    }

    fn lets_pass(&self, file: &Path) -> bool {
        let plain = |text: &str| text.to_lowercase().replace('\\', "/");
        let path = plain(&file.to_string_lossy());
        self.filter.is_empty() || self.filter.iter().any(|text| path.contains(&plain(text)))
    }

    /// A flow belongs to the project that it lies in, if it lies in one.
    pub(super) fn project_of(&self, flow: &Path) -> Result<Config> {
        let folder = flow
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty());
        match Config::find(self.config.as_deref(), folder.unwrap_or(Path::new(".")))? {
            Some(config) => Ok(config),
            None => Config::require(None, Path::new(".")),
        }
    }

    /// The projects of these flows, and the flows and folders that were named.
    pub(super) fn watched_places(&self, flows: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let mut places = self.files.clone();
        for flow in flows {
            places.push(self.project_of(flow)?.root().into());
        }
        Ok(places)
    }
}

/// The `.json` and `.jsonc` files under a folder, by name, without hidden ones.
fn collect(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if entry.file_type()?.is_dir() {
            collect(&path, files)?;
        } else if extension == "json" || extension == "jsonc" {
            files.push(path);
        }
    }
    Ok(())
}
