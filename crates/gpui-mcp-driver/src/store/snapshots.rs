//! The trees that `save_ui_snapshot` has kept.

use crate::{
    args::quote::{quote_short, word},
    tree::ui::Ui,
};
use gpui_mcp_protocol::{Result, WindowInfo, bail, limits};
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

const MOST_SNAPSHOTS: usize = 64;
/// In all snapshots together.
const MOST_SNAPSHOT_NODES: usize = 4 * limits::NODES;

type Snapshot = (Arc<Ui>, WindowInfo);

/// The saved trees of a session.
#[derive(Default)]
pub struct TreeSnapshots(Mutex<BTreeMap<String, Snapshot>>);

impl TreeSnapshots {
    pub fn get(&self, name: &str) -> Result<Snapshot> {
        let saved = self.0.lock().unwrap();
        if let Some(snapshot) = saved.get(name) {
            return Ok(snapshot.clone());
        }
        let names: Vec<_> = saved.keys().map(|name| word(name)).collect();
        let known = if names.is_empty() {
            "save_ui_snapshot makes one".into()
        } else {
            format!("saved: {}", names.join(", "))
        };
        bail!(
            NotFound,
            "there is no tree snapshot {}; {known}",
            quote_short(name)
        )
    }

    pub fn insert(&self, name: String, snapshot: Snapshot) -> Result<()> {
        let mut saved = self.0.lock().unwrap();
        let others = || {
            saved
                .iter()
                .filter(|(other, _)| **other != name)
                .map(|(_, (ui, _))| ui.all().len())
        };
        if others().count() >= MOST_SNAPSHOTS
            || others().sum::<usize>() + snapshot.0.all().len() > MOST_SNAPSHOT_NODES
        {
            bail!(
                Limit,
                "at most {MOST_SNAPSHOTS} trees with {MOST_SNAPSHOT_NODES} elements in all are kept; reuse a name"
            );
        }
        saved.insert(name, snapshot);
        Ok(())
    }
}
