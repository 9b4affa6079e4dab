//! Which of a document's diagnostics a reply gives, and how.

use crate::args::quote::{counted, quote_within, word};
use gpui_mcp_protocol::SourceDiagnostic;
use serde_json::{Value, json};

const MOST: usize = 20;
/// A framework has many that do not affect the page.
const MOST_UNUSED: usize = 3;

/// Those that are new or have become more frequent. An edit moves lines, so places do not count.
pub fn not_in(known: &[SourceDiagnostic], now: &[SourceDiagnostic]) -> Vec<SourceDiagnostic> {
    let is_known = |new: &SourceDiagnostic| {
        known.iter().any(|old| {
            (old.error, &old.file, &old.message) == (new.error, &new.file, &new.message)
                && old.times >= new.times
                && (new.unused || !old.unused)
        })
    };
    now.iter().filter(|it| !is_known(it)).cloned().collect()
}

fn shown(all: &[SourceDiagnostic]) -> Vec<&SourceDiagnostic> {
    let unused = all.iter().filter(|it| it.unused).take(MOST_UNUSED);
    let used = all.iter().filter(|it| !it.unused);
    used.chain(unused).take(MOST).collect()
}

pub fn json(all: &[SourceDiagnostic]) -> Value {
    json!(shown(all))
}

/// Each starts with a line break.
pub fn lines(all: &[SourceDiagnostic]) -> String {
    let line = |found: &&SourceDiagnostic| {
        let severity = if found.error { "error" } else { "warning" };
        let (file, message) = (word(&found.file), quote_within(&found.message, 300));
        let (line, column) = (found.line, found.column);
        let mut text = format!("\n  {severity} {file}:{line}:{column} {message}");
        if found.times > 1 {
            let also = Vec::from_iter(found.also.iter().map(u32::to_string)).join(", ");
            let more = if found.times > found.also.len() + 1 {
                ", …"
            } else {
                ""
            };
            text += &format!(" {} times, also at line {also}{more}", found.times);
        }
        text + if found.unused {
            " (unused on this page)"
        } else {
            ""
        }
    };
    let shown = shown(all);
    let mut lines: String = shown.iter().map(line).collect();
    if all.iter().filter(|it| !it.unused).count() > MOST {
        lines += "\n  … more follow once these are mended";
    } else if all.len() > shown.len() {
        let more = counted(all.len() - shown.len(), "more warning");
        lines += &format!("\n  … and {more} about CSS that is unused on this page");
    }
    lines
}
