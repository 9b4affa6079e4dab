//! What Linux says about a process: its memory, and how often its threads have run.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;

use anyhow::{Context, Result};

/// The value in a line `name: value`.
pub fn field<'a>(text: &'a str, name: &str) -> Result<&'a str> {
    let mut fields = text.lines().filter_map(|line| line.split_once(':'));
    let found = fields.find(|(key, _)| key.trim() == name);
    Ok(found.with_context(|| format!("no `{name}` line"))?.1.trim())
}

/// A size in `/proc/ID/status`, in units of 10⁶ bytes.
pub fn megabytes(process: u32, name: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status"))?;
    let kibibytes: f64 = field(&status, name)?.trim_end_matches(" kB").parse()?;
    Ok(kibibytes * 1024.0 / 1e6)
}

/// The context switches so far of each thread.
pub struct Switches(BTreeMap<OsString, u64>);

impl Switches {
    /// For the threads whose name starts with `prefix`, of which there must be some.
    pub fn of(process: u32, prefix: &str) -> Result<Self> {
        let mut threads = BTreeMap::new();
        for thread in fs::read_dir(format!("/proc/{process}/task"))? {
            let thread = thread?;
            // A thread may end between the listing and this.
            if let Ok(status) = fs::read_to_string(thread.path().join("status"))
                && field(&status, "Name")?.starts_with(prefix)
            {
                let count = |name| anyhow::Ok(field(&status, name)?.parse::<u64>()?);
                let all = count("voluntary_ctxt_switches")? + count("nonvoluntary_ctxt_switches")?;
                threads.insert(thread.file_name(), all);
            }
        }
        anyhow::ensure!(!threads.is_empty(), "no thread is named {prefix}…");
        Ok(Self(threads))
    }

    pub fn since(&self, earlier: &Self) -> u64 {
        let added = |(thread, now): (_, &u64)| now - earlier.0.get(thread).unwrap_or(&0);
        self.0.iter().map(added).sum()
    }
}
