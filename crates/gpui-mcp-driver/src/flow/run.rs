//! Runs a flow on a fresh app, and collects what a person needs to see when it fails.

use super::{Flow, Step, Tracer, secret};
use crate::{
    args::arguments::Object,
    call::{Dispatch, Output},
    control::Control,
};
use gpui_mcp_protocol::{Code, Error, Result, error};
use serde_json::{Value, json};
use std::time::{Duration, Instant};

const WINDOW: &str = "The window";

/// How a flow went. It ends at its first failure.
#[derive(Default)]
pub struct Run {
    /// Nothing when it failed before the launch.
    pub launch_time: Option<Duration>,
    /// Those that were begun.
    pub steps: Vec<StepRun>,
    /// It names the file, the line and the step.
    pub error: Option<Error>,
}

/// How one step went.
pub struct StepRun {
    /// How long it took.
    pub time: Duration,
    /// The text of the tool's result.
    pub result: Result<String>,
}

/// The state of an app after a failure.
pub struct Evidence {
    /// PNG files with their captions.
    pub pictures: Vec<(&'static str, Vec<u8>)>,
    /// The tree, the logs, and why a picture is missing, with their titles.
    pub texts: Vec<(&'static str, String)>,
}

impl Flow {
    /// Leaves the app running, as it is after the last step that was begun.
    pub fn run(&self, session: &dyn Dispatch, control: &Control) -> Run {
        self.run_traced(session, control, None)
    }

    /// The same, with a look at the app after the launch and after each step.
    pub fn run_traced(
        &self,
        session: &dyn Dispatch,
        control: &Control,
        mut tracer: Option<&mut Tracer>,
    ) -> Run {
        let mut run = Run::default();
        let control = control.clone().for_test();
        let mut ended = |arguments: &Object, error: Option<&Error>| {
            if let Some(tracer) = &mut tracer {
                tracer.note(session, &control, arguments, error);
            }
        };
        run.error = self.run_into(&mut run, session, &control, &mut ended).err();
        run
    }

    /// What was said by the steps of `run` that wrote a baseline, and so compared nothing.
    pub fn baselines_written<'a>(&'a self, run: &'a Run) -> impl Iterator<Item = &'a str> {
        let steps = self.steps.iter().zip(&run.steps);
        steps
            .filter(|(step, _)| matches!(&*step.tool, "expect_screenshot" | "expect_tree"))
            .filter_map(|(_, done)| done.result.as_deref().ok())
            .filter(|text| text.starts_with("wrote ") || text.starts_with("updated "))
    }

    fn run_into(
        &self,
        run: &mut Run,
        session: &dyn Dispatch,
        control: &Control,
        ended: &mut dyn FnMut(&Object, Option<&Error>),
    ) -> Result<()> {
        let (path, count) = (self.path.display(), self.steps.len());
        let at = |index: usize, fault: &Error| {
            let Step { tool, line, .. } = &self.steps[index];
            let place = format!(
                "{path}, line {line}, step {} of {count} ({tool})",
                index + 1
            );
            Error::new(fault.code, format!("{place}: {}", fault.message))
        };
        // Now, so that a missing secret does not wait for a build.
        let prepare =
            |(index, step)| prepare(session, step, control).map_err(|fault| at(index, &fault));
        let prepared = self
            .steps
            .iter()
            .enumerate()
            .map(prepare)
            .collect::<Result<Vec<_>>>()?;

        let start = Instant::now();
        let launch = json!({"name": self.app, "fresh": true});
        let launched = call(session, "launch_app", launch, control);
        let launched = launched.and_then(|_| session.state().check_apps(true));
        run.launch_time = Some(start.elapsed());
        ended(&Object::new(), launched.as_ref().err());
        launched.map_err(|fault| {
            Error::new(
                fault.code,
                format!("{path}, before step 1: {}", fault.message),
            )
        })?;

        let mut started = Vec::from_iter(session.state().apps.last_launch());
        for (index, (step, mut arguments)) in self.steps.iter().zip(prepared).enumerate() {
            control.report(&format!("step {} of {count}: {}", index + 1, step.tool));
            if step.tool == "launch_app" {
                arguments.entry("name").or_insert_with(|| json!(self.app));
                // Each app of the flow begins with an empty home, and keeps it from then on.
                if let Some(name) = arguments["name"].as_str().map(String::from)
                    && !started.contains(&name)
                {
                    started.push(name);
                    arguments.insert("fresh".into(), true.into());
                }
            }
            let start = Instant::now();
            let result = match control.ends.is_some_and(|end| start >= end) {
                true => Err(error!(
                    Timeout,
                    "it was not begun, as the call's time is over; `gpui-mcp test` runs flows of any length"
                )),
                false => {
                    call(session, &step.tool, json!(arguments), control).map(|output| output.text)
                }
            };
            let next = self.steps.get(index + 1).map(|step| step.tool.as_str());
            let ends = ends_run(next);
            let result = result.and_then(|text| session.state().check_apps(ends).map(|()| text));
            let fault = result.as_ref().err().map(|fault| at(index, fault));
            run.steps.push(StepRun {
                time: start.elapsed(),
                result,
            });
            ended(&arguments, fault.as_ref());
            fault.map_or(Ok(()), Err)?;
        }
        Ok(())
    }
}

/// Whether an app's run is over when the next step has this tool, or there is none.
pub fn ends_run(next: Option<&str>) -> bool {
    next.is_none_or(|tool| ["launch_app", "run_flow", "stop_app"].contains(&tool))
}

/// A step's arguments, with its secrets filled in and masked from now on.
pub(super) fn prepare(session: &dyn Dispatch, step: &Step, control: &Control) -> Result<Object> {
    let (mut arguments, mut fault, mut types_secret) = (step.arguments.clone(), None, false);
    for (name, value) in &mut arguments {
        secret::each_string(name, value, &mut |_, text| {
            let found = |_: &str, secret: &str| {
                session.state().keep_secret(secret);
                types_secret |= name == "text";
            };
            match secret::expand(text, &control.environment, found) {
                Ok(expanded) => *text = expanded,
                Err(cause) => fault = Some(cause),
            }
        });
    }
    let implied = match step.tool.as_str() {
        "type_text" | "set_text" | "set_clipboard" if types_secret => Some("secret"),
        "audit_ui" => Some("strict"),
        _ => None,
    };
    if let Some(name) = implied {
        arguments.entry(name).or_insert(true.into());
    }
    fault.map_or(Ok(arguments), Err)
}

/// Calls a tool. Where the caller has no time limit, a launch waits for the whole build.
fn call(session: &dyn Dispatch, tool: &str, arguments: Value, control: &Control) -> Result<Output> {
    let is_starting = || {
        session
            .state()
            .launches
            .all()
            .iter()
            .any(|launch| launch.is_starting())
    };
    loop {
        match session.call(tool, arguments.clone(), control) {
            Err(fault)
                if tool == "launch_app"
                    && fault.code == Code::Timeout
                    && control.ends.is_none()
                    && !control.is_cancelled()
                    && is_starting() => {}
            result => return result,
        }
    }
}

impl Evidence {
    /// The pictures of a comparison with a baseline that failed.
    pub fn compared(&self) -> impl Iterator<Item = &(&'static str, Vec<u8>)> {
        self.pictures
            .iter()
            .filter(|(caption, _)| *caption != WINDOW)
    }

    /// Asks the app for all that it can still give.
    pub fn collect(session: &dyn Dispatch, control: &Control) -> Self {
        let (mut pictures, mut texts) = (
            std::mem::take(&mut *session.state().last_mismatch.0.lock().unwrap()),
            Vec::new(),
        );
        let launches = session.state().launches.all();
        let look = |tool, arguments| session.call(tool, arguments, control);
        let text = |result: Result<Output>| {
            result.map_or_else(|fault| fault.to_string(), |output| output.text)
        };
        if launches
            .iter()
            .any(|launch| launch.app().is_some() && launch.is_running())
        {
            match look("screenshot", Value::Null) {
                Ok(shot) => pictures.extend(shot.images.into_iter().map(|png| (WINDOW, png))),
                Err(fault) => texts.push(("No screenshot", fault.to_string())),
            }
            texts.push(("Tree", text(look("get_ui_tree", Value::Null))));
        }
        if !launches.is_empty() {
            texts.push(("Logs", text(look("get_logs", json!({"limit": 100})))));
        }
        Self { pictures, texts }
    }
}
