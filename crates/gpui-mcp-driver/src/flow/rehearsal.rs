//! Replays a flow that is about to be saved, on a fresh app that leaves the recorded one alone.

use super::{Flow, draft::Draft, format::spaced, secret::is_unrecorded};
use crate::{
    args::quote::counted,
    call::{Call, Dispatch, Output, State},
    control::Control,
    limits::LONGEST_CALL,
    store::recording::Recording,
};
use gpui_mcp_protocol::{Code, Result};
use serde_json::Value;
use std::{cell::RefCell, time::Instant};

/// The consequence of an added check was in its action's reply, so a short wait is enough.
const ADDED_CHECK_MS: u64 = 3000;

/// Lets the flow go on when an added check fails, and notes that it did.
struct Lenient<'a> {
    session: &'a dyn Dispatch,
    /// The steps that are added checks.
    added: Vec<usize>,
    /// The step whose call comes next, and the steps that were let pass.
    progress: RefCell<(Option<usize>, Vec<usize>)>,
}

impl Dispatch for Lenient<'_> {
    fn state(&self) -> &State {
        self.session.state()
    }

    fn call(&self, tool: &str, mut arguments: Value, control: &Control) -> Result<Output> {
        let (next, failed) = &mut *self.progress.borrow_mut();
        // The first call is the launch. With a deadline, a flow makes one call for each step.
        let step = next.replace(next.map_or(0, |step| step + 1));
        let Some(step) = step.filter(|step| self.added.contains(step)) else {
            return self.session.call(tool, arguments, control);
        };
        arguments["timeout_ms"] = ADDED_CHECK_MS.into();
        let is_verdict =
            |code| !matches!(code, Code::AppExited | Code::AppUnresponsive | Code::NoApp);
        let had_time =
            || control.ends.is_none_or(|end| Instant::now() < end) && !control.is_cancelled();
        match self.session.call(tool, arguments, control) {
            Err(fault) if is_verdict(fault.code) && had_time() => {
                failed.push(step);
                Ok(Output::default())
            }
            result => result,
        }
    }

    fn apart(&self, headless: bool, work: &mut dyn FnMut(&dyn Dispatch)) -> Result<()> {
        self.session.apart(headless, work)
    }
}

impl Draft {
    /// Gives the verdict. If only some added checks failed, they are taken from `recording`,
    /// which this was made from. `flow` is this as its file would have it.
    pub fn rehearse(
        &self,
        flow: &Flow,
        recording: &mut Recording,
        call: &Call,
        headless: bool,
    ) -> Result<String> {
        let mut control = call.control.clone();
        let ends = call.started + LONGEST_CALL;
        let ends = control.ends.map_or(ends, |outer| outer.min(ends));
        control.ends = Some(ends);
        let (unrecorded, known): (Vec<_>, Vec<_>) =
            (self.variables.iter().cloned()).partition(|(_, secret)| is_unrecorded(secret));
        control.environment = recording.environment.with(&known);
        if (unrecorded.iter()).any(|(name, _)| control.environment.get(name).is_none()) {
            return Ok(
                "it was not replayed, as what was typed into a secret field is not recorded".into(),
            );
        }
        let (mut error, mut failed, mut is_late) = (None, Vec::new(), false);
        call.dispatch.apart(headless, &mut |session| {
            let lenient = Lenient {
                session,
                added: self.added.iter().map(|check| check.step).collect(),
                progress: RefCell::default(),
            };
            error = flow.run(&lenient, &control).error;
            let launches = session.state().launches.all();
            is_late = Instant::now() >= ends || launches.iter().any(|launch| launch.is_starting());
            failed = lenient.progress.into_inner().1;
        })?;
        call.control.check()?;
        let listed = String::from_iter(failed.iter().map(|step| {
            let (tool, arguments) = &self.steps[*step];
            format!("\n  {tool} {}", spaced(arguments))
        }));
        let is_added = |step: usize| self.added.iter().any(|check| check.step == step);
        let checks_more = self
            .steps
            .iter()
            .enumerate()
            .any(|(step, (tool, arguments))| {
                !is_added(step) && super::checks::is_check(tool, arguments)
            });
        Ok(match error {
            Some(_) if is_late => {
                "its replay did not end in the time of one call, so it is UNVERIFIED; run `gpui-mcp test`".into()
            }
            Some(fault) => format!("its replay on a fresh app FAILED, so correct it: {fault}"),
            None if failed.is_empty() => "its replay on a fresh app passed".into(),
            // Without them it would pass, and show nothing.
            None if failed.len() == self.added.len() && !checks_more => format!(
                "its replay on a fresh app FAILED, as none of its checks held there; correct them:{listed}"
            ),
            None => {
                for check in self.added.iter().rev().filter(|check| failed.contains(&check.step)) {
                    recording.entries[check.entry].consequences.list.remove(check.consequence);
                }
                format!(
                    "its replay on a fresh app passed, after leaving out {} that did not hold there:{listed}",
                    counted(failed.len(), "added check")
                )
            }
        })
    }
}
