//! The results as one page that needs no other file and runs no script.

use super::{
    case::{Attempt, Case, Outcome, Row},
    html::{Page, escape, png_url},
    seconds, trace,
};
use gpui_mcp_driver::internal::Evidence;

/// Tells our pages from others.
pub const MARK: &str = r#"<meta name="gpui-mcp-report-version""#;
const STYLE: &str = include_str!("report.css");

pub fn page(cases: &[Case], summary: &str) -> String {
    let mut cases: Vec<_> = cases.iter().collect();
    cases.sort_by_key(|case| case.outcome());
    let title = format!("Flows: {summary}");
    let sections = String::from_iter(cases.into_iter().map(section));
    let page = Page {
        mark: MARK,
        title: &title,
        style: STYLE,
        body: &format!("<h1>{}</h1>\n{sections}", escape(&title)),
        script: None,
    };
    page.text()
}

fn section(case: &Case) -> String {
    let (verdict, open) = match case.outcome() {
        Outcome::Failed => ("failed", " open"),
        Outcome::Flaky => ("flaky", " open"),
        Outcome::Passed => ("passed", ""),
    };
    let titled = |(number, one)| match case.earlier.is_empty() {
        true => attempt(one),
        false => format!("<h2>Attempt {number}</h2>\n{}", attempt(one)),
    };
    format!(
        "<details{open}>\n<summary><b class=\"{verdict}\">{verdict}</b> {} <small>{}</small></summary>\n{}</details>\n",
        escape(&case.name),
        seconds(case.time()),
        String::from_iter((1..).zip(case.attempts()).map(titled)),
    )
}

fn attempt(attempt: &Attempt) -> String {
    let page = attempt
        .trace
        .iter()
        .flatten()
        .filter_map(|page| page.file_name());
    // Its name has only letters, digits and hyphens.
    let link = page.map(|name| {
        format!(
            "<p><a href=\"{}/{}\">Open the trace</a></p>\n",
            trace::FOLDER,
            name.display()
        )
    });
    let cause = attempt.run.error.iter();
    let cause = cause.map(|fault| {
        format!(
            "<pre class=\"cause\">{}</pre>\n",
            escape(&fault.to_string())
        )
    });
    let parts = cause.chain(link).chain([steps(attempt)]);
    parts
        .chain(attempt.evidence.as_ref().map(evidence))
        .collect()
}

fn steps(attempt: &Attempt) -> String {
    let row = |(
        number,
        Row {
            call,
            verdict,
            result,
            time,
        },
    ): (usize, Row)| {
        let number = if number == 0 {
            String::new()
        } else {
            number.to_string()
        };
        let time = time
            .map(|time| format!("{} ms", time.as_millis()))
            .unwrap_or_default();
        format!(
            "<tr><td>{number}</td><td><code>{}</code><pre>{}</pre></td><td class=\"{verdict}\">{verdict}</td><td>{time}</td></tr>\n",
            escape(&call),
            escape(result)
        )
    };
    let rows = String::from_iter(attempt.rows().into_iter().enumerate().map(row));
    if rows.is_empty() {
        return rows;
    }
    format!(
        "<table>\n<tr><th>Step</th><th>Call and result</th><th>Outcome</th><th>Time</th></tr>\n{rows}</table>\n"
    )
}

fn evidence(evidence: &Evidence) -> String {
    let figure = |(caption, png): &(&str, Vec<u8>)| {
        let url = png_url(png);
        format!(
            "<figure><figcaption>{caption}</figcaption><img alt=\"{caption}\" src=\"{url}\"></figure>\n"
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
