//! Runs test binaries, and adds up how many of their tests passed, failed and were skipped.

use std::fmt;
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

#[derive(Default)]
pub struct Counts {
    passed: u32,
    failed: u32,
    skipped: u32,
}

impl Counts {
    /// Shows the output as it comes. A failing test is an error, and is counted too.
    pub fn run(&mut self, tests: &mut Command) -> Result<()> {
        let program = tests.get_program().display().to_string();
        let child = tests.stdout(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("could not run {program}"))?;
        let output = BufReader::new(child.stdout.take().context("it has no stdout")?);
        let mut concluded = false;
        for line in output.split(b'\n') {
            let line = String::from_utf8_lossy(&line?).into_owned();
            writeln!(io::stdout(), "{line}")?;
            concluded |= self.add(&line);
        }
        let status = child.wait()?;
        ensure!(status.success(), "{program} failed ({status})");
        ensure!(concluded, "{program} ended without its results");
        Ok(())
    }

    /// Takes in a line such as `test result: ok. 3 passed; 0 failed; 2 ignored; …`, if it is one.
    fn add(&mut self, line: &str) -> bool {
        let Some(result) = line.strip_prefix("test result: ") else {
            return false;
        };
        let words: Vec<_> = result.split(' ').collect();
        for pair in words.windows(2) {
            match (pair[0].parse::<u32>(), pair[1]) {
                (Ok(count), "passed;") => self.passed += count,
                (Ok(count), "failed;") => self.failed += count,
                (Ok(count), "ignored;") => self.skipped += count,
                _ => {}
            }
        }
        true
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.failed > 0 {
            write!(f, "{} failed, ", self.failed)?;
        }
        write!(f, "{} passed, {} skipped", self.passed, self.skipped)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_results_of_several_binaries_are_added_up() {
        let mut counts = Counts::default();
        for line in [
            "test result: ok. 15 passed; 0 failed; 72 ignored; 0 measured; 0 filtered out",
            "test says::it_has 9 passed; ... ok",
            "test result: FAILED. 2 passed; 1 failed; 1 ignored; 0 measured; 4 filtered out",
        ] {
            counts.add(line);
        }
        assert_eq!(counts.to_string(), "1 failed, 17 passed, 73 skipped");
    }
}
