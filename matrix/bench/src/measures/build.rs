//! What the bridge's crates and `gpui-mcp cargo` add to a clean build, from cargo's report of each unit's time.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::Options;
use crate::report::Row;
use crate::spread::short;

const MEASURE: &str = "The bridge's part of a clean debug build, summed over its crates";
const MOST_PERCENT: f64 = 5.0;
const MOST_TIMES: f64 = 1.5;

#[derive(Deserialize)]
struct Unit {
    name: String,
    version: String,
    #[serde(default)]
    start: f64,
    duration: f64,
}

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let Some(folder) = &options.timings else {
        let how = "not measured without `--clean-build`";
        return Ok(vec![Row::new(MEASURE, how)]);
    };
    let read = |name: &str| {
        let report = fs::read_to_string(folder.join(name)).map_err(anyhow::Error::from);
        let units = report.and_then(|report| units(&report));
        units.with_context(|| folder.join(name).display().to_string())
    };
    let (plain, ours) = (read("plain.html")?, read("gpui-mcp.html")?);
    let (bridge, rest) = split(&plain, &options.bridge_crates)?;
    let end = |units: Vec<Unit>| {
        units
            .iter()
            .map(|it| it.start + it.duration)
            .fold(0.0, f64::max)
    };
    let (plain, optimised) = (end(plain), end(ours));
    let times = optimised / plain;
    let adds = bridge / rest * 100.0;
    let ours = format!(
        "{} s in {} crates",
        short(bridge),
        options.bridge_crates.len()
    );
    Ok(vec![
        Row::new(
            "A clean build by `gpui-mcp cargo`",
            format!("{} s", short(optimised)),
        )
        .against(
            format!("a plain debug build: {} s", short(plain)),
            format!("{}× as long", short(times)),
        )
        .target(format!("at most {MOST_TIMES}×"), times <= MOST_TIMES)
        .figure("seconds", [optimised, plain]),
        Row::new(MEASURE, ours)
            .against(
                format!("the rest: {} s", short(rest)),
                format!("{adds:+.1}%"),
            )
            .target(format!("at most +{MOST_PERCENT}%"), adds <= MOST_PERCENT)
            .figure("seconds", [bridge, rest])
            .figure("crates", &options.bridge_crates),
    ])
}

fn units(report: &str) -> Result<Vec<Unit>> {
    let data = report.split_once("const UNIT_DATA =");
    let (_, data) = data.context("this is no report of `cargo build --timings`")?;
    Ok(Vec::deserialize(&mut serde_json::Deserializer::from_str(
        data,
    ))?)
}

/// The seconds spent on the `bridge` crates, and on the others.
fn split(units: &[Unit], bridge: &[String]) -> Result<(f64, f64)> {
    let seconds = |counts: &dyn Fn(&String) -> bool| -> f64 {
        let counted = |unit: &&Unit| counts(&format!("{}@{}", unit.name, unit.version));
        units.iter().filter(counted).map(|unit| unit.duration).sum()
    };
    for name in bridge {
        let built = seconds(&|id| id == name) > 0.0;
        ensure!(
            built,
            "{name} was not compiled, so this is no clean build of the fixture"
        );
    }
    let ours = seconds(&|id| bridge.contains(id));
    Ok((ours, seconds(&|_| true) - ours))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn units_are_summed_by_crate_and_version() {
        let report = r#"<script>const UNIT_DATA = [
            {"name": "a", "version": "1.0.0", "duration": 1.0},
            {"name": "a", "version": "1.0.0", "duration": 0.5},
            {"name": "a", "version": "2.0.0", "duration": 8.0}
        ]; const CPU_USAGE = [];"#;
        let report = &units(report).unwrap();
        assert_eq!(split(report, &["a@1.0.0".into()]).unwrap(), (1.5, 8.0));
        let error = split(report, &["b@1.0.0".into()]).unwrap_err();
        assert!(error.to_string().contains("b@1.0.0 was not compiled"));
    }
}
