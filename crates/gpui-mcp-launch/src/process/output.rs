//! The most recent lines that a process wrote, bounded in number and in length.

use std::collections::VecDeque;
use std::io::{BufRead, Read};
use std::time::SystemTime;

const MAX_LINES: usize = 2000;
const MAX_LINE_BYTES: usize = 16 * 1024;
const TAIL_LINES: usize = 30;

/// Where a line was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

/// One line of output, without its ending or colours. A line cut at 16 KiB ends in `…`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Counts from zero over both streams, and keeps counting when old lines are dropped.
    pub number: u64,
    pub time: SystemTime,
    pub stream: Stream,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Output(VecDeque<Line>);

impl Output {
    pub(super) fn push(&mut self, stream: Stream, text: String) {
        let number = self.count();
        if self.0.len() == MAX_LINES {
            self.0.pop_front();
        }
        self.0.push_back(Line {
            number,
            time: SystemTime::now(),
            stream,
            text,
        });
    }

    /// How many lines were ever written.
    pub(super) fn count(&self) -> u64 {
        self.0.back().map_or(0, |line| line.number + 1)
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = &Line> {
        self.0.iter()
    }

    pub(super) fn tail(&self) -> String {
        let last = self.lines().skip(self.0.len().saturating_sub(TAIL_LINES));
        let texts: Vec<_> = last.map(|line| line.text.as_str()).collect();
        texts.join("\n")
    }
}

/// The next line, or `None` at the end of the stream.
pub(super) fn read_line(pipe: &mut impl BufRead) -> Option<String> {
    let mut bytes = Vec::new();
    let mut limited = pipe.by_ref().take(MAX_LINE_BYTES as u64);
    if limited.read_until(b'\n', &mut bytes).ok()? == 0 {
        return None;
    }
    let full = bytes.len() == MAX_LINE_BYTES && !bytes.ends_with(b"\n");
    let cut = full && pipe.skip_until(b'\n').ok()? > 1;
    // Decoded first, since stripping bytes would drop those that are not UTF-8.
    let text = anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string();
    let text = text.trim_end_matches(['\r', '\n']);
    Some(if cut {
        format!("{text}…")
    } else {
        text.into()
    })
}
