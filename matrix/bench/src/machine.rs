//! The machine that the figures come from, in a sentence.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::playwright;
use crate::procfs::field;

pub fn describe() -> Result<String> {
    let cpus = fs::read_to_string("/proc/cpuinfo")?;
    let model = field(&cpus, "model name").unwrap_or(std::env::consts::ARCH);
    let cores = std::thread::available_parallelism()?;
    let load = fs::read_to_string("/proc/loadavg")?;
    let load = load.split(' ').next().unwrap_or_default();
    let chromium = playwright::chromium()
        .and_then(|path| Ok(Command::new(path).arg("--version").output()?.stdout));
    let chromium = String::from_utf8(chromium.unwrap_or_else(|_| "no Chromium".into()))?;
    let chromium = Vec::from_iter(chromium.split_whitespace().take(2)).join(" ");
    Ok(format!(
        "{cores} cores of {model}, Linux, software rendering, load average {load} at the start. \
         Playwright MCP {}, {chromium}.",
        playwright::VERSION
    ))
}
