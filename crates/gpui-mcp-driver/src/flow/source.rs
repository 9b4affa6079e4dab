//! Reads steps from JSON as people write it, for flows and batch files alike.

use super::Step;
use crate::{
    args::{arguments::Object, quote::quote_short},
    call::Tool,
};
use jsonc_parser::{
    CollectOptions, ParseOptions, ParseResult, ast, common::Ranged, errors::ParseError,
    parse_to_ast,
};
use serde_json::Value;
use std::collections::HashSet;

pub const STEP: &str = r#"{"tool": "NAME", "arguments": {...}}"#;

/// What is wrong, and on which line.
pub struct Fault {
    pub line: usize,
    pub cause: String,
}

pub struct Source<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        Self { text, line_ends }
    }

    /// Comments, single quotes, bare keys and missing or trailing commas are allowed.
    pub fn parse(&self) -> Result<ParseResult<'a>, ParseError> {
        let options = ParseOptions {
            allow_hexadecimal_numbers: false,
            allow_non_finite_numbers: false,
            ..ParseOptions::default()
        };
        parse_to_ast(self.text, &CollectOptions::default(), &options)
    }

    pub fn line(&self, at: &impl Ranged) -> usize {
        self.line_ends.partition_point(|end| *end < at.start()) + 1
    }

    pub fn fault(&self, at: &impl Ranged, cause: impl Into<String>) -> Fault {
        Fault {
            line: self.line(at),
            cause: cause.into(),
        }
    }

    /// `noun` is what the file's format calls a step.
    pub fn step(
        &self,
        value: &ast::Value,
        noun: &str,
        tools: &'static [Tool],
    ) -> Result<Step, Fault> {
        let form = format!("a {noun} is {STEP}");
        let ast::Value::Object(step) = value else {
            return Err(self.fault(value, form));
        };
        self.check_keys(step, &["tool", "arguments"], &form)?;
        let Some(name) = step.get_string("tool") else {
            return Err(self.fault(value, format!("no tool is named; {form}")));
        };
        let tool =
            Tool::find(tools, &name.value).map_err(|fault| self.fault(name, fault.message))?;
        let arguments = step.get("arguments");
        let arguments = arguments.map(|field| self.arguments(&field.value));
        Ok(Step {
            tool: tool.name.into(),
            arguments: arguments.transpose()?.unwrap_or_default(),
            line: self.line(value),
        })
    }

    pub fn arguments(&self, value: &ast::Value) -> Result<Object, Fault> {
        self.check_inside(value)?;
        match value.clone().into() {
            Value::Object(arguments) => Ok(arguments),
            Value::Null => Ok(Object::new()),
            _ => Err(self.fault(value, "arguments go inside { and }")),
        }
    }

    /// Refuses keys that are not `known`, and tells the `form` that the object should have.
    pub fn check_keys(
        &self,
        object: &ast::Object,
        known: &[&str],
        form: &str,
    ) -> Result<(), Fault> {
        self.check_once(object)?;
        let mut fields = object.properties.iter();
        match fields.find(|field| !known.contains(&field.name.as_str())) {
            Some(field) => {
                let key = quote_short(field.name.as_str());
                Err(self.fault(field, format!("unknown key {key}; {form}")))
            }
            None => Ok(()),
        }
    }

    /// Refuses a key that is given twice, since either value may be the one that was meant.
    fn check_once(&self, object: &ast::Object) -> Result<(), Fault> {
        let (mut seen, mut fields) = (HashSet::new(), object.properties.iter());
        match fields.find(|field| !seen.insert(field.name.as_str())) {
            Some(field) => {
                let key = quote_short(field.name.as_str());
                Err(self.fault(field, format!("{key} is given twice; keep one")))
            }
            None => Ok(()),
        }
    }

    fn check_inside(&self, value: &ast::Value) -> Result<(), Fault> {
        match value {
            ast::Value::Array(array) => {
                let mut items = array.elements.iter();
                items.try_for_each(|item| self.check_inside(item))
            }
            ast::Value::Object(object) => {
                self.check_once(object)?;
                let mut fields = object.properties.iter();
                fields.try_for_each(|field| self.check_inside(&field.value))
            }
            _ => Ok(()),
        }
    }
}
