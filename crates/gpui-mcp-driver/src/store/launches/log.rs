//! A launched app's stdout and stderr, as entries of its log.

use gpui_mcp_launch::{Line, Stream};
use gpui_mcp_protocol::{GetLogs, LogEntry, LogLevel, LogPage};
use std::time::UNIX_EPOCH;

/// Adds the lines after `cleared` to a page that the app gave for the same request.
pub fn merge(page: &mut LogPage, request: &GetLogs, lines: Vec<Line>, cleared: u64) {
    let mut id = 0;
    for line in lines {
        // The app's ids are microseconds too, so one `since` serves both.
        let micros = line
            .time
            .duration_since(UNIX_EPOCH)
            .unwrap_or_default()
            .as_micros() as u64;
        id = micros.max(id + 1);
        let level = level(&line.text);
        if line.number >= cleared && Some(id) > request.since && level >= request.min_level {
            let target = if line.stream == Stream::Stdout {
                "stdout"
            } else {
                "stderr"
            };
            page.entries.push(LogEntry {
                id,
                timestamp_ms: micros / 1000,
                level,
                target: target.into(),
                message: line.text,
            });
        }
    }
    page.latest_id = page.latest_id.max(id);
    page.entries.sort_by_key(|entry| entry.id);
    let excess = page.entries.len().saturating_sub(request.limit);
    page.entries.drain(..excess);
    page.left_out += excess as u64;
}

/// As the compiler, a panic and the usual loggers mark a line.
fn level(line: &str) -> LogLevel {
    let marked = |word: &str| match word {
        "ERROR" => Some(LogLevel::Error),
        "WARN" => Some(LogLevel::Warn),
        _ => None,
    };
    if line.starts_with("error") || line.contains("panicked at") {
        LogLevel::Error
    } else if line.starts_with("warning") {
        LogLevel::Warn
    } else {
        let words = line.split([' ', '[', ']']).filter(|word| !word.is_empty());
        words.take(3).find_map(marked).unwrap_or(LogLevel::Info)
    }
}
