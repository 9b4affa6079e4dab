//! The results as one page that needs no other file and runs no script.

use super::{Case, seconds};
use crate::printable::printable;
use base64::prelude::*;
use gpui_mcp_driver::internal::Evidence;
use std::time::Duration;

/// Tells our pages from others.
pub const MARK: &str = r#"<meta name="gpui-mcp-report-version""#;
const STYLE: &str = include_str!("report.css");

pub fn page(cases: &[Case], summary: &str) -> String {
    let mut cases: Vec<_> = cases.iter().collect();
    cases.sort_by_key(|case| case.run.error.is_none());
    let (summary, sections) = (
        escape(summary),
        cases.into_iter().map(section).collect::<String>(),
    );
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
{MARK} content="1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Flows: {summary}</title>
<style>{STYLE}</style>
</head>
<body>
<h1>Flows: {summary}</h1>
{sections}</body>
</html>
"#
    )
}

fn section(case: &Case) -> String {
    let (verdict, open, cause) = match &case.run.error {
        Some(fault) => (
            "failed",
            " open",
            format!(
                "<pre class=\"cause\">{}</pre>\n",
                escape(&fault.to_string())
            ),
        ),
        None => ("passed", "", String::new()),
    };
    format!(
        "<details{open}>\n<summary><b class=\"{verdict}\">{verdict}</b> {} <small>{}</small></summary>\n{cause}{}{}</details>\n",
        escape(&case.name),
        seconds(case.time),
        steps(case),
        case.evidence.as_ref().map(evidence).unwrap_or_default()
    )
}

fn steps(case: &Case) -> String {
    let Some(flow) = &case.flow else {
        return String::new();
    };
    let row = |number: &str, call: &str, result: &str, verdict: &str, time: Option<Duration>| {
        let time = time
            .map(|time| format!("{} ms", time.as_millis()))
            .unwrap_or_default();
        format!(
            "<tr><td>{number}</td><td><code>{}</code><pre>{}</pre></td><td class=\"{verdict}\">{verdict}</td><td>{time}</td></tr>\n",
            escape(call),
            escape(result)
        )
    };
    let run = &case.run;
    let launch = format!("launch {}", flow.app.as_deref().unwrap_or("the app"));
    let verdict = match (run.launch_time, run.steps.is_empty()) {
        (None, _) => "skipped",
        (_, true) => "failed",
        (_, false) => "passed",
    };
    let mut rows = row("", &launch, "", verdict, run.launch_time);
    for (index, call) in case.calls.iter().enumerate() {
        let done = run.steps.get(index);
        let (verdict, result) = match done.map(|done| &done.result) {
            Some(Ok(text)) => ("passed", text.as_str()),
            Some(Err(_)) => ("failed", ""),
            None => ("skipped", ""),
        };
        rows += &row(
            &(index + 1).to_string(),
            call,
            result,
            verdict,
            done.map(|done| done.time),
        );
    }
    format!(
        "<table>\n<tr><th>Step</th><th>Call and result</th><th>Outcome</th><th>Time</th></tr>\n{rows}</table>\n"
    )
}

fn evidence(evidence: &Evidence) -> String {
    let figure = |(caption, png): &(&str, Vec<u8>)| {
        let data = BASE64_STANDARD.encode(png);
        format!(
            "<figure><figcaption>{caption}</figcaption><img alt=\"{caption}\" src=\"data:image/png;base64,{data}\"></figure>\n"
        )
    };
    let block = |(title, text): &(&str, String)| {
        format!(
            "<h2>{title}</h2>\n<pre class=\"block\">{}</pre>\n",
            escape(text)
        )
    };
    let figures: String = evidence.pictures.iter().map(figure).collect();
    format!("<div class=\"pictures\">\n{figures}</div>\n")
        + &evidence.texts.iter().map(block).collect::<String>()
}

/// Fit for an element's content.
fn escape(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}
