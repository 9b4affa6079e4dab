//! The files that a running app was made from or may read, as they were when it was built.

use crate::dep_info;
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};
use walkdir::{DirEntry, WalkDir};

/// A project with more is not compared, as that would slow each launch down.
const MOST_FILES: usize = 50_000;
/// The hidden entries that a build or an app reads.
const HIDDEN_INPUTS: [&str; 2] = [".cargo", ".env"];

pub(crate) type Stamp = (u64, SystemTime);

pub(crate) fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}

#[derive(Clone)]
pub struct Sources {
    project: PathBuf,
    program: PathBuf,
    program_stamp: Stamp,
    /// What cargo lists as the program's sources.
    compiled: BTreeSet<PathBuf>,
    stamps: BTreeMap<PathBuf, Stamp>,
    /// Saved after the build began, so that it may have read an earlier form.
    doubtful: BTreeSet<PathBuf>,
    /// When the build began.
    since: SystemTime,
}

impl Sources {
    /// Of a program whose build began at `since`. Nothing if cargo has left no list of its sources.
    pub fn of(program: &Path, project: &Path, since: SystemTime) -> Option<Self> {
        let listed = dep_info::sources_of(program)?.into_iter();
        let listed = Vec::from_iter(listed.map(|path| resolved(&project.join(path))));
        let folders = BTreeSet::from_iter(listed.iter().flat_map(|path| path.ancestors()));
        // The patched copies never change, but the first build writes them.
        let copies = gpui_mcp_launch::cache_dir().map(|cache| resolved(&cache.join("builds")));
        let outputs = folders.into_iter().filter(|path| is_cargos(path));
        let outputs = Vec::from_iter(outputs.chain(copies.as_deref()));
        let is_written = |path: &&PathBuf| !outputs.iter().any(|folder| path.starts_with(folder));
        let mut sources = Self {
            project: resolved(project),
            program: program.into(),
            program_stamp: stamp(program)?,
            compiled: listed.iter().filter(is_written).cloned().collect(),
            stamps: BTreeMap::new(),
            doubtful: BTreeSet::new(),
            since,
        };
        sources.stamps = sources.look()?;
        // A file from the future was not saved just now.
        let build = since..SystemTime::now();
        let is_built =
            |path: &PathBuf| sources.compiled.contains(path) || path.ends_with("Cargo.toml");
        let late = sources.stamps.iter();
        let late = late.filter(|(path, (_, at))| build.contains(at) && is_built(path));
        sources.doubtful = late.map(|(path, _)| path.clone()).collect();
        Some(sources)
    }

    /// The same files as they are now.
    pub fn again(&self) -> Option<Self> {
        Some(Self {
            stamps: self.look()?,
            doubtful: BTreeSet::new(),
            ..self.clone()
        })
    }

    fn look(&self) -> Option<BTreeMap<PathBuf, Stamp>> {
        let folders = BTreeSet::from_iter(self.compiled.iter().flat_map(|path| path.ancestors()));
        let settings = ["Cargo.toml", "Cargo.lock", ".cargo/config.toml"];
        let settings = (folders.into_iter()).flat_map(|dir| settings.map(|name| dir.join(name)));
        let entries = WalkDir::new(&self.project).min_depth(1).into_iter();
        let entries = entries.filter_entry(may_be_read).flatten();
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        let files = Vec::from_iter(files.map(DirEntry::into_path).take(MOST_FILES));
        (files.len() < MOST_FILES).then(|| {
            let all = files
                .into_iter()
                .chain(settings)
                .chain(self.compiled.clone());
            all.filter_map(|path| stamp(&path).map(|stamp| (path, stamp)))
                .collect()
        })
    }

    /// The files that are new, gone or different in `later`.
    pub fn changed_in(&self, later: &Self) -> BTreeSet<PathBuf> {
        let paths = self.stamps.keys().chain(later.stamps.keys());
        let differs = |path: &&PathBuf| self.stamps.get(*path) != later.stamps.get(*path);
        let changed = paths.filter(differs).chain(&self.doubtful);
        changed.cloned().collect()
    }

    /// A source that was edited before the build began, and that the program lacks all the same.
    pub fn left_out(&self, earlier: Option<&Self>) -> Option<&Path> {
        let same_program = earlier.filter(|earlier| earlier.program_stamp == self.program_stamp);
        let is_left_out = |path: &&PathBuf| {
            let now = self.stamps.get(*path);
            let is_newer = |(_, at): &Stamp| (self.program_stamp.1..self.since).contains(at);
            !self.doubtful.contains(*path)
                && (now.is_some_and(is_newer)
                    || same_program.is_some_and(|earlier| earlier.stamps.get(*path) != now))
        };
        let mut code = self.compiled.iter().filter(|path| is_rust(path));
        code.find(is_left_out).map(PathBuf::as_path)
    }

    pub(crate) fn has_doubts(&self) -> bool {
        !self.doubtful.is_empty()
    }

    /// Whether the program's file is still the one that was started.
    pub(crate) fn has_its_program(&self) -> bool {
        stamp(&self.program) == Some(self.program_stamp)
    }

    /// The path as a reply gives it.
    pub fn show(&self, path: &Path) -> String {
        let short = path.strip_prefix(&self.project).unwrap_or(path);
        short.to_string_lossy().replace('\\', "/")
    }
}

pub(crate) fn is_rust(path: &Path) -> bool {
    path.extension() == Some("rs".as_ref())
}

/// Cargo names one file in several ways.
pub(crate) fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}

/// Cargo tags the folders that it builds in.
fn is_cargos(folder: &Path) -> bool {
    folder.join("CACHEDIR.TAG").exists()
}

/// Flows and baselines are under `tests`, and are written while the app runs.
fn may_be_read(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    match entry.file_type().is_dir() {
        _ if name.starts_with('.') => HIDDEN_INPUTS.contains(&&*name),
        true => !(["tests", "target", "node_modules"].contains(&&*name) || is_cargos(entry.path())),
        false => !name.ends_with('~'),
    }
}
