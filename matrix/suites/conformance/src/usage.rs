//! What a process holds, as Linux counts it.

use std::fs;

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// Resident memory that no file backs.
    pub bytes: usize,
    /// The most resident memory that it has had, of any kind.
    pub peak_bytes: usize,
    pub descriptors: usize,
    pub threads: usize,
}

impl Usage {
    #[track_caller]
    pub fn of(process: u32) -> Self {
        crate::needs_linux("/proc");
        let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
        let number = |name: &str| -> usize {
            let line = status.lines().find_map(|line| line.strip_prefix(name));
            let word = line.and_then(|line| line.split_whitespace().next());
            word.expect("the process runs").parse().unwrap()
        };
        Self {
            bytes: 1024 * (number("RssAnon:") + number("RssShmem:") + number("VmSwap:")),
            peak_bytes: 1024 * number("VmHWM:"),
            descriptors: fs::read_dir(format!("/proc/{process}/fd")).unwrap().count(),
            threads: number("Threads:"),
        }
    }
}
