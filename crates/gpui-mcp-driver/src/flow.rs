//! A flow: the calls that test an app from its start, and their form in a file.

mod parse;
mod record;
mod run;
mod secret;

pub use record::Recording;
pub use run::{Evidence, Run, StepRun};

use crate::{arguments::Object, text_file};
use gpui_mcp_protocol::Result;
use serde_json::Value;
use std::path::{Path, PathBuf};

const VERSION: u64 = 1;

#[derive(Clone, Debug)]
pub struct Flow {
    pub path: PathBuf,
    /// A name in `gpui-mcp.toml`. It may be left out where that has one app.
    pub app: Option<String>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub tool: String,
    pub arguments: Object,
    /// Where the file has it.
    pub line: usize,
}

impl Flow {
    /// Checks all that can be checked without an app.
    pub fn read(path: &Path) -> Result<Self> {
        parse::flow(path, &text_file::read(path)?)
    }
}

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.tool, spaced(&self.arguments))
    }
}

/// An object on one line, with the target first.
fn spaced(arguments: &Object) -> String {
    let mut pairs: Vec<_> = arguments.iter().collect();
    let leading = ["id", "query", "role", "from_id", "from_query", "name"];
    let place = |key: &str| {
        leading
            .iter()
            .position(|first| *first == key)
            .unwrap_or(leading.len())
    };
    pairs.sort_by_key(|(key, _)| (*key == "expect", place(key)));
    let pair = |(key, value): (&String, &Value)| format!("{}: {value}", Value::from(key.as_str()));
    format!(
        "{{{}}}",
        pairs.into_iter().map(pair).collect::<Vec<_>>().join(", ")
    )
}

/// A flow's file, with one step on each line so that it reads well in a diff.
fn text(app: &str, steps: &[(&str, Object)]) -> String {
    let line = |(tool, arguments): &(&str, Object)| {
        format!(
            "    {{\"tool\": \"{tool}\", \"arguments\": {}}}",
            spaced(arguments)
        )
    };
    format!(
        "{{\n  \"version\": {VERSION},\n  \"app\": {},\n  \"steps\": [\n{}\n  ]\n}}\n",
        Value::from(app),
        steps.iter().map(line).collect::<Vec<_>>().join(",\n")
    )
}
