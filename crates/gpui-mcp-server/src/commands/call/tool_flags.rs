//! A tool's arguments as flags: `--query Save` for `{"query": "Save"}`.

use clap::CommandFactory;
use gpui_mcp_driver::internal::{Result, Tool, catalog, script};
use gpui_mcp_protocol::{bail, error};
use serde_json::{Map, Value};
use std::ffi::OsString;

/// The hidden option that carries each of them through clap, as `NAME` or `NAME=VALUE`.
pub const CARRIER: &str = "tool-flag";

/// Rewrites the command line of `gpui-mcp call`, so that clap need not know every tool.
pub fn gather(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words = words.peekable();
    let mut gathered = Vec::from_iter(words.by_ref().take(2));
    if gathered.get(1).is_none_or(|word| word != "call") {
        return gathered.into_iter().chain(words).collect();
    }
    let cli = crate::Cli::command();
    let call = cli.find_subcommand("call").expect("it is a subcommand");
    // Nothing until the tool is named.
    let mut schema: Option<Value> = None;
    while let Some(word) = words.next() {
        let text = word.to_string_lossy().into_owned();
        let Some(flag) = text.strip_prefix("--").filter(|flag| !flag.is_empty()) else {
            match &schema {
                None if !text.starts_with('-') => schema = Some(schema_of(&text)),
                Some(_) if text == "-h" => {
                    gathered.push(format!("--{CARRIER}=help").into());
                    continue;
                }
                _ => {}
            }
            gathered.push(word);
            continue;
        };
        let name = flag.split_once('=').map_or(flag, |(name, _)| name);
        let lacks_value = name == flag;
        let own = call
            .get_arguments()
            .find(|own| own.get_long() == Some(name));
        let Some(schema) = schema.as_ref().filter(|_| own.is_none()) else {
            let takes_value = own.is_some_and(|own| own.get_action().takes_values());
            gathered.push(word);
            gathered.extend(words.next_if(|_| takes_value && lacks_value));
            continue;
        };
        let property = &schema["properties"][name.replace('-', "_")];
        let value = words.next_if(|next| match property["type"].as_str() {
            _ if !lacks_value => false,
            Some("boolean") => next == "true" || next == "false",
            _ => property.is_object() || !next.to_string_lossy().starts_with("--"),
        });
        let mut carried = OsString::from(format!("--{CARRIER}="));
        carried.push(word);
        carried.extend(value.into_iter().flat_map(|value| ["=".into(), value]));
        gathered.push(carried);
    }
    gathered
}

fn schema_of(tool: &str) -> Value {
    Tool::find(catalog(), tool).map_or(Value::Null, |tool| tool.schema().into())
}

fn split(flag: &str) -> (&str, Option<&str>) {
    let flag = flag.trim_start_matches('-');
    flag.split_once('=')
        .map_or((flag, None), |(name, value)| (name, Some(value)))
}

pub fn ask_for_help(flags: &[String]) -> bool {
    flags.iter().any(|flag| split(flag).0 == "help")
}

/// Adds what [`gather`] has found to the arguments that were given as JSON.
pub fn add(tool: &str, flags: &[String], arguments: &mut Map<String, Value>) -> Result<()> {
    let (schema, in_json) = (schema_of(tool), arguments.clone());
    for (flag, text) in flags.iter().map(|flag| split(flag)) {
        let name = flag.replace('-', "_");
        let property = &schema["properties"][&name];
        let value = match (text, property["type"].as_str()) {
            (Some(text), _) => typed(text, property)
                .map_err(|fault| error!(InvalidArgument, "--{flag}: {}", fault.message))?,
            // The tool says which arguments it has.
            (None, Some("boolean") | None) => true.into(),
            (None, _) => bail!(InvalidArgument, "--{flag} needs a value"),
        };
        match (arguments.get_mut(&name), value) {
            (None, value) => drop(arguments.insert(name, value)),
            (Some(Value::Array(items)), Value::Array(more)) if !in_json.contains_key(&name) => {
                items.extend(more)
            }
            _ => bail!(InvalidArgument, "`{name}` is given twice; keep one"),
        }
    }
    Ok(())
}

/// A text stays a text unless the schema wants something else. What does not fit is left for the
/// tool to refuse.
fn typed(text: &str, schema: &Value) -> Result<Value> {
    let as_json = |fits: fn(&Value) -> bool| serde_json::from_str(text).ok().filter(fits);
    let value = match schema["type"].as_str() {
        Some("boolean") => as_json(Value::is_boolean),
        Some("integer" | "number") => as_json(Value::is_number),
        Some("object") => Some(script::arguments(text)?.into()),
        Some("array") => match as_json(Value::is_array) {
            None => Some(vec![typed(text, &schema["items"])?].into()),
            list => list,
        },
        _ => None,
    };
    Ok(value.unwrap_or(text.into()))
}

/// What a tool does, and its flags.
pub fn help(tool: &str) -> Result<String> {
    let (tool, schema) = (Tool::find(catalog(), tool)?, schema_of(tool));
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    let properties = schema["properties"].as_object().into_iter().flatten();
    let line = |(name, property): (&String, &Value)| {
        let choices = property["enum"]
            .as_array()
            .map(|choices| Vec::from_iter(choices.iter().filter_map(Value::as_str)).join("|"));
        let value = choices
            .as_deref()
            .unwrap_or(match property["type"].as_str() {
                Some("boolean") => "[true|false]",
                Some("integer" | "number") => "NUMBER",
                Some("object") => "JSON",
                Some("array") if property["items"]["type"] == "object" => "JSON...",
                Some("array") => "VALUE...",
                _ => "TEXT",
            });
        let needed = required
            .contains(&name.as_str().into())
            .then_some("Required. ");
        let flag = format!("--{} {value}", name.replace('_', "-"));
        let about = property["description"].as_str().unwrap_or_default();
        let line = format!("\n  {flag:30}  {}{about}", needed.unwrap_or_default());
        line.trim_end().to_owned()
    };
    Ok(format!(
        "{}\n\nUsage: gpui-mcp call {} [FLAGS]\n{}",
        tool.description,
        tool.name,
        String::from_iter(properties.map(line))
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    /// The arguments that a line gives, and what is left for clap.
    fn read(line: &[&str]) -> Result<(Value, Vec<String>)> {
        let words = ["gpui-mcp", "call"].iter().chain(line).map(OsString::from);
        let (mut flags, mut rest) = (Vec::new(), Vec::new());
        for word in &gather(words)[2..] {
            let word = word.to_str().unwrap();
            match word.strip_prefix(&format!("--{CARRIER}=")) {
                Some(flag) => flags.push(flag.into()),
                None => rest.push(word.into()),
            }
        }
        let mut arguments = Map::new();
        add(line[0], &flags, &mut arguments)?;
        Ok((arguments.into(), rest))
    }

    #[test]
    fn a_value_takes_the_type_of_its_argument() {
        let cases: [(&[&str], Value); 6] = [
            (
                &["set_text", "--id", "007", "--text", "true"],
                json!({"id": "007", "text": "true"}),
            ),
            (
                &["set_text", "--text", "--read-only", "--secret"],
                json!({"text": "--read-only", "secret": true}),
            ),
            (
                &["set_text", "--text=a=b", "--exact", "false", "--id", ""],
                json!({"text": "a=b", "exact": false, "id": ""}),
            ),
            (
                &["scroll", "--delta-y", "-40", "--timeout_ms=0"],
                json!({"delta_y": -40, "timeout_ms": 0}),
            ),
            (
                &["audit_ui", "--ignore", "size", "--ignore", r#"["a", "b"]"#],
                json!({"ignore": ["size", "a", "b"]}),
            ),
            (
                &["edit_form", "--values", "{age: 7}"],
                json!({"values": {"age": 7}}),
            ),
        ];
        for (line, expected) in cases {
            assert_eq!(read(line).unwrap(), (expected, vec![line[0].to_owned()]));
        }
    }

    #[test]
    fn the_commands_own_flags_and_the_json_are_left_alone() {
        let line = [
            "screenshot",
            "--at-rest",
            "{}",
            "--image-out",
            "a.png",
            "--read-only",
        ];
        let (arguments, rest) = read(&line).unwrap();
        assert_eq!(arguments, json!({"at_rest": true}));
        assert_eq!(
            rest,
            ["screenshot", "{}", "--image-out", "a.png", "--read-only"]
        );
    }

    #[test]
    fn no_tool_has_an_argument_that_a_flag_of_the_command_hides() {
        let cli = crate::Cli::command();
        let own = cli.find_subcommand("call").unwrap().get_arguments();
        for flag in own.filter_map(|own| own.get_long()).chain(["help"]) {
            for tool in catalog() {
                let hidden = &schema_of(tool.name)["properties"][flag.replace('-', "_")];
                assert!(hidden.is_null(), "--{flag} of {}", tool.name);
            }
        }
    }
}
