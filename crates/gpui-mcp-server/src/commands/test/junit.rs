//! The results as JUnit XML, which CI services show.

use super::{Case, markup::escape};
use std::time::Duration;

/// Tells our files from others.
pub const MARK: &str = r#"<property name="gpui-mcp-junit-version""#;

pub fn document(cases: &[Case], time: Duration) -> String {
    let failed = || cases.iter().filter(|case| case.run.error.is_some());
    let errors = failed().filter(|case| case.run.steps.is_empty()).count();
    let totals = format!(
        r#"name="flows" tests="{}" failures="{}" errors="{errors}" time="{:.3}""#,
        cases.len(),
        failed().count() - errors,
        time.as_secs_f32()
    );
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {totals}>\n<testsuite {totals}>\n\
         <properties>{MARK} value=\"1\"/></properties>\n{}</testsuite>\n</testsuites>\n",
        cases.iter().map(test_case).collect::<String>()
    )
}

fn test_case(case: &Case) -> String {
    let app = case.flow.as_ref().and_then(|flow| flow.app.as_deref());
    let mut inside = String::new();
    if let Some(fault) = &case.run.error {
        // A flow that never reached a step has said nothing about the app's behaviour.
        let kind = if case.run.steps.is_empty() {
            "error"
        } else {
            "failure"
        };
        let first = escape(fault.message.lines().next().unwrap_or_default());
        inside = format!(
            r#"<{kind} type="{}" message="{first}">{}</{kind}>"#,
            fault.code,
            escape(&fault.to_string())
        );
    }
    if let Some(evidence) = &case.evidence {
        let texts = evidence
            .texts
            .iter()
            .map(|(title, text)| format!("{title}:\n{text}\n"));
        inside += &format!(
            "<system-out>{}</system-out>",
            escape(&texts.collect::<String>())
        );
    }
    format!(
        "<testcase name=\"{}\" classname=\"{}\" time=\"{:.3}\">{inside}</testcase>\n",
        escape(&case.name),
        escape(app.unwrap_or("flows")),
        case.time.as_secs_f32()
    )
}
