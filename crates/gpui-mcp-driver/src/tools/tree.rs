//! Tools that read the tree, search it, and keep it to compare later.

use crate::{
    arguments::{Format, Int, arguments, choice},
    call::{Call, RESULT_BYTES},
    changes::Diff,
    line::{bounds_json, node_json},
    locator::{Locator, Need, list, located},
    outline::{Outline, outline, outline_json},
    quote::{counted, quote_short, word},
    tool::{Output, Tool},
    ui::Ui,
};
use gpui_mcp_protocol::{Result, WindowInfo, bail, limits};
use serde_json::json;
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

const MOST_SNAPSHOTS: usize = 64;
/// In all snapshots together.
const MOST_SNAPSHOT_NODES: usize = 4 * limits::NODES;
const LONGEST_NAME: usize = 64;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new(
            "get_ui_tree",
            "Read the window as a tree of elements with their ids, names and states.",
            get_ui_tree,
        )
        .listed()
        .reads(),
        Tool::new(
            "find_elements",
            "Find elements by text or role, best matches first, also those out of view.",
            find_elements,
        )
        .listed()
        .reads(),
        Tool::new(
            "save_ui_snapshot",
            "Keep the window's tree under a name, for as long as the server runs.",
            save,
        )
        .reads()
        .lasting(),
        Tool::new("load_ui_snapshot", "Give a saved tree.", load)
            .reads()
            .global(),
        Tool::new(
            "diff_current_ui",
            "Give what has changed since a saved tree.",
            diff_current,
        )
        .reads(),
        Tool::new(
            "diff_ui_snapshots",
            "Give what differs between two saved trees.",
            diff_saved,
        )
        .reads()
        .global(),
    ]
}

struct Last;
choice!(Last { "last" => Last });

arguments! {
    struct Layout {
        format: Option<Format>,
        /// Default 24000
        max_bytes: Option<Int<1000, { 8 << 20 }>>,
    }

    struct Part {
        /// An element's id
        within: Option<String>,
        depth: Option<Int<0, { limits::DEPTH as u64 }>>,
        bounds: Option<bool>,
        /// Also list what is out of view or behind a modal
        all: Option<bool>,
        layout: Layout,
    }

    struct Reading {
        part: Part,
        /// Only the changes since the last read
        since: Option<Last>,
    }

    struct Search {
        query: Option<String>,
        role: Option<String>,
        exact: Option<bool>,
        within: Option<String>,
        visible_only: Option<bool>,
        /// Default 50
        limit: Option<Int<1, { limits::NODES as u64 }>>,
        format: Option<Format>,
    }

    struct Save { name: String }

    struct Load { name: String, part: Part }

    struct Since { name: String, layout: Layout }

    struct Pair { left: String, right: String, layout: Layout }
}

impl Layout {
    fn budget(&self, call: &Call) -> usize {
        call.budget.set(
            self.max_bytes
                .map_or(RESULT_BYTES, |bytes| bytes.0 as usize),
        );
        call.budget.get()
    }

    fn diff(&self, call: &Call, mut diff: Diff) -> Output {
        let most = diff.lines_within(self.budget(call));
        if self.format != Some(Format::Json) {
            return diff.text(most, "a larger `max_bytes` gives them").into();
        }
        let left_out = diff.shorten(most);
        let mut value = json!(diff);
        value["left_out"] = left_out.into();
        call.json(&value)
    }
}

impl Part {
    fn root(&self, ui: &Ui) -> Result<Option<usize>> {
        let within = self.within.as_ref().filter(|id| !id.is_empty());
        within
            .map(|id| Locator::id(id).resolve(ui, Need::Anything))
            .transpose()
    }

    fn show(&self, call: &Call, ui: &Ui, window: &WindowInfo) -> Result<Output> {
        let root = self.root(ui)?;
        let options = Outline {
            root,
            depth: self
                .depth
                .map(|depth| depth.0 as usize + usize::from(root.is_some())),
            bounds: self.bounds == Some(true),
            all: self.all == Some(true),
            budget: self.layout.budget(call),
        };
        Ok(match self.layout.format {
            Some(Format::Json) => call.json(&outline_json(ui, window, &options)),
            _ => outline(ui, window, &options).into(),
        })
    }
}

fn get_ui_tree(call: &Call, Reading { part, since }: Reading) -> Result<Output> {
    let view = call.view()?;
    let root = part.root(&view.ui)?;
    let last = view
        .app
        .windows()
        .last_read
        .insert(view.window.id, view.ui.clone());
    match since.and(last) {
        Some(last) => Ok(part.layout.diff(call, Diff::between(&last, &view.ui, root))),
        None => part.show(call, &view.ui, &view.window),
    }
}

fn find_elements(call: &Call, search: Search) -> Result<Output> {
    let Search {
        query,
        role,
        exact,
        within,
        visible_only,
        limit,
        format,
    } = search;
    let locator = Locator {
        query,
        role,
        exact,
        within,
        ..Locator::default()
    };
    let view = call.view()?;
    let ui = &view.ui;
    let wanted = |index: &usize| match visible_only {
        Some(true) => ui[*index].point().is_some(),
        _ => true,
    };
    let found: Vec<_> = locator
        .matches(ui, Need::Anything)?
        .into_iter()
        .map(|found| found.0)
        .filter(wanted)
        .collect();
    let first = found
        .iter()
        .copied()
        .take(limit.map_or(50, |limit| limit.0 as usize));
    // A limit that the caller raised is a request for more.
    if let Some(limit) = limit {
        call.budget.set(RESULT_BYTES.max(limit.0 as usize * 240));
    }
    if format == Some(Format::Json) {
        let entry = |index| {
            let mut entry = node_json(ui, index);
            entry["bounds"] = bounds_json(ui[index].bounds);
            entry
        };
        let (elements, _) = call.fitting(first.map(entry));
        return Ok(call.json(&json!({"count": found.len(), "left_out": found.len() - elements.len(), "elements": elements})));
    }
    if found.is_empty() {
        let near = list(ui, &locator.near_misses(ui));
        let near = if near.is_empty() {
            near
        } else {
            format!("; the nearest are:{near}")
        };
        return Ok(format!("0 elements match{near}").into());
    }
    let (mut lines, _) = call.fitting(first.map(|index| located(ui, index)));
    if found.len() > lines.len() {
        lines.push(format!(
            "… {} more; narrow the search or raise `limit`",
            found.len() - lines.len()
        ));
    }
    Ok(format!(
        "{}:\n  {}",
        counted(found.len(), "element"),
        lines.join("\n  ")
    )
    .into())
}

type Snapshot = (Arc<Ui>, WindowInfo);

/// The saved trees of a session.
#[derive(Default)]
pub(crate) struct TreeSnapshots(Mutex<BTreeMap<String, Snapshot>>);

impl TreeSnapshots {
    fn get(&self, name: &str) -> Result<Snapshot> {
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

    fn insert(&self, name: String, snapshot: Snapshot) -> Result<()> {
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

fn save(call: &Call, Save { name }: Save) -> Result<String> {
    let allowed = |c: char| c.is_alphanumeric() || "-_. ".contains(c);
    if !name.starts_with(char::is_alphanumeric)
        || name.len() > LONGEST_NAME
        || !name.chars().all(allowed)
    {
        bail!(
            InvalidArgument,
            "`name` must be 1 to {LONGEST_NAME} letters, digits, spaces, '-', '_' and '.', starting with a letter or digit"
        );
    }
    let view = call.view()?;
    let summary = format!(
        "saved {} as {}",
        counted(view.ui.all().len(), "element"),
        word(&name)
    );
    call.session
        .tree_snapshots
        .insert(name, (view.ui, view.window))?;
    Ok(summary)
}

fn load(call: &Call, Load { name, part }: Load) -> Result<Output> {
    let (ui, window) = call.session.tree_snapshots.get(&name)?;
    part.show(call, &ui, &window)
}

fn diff_current(call: &Call, Since { name, layout }: Since) -> Result<Output> {
    let (saved, _) = call.session.tree_snapshots.get(&name)?;
    Ok(layout.diff(call, Diff::between(&saved, &call.view()?.ui, None)))
}

fn diff_saved(
    call: &Call,
    Pair {
        left,
        right,
        layout,
    }: Pair,
) -> Result<Output> {
    let snapshots = &call.session.tree_snapshots;
    Ok(layout.diff(
        call,
        Diff::between(&snapshots.get(&left)?.0, &snapshots.get(&right)?.0, None),
    ))
}
