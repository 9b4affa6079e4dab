//! Runs one flow, again if it fails and may be retried, and says how that went.

use super::{Args, say, seconds, trace};
use gpui_mcp_driver::internal::{
    Control, Evidence, Flow, Options, Result, Run, Session, Trace, Tracer, catalog,
};
use std::{
    path::{Path, PathBuf},
    sync::Mutex,
    time::{Duration, Instant},
};

/// A flow that takes longer says where it is, this often.
const QUIET: Duration = Duration::from_secs(10);

/// One file, or with `--repeat` one of its turns.
pub struct Case {
    pub name: String,
    /// The attempts before the last, all of which failed.
    pub earlier: Vec<Attempt>,
    pub last: Attempt,
}

/// One run of a flow on a fresh app.
#[derive(Default)]
pub struct Attempt {
    /// Nothing for a file that could not be read.
    pub flow: Option<Flow>,
    /// Its steps as they may be shown.
    pub calls: Vec<String>,
    pub run: Run,
    pub evidence: Option<Evidence>,
    pub time: Duration,
    /// Its page, or why that could not be written.
    pub trace: Option<anyhow::Result<PathBuf>>,
}

/// The launch or a step, as a page lists it.
pub struct Row<'a> {
    pub call: String,
    pub verdict: &'static str,
    /// The text of a success.
    pub result: &'a str,
    pub time: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Failed,
    Flaky,
    Passed,
}

impl Args {
    /// `number` is that of the case among all.
    pub(super) fn run_case(
        &self,
        path: &Path,
        name: String,
        number: usize,
        control: &Control,
    ) -> Case {
        let (last, label) = (Mutex::new(Instant::now()), name.clone());
        let control = control.clone().with_progress(move |message| {
            let mut last = last.lock().unwrap();
            if last.elapsed() >= QUIET {
                *last = Instant::now();
                say(&format!("  {label}: {message}"));
            }
        });
        let mut earlier = Vec::new();
        loop {
            let (mut attempt, start) = (Attempt::default(), Instant::now());
            let filled = self.fill(&mut attempt, path, &control);
            attempt.time = start.elapsed();
            match filled {
                Err(fault) => attempt.run.error = Some(fault),
                Ok(seen) => {
                    attempt.trace = self.traces().zip(seen).map(|(folder, seen)| {
                        let page = folder.join(trace::file_name(path, number, earlier.len()));
                        trace::write(&page, &name, &attempt, &seen).map(|()| page)
                    })
                }
            }
            // What failed before the launch, such as a file that does not parse, would do so again.
            let may_pass = attempt.run.error.is_some() && attempt.run.launch_time.is_some();
            if !may_pass || earlier.len() == self.retries || control.is_cancelled() {
                return Case {
                    name,
                    earlier,
                    last: attempt,
                };
            }
            earlier.push(attempt);
        }
    }

    /// Gives the trace, if one is to be kept.
    fn fill(&self, attempt: &mut Attempt, path: &Path, control: &Control) -> Result<Option<Trace>> {
        let flow = attempt.flow.insert(Flow::read(path, catalog())?);
        let config = self.project_of(path)?;
        let discovery = tempfile::tempdir().map_err(|cause| {
            gpui_mcp_protocol::error!(Io, "cannot make a temporary folder: {cause}")
        })?;
        let session = Session::new(Options {
            config: Some(config.path().into()),
            server: std::env::current_exe().ok(),
            headless: Some(cfg!(target_os = "linux") && !self.headed),
            ..Options::for_test(discovery.path(), self.update)?
        });
        let keep = self.trace.unwrap_or(trace::Keep::Failed);
        let mut tracer = (self.report.is_some() && keep != trace::Keep::Off).then(Tracer::default);
        attempt.run = flow.run_traced(&session, control, tracer.as_mut());
        attempt.calls = flow.steps.iter().map(|step| session.echo(step)).collect();
        let has_failed = attempt.run.error.is_some();
        if has_failed && (self.report.is_some() || self.junit.is_some()) {
            attempt.evidence = Some(Evidence::collect(&session, control));
        }
        session.shutdown();
        let has_launched = attempt.run.launch_time.is_some() && !control.is_cancelled();
        let tracer = tracer.filter(|_| has_launched && (has_failed || keep == trace::Keep::All));
        Ok(tracer.map(|tracer| tracer.finish(&session)))
    }
}

impl Case {
    pub fn outcome(&self) -> Outcome {
        match self.last.run.error {
            Some(_) => Outcome::Failed,
            None if self.earlier.is_empty() => Outcome::Passed,
            None => Outcome::Flaky,
        }
    }

    pub fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        self.earlier.iter().chain([&self.last])
    }

    pub fn time(&self) -> Duration {
        self.attempts().map(|attempt| attempt.time).sum()
    }

    pub fn failed_at_a_step(&self) -> bool {
        let mut runs = self.attempts().map(|attempt| &attempt.run);
        runs.any(|run| run.error.is_some() && !run.steps.is_empty())
    }

    pub fn verdict(&self) -> String {
        let word = match self.outcome() {
            Outcome::Failed => "FAILED",
            Outcome::Flaky => "FLAKY",
            Outcome::Passed => "ok",
        };
        let mut lines = vec![format!("{word} {} ({})", self.name, seconds(self.time()))];
        for (number, attempt) in (1..).zip(self.attempts()) {
            let which = match self.earlier.is_empty() {
                true => String::new(),
                false => format!("attempt {number}: "),
            };
            let run = &attempt.run;
            match &run.error {
                Some(fault) => lines.push(format!("{which}{fault}")),
                None if number > 1 => lines.push(format!("{which}passed")),
                None => {}
            }
            let written = attempt
                .flow
                .iter()
                .flat_map(|flow| flow.baselines_written(run));
            lines.extend(written.map(String::from));
            lines.extend(attempt.trace.as_ref().map(|trace| match trace {
                Ok(page) => format!("The trace is {}", page.display()),
                Err(cause) => format!("There is no trace: {cause:#}"),
            }));
        }
        lines.join("\n").replace('\n', "\n    ")
    }
}

impl Attempt {
    /// The launch, and then each step. Nothing for a file that could not be read.
    pub fn rows(&self) -> Vec<Row<'_>> {
        let (Some(flow), run) = (&self.flow, &self.run) else {
            return Vec::new();
        };
        let launch = Row {
            call: format!("launch {}", flow.app.as_deref().unwrap_or("the app")),
            verdict: match (run.launch_time, run.steps.is_empty()) {
                (None, _) => "skipped",
                (_, true) => "failed",
                (_, false) => "passed",
            },
            result: "",
            time: run.launch_time,
        };
        let steps = self.calls.iter().enumerate().map(|(index, call)| {
            let done = run.steps.get(index);
            let (verdict, result) = match done.map(|done| &done.result) {
                Some(Ok(text)) => ("passed", text.as_str()),
                Some(Err(_)) => ("failed", ""),
                None => ("skipped", ""),
            };
            Row {
                call: call.clone(),
                verdict,
                result,
                time: done.map(|done| done.time),
            }
        });
        [launch].into_iter().chain(steps).collect()
    }
}
