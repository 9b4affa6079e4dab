//! `cargo xtask fuzz`: runs the targets of `matrix/suites/fuzz` under libFuzzer, which needs no nightly Rust.

use std::fs;

use anyhow::Result;

use crate::cargo::{self, Checked};
use crate::paths;

const TARGETS: [&str; 3] = ["calls", "pages", "patches"];
const COVERAGE: &str = "-Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

#[derive(clap::Args)]
pub struct Fuzz {
    /// All of them, when none is named
    #[arg(value_parser = TARGETS)]
    targets: Vec<String>,
    /// For each target
    #[arg(long, default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

impl Fuzz {
    pub fn run(self) -> Result<()> {
        let (sources, kept) = (
            paths::root().join("matrix/suites/fuzz"),
            paths::cache()?.join("fuzz"),
        );
        let host = cargo::host()?;
        let wanted =
            |name: &&str| self.targets.is_empty() || self.targets.contains(&name.to_string());
        for name in TARGETS.into_iter().filter(wanted) {
            let corpus = kept.join("corpus").join(name);
            fs::create_dir_all(&corpus)?;
            cargo::at(&sources)
                .env("RUSTFLAGS", COVERAGE)
                .args(["run", "--bin", name, "--features", name])
                // With a target named, the flags leave build scripts alone.
                .args(["--target", &host, "--target-dir"])
                .arg(kept.join("target"))
                .args(["--", "-timeout=30", "-print_final_stats=1"])
                .arg(format!("-max_total_time={}", self.seconds))
                .arg(format!("-artifact_prefix={}/{name}-", kept.display()))
                .arg(corpus)
                .arg(sources.join("seeds").join(name))
                .args(
                    (name == "pages").then(|| paths::root().join("matrix/suites/parity/documents")),
                )
                .run()?;
        }
        Ok(())
    }
}
