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
        let factor = theirs.p50 / ours.p50;
        let result = match factor >= 1.0 {
            true => format!("{}× faster", short(factor)),
            false => format!("{}× slower", short(1.0 / factor)),
        };
        let mut row = Self::new(measure, ours).against(format!("Playwright {theirs}"), result);
        row.race = Some(race);
        match times {
            Some(times) => row.target(format!("{times}× faster"), factor >= times),
            None => row,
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
        format!("Times are p50 (p95), with `--rounds {rounds}`. {machine}\n")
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
        let lines = [HEADS, ["---"; 6]].into_iter();
        let lines = lines.chain(self.rows.iter().map(Row::cells));
        let table = lines.map(|cells| format!("| {} |\n", cells.join(" | ")));
        format!("{}\n{}", String::from_iter(table), self.caption())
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
