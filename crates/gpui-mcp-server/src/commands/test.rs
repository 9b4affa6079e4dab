//! `gpui-mcp test`: runs flows, each on a fresh app that nothing else sees.

mod case;
mod files;
mod html;
mod junit;
mod report;
mod trace;
mod watch;

use crate::{output_file, printable::printable, stop::run_cancellable, terminal};
use anyhow::ensure;
use case::{Case, Outcome};
use gpui_mcp_driver::internal::Control;
use std::{
    fs,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    time::{Duration, Instant},
};
use watch::Watch;

#[derive(clap::Args)]
#[command(after_help = "\
A flow is a JSON list of tool calls, as the tool save_flow writes it. Its app is started as
launch_app starts it. The exit status is 1 when a flow fails or none is found.

Examples:
  gpui-mcp test
  gpui-mcp test tests/flows/checkout.json --headed
  gpui-mcp test --filter checkout --watch
  gpui-mcp test --jobs 2 --retries 1 --junit junit.xml --report report")]
pub struct Args {
    /// Flows, or folders of them [default: tests/flows in the project]
    files: Vec<PathBuf>,
    /// Run only the flows whose path has this text, ignoring case. It may be repeated
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// How many flows run at a time
    #[arg(long, short, value_name = "N", default_value = "1")]
    jobs: NonZeroUsize,
    /// Run each flow N times
    #[arg(long, value_name = "N", default_value = "1")]
    repeat: NonZeroUsize,
    /// Run a flow that fails up to N more times. One that then passes is reported as flaky
    #[arg(long, value_name = "N", default_value = "0")]
    retries: usize,
    /// Run again whenever a file of the project changes, until Ctrl-C
    #[arg(long)]
    watch: bool,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write DIR/index.html, and traces: pages with each step's picture, tree and logs
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    /// Which runs keep a trace in the report [default: failed]
    #[arg(long, value_name = "WHICH", requires = "report")]
    trace: Option<trace::Keep>,
    /// Write the baselines of expect_screenshot and expect_tree that are missing or differ
    #[arg(long)]
    update: bool,
    /// Show the apps on the desktop. On Linux each has a private display otherwise
    #[arg(long)]
    headed: bool,
    /// The project's folder or its gpui-mcp.toml, in place of the nearest one
    #[arg(long, value_name = "PATH")]
    config: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        run_cancellable(Duration::MAX, move |control| match self.watch {
            true => self.run_watching(control),
            false => self.run_round(&self.flow_files()?, control),
        })
    }

    fn run_watching(&self, control: &Control) -> anyhow::Result<()> {
        let mut files = self.flow_files()?;
        let outputs = Vec::from_iter(
            [self.junit.clone(), self.page(), self.traces()]
                .into_iter()
                .flatten(),
        );
        let mut watch = Watch::new(&self.watched_places(&files)?, &outputs);
        let mut round = self.run_round(&files, control);
        while !control.is_cancelled() {
            if let Err(error) = &round {
                eprintln!("{}", printable(&format!("{error:#}")));
            }
            let Some(changed) = watch.next_change(&files, control, || {
                say("Waiting for a change. Ctrl-C ends this.")
            }) else {
                break;
            };
            round = self.flow_files().and_then(|all| {
                files = all;
                self.run_round(&watch::affected(&files, &changed), control)
            });
        }
        Ok(())
    }

    fn page(&self) -> Option<PathBuf> {
        Some(self.report.as_ref()?.join("index.html"))
    }

    fn traces(&self) -> Option<PathBuf> {
        Some(self.report.as_ref()?.join(trace::FOLDER))
    }

    /// Runs the flows, and writes and says the results.
    fn run_round(&self, files: &[PathBuf], control: &Control) -> anyhow::Result<()> {
        let page = self.page();
        for (path, mark) in [(&self.junit, junit::MARK), (&page, report::MARK)] {
            path.iter().try_for_each(|path| prepare(path, mark))?;
        }
        self.traces()
            .iter()
            .try_for_each(|folder| trace::clear(folder))?;
        let start = Instant::now();
        let total = files.len().saturating_mul(self.repeat.get());
        let cases = self.run_all(files, total, control);
        let count = |outcome| {
            cases
                .iter()
                .filter(|case| case.outcome() == outcome)
                .count()
        };
        let [passed, flaky, failed] = [Outcome::Passed, Outcome::Flaky, Outcome::Failed].map(count);
        let mut summary = format!("{passed} passed, {failed} failed");
        if flaky > 0 {
            summary += &format!(", {flaky} flaky");
        }
        if cases.len() < total {
            summary += &format!(", {} not run after an interruption", total - cases.len());
        }
        summary += &format!(" in {}", seconds(start.elapsed()));
        if let Some(path) = &self.junit {
            save(
                path,
                &junit::document(&cases, start.elapsed())?,
                junit::MARK,
            )?;
        }
        if let Some(path) = &page {
            save(path, &report::page(&cases, &summary), report::MARK)?;
            say(&format!("The report is {}", path.display()));
        } else if cases.iter().any(Case::failed_at_a_step) {
            say("For a trace of each failure, add `--report DIR`.");
        }
        ensure!(failed == 0 && cases.len() == total, summary);
        Ok(terminal::say(&summary)?)
    }

    /// The cases in the order of the files. After a cancellation, those that had ended.
    fn run_all(&self, files: &[PathBuf], total: usize, control: &Control) -> Vec<Case> {
        say(&format!(
            "Running {total} {}",
            if total == 1 { "flow" } else { "flows" }
        ));
        let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
        let work = || loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= total || control.is_cancelled() {
                break;
            }
            let path = &files[index / self.repeat];
            // A line break would let the name pose as another flow's verdict.
            let mut name = path.display().to_string().replace('\n', "\\n");
            if self.repeat.get() > 1 {
                name += &format!(" #{}", index % self.repeat + 1);
            }
            let case = self.run_case(path, name, index + 1, control);
            if !control.is_cancelled() {
                let mut done = done.lock().unwrap();
                say(&format!("[{}/{total}] {}", done.len() + 1, case.verdict()));
                done.push((index, case));
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..self.jobs.get().min(total) {
                scope.spawn(work);
            }
        });
        let mut done = done.into_inner().unwrap();
        done.sort_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, case)| case).collect()
    }
}

/// A reader that has gone does not stop the tests.
fn say(line: &str) {
    let _ = terminal::say(line);
}

fn seconds(time: Duration) -> String {
    format!("{:.1} s", time.as_secs_f32())
}

/// Before any flow runs: the file can be made, and is not someone else's.
fn prepare(path: &Path, mark: &str) -> anyhow::Result<()> {
    output_file::check_replaceable(path, mark)?;
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.map_err(|cause| output_file::cannot_write(path, &cause))?;
    output_file::draft(path, &[]).map(drop)
}

fn save(path: &Path, text: &str, mark: &str) -> anyhow::Result<()> {
    output_file::place(output_file::draft(path, text.as_bytes())?, path, mark)
}
