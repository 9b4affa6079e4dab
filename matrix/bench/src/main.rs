//! Measures prebuilt binaries. `cargo xtask bench` builds them and runs this.

mod app;
mod chart;
mod child;
mod client;
mod docs;
mod machine;
mod measures;
mod npm;
mod pages;
mod playwright;
mod procfs;
mod report;
mod spread;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};

use measures::Measure;
use report::Report;

#[derive(Parser)]
#[command(about = "Measures gpui-mcp; docs/performance.md has the method")]
struct Options {
    /// Run only these measures
    #[arg(long, value_name = "NAME", num_args = 1..)]
    only: Vec<Measure>,
    /// Timed rounds of each measure; the slow ones take a third as many
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Calls over which memory must not grow
    #[arg(long, default_value_t = 50_000)]
    calls: u32,
    /// Where the JSON, the table and the chart go [default: target/bench]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Also rewrite the figures in docs/performance.md, and docs/performance.svg
    #[arg(long, conflicts_with = "only")]
    write_docs: bool,

    /// The gpui-mcp binary
    #[arg(long, value_name = "PATH")]
    server: Option<PathBuf>,
    /// matrix/apps/fixture, in release
    #[arg(long, value_name = "PATH")]
    fixture: Option<PathBuf>,
    /// matrix/apps/html-fixture, in release
    #[arg(long, value_name = "PATH")]
    html_app: Option<PathBuf>,
    /// matrix/apps/draw-cost with patched GPUI and the bridge, in release
    #[arg(long, value_name = "PATH")]
    patched: Option<PathBuf>,
    /// matrix/apps/draw-cost with neither, in release
    #[arg(long, value_name = "PATH")]
    unpatched: Option<PathBuf>,
    #[arg(long, value_name = "PATH")]
    fixture_debug: Option<PathBuf>,
    /// The fixture as `gpui-mcp cargo` builds it
    #[arg(long, value_name = "PATH")]
    fixture_of_cargo: Option<PathBuf>,
    #[arg(long, value_name = "PATH")]
    patched_debug: Option<PathBuf>,
    #[arg(long, value_name = "PATH")]
    unpatched_debug: Option<PathBuf>,
    /// The folder of a GPUI project that is not wired
    #[arg(long, value_name = "PATH")]
    project: Option<PathBuf>,
    /// A project with matrix/apps/edited as its source
    #[arg(long, value_name = "PATH")]
    edited: Option<PathBuf>,
    /// The program that links hot patches
    #[arg(long, value_name = "PATH")]
    dx: Option<PathBuf>,
    /// The target folder of those projects
    #[arg(long, value_name = "PATH")]
    project_target: Option<PathBuf>,
    /// The folder with the reports of `--timings` for two clean builds of the fixture: plain.html,
    /// and gpui-mcp.html by `gpui-mcp cargo`
    #[arg(long, value_name = "FOLDER", requires = "bridge_crates")]
    timings: Option<PathBuf>,
    /// The crates in that build that only the bridge needs
    #[arg(long, value_name = "NAME@VERSION", num_args = 1..)]
    bridge_crates: Vec<String>,

    /// Record this many seconds, print the peak memory and stop: the child of `video`
    #[arg(long, hide = true)]
    record_seconds: Option<u32>,
}

/// The binary that `--FLAG` gave.
fn given(path: &Option<PathBuf>, flag: &str) -> Result<PathBuf> {
    let path = path.as_ref();
    let path = path.with_context(|| format!("this measure needs `--{flag} PATH`"))?;
    fs::canonicalize(path).with_context(|| format!("--{flag} {}", path.display()))
}

fn main() -> Result<()> {
    let options = Options::parse();
    if let Some(seconds) = options.record_seconds {
        return measures::record(seconds);
    }
    let chosen = match &options.only[..] {
        [] => Measure::value_variants(),
        only => only,
    };

    let mut report = Report::new(machine::describe()?, options.rounds);
    let mut failed = Vec::new();
    for measure in chosen {
        let (name, start) = (measure.name(), Instant::now());
        match measure.run(&options) {
            Ok(rows) => report.rows.extend(rows),
            Err(error) => {
                eprintln!("error: {name}: {error:#}");
                failed.push(name.clone());
            }
        }
        eprintln!("{name}: {:.0} s", start.elapsed().as_secs_f64());
    }
    print!("{}", report.text());

    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    let root = root.context("found no checkout")?;
    let out = options.out.unwrap_or_else(|| root.join("target/bench"));
    let (table, chart) = (report.markdown(), chart::svg(&report.rows));
    let json = serde_json::to_string_pretty(&report)?;
    docs::write(&out.join("results.json"), &json)?;
    docs::write(&out.join("results.md"), &table)?;
    docs::write(&out.join("results.svg"), &chart)?;
    eprintln!("the results are in {}", out.display());

    ensure!(failed.is_empty(), "not measured: {}", failed.join(", "));
    if options.write_docs {
        docs::update(&root.join("docs"), &table, &chart)?;
    }
    Ok(())
}
