//! The rules that match an element, as `get_style` takes them.

use crate::Page;
use gpui_mcp_core::protocol::{self, MatchedRule, RuleDeclaration};
use gpui_mcp_html_markup::{AppliedDeclaration, AppliedRule, NodeId, Standing};

pub fn of(page: &Page, node: NodeId) -> Vec<MatchedRule> {
    let rules = page.styles.explain(&page.dom, node);
    let declaration = |it: &AppliedDeclaration| RuleDeclaration {
        name: it.name.to_string(),
        value: it.value.clone(),
        standing: match it.standing {
            Standing::Applies => protocol::Standing::Applies,
            Standing::Unsupported => protocol::Standing::Unsupported,
            Standing::Overridden {
                by: (rule, at),
                partly,
            } => protocol::Standing::Overridden {
                by: rules[rule].declarations[at].name.to_string(),
                rule,
                partly,
            },
        },
    };
    let rule = |it: &AppliedRule| MatchedRule {
        selector: it.selector.to_string(),
        source: (it.source.as_ref()).map(|(file, line)| format!("{file}:{line}")),
        declarations: it.declarations.iter().map(declaration).collect(),
    };
    rules.iter().map(rule).collect()
}
