//! Repeats on a new run of an app the steps that led the last one to where it was.

use super::{Step, format::spaced, run::prepare};
use crate::{
    args::quote::{counted, word},
    call::{Call, Tool},
    limits::WAIT_TIMEOUT,
    store::launches::{Launch, way},
};
use gpui_mcp_protocol::{Code, Delivered, Error, Result, bail, error};
use serde_json::json;
use std::time::Instant;

/// Repeats the steps that are due, and says so. At the deadline `tool`, the caller, can go on later.
pub fn replay(
    call: &Call,
    launch: &Launch,
    tool: &str,
    deadline: Instant,
    tools: &'static [Tool],
) -> Result<String> {
    let due = launch
        .recording
        .lock()
        .unwrap()
        .way
        .take_if(|way| way.is_due);
    let Some(mut way) = due else {
        return Ok(String::new());
    };
    let (name, count) = (word(&launch.name), way.steps.len());
    let mut outcome = Ok(());
    if way.recording.overflowed {
        way.is_due = false;
        outcome = Err(error!(
            Limit,
            "{name} runs, but there were too many steps to replay"
        ));
    }
    while let Some(step) = way.steps.get(way.done).filter(|_| outcome.is_ok()) {
        let number = way.done + 1;
        if Instant::now() >= deadline || call.control.is_cancelled() {
            outcome = Err(error!(
                Timeout,
                "{name} runs, and its replay is before step {number} of {count}; call {tool} again to go on"
            ));
            break;
        }
        call.control.report(&format!(
            "replaying step {number} of {count}: {}",
            step.tool
        ));
        outcome = repeat(call, step, &way).map_err(|fault| {
            way.is_due = false;
            let what = format!(
                "{name} was relaunched with the new code, but its replay stopped at step {number} of {count}, {}: {}",
                describe(step, tools),
                fault.message
            );
            Error::new(fault.code, what)
        });
        way.done += 1;
    }
    let mut recording = launch.recording.lock().unwrap();
    if let Err(fault) = outcome {
        recording.way = Some(way);
        return Err(fault.after(Delivered::Partly));
    }
    way.recording.entries.retain(|entry| !entry.quit_the_app);
    way.recording.frames = std::mem::take(&mut recording.frames);
    *recording = way.recording;
    Ok(match count {
        0 => String::new(),
        _ => format!(", and replayed {}", counted(count, "step")),
    })
}

/// Without what it may have typed as a secret.
fn describe(step: &way::Step, tools: &'static [Tool]) -> String {
    let tool = Tool::find(tools, &step.tool);
    let mut arguments = step.arguments.clone();
    arguments.retain(|name, _| {
        tool.as_ref()
            .is_ok_and(|tool| !tool.private.contains(&&**name))
    });
    format!("{} {}", step.tool, spaced(&arguments))
}

fn repeat(call: &Call, step: &way::Step, way: &way::Way) -> Result<()> {
    if !step.durable {
        bail!(
            NotFound,
            "its element has nothing to be found by in another run; give it an id in the app"
        );
    }
    let mut control = call.control.clone();
    // The pauses between the first calls gave the app time too.
    control.least_timeout = control.least_timeout.max(WAIT_TIMEOUT);
    let mut arguments = step.arguments.clone();
    if let Some(origin) = way.recording.origin.as_ref().filter(|_| step.is_written) {
        control.environment = origin.environment.clone();
        let (tool, line) = (step.tool.clone(), 0);
        arguments = prepare(
            call.dispatch,
            &Step {
                tool,
                arguments,
                line,
            },
            &control,
        )?;
    }
    match call.dispatch.call(&step.tool, json!(arguments), &control) {
        Err(fault) if Some(fault.code) != step.failure || fault.code == Code::AppExited => {
            Err(fault)
        }
        Err(fault) if fault.delivered == Delivered::No => Err(fault),
        _ => Ok(()),
    }
}
