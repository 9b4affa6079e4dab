//! The results as JUnit XML, which CI services show.

use super::case::{Attempt, Case};
use crate::printable::printable;
use gpui_mcp_driver::Error;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestRerun, TestSuite};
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
    let Case {
        name,
        earlier,
        last,
    } = case;
    let app = last.flow.as_ref().and_then(|flow| flow.app.as_deref());
    let mut status = status(last);
    status.add_reruns(earlier.iter().filter_map(rerun));
    let mut test = TestCase::new(printable(name), status);
    test.set_classname(printable(app.unwrap_or("flows")))
        .set_time(last.time);
    test.system_out = output(last).map(Into::into);
    test
}

fn status(attempt: &Attempt) -> TestCaseStatus {
    let Some(fault) = &attempt.run.error else {
        return TestCaseStatus::success();
    };
    let mut status = TestCaseStatus::non_success(kind(attempt));
    status
        .set_type(fault.code.to_string())
        .set_message(headline(fault))
        .set_description(printable(&fault.to_string()));
    status
}

/// Before a success it is written as a `flakyFailure`, as Maven's Surefire does.
fn rerun(attempt: &Attempt) -> Option<TestRerun> {
    let (fault, mut rerun) = (attempt.run.error.as_ref()?, TestRerun::new(kind(attempt)));
    rerun
        .set_time(attempt.time)
        .set_type(fault.code.to_string())
        .set_message(headline(fault))
        .set_description(printable(&fault.to_string()));
    rerun.system_out = output(attempt).map(Into::into);
    Some(rerun)
}

/// A flow that never reached a step has said nothing about the app's behaviour.
fn kind(attempt: &Attempt) -> NonSuccessKind {
    match attempt.run.steps.is_empty() {
        true => NonSuccessKind::Error,
        false => NonSuccessKind::Failure,
    }
}

fn headline(fault: &Error) -> String {
    printable(fault.message.lines().next().unwrap_or_default())
}

fn output(attempt: &Attempt) -> Option<String> {
    let texts = attempt.evidence.as_ref()?.texts.iter();
    let texts = texts.map(|(title, text)| format!("{title}:\n{text}\n"));
    Some(printable(&texts.collect::<String>()))
}
