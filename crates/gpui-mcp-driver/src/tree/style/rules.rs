//! The CSS rules that match an element, and what overrode what.

use crate::args::quote::{counted, quote, word};
use gpui_mcp_protocol::{MatchedRule, RuleDeclaration, Standing};
use serde_json::{Value, json};

/// A framework sets hundreds of variables in one rule.
const MOST_VARIABLES: usize = 6;

/// Why a declaration has no effect, or not all of it.
fn fate(declaration: &RuleDeclaration, all: &[MatchedRule]) -> Option<String> {
    match &declaration.standing {
        Standing::Applies => None,
        Standing::Unsupported => Some("not supported".into()),
        Standing::Overridden { by, rule, partly } => {
            let winner = all.get(*rule).and_then(|it| it.source.as_deref());
            let winner = winner.map_or("the default styles".into(), word);
            let partly = if *partly { "partly " } else { "" };
            Some(format!("{partly}overridden by {} of {winner}", word(by)))
        }
    }
}

/// A line for each rule, with a line under it for each declaration that lost. The default styles
/// share one line, which has only what applies.
pub fn lines(all: &[MatchedRule]) -> Vec<String> {
    let written = |it: &RuleDeclaration| format!("{}: {}", it.name, it.value);
    let together = |some: Vec<&RuleDeclaration>| {
        quote(&Vec::from_iter(some.into_iter().map(written)).join("; "))
    };
    let (mut lines, mut defaults) = (Vec::new(), Vec::new());
    for rule in all {
        let Some(source) = &rule.source else {
            let whole = rule.declarations.iter();
            defaults.extend(whole.filter(|it| it.standing == Standing::Applies));
            continue;
        };
        let mut variables = 0;
        let shown = rule.declarations.iter().filter(|it| {
            let is_variable = it.name.starts_with("--");
            variables += usize::from(is_variable);
            !is_variable || variables <= MOST_VARIABLES
        });
        let (applied, lost): (Vec<_>, Vec<_>) =
            shown.partition(|it| it.standing == Standing::Applies);
        let mut line = format!("rule {} at {}:", quote(&rule.selector), word(source));
        if !applied.is_empty() {
            line += &format!(" {}", together(applied));
        }
        if let Some(more @ 1..) = variables.checked_sub(MOST_VARIABLES) {
            line += &format!(" and {}", counted(more, "more variable"));
        }
        lines.push(line);
        let explained = |it| Some(format!("  {} is {}", quote(&written(it)), fate(it, all)?));
        lines.extend(lost.into_iter().filter_map(explained));
    }
    lines.extend((!defaults.is_empty()).then(|| format!("default styles: {}", together(defaults))));
    lines
}

/// Null where there are none, as for GPUI's own elements.
pub fn json(all: &[MatchedRule]) -> Value {
    let declaration = |it: &RuleDeclaration| match fate(it, all) {
        Some(fate) => json!({"name": it.name, "value": it.value, "lost": fate}),
        None => json!({"name": it.name, "value": it.value}),
    };
    let rule = |it: &MatchedRule| {
        let declarations = Vec::from_iter(it.declarations.iter().map(declaration));
        json!({"selector": it.selector, "source": it.source, "declarations": declarations})
    };
    (!all.is_empty())
        .then(|| Vec::from_iter(all.iter().map(rule)))
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_lost_stands_under_its_rule() {
        let declared = |name: &str, standing| RuleDeclaration {
            name: name.into(),
            value: "0".into(),
            standing,
        };
        let lost = |partly| Standing::Overridden {
            by: "margin-top".into(),
            rule: 0,
            partly,
        };
        let rule = |selector: &str, source: Option<&str>, declarations| MatchedRule {
            selector: selector.into(),
            source: source.map(Into::into),
            declarations,
        };
        let mut first = vec![declared("margin-top", Standing::Applies)];
        first.extend((0..8).map(|n| declared(&format!("--{n}"), Standing::Applies)));
        let second = vec![
            declared("margin", lost(true)),
            declared("zoom", Standing::Unsupported),
        ];
        let third = vec![
            declared("margin-top", lost(false)),
            declared("top", Standing::Applies),
        ];
        let all = [
            rule("#a", Some("app.css:9"), first),
            rule("main p", Some("app.css:2"), second),
            rule("default styles", None, third),
        ];
        assert_eq!(
            lines(&all),
            [
                r##"rule "#a" at app.css:9: "margin-top: 0; --0: 0; --1: 0; --2: 0; --3: 0; --4: 0; --5: 0" and 2 more variables"##,
                r#"rule "main p" at app.css:2:"#,
                r#"  "margin: 0" is partly overridden by margin-top of app.css:9"#,
                r#"  "zoom: 0" is not supported"#,
                r#"default styles: "top: 0""#,
            ]
        );
        assert_eq!(json(&all)[1]["declarations"][1]["lost"], "not supported");
    }
}
