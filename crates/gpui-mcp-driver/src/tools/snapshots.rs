//! Tools that keep a tree under a name, and compare it later.

use super::tree::{Layout, Part};
use crate::{
    args::{
        arguments::arguments,
        quote::{counted, word},
    },
    call::{Call, Output, Tool},
    tree::changes::Diff,
};
use gpui_mcp_protocol::{Result, bail};

const LONGEST_NAME: usize = 64;

pub fn tools() -> Vec<Tool> {
    vec![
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

arguments! {
    struct Save { name: String }

    struct Load { name: String, part: Part }

    struct Since { name: String, layout: Layout }

    struct Pair { left: String, right: String, layout: Layout }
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
    call.state
        .tree_snapshots
        .insert(name, (view.ui, view.window))?;
    Ok(summary)
}

fn load(call: &Call, Load { name, part }: Load) -> Result<Output> {
    let (ui, window) = call.state.tree_snapshots.get(&name)?;
    part.show(call, &ui, &window)
}

fn diff_current(call: &Call, Since { name, layout }: Since) -> Result<Output> {
    let (saved, _) = call.state.tree_snapshots.get(&name)?;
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
    let snapshots = &call.state.tree_snapshots;
    Ok(layout.diff(
        call,
        Diff::between(&snapshots.get(&left)?.0, &snapshots.get(&right)?.0, None),
    ))
}
