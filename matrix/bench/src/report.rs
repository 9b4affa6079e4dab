//! The results, and their tables.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use crate::spread::{Spread, short};

#[derive(Serialize)]
pub struct Report {
    version: u32,
    machine: String,
    rounds: u32,
    pub rows: Vec<Row>,
}

#[derive(Default, Serialize)]
pub struct Row {
    /// The heading of its table.
    pub topic: &'static str,
    pub measure: String,
    ours: String,
    /// What ours is compared with.
    against: String,
    result: String,
    target: String,
    /// Nothing for a row without a target.
    met: Option<bool>,
    /// Our times and Playwright's.
    pub race: Option<[Spread; 2]>,
    figures: BTreeMap<&'static str, Value>,
}

/// What a time should be beside another.
#[derive(Clone, Copy)]
pub enum Goal {
    /// It has no target.
    None,
    Faster(f64),
    AtMost(f64),
}

impl Row {
    pub fn new(measure: impl ToString, ours: impl ToString) -> Self {
        Self {
            measure: measure.to_string(),
            ours: ours.to_string(),
            ..Self::default()
        }
    }

    /// Against Playwright MCP, which ours should beat `times` over at the median.
    pub fn race(measure: &str, race: [Spread; 2], times: Option<f64>) -> Self {
        let [ours, theirs] = &race;
        let goal = times.map_or(Goal::None, Goal::Faster);
        let row = Self::times(measure, ours, ("Playwright", theirs), goal);
        Self {
            race: Some(race),
            ..row
        }
    }

    /// Its result is the ratio of the two medians that it shows.
    pub fn times(
        measure: impl ToString,
        ours: &Spread,
        (name, theirs): (&str, &Spread),
        goal: Goal,
    ) -> Self {
        let factor = theirs.p50 / ours.p50;
        let result = match goal {
            Goal::AtMost(_) => format!("{}× as long", short(1.0 / factor)),
            _ if factor >= 1.0 => format!("{}× faster", short(factor)),
            _ => format!("{}× slower", short(1.0 / factor)),
        };
        let row = Self::new(measure, ours).against(format!("{name}: {theirs}"), result);
        let row = row.figure("ms", [ours, theirs]);
        match goal {
            Goal::None => row,
            Goal::Faster(times) => row.target(format!("{times}× faster"), factor >= times),
            Goal::AtMost(times) => row.target(format!("at most {times}×"), 1.0 / factor <= times),
        }
    }

    pub fn against(mut self, against: impl ToString, result: impl ToString) -> Self {
        (self.against, self.result) = (against.to_string(), result.to_string());
        self
    }

    pub fn target(mut self, target: impl ToString, met: bool) -> Self {
        (self.target, self.met) = (target.to_string(), Some(met));
        self
    }

    /// For the JSON.
    pub fn figure(mut self, name: &'static str, value: impl Serialize) -> Self {
        self.figures.insert(name, json!(value));
        self
    }

    fn cells(&self) -> [&str; 6] {
        let verdict = match self.met {
            Some(true) => "met",
            Some(false) => "MISSED",
            None => "",
        };
        let Self { measure, ours, .. } = self;
        [
            measure,
            ours,
            &self.against,
            &self.result,
            &self.target,
            verdict,
        ]
    }
}

const HEADS: [&str; 6] = [
    "Measure", "gpui-mcp", "Against", "Result", "Target", "Verdict",
];

impl Report {
    pub fn new(machine: String, rounds: u32) -> Self {
        Self {
            version: 1,
            machine,
            rounds,
            rows: Vec::new(),
        }
    }

    fn caption(&self) -> String {
        let Self {
            machine, rounds, ..
        } = self;
        format!(
            "A time is the median, with the 95th percentile in brackets, from `--rounds {rounds}`. {machine}\n"
        )
    }

    pub fn text(&self) -> String {
        let lines = Vec::from_iter([HEADS].into_iter().chain(self.rows.iter().map(Row::cells)));
        let widths: [usize; 6] = std::array::from_fn(|column| {
            let widths = lines.iter().map(|line| line[column].chars().count());
            widths.max().unwrap_or(0)
        });
        let mut text = String::new();
        for line in lines {
            let cells = line.iter().zip(widths);
            let line: String = cells
                .map(|(cell, wide)| format!("{cell:wide$}  "))
                .collect();
            text += &format!("{}\n", line.trim_end());
        }
        text + &self.caption()
    }

    pub fn markdown(&self) -> String {
        let table = |rows: &[Row]| {
            let lines = [HEADS, ["---"; 6]]
                .into_iter()
                .chain(rows.iter().map(Row::cells));
            let lines = lines.map(|cells| format!("| {} |\n", cells.join(" | ")));
            format!("\n### {}\n\n{}", rows[0].topic, String::from_iter(lines))
        };
        let tables = self.rows.chunk_by(|a, b| a.topic == b.topic).map(table);
        self.caption() + &String::from_iter(tables)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_race_is_judged_by_its_medians() {
        let verdict = |ours, theirs| {
            let race = [ours, theirs].map(|ms| Spread::of(vec![ms]));
            Row::race("Click", race, Some(10.0)).cells()[3..].join(", ")
        };
        assert_eq!(verdict(2.0, 20.0), "10.0× faster, 10× faster, met");
        assert_eq!(verdict(2.0, 19.0), "9.50× faster, 10× faster, MISSED");
        assert_eq!(verdict(4.0, 2.0), "2.00× slower, 10× faster, MISSED");
    }
}
