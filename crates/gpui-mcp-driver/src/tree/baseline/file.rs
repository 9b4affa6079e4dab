//! Reads and writes the text of a tree baseline.

use super::{Line, Masks, Pattern, Row, TreeBaseline};
use crate::args::quote::quote_short;
use gpui_mcp_protocol::{Result, Role, error};

const MARK: &str = "gpui-mcp tree";
const VERSION: &str = "1";
const ADVICE: &str = "\
// With `match some`, only the lines that you keep are checked.
// In a line, * stands for any text.";
/// The spaces that a tab counts as.
const TAB: usize = 4;

impl TreeBaseline {
    pub fn text_of(rows: &[Row], masks: &Masks) -> String {
        let lines = String::from_iter(rows.iter().map(|row| row.written(masks) + "\n"));
        format!("{MARK} {VERSION}\n{ADVICE}\nmatch all\n\n{lines}")
    }

    /// Errors call the file `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let fault = |number: usize, cause: String| {
            error!(InvalidArgument, "{name}, line {number}: {cause}")
        };
        let all = Vec::from_iter(text.lines().map(str::trim_end));
        let is_remark = |line: &str| line.is_empty() || line.trim_start().starts_with("//");
        let spaced = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
        let mut meant = (1..).zip(&all).filter(|(_, line)| !is_remark(line));
        let mut next = || {
            meant
                .next()
                .map_or((all.len().max(1), String::new()), |(number, line)| {
                    (number, spaced(line))
                })
        };
        let (number, first) = next();
        match first.strip_prefix(MARK).map(str::trim) {
            Some(VERSION) => {}
            Some(other) if other.parse::<u32>().is_ok() => {
                let cause = format!(
                    "it has version {other}, and this gpui-mcp reads version {VERSION}; update gpui-mcp"
                );
                return Err(fault(number, cause));
            }
            _ => {
                let cause = format!(
                    "a tree baseline starts with `{MARK} {VERSION}`; add that line, or move the file away"
                );
                return Err(fault(number, cause));
            }
        }
        let (head, mode) = next();
        let is_whole = match &*mode {
            "match all" => true,
            "match some" => false,
            _ => {
                return Err(fault(
                    head,
                    "`match all` or `match some` must come before the elements".into(),
                ));
            }
        };
        let (mut lines, mut remarks, mut indents) = (Vec::new(), Vec::new(), Vec::new());
        for (number, line) in (1..).zip(&all).skip(head) {
            if is_remark(line) {
                remarks.push(line.to_string());
                continue;
            }
            let written = line.trim_start();
            let role = written.split(' ').next().unwrap_or_default();
            if !role.contains('*') && role.parse::<Role>().is_err() {
                let cause = format!(
                    "{} is no role; a line starts with a role, and a comment with //",
                    quote_short(role)
                );
                return Err(fault(number, cause));
            }
            let space = line[..line.len() - written.len()].chars();
            let indent: usize = space.map(|c| if c == '\t' { TAB } else { 1 }).sum();
            indents.retain(|outer| *outer < indent);
            lines.push(Line {
                remarks: std::mem::take(&mut remarks),
                number,
                depth: is_whole.then_some(indents.len()),
                written: line.to_string(),
                pattern: Pattern::new(written),
            });
            indents.push(indent);
        }
        if lines.is_empty() && !is_whole {
            return Err(fault(
                head,
                "with `match some` and no line, any window would pass; keep at least one".into(),
            ));
        }
        Ok(Self {
            head: all[..head].iter().map(|line| line.to_string()).collect(),
            is_whole,
            lines,
            tail: remarks,
        })
    }
}
