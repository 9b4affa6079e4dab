//! Turns a recording into the steps of a flow, and says what its reader should know.

use super::{checks, conceal::conceal, format, record::MOST_STEPS};
use crate::{
    args::{arguments::Object, quote::counted},
    store::recording::{Entry, Failure, Recording},
};
use gpui_mcp_protocol::{Result, bail};
use std::path::Path;

pub struct Draft {
    pub app: String,
    /// Each tool with its arguments, which have references in place of secrets.
    pub steps: Vec<(String, Object)>,
    pub notes: Vec<String>,
    /// The checks that it adds to the recorded calls, and that no file has yet.
    pub added: Vec<AddedCheck>,
    /// Each variable that it needs, with its secret.
    pub variables: Vec<(String, String)>,
}

/// The places of a check among the steps, of its action among the recording's entries, and of
/// its consequence among that entry's.
#[derive(Clone, Copy)]
pub struct AddedCheck {
    pub step: usize,
    pub entry: usize,
    pub consequence: usize,
}

impl Recording {
    /// The flow to be saved at `path`, for the app that was launched as `app`.
    pub fn draft(&self, app: &str, path: &Path) -> Result<Draft> {
        if self.overflowed {
            bail!(
                Limit,
                "more than {MOST_STEPS} steps were done since the launch; call launch_app with `fresh` and record a shorter flow"
            );
        }
        let origin = self.origin.as_ref();
        let origin = origin.filter(|origin| self.run_start == 0 || origin.path == path);
        let first = if origin.is_some() { 0 } else { self.run_start };
        let (mut entries, mut sources) = (Vec::new(), Vec::new());
        for (place, entry) in self.entries.iter().enumerate().skip(first) {
            entries.push(entry.clone());
            sources.push(None);
            for (number, consequence) in entry.consequences.list.iter().enumerate() {
                entries.push(checks::entry(consequence));
                sources.push((!entry.consequences.are_saved).then_some((place, number)));
            }
        }
        let mut draft = Draft {
            app: origin
                .and_then(|origin| origin.app.as_deref())
                .unwrap_or(app)
                .into(),
            steps: origin
                .map(|origin| origin.steps.clone())
                .unwrap_or_default(),
            notes: Vec::new(),
            added: Vec::new(),
            variables: Vec::new(),
        };
        let concealed = conceal(origin, &entries)?;
        draft.variables = concealed.variables;
        for ((entry, arguments), source) in entries.iter().zip(concealed.arguments).zip(sources) {
            let step = draft.steps.len();
            (draft.added).extend(source.map(|(entry, consequence)| AddedCheck {
                step,
                entry,
                consequence,
            }));
            draft.add(entry, arguments)?;
        }
        let Some((_, last)) = draft.steps.last() else {
            bail!(
                InvalidArgument,
                "no action or check has succeeded since the launch, so there is nothing to save"
            );
        };
        if !draft
            .steps
            .iter()
            .any(|(tool, arguments)| checks::can_fail(tool, arguments))
        {
            bail!(
                InvalidArgument,
                "no step of this flow could fail, so it would test nothing; check the result with wait_for_state or expect_tree, and save again"
            );
        }
        if entries.last().is_some_and(|entry| !entry.is_check) && !last.contains_key("expect") {
            draft.note("nothing checks its last action; call wait_for_state and save again with `overwrite`");
        }
        match origin {
            Some(origin) if origin.passed || origin.path == path => {}
            Some(origin) => draft.note(format!(
                "{} failed, so only {} of it came first",
                origin.path.display(),
                counted(origin.steps.len(), "step")
            )),
            None => draft.note_earlier_runs(self),
        }
        draft.notes.extend(concealed.notes);
        Ok(draft)
    }
}

impl Draft {
    fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    fn add(&mut self, entry: &Entry, arguments: Object) -> Result<()> {
        let (tool, number) = (entry.tool, self.steps.len() + 1);
        if !entry.durable {
            let call = format!("{tool} {}", format::spaced(&arguments));
            if !entry.is_check {
                bail!(
                    Unsupported,
                    "{call} names an element that would not be found in another run; give it an id in the app, call launch_app with `fresh` and record again"
                );
            }
            self.note(format!("left out the check {call}, whose element would not be found in another run; give it an id"));
            return Ok(());
        }
        if let Some(Failure { code, lost_expect }) = entry.failure {
            let without = if lost_expect {
                " without its `expect`"
            } else {
                ""
            };
            self.note(format!(
                "step {number} ({tool}) reached the app and then failed with `{code}`. Later steps build on it, so it is saved{without}; see with run_flow whether it needs correcting"
            ));
        }
        self.steps.push((tool.into(), arguments));
        Ok(())
    }

    fn note_earlier_runs(&mut self, recording: &Recording) {
        if recording.steps_before > 0 {
            self.note(format!(
                "it begins at the last launch_app, so without the {} before that",
                counted(recording.steps_before, "step")
            ));
        }
        if recording.began_with_data {
            self.note("the app began with files from an earlier run, which the flow will not have; if it needs them, call launch_app with `fresh` and record all of it");
        }
    }
}
