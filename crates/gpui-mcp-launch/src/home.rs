//! A scratch home folder for an app, so that what is done to the app leaves the person's data alone.

mod checkpoint;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs, io};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::{CACHE_VARIABLE, Error, cache_dir};
use checkpoint::Checkpoint;

/// The variables that say where an app keeps its files, with their places under a home.
#[cfg(not(windows))]
const PLACES: &[(&str, &str)] = &[
    ("HOME", ""),
    // What macOS's own frameworks read in place of `HOME`.
    #[cfg(target_os = "macos")]
    ("CFFIXED_USER_HOME", ""),
    ("XDG_CACHE_HOME", ".cache"),
    ("XDG_CONFIG_HOME", ".config"),
    ("XDG_DATA_HOME", ".local/share"),
    ("XDG_STATE_HOME", ".local/state"),
];
#[cfg(windows)]
const PLACES: &[(&str, &str)] = &[
    ("HOME", ""),
    ("USERPROFILE", ""),
    ("APPDATA", r"AppData\Roaming"),
    ("LOCALAPPDATA", r"AppData\Local"),
];

/// What builds the app or opens its window stays in the person's home. Each has its variable,
/// and its usual place under one of [`PLACES`].
const KEPT: [(&str, &str, &str); 4] = [
    ("CARGO_HOME", "HOME", ".cargo"),
    ("RUSTUP_HOME", "HOME", ".rustup"),
    ("SCCACHE_DIR", "XDG_CACHE_HOME", "sccache"),
    ("XAUTHORITY", "HOME", ".Xauthority"),
];

/// The person's fonts and their settings, which no variable names.
#[cfg(unix)]
const FONTS: [(&str, &str); 4] = [
    ("HOME", ".fonts"),
    ("HOME", ".fonts.conf"),
    ("XDG_CONFIG_HOME", "fontconfig"),
    ("XDG_DATA_HOME", "fonts"),
];

/// It is removed when it is dropped.
pub struct Home {
    folder: TempDir,
    first_files: Files,
    /// That one could not be made matters only if it is needed.
    checkpoint: Option<Result<Checkpoint, String>>,
}

type Files = BTreeMap<PathBuf, (u64, SystemTime)>;

impl Home {
    /// Empty, or with a copy of what is in `template`.
    pub fn new(template: Option<&Path>) -> Result<Self, Error> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("gpui-mcp-home-").tempdir();
        let folder = folder.map_err(Error::Home)?;
        if let Some(template) = template {
            copy(template, folder.path()).map_err(|cause| Error::HomeTemplate {
                template: template.into(),
                cause,
            })?;
        }
        let first_files = furnish(folder.path()).and_then(|()| files(folder.path()));
        Ok(Self {
            first_files: first_files.map_err(Error::Home)?,
            folder,
            checkpoint: None,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Whether it is as it was made, apart from caches.
    pub fn is_untouched(&self) -> bool {
        files(self.path()).is_ok_and(|now| now == self.first_files)
    }

    /// Remembers its files, apart from caches.
    pub fn remember(&mut self) {
        self.checkpoint = Some(Checkpoint::of(self.path()).map_err(|cause| cause.to_string()));
    }

    /// Puts back the files that it last remembered, and removes all others but the `spared` ones.
    pub fn restore(&self, spared: &[PathBuf]) -> Result<(), Error> {
        let restored = match &self.checkpoint {
            Some(Ok(checkpoint)) => checkpoint.restore(self.path(), spared),
            Some(Err(cause)) => Err(io::Error::other(cause.clone())),
            None => Ok(()),
        };
        restored.map_err(Error::HomeNotRestored)
    }

    /// Makes this the home of `command`. A variable that the command itself sets stands.
    pub fn apply(&self, command: &mut Command) {
        let own: Vec<OsString> = command.get_envs().map(|(name, _)| name.into()).collect();
        let is_free = |name: &str| !own.iter().any(|own| own == name);
        // The other places follow a home that the command names.
        let named = command.get_envs().find(|(name, _)| *name == "HOME");
        let named = named.and_then(|(_, path)| path).map(PathBuf::from);
        let folder = command.get_current_dir().unwrap_or(Path::new("."));
        let named = named.and_then(|path| std::path::absolute(folder.join(path)).ok());
        let home = named.as_deref().unwrap_or(self.path());
        for (name, _) in PLACES.iter().filter(|(name, _)| is_free(name)) {
            command.envs(under(home, name).map(|path| (name, path)));
        }
        for (name, base, place) in KEPT {
            if is_free(name) && env::var_os(name).is_none() {
                command.envs(real(base).map(|base| (name, base.join(place))));
            }
        }
        // Or `gpui-mcp cargo` would patch and compile GPUI anew for each home.
        if is_free(CACHE_VARIABLE) {
            command.envs(cache_dir().map(|cache| (CACHE_VARIABLE, cache)));
        }
    }
}

fn under(home: &Path, variable: &str) -> Option<PathBuf> {
    let (_, place) = PLACES.iter().find(|(name, _)| *name == variable)?;
    Some(home.join(place).components().collect())
}

/// Where one of [`PLACES`] is for the person.
fn real(variable: &str) -> Option<PathBuf> {
    let set = env::var_os(variable).map(PathBuf::from);
    set.filter(|path| variable != "HOME" && path.is_absolute())
        .or_else(|| under(&env::home_dir()?, variable))
}

/// Links are followed, since the app could write through a copied one.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from).min_depth(1).follow_links(true) {
        let entry = entry?;
        let inside = entry.path().strip_prefix(from).map_err(io::Error::other)?;
        if entry.file_type().is_dir() {
            fs::create_dir(to.join(inside))?;
        } else if entry.file_type().is_file() {
            fs::copy(entry.path(), to.join(inside))?;
        }
    }
    Ok(())
}

fn furnish(home: &Path) -> io::Result<()> {
    for (_, place) in PLACES {
        fs::create_dir_all(home.join(place))?;
    }
    #[cfg(unix)]
    for (base, place) in FONTS {
        let paths = real(base).zip(under(home, base));
        if let Some((original, link)) = paths.map(|(real, own)| (real.join(place), own.join(place)))
            && original.exists()
            && !link.exists()
        {
            std::os::unix::fs::symlink(original, link)?;
        }
    }
    Ok(())
}

/// All that is in it, apart from caches.
fn entries(home: &Path) -> impl Iterator<Item = walkdir::Result<walkdir::DirEntry>> {
    let cache = under(home, "XDG_CACHE_HOME");
    let entries = WalkDir::new(home).min_depth(1).into_iter();
    entries.filter_entry(move |entry| Some(entry.path()) != cache.as_deref())
}

fn files(home: &Path) -> io::Result<Files> {
    entries(home)
        .map(|entry| {
            let entry = entry?;
            let metadata = entry.metadata()?;
            Ok((entry.into_path(), (metadata.len(), metadata.modified()?)))
        })
        .collect()
}
