//! What the patches and the bridge add to a draw of 1,000 elements, in time and in instructions.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::CELLS;
use crate::app::App;
use crate::procfs::field;
use crate::report::Row;
use crate::spread::{rounds, short};
use crate::{Options, given};

/// Each with the most that it may add, in percent.
const CASES: [(&str, f64); 2] = [("no client", 1.0), ("client connected", 5.0)];
const COUNTED_DRAWS: u32 = 4;

/// Has the app draw `count` times, and gives the mean time.
fn draw(app: &App, count: u32) -> Result<f64> {
    app.process.send(&count.to_string())?;
    Ok(app.process.line("draws_ms=")?.1.parse::<f64>()? / f64::from(count))
}

fn added_percent(ours: f64, unpatched: f64) -> f64 {
    (ours / unpatched - 1.0) * 100.0
}

pub fn release_time(options: &Options) -> Result<Vec<Row>> {
    let unpatched = given(&options.unpatched, "unpatched")?;
    let patched = given(&options.patched, "patched")?;
    time(
        "Time added to a draw",
        [&unpatched, &patched],
        options,
        options.rounds * 5,
    )
}

pub fn debug_time(options: &Options) -> Result<Vec<Row>> {
    let unpatched = given(&options.unpatched_debug, "unpatched-debug")?;
    let patched = given(&options.patched_debug, "patched-debug")?;
    let measure = "The same in a debug build";
    time(
        measure,
        [&unpatched, &patched],
        options,
        options.few_rounds(),
    )
}

/// These rows have no target: two runs of one binary can differ by more than the targets allow.
fn time(measure: &str, binaries: [&Path; 2], options: &Options, count: u32) -> Result<Vec<Row>> {
    let [unpatched, patched] = binaries;
    let start = |binary| App::start(Command::new(binary).arg(CELLS.to_string()));
    let apps = [start(unpatched)?, start(patched)?, start(patched)?];
    let _client = apps[2].connect(options, "cells")?;
    let [plain, alone, connected] = rounds(count, |round| {
        let mut ms = [0.0; 3];
        for turn in 0..3 {
            let index = (round as usize + turn) % 3;
            ms[index] = draw(&apps[index], 2)?;
        }
        Ok([ms[0], ms[1] - ms[0], ms[2] - ms[0]])
    })?;
    let rows = CASES
        .iter()
        .zip([alone, connected])
        .map(|((case, _), adds)| {
            let percent = added_percent(plain.p50 + adds.p50, plain.p50);
            Row::new(format!("{measure}, {case}"), format!("{:+.2} ms", adds.p50))
                .against(format!("unpatched: {plain}"), format!("{percent:+.1}%"))
                .figure("added_ms", adds)
                .figure("unpatched_ms", &plain)
        });
    Ok(rows.collect())
}

pub fn instructions(options: &Options) -> Result<Vec<Row>> {
    let plain = Counted::start(&given(&options.unpatched, "unpatched")?)?.per_draw()?;
    let mut patched = Counted::start(&given(&options.patched, "patched")?)?;
    let alone = patched.per_draw()?;
    let _client = patched.app.connect(options, "cells")?;
    let connected = patched.per_draw()?;

    let millions = |count: f64| format!("{} million", short(count / 1e6));
    let results = CASES.iter().zip([alone, connected]);
    let rows = results.map(|(&(case, most), ours)| {
        let adds = added_percent(ours, plain);
        Row::new(
            format!("Instructions in a draw of 1,000 elements, {case}"),
            millions(ours),
        )
        .against(
            format!("unpatched: {}", millions(plain)),
            format!("{adds:+.2}%"),
        )
        .target(format!("at most +{most}%"), adds <= most)
        .figure("instructions", ours)
        .figure("unpatched_instructions", plain)
    });
    Ok(rows.collect())
}

/// An app under callgrind, which counts only while asked to, and only in `measured_draws`.
struct Counted {
    app: App,
    folder: TempDir,
    dumps: u32,
}

impl Counted {
    fn start(binary: &Path) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let app = App::start(
            Command::new("valgrind")
                .args(["--tool=callgrind", "--instr-atstart=no"])
                .args([
                    "--toggle-collect=*measured_draws*",
                    "--callgrind-out-file=counts",
                ])
                .args(["--fair-sched=yes", "--vgdb-prefix=vgdb"])
                .arg(binary)
                .arg(CELLS.to_string())
                .current_dir(&folder),
        )?;
        Ok(Self {
            app,
            folder,
            dumps: 0,
        })
    }

    fn tell_callgrind(&self, command: &str) -> Result<()> {
        let output = Command::new("vgdb")
            .args(["--vgdb-prefix=vgdb", "--max-invoke-ms=0"])
            .arg(format!("--pid={}", self.app.process.id()))
            .args(command.split(' '))
            .current_dir(&self.folder)
            .output();
        let output = output.context("could not run vgdb, which comes with valgrind")?;
        let said = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "`vgdb {command}` failed: {said}");
        Ok(())
    }

    fn per_draw(&mut self) -> Result<f64> {
        // The first draws shape the text and grow the buffers.
        draw(&self.app, 3)?;
        self.tell_callgrind("instrumentation on")?;
        draw(&self.app, COUNTED_DRAWS)?;
        self.tell_callgrind("dump")?;
        self.tell_callgrind("instrumentation off")?;
        self.dumps += 1;
        let dump = self.folder.path().join(format!("counts.{}", self.dumps));
        let dump = fs::read_to_string(dump).context("callgrind wrote no counts")?;
        let total: f64 = field(&dump, "totals")?.parse()?;
        ensure!(total > 0.0, "callgrind found no function `measured_draws`");
        Ok(total / f64::from(COUNTED_DRAWS))
    }
}
