//! Writes a flow as its file has it.

use super::{VERSION, parse::outline, source::Source};
use crate::args::arguments::Object;
use jsonc_parser::{Scanner, ScannerOptions, common::Ranged, tokens::Token};
use serde_json::Value;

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

/// One step on each line, so that the file reads well in a diff.
fn lines(steps: &[(String, Object)]) -> String {
    let line = |(tool, arguments): &(String, Object)| {
        let arguments = spaced(arguments);
        format!("    {{\"tool\": \"{tool}\", \"arguments\": {arguments}}}")
    };
    Vec::from_iter(steps.iter().map(line)).join(",\n")
}

/// A new flow's file.
pub fn text(app: &str, steps: &[(String, Object)]) -> String {
    format!(
        "{{\n  \"version\": {VERSION},\n  \"app\": {},\n  \"steps\": [\n{}\n  ]\n}}\n",
        Value::from(app),
        lines(steps)
    )
}

/// A flow's text with more steps at its end, and all else as it was. Nothing if it is no flow.
pub fn extended(text: &str, steps: &[(String, Object)]) -> Option<String> {
    let (_, list) = outline(&Source::new(text)).ok()?;
    let (last, close) = (list.elements.last()?.end(), list.end() - 1);
    // Between the two are only a comma, comments and space.
    let between = &text[last..close];
    let mut scanner = Scanner::new(between, &ScannerOptions::default());
    let mut tokens = std::iter::from_fn(|| scanner.scan().ok().flatten());
    let (before, after) = match tokens.any(|token| token == Token::Comma) {
        true => ("", ","),
        false => (",", ""),
    };
    let kept = between.trim_end();
    let (head, tail) = (&text[..last], &text[last + kept.len()..]);
    Some(format!(
        "{head}{before}{kept}\n{}{after}{tail}",
        lines(steps)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_go_after_the_last_and_its_comments() {
        const NEW: &str = r#"    {"tool": "b", "arguments": {}}"#;
        let flow =
            |rest: &str| format!("// Top\n{{version: 1, steps: [{{tool: 'a'}}{rest}]}} // ]\n");
        for (old, new) in [
            ("", format!(",\n{NEW}")),
            (",\n", format!(",\n{NEW},\n")),
            (" // One, two\n  ", format!(", // One, two\n{NEW}\n  ")),
            (" /* é */ , // ]\n", format!(" /* é */ , // ]\n{NEW},\n")),
        ] {
            let steps = [("b".into(), Object::new())];
            assert_eq!(extended(&flow(old), &steps), Some(flow(&new)));
        }
    }
}
