//! `save_flow` and `run_flow`.

use crate::{
    args::{arguments::arguments, quote::counted},
    call::{Call, Tool},
    flow::Flow,
    limits::LONGEST_CALL,
    store::picture::failure,
};
use gpui_mcp_capture::{Folder, Name};
use gpui_mcp_protocol::{Result, bail};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("save_flow", "Save the actions and checks that succeeded since launch_app as tests/flows/NAME.json, which `gpui-mcp test` runs.", save_flow)
            .harmless().per_app(),
        Tool::new("run_flow", "Restart a flow's app and run tests/flows/NAME.json on it. The app stays open, and later steps add to the flow.", run_flow)
            .delegates().long_wait().global(),
    ]
}

arguments! {
    struct Save { name: String, overwrite: Option<bool> }

    struct Named { name: String }
}

fn folder(call: &Call) -> Result<Folder> {
    Ok(Folder::new(call.state.config()?.flow_folder(), "json"))
}

fn save_flow(call: &Call, Save { name, overwrite }: Save) -> Result<String> {
    let name = Name::new(&name).map_err(failure)?;
    let Some(launch) = call.launch() else {
        bail!(
            NoApp,
            "a flow starts from a fresh app, so only one that launch_app started is recorded; call launch_app, do the steps and save again"
        );
    };
    let draft = launch
        .recording
        .lock()
        .unwrap()
        .draft(&launch.name, &call.state.secrets)?;
    let path = folder(call)?
        .write(&name, draft.text.as_bytes(), overwrite == Some(true))
        .map_err(failure)?;
    let notes: String = draft.notes.iter().map(|note| format!("\n{note}")).collect();
    Ok(format!(
        "saved {} to {}{notes}",
        counted(draft.steps, "step"),
        path.display()
    ))
}

fn run_flow(call: &Call, Named { name }: Named) -> Result<String> {
    let (name, folder) = (Name::new(&name).map_err(failure)?, folder(call)?);
    let path = folder.path(&name);
    if !path.is_file() || path.is_symlink() {
        // Its error names the flows that there are.
        folder.read(&name, 0).map_err(failure)?;
    }
    let flow = Flow::read(&path, super::catalog())?;
    let (mut control, ends) = (call.control.clone(), call.started + LONGEST_CALL);
    control.ends = Some(control.ends.map_or(ends, |outer| outer.min(ends)));
    if let Some(fault) = flow.run(call.dispatch, &control).error {
        return Err(fault);
    }
    let steps = counted(flow.steps.len(), "step");
    Ok(format!(
        "{name} passed: {steps} in {:.1} s",
        call.started.elapsed().as_secs_f32()
    ))
}
