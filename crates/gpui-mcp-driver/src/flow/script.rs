//! Reads what `gpui-mcp call` is given: a batch file, or the arguments of one call.

use super::{
    Step,
    source::{Fault, STEP, Source},
};
use crate::{args::arguments::Object, call::Tool};
use gpui_mcp_protocol::{Result, error};
use jsonc_parser::ast;

/// The calls of a batch file, which errors call `name`. Each names a tool that exists, so that
/// a typo does not leave the app half way through.
pub fn batch(name: &str, text: &str, tools: &'static [Tool]) -> Result<Vec<Step>> {
    let text = bracketed(text);
    let source = Source::new(&text);
    let read = || {
        let mut calls = Vec::new();
        for root in &roots(&source, &text)? {
            for call in list(&source, root)? {
                calls.push(source.step(call, "call", tools)?);
            }
        }
        if calls.is_empty() {
            let cause = format!("there are no calls; write [{STEP}]");
            return Err(Fault { line: 1, cause });
        }
        Ok(calls)
    };
    read().map_err(|Fault { line, cause }| {
        error!(
            InvalidArgument,
            "{name}, line {line}: {cause}. No call was made."
        )
    })
}

/// The arguments of one call. An empty text has none.
pub fn arguments(text: &str) -> Result<Object> {
    let text = bracketed(text);
    let source = Source::new(&text);
    let read = || match roots(&source, &text)?.as_slice() {
        [] => Ok(Object::new()),
        [only] => source.arguments(only),
        [_, second, ..] => Err(source.fault(second, "more follows the first value")),
    };
    read().map_err(|Fault { line, cause }| {
        error!(
            InvalidArgument,
            "the arguments are not a JSON object: line {line}: {cause}. Quote them for the \
             shell, as in '{{\"query\": \"Save\"}}'."
        )
    })
}

/// As commas are optional, one value and a value on each line both parse as this array's elements.
fn bracketed(text: &str) -> String {
    // A Markdown fence, as an agent may paste. No line of JSON starts so.
    let lines = text.trim_end().lines();
    let lines = lines.map(|line| if line.starts_with("```") { "" } else { line });
    format!("[{}\n]", Vec::from_iter(lines).join("\n"))
}

fn roots<'a>(source: &Source<'a>, text: &str) -> Result<Vec<ast::Value<'a>>, Fault> {
    let error = match source.parse().map(|parsed| parsed.value) {
        Ok(Some(ast::Value::Array(array))) => return Ok(array.elements),
        Ok(_) => unreachable!("the text starts with a bracket"),
        Err(error) => error,
    };
    let last_line = text.lines().count() - 1;
    // At one of the brackets that were added.
    if [0, text.len() - 1].contains(&error.range().start) {
        return Err(Fault {
            line: last_line,
            cause: "the text ends before every bracket and brace is closed".into(),
        });
    }
    let column = error.column_display() - usize::from(error.line_display() == 1);
    Err(Fault {
        line: source.line(&error.range()).min(last_line),
        cause: format!("{}, at column {column}", error.kind()),
    })
}

/// The calls of a root: an array, an object that holds one, or a call itself.
fn list<'a>(source: &Source, root: &'a ast::Value<'a>) -> Result<&'a [ast::Value<'a>], Fault> {
    let mut list = root;
    if let ast::Value::Object(object) = root {
        let fields = object.properties.iter();
        let mut lists = fields.filter(|field| ["calls", "steps"].contains(&field.name.as_str()));
        match (lists.next(), lists.next()) {
            (None, _) => return Ok(std::slice::from_ref(root)),
            _ if object.get("tool").is_some() => return Ok(std::slice::from_ref(root)),
            (Some(only), None) => list = &only.value,
            (_, Some(second)) => {
                return Err(source.fault(second, "a second list of calls; join the two"));
            }
        }
    }
    match list {
        ast::Value::Array(array) => Ok(&array.elements),
        other => Err(source.fault(other, format!("expected an array of {STEP}"))),
    }
}
