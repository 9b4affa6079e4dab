//! A tree baseline: the lines that a window must show, and how a frame compares with them.

mod file;
mod pattern;
mod rows;

pub use rows::{Masks, Row, rows};

use pattern::Pattern;
use similar::{
    DiffTag,
    algorithms::{Capture, myers},
};

const MOST_TOLD: usize = 60;
const CONTEXT: usize = 2;

pub struct TreeBaseline {
    /// The file's lines up to its `match`.
    head: Vec<String>,
    /// The window has these lines and no others. Otherwise it has them in this order.
    is_whole: bool,
    lines: Vec<Line>,
    /// The comments after the last line.
    tail: Vec<String>,
}

struct Line {
    /// The comments and blank lines before it.
    remarks: Vec<String>,
    /// In the file, from 1.
    number: usize,
    /// Nothing where nesting is not compared.
    depth: Option<usize>,
    written: String,
    pattern: Pattern,
}

impl PartialEq<Line> for Row {
    fn eq(&self, line: &Line) -> bool {
        line.depth.is_none_or(|depth| depth == self.depth) && line.pattern.matches(&self.text)
    }
}

/// One line of a comparison, with its places in the baseline and in the frame.
#[derive(Clone, Copy)]
enum Pairing {
    Both(usize, usize),
    Missing(usize),
    Extra(usize),
}

impl TreeBaseline {
    pub fn len(&self) -> usize {
        self.lines.len()
    }

    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    pub fn is_met_by(&self, rows: &[Row]) -> bool {
        let mut rest = rows.iter();
        (!self.is_whole || rows.len() == self.len())
            && self.lines.iter().all(|line| rest.any(|row| row == line))
    }

    /// Whether it would be met with `match some`, as after lines were deleted from it.
    pub fn is_part_of(&self, rows: &[Row]) -> bool {
        let mut rest = rows.iter();
        self.lines
            .iter()
            .all(|line| rest.any(|row| line.pattern.matches(&row.text)))
    }

    /// Where the baseline is only a part, the only extra rows are those that a missing line
    /// seems to have become.
    fn pairings(&self, rows: &[Row]) -> Vec<Pairing> {
        let mut operations = Capture::new();
        let Ok(()) = myers::diff(
            &mut operations,
            &self.lines,
            0..self.len(),
            rows,
            0..rows.len(),
        );
        let mut pairings = Vec::new();
        for operation in operations.into_ops() {
            match operation.as_tag_tuple() {
                (DiffTag::Equal, old, new) => {
                    pairings.extend(old.zip(new).map(|(old, new)| Pairing::Both(old, new)))
                }
                (_, old, new) => {
                    pairings.extend(old.map(Pairing::Missing).chain(new.map(Pairing::Extra)))
                }
            }
        }
        let is_extra = |pairing: &Pairing| matches!(pairing, Pairing::Extra(_));
        let is_change = |pairing: &Pairing| !matches!(pairing, Pairing::Both(..));
        for run in pairings.chunk_by_mut(|a, b| is_change(a) && is_change(b)) {
            run.sort_by_key(is_extra);
        }
        if !self.is_whole {
            let missing = pairings.iter().filter_map(|pairing| match pairing {
                Pairing::Missing(line) => subject(self.lines[*line].written.trim_start()),
                _ => None,
            });
            let mut missing = Vec::from_iter(missing);
            pairings.retain(|pairing| {
                let Pairing::Extra(row) = pairing else {
                    return true;
                };
                let own = subject(&rows[*row].text);
                let found = missing.iter().position(|other| Some(*other) == own);
                found.map(|at| missing.swap_remove(at)).is_some()
            });
        }
        pairings
    }

    /// `-` marks a line of the file, with its number, and `+` what the window has.
    pub fn diff(&self, rows: &[Row]) -> String {
        let pairings = self.pairings(rows);
        let is_change = |pairing: &Pairing| !matches!(pairing, Pairing::Both(..));
        let mut told = Vec::new();
        for (at, pairing) in pairings.iter().enumerate() {
            let near = at.saturating_sub(CONTEXT)..pairings.len().min(at + CONTEXT + 1);
            told.push(match *pairing {
                Pairing::Both(..) if !pairings[near].iter().any(is_change) => "  …".into(),
                Pairing::Both(_, row) => format!("  {}", rows[row].indented()),
                Pairing::Extra(row) => format!("+ {}", rows[row].indented()),
                Pairing::Missing(line) => {
                    let Line {
                        written, number, ..
                    } = &self.lines[line];
                    format!("- {written}   (line {number})")
                }
            });
        }
        told.dedup_by(|a, b| a == b && a == "  …");
        if told.len() > MOST_TOLD {
            let more = told
                .drain(MOST_TOLD..)
                .filter(|line| !line.starts_with(' '));
            let more = format!("… and {} more lines that differ", more.count());
            told.push(more);
        }
        told.join("\n")
    }

    /// A file that these rows meet, with the comments and all the lines that still fit.
    pub fn updated(&self, rows: &[Row], masks: &Masks) -> String {
        let mut text = self.head.clone();
        for pairing in self.pairings(rows) {
            if let Pairing::Both(line, _) | Pairing::Missing(line) = pairing {
                text.extend(self.lines[line].remarks.iter().cloned());
            }
            text.extend(match pairing {
                Pairing::Both(line, row) => {
                    let written = self.lines[line].written.trim_start();
                    Some("  ".repeat(rows[row].depth) + written)
                }
                Pairing::Extra(row) => Some(rows[row].written(masks)),
                Pairing::Missing(_) => None,
            });
        }
        text.extend(self.tail.iter().cloned());
        let text = text.join("\n") + "\n";
        match Self::parse("", &text) {
            Ok(updated) if updated.is_met_by(rows) => text,
            // None of its lines is left.
            _ => Self::text_of(rows, masks),
        }
    }
}

/// The start of a line that says which element it is: the role, with the id or else the name.
fn subject(line: &str) -> Option<&str> {
    let (role, rest) = line.split_once(' ')?;
    let length = match rest.strip_prefix('"') {
        Some(name) => name.find('"')? + 2,
        None if rest.starts_with('#') => rest.find(' ').unwrap_or(rest.len()),
        None => return None,
    };
    Some(&line[..role.len() + 1 + length])
}
