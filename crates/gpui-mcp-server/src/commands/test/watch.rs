//! `--watch`: waits until a file of the project changes.
//!
//! It compares times and sizes, which also works in containers and on network drives.

use gpui_mcp_driver::internal::Control;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant, SystemTime},
};
use walkdir::{DirEntry, WalkDir};

const ROUND: Duration = Duration::from_millis(250);
/// What an app does not write while it runs.
const SOURCES: [&str; 5] = ["rs", "toml", "html", "css", "ron"];

type Stamps = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

pub struct Watch {
    places: BTreeSet<PathBuf>,
    outputs: Vec<PathBuf>,
    /// From before the last run.
    stamps: Stamps,
}

impl Watch {
    /// `outputs` are the files and folders that a run writes.
    pub fn new(places: &[PathBuf], outputs: &[PathBuf]) -> Self {
        let mut watch = Self {
            places: places.iter().map(|place| resolved(place)).collect(),
            outputs: outputs.iter().map(|output| resolved(output)).collect(),
            stamps: Stamps::new(),
        };
        watch.stamps = watch.look();
        watch
    }

    /// The files that have changed, once no more do. Nothing after a cancellation.
    ///
    /// Of what changed during the last run, only sources and `flows` count. The rest may be the
    /// app's own doing, and would start run after run.
    pub fn next_change(
        &mut self,
        flows: &[PathBuf],
        control: &Control,
        idle: impl FnOnce(),
    ) -> Option<BTreeSet<PathBuf>> {
        let flows = BTreeSet::from_iter(flows.iter().map(|flow| resolved(flow)));
        let is_source = |path: &Path| {
            path.extension()
                .is_some_and(|own| SOURCES.iter().any(|it| own == *it))
        };
        let mut changed = self.take_changes();
        changed.retain(|path| is_source(path) || flows.contains(path));
        idle();
        loop {
            let start = Instant::now();
            let more = self.take_changes();
            if more.is_empty() && !changed.is_empty() {
                return Some(changed);
            }
            changed.extend(more);
            // A large project is looked at less often.
            thread::sleep(ROUND.max(start.elapsed() * 4));
            if control.is_cancelled() {
                return None;
            }
        }
    }

    fn take_changes(&mut self) -> BTreeSet<PathBuf> {
        let now = self.look();
        let (old, new) = (&std::mem::replace(&mut self.stamps, now), &self.stamps);
        let paths = old.keys().chain(new.keys());
        paths
            .filter(|path| old.get(*path) != new.get(*path))
            .cloned()
            .collect()
    }

    fn look(&self) -> Stamps {
        let is_watched = |entry: &DirEntry| {
            let name = entry.file_name().to_string_lossy();
            // Cargo marks its target folder so, wherever that is.
            let is_cache = entry.file_type().is_dir()
                && (name == "node_modules" || entry.path().join("CACHEDIR.TAG").exists());
            let is_output = self.outputs.iter().any(|output| output == entry.path());
            entry.depth() == 0
                || !(name.starts_with('.') || name.ends_with('~') || is_cache || is_output)
        };
        let walk = |place| WalkDir::new(place).into_iter().filter_entry(is_watched);
        let stamp = |entry: DirEntry| {
            let file = entry.path().metadata().ok().filter(|it| it.is_file())?;
            Some((entry.into_path(), (file.modified().ok(), file.len())))
        };
        self.places
            .iter()
            .flat_map(walk)
            .flatten()
            .filter_map(stamp)
            .collect()
    }
}

/// The flows that have changed, if nothing else has. Otherwise all of them.
pub fn affected(flows: &[PathBuf], changed: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let edited = flows
        .iter()
        .filter(|flow| changed.contains(&resolved(flow)));
    let edited = Vec::from_iter(edited.cloned());
    match edited.len() == changed.len() {
        true => edited,
        false => flows.into(),
    }
}

/// The path without links, also for a file that is not there yet.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or(path.into());
    dunce::canonicalize(&path).unwrap_or_else(|_| match path.parent().zip(path.file_name()) {
        Some((folder, name)) => resolved(folder).join(name),
        None => path.clone(),
    })
}
