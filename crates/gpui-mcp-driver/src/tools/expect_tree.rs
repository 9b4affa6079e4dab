//! `expect_tree`: a window's elements against their baseline.

use crate::{
    act::view::View,
    args::{
        arguments::{Timeout, arguments},
        quote::counted,
    },
    call::{Call, Tool},
    limits::WAIT_TIMEOUT,
    options::BaselineMode,
    store::{
        baselines::{Baseline, missing},
        picture::failure,
        text_file,
    },
    tree::{
        baseline::{Masks, Row, TreeBaseline, rows},
        locator::{Ability, Locator},
    },
};
use gpui_mcp_capture::Name;
use gpui_mcp_protocol::{Code, Diagnostic, Result, bail, error};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("expect_tree", "Wait until the window's elements match their baseline, a text file in tests/baselines. Outside CI, a missing baseline is written.", expect_tree)
            .checks().writes_files().long_wait(),
    ]
}

arguments! {
    struct Expected {
        name: String,
        /// An element's id
        within: Option<String>,
        timeout_ms: Option<Timeout>,
    }
}

fn expect_tree(
    call: &Call,
    Expected {
        name,
        within,
        timeout_ms,
    }: Expected,
) -> Result<String> {
    let file = Baseline::of_tree(&call.state.options, Name::new(&name).map_err(failure)?)?;
    let mode = BaselineMode::of(&call.state.options, call.control);
    let path = file.path().display().to_string();
    let within = within.filter(|id| !id.is_empty()).map(Locator::id);
    let look = |view: &mut View| rows_of(view, within.as_ref());
    call.set_timeout(timeout_ms, WAIT_TIMEOUT);
    let mut view = call.view()?;
    let home = call
        .state
        .launches
        .of(&view.app)
        .and_then(|launch| launch.home.clone());
    let masks = Masks {
        secrets: &call.state.secrets,
        home: home.map(|home| home.display().to_string()),
    };
    let Some(old) = file.read_bytes()? else {
        if mode == BaselineMode::Compare {
            return Err(missing(&file.path()));
        }
        view.let_motion_end()?;
        let rows = view.until(look)?;
        file.write_bytes(TreeBaseline::text_of(&rows, &masks).as_bytes())?;
        let lines = counted(rows.len(), "line");
        return Ok(format!(
            "wrote the new baseline {path}, of {lines}; read it before you commit it"
        ));
    };
    let baseline = TreeBaseline::parse(&path, &text_file::read_from(&path, &old[..])?)?;
    let met = view.until(|view| match baseline.is_met_by(&look(view)?) {
        true => Ok(()),
        false => Err(error!(Mismatch, "")),
    });
    match met {
        Ok(()) if baseline.is_whole() => return Ok(format!("the tree matches {path}")),
        Ok(()) => {
            return Ok(format!(
                "the tree has the {} of {path}",
                counted(baseline.len(), "line")
            ));
        }
        Err(fault) if fault.code != Code::Mismatch => return Err(fault),
        Err(_) => {}
    }
    let rows = look(&mut view)?;
    let diff = baseline.diff(&rows);
    if mode == BaselineMode::Update {
        file.write_bytes(&text_file::encode_like(
            &old,
            &baseline.updated(&rows, &masks),
        ))?;
        return Ok(format!("updated the baseline {path}:\n{diff}"));
    }
    let advice = match baseline.is_part_of(&rows) {
        true => {
            "\nTo check only the lines that the file has, change its `match all` to `match some`"
        }
        false => "",
    };
    bail!(
        Mismatch,
        "the tree does not match {path}. If the change is meant, edit that file or run `gpui-mcp test --update`\n{diff}{advice}"
    )
}

fn rows_of(view: &View, within: Option<&Locator>) -> Result<Vec<Row>> {
    let ui = &view.ui;
    let root = within
        .map(|within| within.resolve(ui, Ability::Anything))
        .transpose()?;
    let end = root.map_or(ui.all(), |root| ui.subtree(root)).end;
    let is_cut = |diagnostic: &Diagnostic| matches!(diagnostic, Diagnostic::Omitted { after, .. } if after.unwrap_or(0) < end as u32);
    if ui.tree.diagnostics.iter().any(is_cut) {
        bail!(
            Limit,
            "the tree was cut at its limit, so not all of it could be compared; name a part before the cut with `within`"
        );
    }
    Ok(rows(ui, root))
}
