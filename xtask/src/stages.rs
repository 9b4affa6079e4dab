//! Runs the stages of a long task, going on after a failure, and sums them up.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::counts::Counts;

#[derive(Default)]
pub struct Stages(Vec<Stage>);

struct Stage {
    name: String,
    time: Duration,
    outcome: Outcome,
    /// For a stage that runs tests.
    counts: Option<Counts>,
}

enum Outcome {
    Passed,
    Failed(String),
    Skipped(String),
}

impl Stages {
    /// What the stage produced, or `None` if it failed.
    pub fn run<T>(&mut self, name: &str, stage: impl FnOnce() -> Result<T>) -> Option<T> {
        self.run_counting(name, |_| stage())
    }

    /// Runs a stage of tests, which adds them up as it goes.
    pub fn test(&mut self, name: &str, stage: impl FnOnce(&mut Counts) -> Result<()>) {
        self.run_counting(name, |counts| stage(counts.insert(Counts::default())));
    }

    fn run_counting<T>(
        &mut self,
        name: &str,
        stage: impl FnOnce(&mut Option<Counts>) -> Result<T>,
    ) -> Option<T> {
        eprintln!("\n== {name}");
        let (start, mut counts) = (Instant::now(), None);
        let result = stage(&mut counts);
        let outcome = match &result {
            Ok(_) => Outcome::Passed,
            Err(error) => Outcome::Failed(format!("{error:#}")),
        };
        self.record(Stage {
            name: name.into(),
            time: start.elapsed(),
            outcome,
            counts,
        });
        result.ok()
    }

    pub fn skip(&mut self, name: &str, reason: &str) {
        self.record(Stage {
            name: name.into(),
            time: Duration::ZERO,
            outcome: Outcome::Skipped(reason.into()),
            counts: None,
        });
    }

    fn record(&mut self, stage: Stage) {
        eprintln!("{}", stage.line());
        self.0.push(stage);
    }

    /// Prints the summary, and fails if any stage did.
    pub fn finish(self) -> Result<()> {
        eprintln!("\n== Summary");
        self.0
            .iter()
            .for_each(|stage| eprintln!("{}", stage.line()));
        let total: Duration = self.0.iter().map(|stage| stage.time).sum();
        eprintln!("{:7} {:7.1}s", "total", total.as_secs_f32());
        let failed = self
            .0
            .iter()
            .filter(|stage| matches!(stage.outcome, Outcome::Failed(_)));
        let failed: Vec<_> = failed.map(|stage| stage.name.as_str()).collect();
        ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
        Ok(())
    }
}

impl Stage {
    fn line(&self) -> String {
        let (word, detail) = match &self.outcome {
            Outcome::Passed => ("ok", String::new()),
            Outcome::Failed(error) => ("FAILED", format!(": {error}")),
            Outcome::Skipped(reason) => ("skipped", format!(": {reason}")),
        };
        let counts = self.counts.as_ref().map(|counts| format!(" ({counts})"));
        format!(
            "{word:7} {:7.1}s  {}{}{detail}",
            self.time.as_secs_f32(),
            self.name,
            counts.unwrap_or_default()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_lets_later_stages_run_and_fails_the_whole() {
        let mut stages = Stages::default();
        assert_eq!(stages.run::<u8>("first", || anyhow::bail!("broken")), None);
        assert_eq!(stages.run("second", || Ok(2)), Some(2));
        stages.skip("third", "no reason");
        assert_eq!(stages.finish().unwrap_err().to_string(), "failed: first");
    }
}
