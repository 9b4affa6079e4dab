//! `save_flow` and `run_flow`.

use crate::{
    act::view::View,
    args::{
        arguments::arguments,
        quote::{counted, word},
    },
    call::{Call, Tool},
    flow::{Flow, Run},
    limits::LONGEST_CALL,
    store::{
        picture::failure,
        recording::{Origin, Recording},
        text_file::FILE_BYTES,
    },
};
use gpui_mcp_capture::{Folder, Name};
use gpui_mcp_protocol::{Delivered, Result, bail};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("save_flow", "Save the actions and checks that succeeded since launch_app as tests/flows/NAME.json, which `gpui-mcp test` runs. It adds checks of what each action changed, and replays the flow once on a fresh app.", save_flow)
            .unrecorded().writes_files().long_wait().per_app(),
        Tool::new("run_flow", "Run tests/flows/NAME.json on a fresh app. The app stays open, and save_flow with `overwrite` adds later steps to the file.", run_flow)
            .delegates().launches().lasting().long_wait().global(),
    ]
}

arguments! {
    struct Save {
        name: String,
        overwrite: Option<bool>,
        /// Add checks of what each action changed; default true
        checks: Option<bool>,
        /// Replay it first; default true, unless the app runs in the person's real home
        replay: Option<bool>,
    }

    struct Named { name: String }
}

fn folder(call: &Call) -> Result<Folder> {
    Ok(Folder::new(call.state.config()?.flow_folder(), "json"))
}

fn save_flow(
    call: &Call,
    Save {
        name,
        overwrite,
        checks,
        replay,
    }: Save,
) -> Result<String> {
    let name = Name::new(&name).map_err(failure)?;
    let Some(launch) = call.launch() else {
        bail!(
            NoApp,
            "a flow starts from a fresh app, so only one that launch_app started is recorded; call launch_app, do the steps and save again"
        );
    };
    let (folder, overwrite) = (folder(call)?, overwrite == Some(true));
    let path = folder.path(&name);
    let view = launch
        .app()
        .and_then(|app| View::open(call, app.clone()).ok());
    // A copy, so that other calls need not wait for the replay.
    let mut recording = launch.recording.lock().unwrap().clone();
    if let Some(view) = view {
        recording.keep_lasting_consequences(view.window.id, &view.ui);
    }
    recording.choose_consequences(checks != Some(false), &call.state.secrets);
    let replaces = overwrite && path.exists();
    let compose = |recording: &Recording| -> Result<_> {
        let draft = recording.draft(&launch.name, &path)?;
        folder.check_free(&name, overwrite).map_err(failure)?;
        if !replaces {
            return Ok((draft.as_new_file(), draft));
        }
        let was_run = call
            .state
            .launches
            .flows_run
            .lock()
            .unwrap()
            .contains(&path);
        let is_extended = was_run || recording.saved.contains(&path);
        let old = folder.read(&name, FILE_BYTES).map_err(failure)?;
        Ok((
            draft.over(&path, &old, is_extended, super::catalog())?,
            draft,
        ))
    };
    let (contents, draft) = compose(&recording)?;
    let verdict = match replay {
        Some(false) => "it was not replayed".into(),
        None if launch.home.is_none() => {
            "it was not replayed, as that would repeat its steps on the person's real data; `replay: true` does so".into()
        }
        _ => {
            let flow = Flow::of_bytes(&path, &contents.bytes, super::catalog())?;
            draft.rehearse(&flow, &mut recording, call, launch.is_headless())?
        }
    };
    // The replay may have taken checks away, and the file may have been edited meanwhile.
    let (contents, draft) = compose(&recording)?;
    folder
        .write(&name, &contents.bytes, overwrite)
        .map_err(failure)?;
    let mut text = format!(
        "saved {} to {}",
        counted(draft.steps.len(), "step"),
        path.display()
    );
    match contents.kept {
        Some(kept) => {
            text += &format!(
                ", which keeps its {kept} and gains {}",
                draft.steps.len() - kept
            )
        }
        None if replaces => text += ", in place of what it held",
        None => {}
    }
    if !draft.added.is_empty() {
        text += &format!(
            "\nit has {} of what the actions changed",
            counted(draft.added.len(), "added check")
        );
    }
    text += &format!("\n{verdict}");
    let mut live = launch.recording.lock().unwrap();
    live.settle_consequences(&recording);
    live.saved.push(path);
    drop(live);
    for other in call.state.launches.all() {
        let count = other.recording.lock().unwrap().entries.len();
        if other.name != launch.name && count > 0 {
            let (steps, name) = (counted(count, "step"), word(&other.name));
            text +=
                &format!("\nit is without the {steps} on {name}, as one app is recorded at a time");
        }
    }
    Ok(draft
        .notes
        .iter()
        .fold(text, |text, note| text + "\n" + note))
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
    let flows_run = &call.state.launches.flows_run;
    let earlier = flows_run.lock().unwrap().clone();
    let run = flow.run(call.dispatch, &control);
    flows_run
        .lock()
        .unwrap()
        .extend(earlier.into_iter().chain([path]));
    begin_recording(call, &flow, &run);
    if let Some(fault) = run.error.clone() {
        let began = !run.steps.is_empty();
        return Err(fault.after(if began {
            Delivered::Partly
        } else {
            Delivered::No
        }));
    }
    let steps = counted(flow.steps.len(), "step");
    let seconds = call.started.elapsed().as_secs_f32();
    let verdict = format!("{name} passed: {steps} in {seconds:.1} s");
    Ok(flow
        .baselines_written(&run)
        .fold(verdict, |all, line| all + "\n" + line))
}

/// Makes the steps that took effect, as the file has them, the start of the app's recording.
fn begin_recording(call: &Call, flow: &Flow, run: &Run) {
    let launch = call.state.launches.meant_by(None, &call.state.apps);
    let Some(launch) = launch.filter(|_| !run.steps.is_empty()) else {
        return;
    };
    let mut recording = launch.recording.lock().unwrap();
    let passed = run.steps.iter().filter(|step| step.result.is_ok()).count();
    let half_done = recording
        .entries
        .last()
        .is_some_and(|entry| entry.failure.is_some());
    let steps = flow.steps.iter().take(passed + usize::from(half_done));
    let steps = steps.map(|step| (step.tool.clone(), step.arguments.clone()));
    *recording = Recording {
        origin: Some(Origin {
            path: flow.path.clone(),
            app: flow.app.clone(),
            steps: steps.collect(),
            passed: run.error.is_none(),
            environment: call.control.environment.clone(),
        }),
        environment: call.control.environment.clone(),
        frames: std::mem::take(&mut recording.frames),
        ..Recording::default()
    };
}
