//! The results as JUnit XML, which CI services show.

use super::Case;
use crate::printable::printable;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::time::Duration;

/// Tells our files from others.
pub const MARK: &str = r#"<property name="gpui-mcp-junit-version""#;

pub fn document(cases: &[Case], time: Duration) -> anyhow::Result<String> {
    let mut suite = TestSuite::new("flows");
    suite
        .set_time(time)
        .add_property(("gpui-mcp-junit-version", "1"))
        .add_test_cases(cases.iter().map(test_case));
    let mut report = Report::new("flows");
    Ok(report.set_time(time).add_test_suite(suite).to_string()?)
}

fn test_case(case: &Case) -> TestCase {
    let app = case.flow.as_ref().and_then(|flow| flow.app.as_deref());
    let mut test = TestCase::new(printable(&case.name), status(case));
    test.set_classname(printable(app.unwrap_or("flows")))
        .set_time(case.time);
    if let Some(evidence) = &case.evidence {
        let texts = evidence.texts.iter();
        let texts = texts.map(|(title, text)| format!("{title}:\n{text}\n"));
        test.set_system_out(printable(&texts.collect::<String>()));
    }
    test
}

fn status(case: &Case) -> TestCaseStatus {
    let Some(fault) = &case.run.error else {
        return TestCaseStatus::success();
    };
    // A flow that never reached a step has said nothing about the app's behaviour.
    let mut status = TestCaseStatus::non_success(match case.run.steps.is_empty() {
        true => NonSuccessKind::Error,
        false => NonSuccessKind::Failure,
    });
    status
        .set_type(fault.code.to_string())
        .set_message(printable(fault.message.lines().next().unwrap_or_default()))
        .set_description(printable(&fault.to_string()));
    status
}
