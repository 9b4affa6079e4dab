//! Reads a flow as people write it, and names the line and step of any fault.

use super::{Flow, Step, VERSION};
use crate::{
    args::{
        arguments::{Object, Schema},
        quote::quote_short,
    },
    call::Tool,
};
use gpui_mcp_protocol::{Error, Result, error};
use jsonc_parser::{ParseOptions, ast, common::Ranged, parse_to_ast};
use serde_json::Value;
use std::{collections::HashSet, path::Path};

const FLOW: &str = r#"a flow is {"version": 1, "app": "NAME", "steps": [...]}"#;
const STEP: &str = r#"a step is {"tool": "NAME", "arguments": {...}}"#;

#[derive(Clone, Copy)]
struct Source<'a> {
    tools: &'static [Tool],
    path: &'a Path,
    line_ends: &'a [usize],
    step: Option<usize>,
}

pub fn flow(path: &Path, text: &str, tools: &'static [Tool]) -> Result<Flow> {
    let line_ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
    let source = Source {
        tools,
        path,
        line_ends: &line_ends,
        step: None,
    };
    let options = ParseOptions {
        allow_hexadecimal_numbers: false,
        allow_non_finite_numbers: false,
        ..ParseOptions::default()
    };
    let root = parse_to_ast(text, &Default::default(), &options).map_err(|cause| {
        source.fault(
            &cause.range(),
            format!("{}, at column {}", cause.kind(), cause.column_display()),
        )
    })?;
    let Some(root) = &root.value else {
        return Err(error!(
            InvalidArgument,
            "{}, line 1: it is empty; {FLOW}",
            path.display()
        ));
    };
    let ast::Value::Object(flow) = root else {
        return Err(source.fault(root, FLOW));
    };
    let Some(version) = flow.get("version") else {
        return Err(source.fault(root, format!("it has no version; {FLOW}")));
    };
    let number = Value::from(version.value.clone());
    match number.as_f64().or_else(|| number.as_str()?.parse().ok()) {
        Some(number) if number == VERSION as f64 => {}
        Some(number) => {
            let cause = format!(
                "it has version {number}, and this gpui-mcp reads version {VERSION}; update gpui-mcp"
            );
            return Err(source.fault(version, cause));
        }
        None => return Err(source.fault(version, format!("the version is not a number; {FLOW}"))),
    }
    source.check_keys(flow, Some((&["version", "app", "steps"], FLOW)))?;
    let app = match flow.get("app").map(|field| &field.value) {
        None => None,
        Some(ast::Value::StringLit(name)) => Some(name.value.to_string()),
        Some(other) => return Err(source.fault(other, "\"app\" must be a name from gpui-mcp.toml")),
    };
    let Some(steps) = flow
        .get_array("steps")
        .filter(|steps| !steps.elements.is_empty())
    else {
        let place = flow.get("steps").map_or(root, |field| &field.value);
        return Err(source.fault(
            place,
            format!("\"steps\" must be a list of at least one step; {STEP}"),
        ));
    };
    let step = |(number, value)| {
        Source {
            step: Some(number),
            ..source
        }
        .step(value)
    };
    let steps = (1..)
        .zip(&steps.elements)
        .map(step)
        .collect::<Result<_>>()?;
    Ok(Flow {
        path: path.into(),
        app,
        steps,
    })
}

impl Source<'_> {
    fn line(&self, at: &impl Ranged) -> usize {
        self.line_ends.partition_point(|end| *end < at.start()) + 1
    }

    fn fault(&self, at: &impl Ranged, cause: impl std::fmt::Display) -> Error {
        let step = self
            .step
            .map(|number| format!(", step {number}"))
            .unwrap_or_default();
        error!(
            InvalidArgument,
            "{}, line {}{step}: {cause}",
            self.path.display(),
            self.line(at)
        )
    }

    /// Refuses unknown keys, and one that is given twice, since either value may be the one meant.
    fn check_keys(&self, object: &ast::Object, known: Option<(&[&str], &str)>) -> Result<()> {
        let mut seen = HashSet::new();
        for field in &object.properties {
            let key = field.name.as_str();
            if !seen.insert(key) {
                return Err(self.fault(
                    field,
                    format!("{} is given twice; keep one", quote_short(key)),
                ));
            }
            if let Some((_, form)) = known.filter(|(keys, _)| !keys.contains(&key)) {
                return Err(self.fault(field, format!("unknown key {}; {form}", quote_short(key))));
            }
        }
        Ok(())
    }

    fn check_inside(&self, value: &ast::Value) -> Result<()> {
        match value {
            ast::Value::Array(array) => array
                .elements
                .iter()
                .try_for_each(|item| self.check_inside(item)),
            ast::Value::Object(object) => {
                self.check_keys(object, None)?;
                object
                    .properties
                    .iter()
                    .try_for_each(|field| self.check_inside(&field.value))
            }
            _ => Ok(()),
        }
    }

    fn step(&self, value: &ast::Value) -> Result<Step> {
        let ast::Value::Object(step) = value else {
            return Err(self.fault(value, STEP));
        };
        self.check_keys(step, Some((&["tool", "arguments"], STEP)))?;
        let Some(name) = step.get_string("tool") else {
            return Err(self.fault(value, format!("it names no tool; {STEP}")));
        };
        let tool =
            Tool::find(self.tools, &name.value).map_err(|fault| self.fault(name, fault.message))?;
        if matches!(tool.name, "batch" | "run_flow" | "save_flow") {
            return Err(self.fault(
                name,
                format!(
                    "a flow cannot hold {}; list its steps themselves",
                    tool.name
                ),
            ));
        }
        let given = step.get("arguments").map(|field| &field.value);
        let place = given.unwrap_or(value);
        self.check_inside(place)?;
        let arguments = match given.map(|given| given.clone().into()) {
            Some(Value::Object(arguments)) => arguments,
            None | Some(Value::Null) => Object::new(),
            Some(_) => return Err(self.fault(place, "the arguments go inside { and }")),
        };
        let schema = tool.schema();
        let mut properties = schema["properties"]
            .as_object()
            .cloned()
            .unwrap_or_default();
        properties.extend(["app", "window"].map(|name| (name.into(), Value::Null)));
        Schema {
            properties,
            required: Vec::new(),
        }
        .refuse_unknown(&arguments)
        .map_err(|fault| self.fault(place, fault.message))?;
        let required = schema.get("required").and_then(Value::as_array);
        let mut required = required.into_iter().flatten().filter_map(Value::as_str);
        if let Some(missing) = required.find(|name| !arguments.contains_key(*name)) {
            return Err(self.fault(place, format!("{} needs `{missing}`", tool.name)));
        }
        Ok(Step {
            tool: tool.name.into(),
            arguments,
            line: self.line(value),
        })
    }
}
