//! Writes a flow as its file has it.

use super::{Step, VERSION};
use crate::args::arguments::Object;
use serde_json::Value;

impl std::fmt::Display for Step {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.tool, spaced(&self.arguments))
    }
}

/// An object on one line, with the target first.
pub fn spaced(arguments: &Object) -> String {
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
pub fn text(app: &str, steps: &[(&str, Object)]) -> String {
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
