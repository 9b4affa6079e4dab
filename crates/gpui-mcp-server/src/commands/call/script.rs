//! Reads the calls to make, from the command line or from a batch file as people write them.

use anyhow::{anyhow, bail};
use gpui_mcp_driver::internal::{catalog, decode};
use jsonc_parser::{ParseOptions, ast, common::Ranged, parse_to_ast};
use serde_json::{Map, Value};
use std::{
    collections::HashSet,
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
};

const FILE_BYTES: u64 = 16 * 1024 * 1024;
const CALL: &str = r#"{"tool": "NAME", "arguments": {...}}"#;

pub struct Call {
    pub tool: String,
    pub arguments: Map<String, Value>,
    /// Where a batch file has it.
    pub line: Option<usize>,
}

/// The call as it is echoed.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut arguments = Value::Object(self.arguments.clone());
        hide_entered_text(&self.tool, &mut arguments);
        write!(f, "{} {arguments}", self.tool)
    }
}

/// Only the app knows whether a field is redacted, so nothing that goes into one is echoed.
fn hide_entered_text(tool: &str, arguments: &mut Value) {
    let key = match tool {
        "type_text" | "set_text" => "text",
        "set_value" => "value",
        "edit_form" => "values",
        "batch" => "calls",
        _ => return,
    };
    match (tool, arguments.get_mut(key)) {
        ("batch", Some(Value::Array(calls))) => {
            for call in calls {
                let tool = call["tool"].as_str().unwrap_or_default().to_owned();
                if let Some(arguments) = call.get_mut("arguments") {
                    hide_entered_text(&tool, arguments);
                }
            }
        }
        (_, None | Some(Value::Bool(_))) => {}
        (_, Some(entered)) => *entered = "...".into(),
    }
}

/// What is wrong, and on which line.
struct Fault(usize, String);

/// One call, with its arguments as the command line gave them.
pub fn read_one(tool: &str, json: Option<&str>) -> anyhow::Result<Call> {
    let text = match json {
        Some("-") => read_text(Path::new("-"))?,
        other => other.unwrap_or_default().to_owned(),
    };
    let source = Source::new(&text);
    let parse = || match source.roots()?.as_slice() {
        [] => Ok(Map::new()),
        [only] => source.arguments(only),
        [_, second, ..] => Err(source.fault(second, "more follows the first value")),
    };
    let arguments = parse().map_err(|Fault(line, cause)| {
        anyhow!(
            "invalid_argument: the arguments are not a JSON object: line {line}: {cause}. Quote \
             them for the shell, as in '{{\"query\": \"Save\"}}'."
        )
    })?;
    Ok(Call {
        tool: tool.into(),
        arguments,
        line: None,
    })
}

pub fn read_batch(path: &Path) -> anyhow::Result<Vec<Call>> {
    Source::new(&read_text(path)?)
        .batch()
        .map_err(|Fault(line, cause)| {
            let name = name(path);
            anyhow!("invalid_argument: {name}, line {line}: {cause}. No call was made.")
        })
}

fn name(path: &Path) -> String {
    match path.to_str() {
        Some("-") => "stdin".into(),
        _ => path.display().to_string(),
    }
}

fn read_text(path: &Path) -> anyhow::Result<String> {
    let (name, mut bytes) = (name(path), Vec::new());
    let mut read = |source: &mut dyn Read| source.take(FILE_BYTES + 1).read_to_end(&mut bytes);
    let length = match path.to_str() {
        Some("-") => read(&mut io::stdin()),
        _ => File::open(path).and_then(|mut file| read(&mut file)),
    };
    let length = length.map_err(|cause| anyhow!("io: cannot read {name}: {cause}"))?;
    if length as u64 > FILE_BYTES {
        bail!("limit: {name} has more than {FILE_BYTES} bytes; split it");
    }
    decode(&bytes).map_err(|line| {
        anyhow!("invalid_argument: {name}, line {line}: not UTF-8; save the file as UTF-8")
    })
}

/// The text inside brackets. As commas are optional, one value and a value on each line both
/// parse as that array's elements.
struct Source {
    text: String,
    line_ends: Vec<usize>,
}

impl Source {
    fn new(text: &str) -> Self {
        // A Markdown fence, as an agent may paste. No line of JSON starts so.
        let lines = text.trim_end().lines();
        let lines = lines.map(|line| if line.starts_with("```") { "" } else { line });
        let text = format!("[{}\n]", Vec::from_iter(lines).join("\n"));
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        Self { text, line_ends }
    }

    fn line(&self, offset: usize) -> usize {
        let before = self.line_ends.partition_point(|end| *end < offset);
        (before + 1).min(self.line_ends.len())
    }

    fn fault(&self, at: &impl Ranged, cause: impl Into<String>) -> Fault {
        Fault(self.line(at.start()), cause.into())
    }

    fn roots(&self) -> Result<Vec<ast::Value<'_>>, Fault> {
        let options = ParseOptions {
            allow_comments: true,
            allow_trailing_commas: true,
            allow_missing_commas: true,
            allow_loose_object_property_names: true,
            allow_single_quoted_strings: true,
            allow_unary_plus_numbers: true,
            allow_bare_decimal_point_numbers: true,
            allow_hexadecimal_numbers: false,
            allow_non_finite_numbers: false,
            allow_extended_string_escapes: false,
        };
        match parse_to_ast(&self.text, &Default::default(), &options).map(|parsed| parsed.value) {
            Ok(Some(ast::Value::Array(array))) => Ok(array.elements),
            Ok(_) => unreachable!("the text starts with a bracket"),
            // At one of the brackets that were added.
            Err(error) if [0, self.text.len() - 1].contains(&error.range().start) => Err(Fault(
                self.line(usize::MAX),
                "the text ends before every bracket and brace is closed".into(),
            )),
            Err(error) => {
                let bracket = usize::from(error.line_display() == 1);
                let column = error.column_display() - bracket;
                let cause = format!("{}, at column {column}", error.kind());
                Err(self.fault(&error.range(), cause))
            }
        }
    }

    fn batch(&self) -> Result<Vec<Call>, Fault> {
        let mut calls = Vec::new();
        for root in &self.roots()? {
            for call in self.list(root)? {
                calls.push(self.call(call)?);
            }
        }
        if calls.is_empty() {
            return Err(Fault(1, format!("there are no calls; write [{CALL}]")));
        }
        Ok(calls)
    }

    /// The calls of a root: an array, an object that holds one, or a call itself.
    fn list<'a>(&self, root: &'a ast::Value<'a>) -> Result<&'a [ast::Value<'a>], Fault> {
        let mut list = root;
        if let ast::Value::Object(object) = root {
            let fields = object.properties.iter();
            let mut lists =
                fields.filter(|field| ["calls", "steps"].contains(&field.name.as_str()));
            match (lists.next(), lists.next()) {
                (None, _) => return Ok(std::slice::from_ref(root)),
                _ if object.get("tool").is_some() => return Ok(std::slice::from_ref(root)),
                (Some(only), None) => list = &only.value,
                (_, Some(second)) => {
                    return Err(self.fault(second, "a second list of calls; join the two"));
                }
            }
        }
        match list {
            ast::Value::Array(array) => Ok(&array.elements),
            other => Err(self.fault(other, format!("expected an array of {CALL}"))),
        }
    }

    fn call(&self, value: &ast::Value) -> Result<Call, Fault> {
        let ast::Value::Object(object) = value else {
            return Err(self.fault(value, format!("a call is {CALL}")));
        };
        self.check_keys(value)?;
        let mut fields = object.properties.iter();
        if let Some(field) = fields.find(|f| !["tool", "arguments"].contains(&f.name.as_str())) {
            let key = field.name.as_str();
            return Err(self.fault(field, format!("unknown key {key:?}; a call is {CALL}")));
        }
        let Some(tool) = object.get_string("tool") else {
            return Err(self.fault(value, format!("no tool is named; a call is {CALL}")));
        };
        // Now, so that a typo does not leave the app half way through the batch.
        if !catalog().iter().any(|known| known.name == tool.value) {
            let cause = format!(
                "there is no tool {:?}; `gpui-mcp call --list-tools` names them",
                tool.value
            );
            return Err(self.fault(tool, cause));
        }
        Ok(Call {
            tool: tool.value.to_string(),
            arguments: match object.get("arguments") {
                Some(field) => self.arguments(&field.value)?,
                None => Map::new(),
            },
            line: Some(self.line(value.start())),
        })
    }

    fn arguments(&self, value: &ast::Value) -> Result<Map<String, Value>, Fault> {
        self.check_keys(value)?;
        match value.clone().into() {
            Value::Object(arguments) => Ok(arguments),
            Value::Null => Ok(Map::new()),
            _ => Err(self.fault(value, "arguments go inside { and }")),
        }
    }

    /// Refuses a key that is given twice, since either value may be the one that was meant.
    fn check_keys(&self, value: &ast::Value) -> Result<(), Fault> {
        match value {
            ast::Value::Array(array) => array.elements.iter().try_for_each(|v| self.check_keys(v)),
            ast::Value::Object(object) => {
                let mut seen = HashSet::new();
                object.properties.iter().try_for_each(|field| {
                    let key = field.name.as_str();
                    if !seen.insert(key) {
                        return Err(self.fault(field, format!("{key:?} is given twice; keep one")));
                    }
                    self.check_keys(&field.value)
                })
            }
            _ => Ok(()),
        }
    }
}
