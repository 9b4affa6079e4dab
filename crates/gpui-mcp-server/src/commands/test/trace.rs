//! A trace as one page that needs no other file. `trace/page.mjs` shows its data.

use super::{
    case::{Attempt, Row},
    html::{Page, png_url},
    prepare, save,
};
use crate::output_file::{cannot_write, is_marked};
use gpui_mcp_driver::internal::Trace;
use serde_json::json;
use std::{fs, path::Path};

/// Inside the report's folder.
pub const FOLDER: &str = "traces";
/// Tells our pages from others.
const MARK: &str = r#"<meta name="gpui-mcp-trace-version""#;
const BODY: &str = include_str!("trace/body.html");
const STYLE: &str = include_str!("trace/page.css");
const SCRIPT: &str = include_str!("trace/page.mjs");

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Keep {
    /// Those that fail
    Failed,
    /// Every run
    All,
    /// None, which saves the time of taking the pictures
    Off,
}

/// `3-checkout.html`, or `3-checkout-retry-1.html`.
pub fn file_name(flow: &Path, number: usize, retry: usize) -> String {
    let stem = flow.file_stem().unwrap_or_default().to_string_lossy();
    let words = stem.split(|c: char| !c.is_ascii_alphanumeric());
    let words = words
        .filter(|word| !word.is_empty())
        .flat_map(|word| ["-", word]);
    let mut name = number.to_string() + &String::from_iter(words);
    name.truncate(100);
    match retry {
        0 => format!("{name}.html"),
        _ => format!("{name}-retry-{retry}.html"),
    }
}

/// Removes the traces of an earlier run, lest one be taken for this run's.
pub fn clear(folder: &Path) -> anyhow::Result<()> {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        // A copy that was given another name is the person's.
        let is_numbered = entry
            .file_name()
            .to_string_lossy()
            .starts_with(|c: char| c.is_ascii_digit());
        if is_numbered && is_marked(&path, MARK).is_ok_and(|marked| marked) {
            fs::remove_file(&path).map_err(|cause| cannot_write(&path, &cause))?;
        }
    }
    Ok(())
}

pub fn write(path: &Path, name: &str, attempt: &Attempt, trace: &Trace) -> anyhow::Result<()> {
    prepare(path, MARK)?;
    save(path, &page(name, attempt, trace), MARK)
}

fn page(name: &str, attempt: &Attempt, trace: &Trace) -> String {
    let lines = attempt
        .flow
        .iter()
        .flat_map(|flow| &flow.steps)
        .map(|step| Some(step.line));
    let step = |(
        Row {
            call,
            verdict,
            result,
            time,
        },
        line,
    ): (Row, _)| {
        let ms = time.map(|time| time.as_millis());
        json!({"call": call, "verdict": verdict, "result": result, "ms": ms, "line": line})
    };
    let steps = attempt
        .rows()
        .into_iter()
        .zip([None].into_iter().chain(lines));
    let compared = attempt
        .evidence
        .iter()
        .flat_map(|evidence| evidence.compared());
    let data = json!({
        "name": name,
        "error": attempt.run.error.as_ref().map(ToString::to_string),
        "steps": Vec::from_iter(steps.map(step)),
        "seen": trace,
        "compared": Vec::from_iter(compared.map(|(caption, png)| json!([caption, png_url(png)]))),
        "pictures": Vec::from_iter(trace.pictures.iter().map(|png| png_url(png))),
    });
    // No text can then end the element that holds it.
    let data = data.to_string().replace('<', "\\u003c");
    let page = Page {
        mark: MARK,
        title: &format!("Trace: {name}"),
        style: STYLE,
        body: &format!("{BODY}<script id=\"data\" type=\"application/json\">{data}</script>\n"),
        script: Some(SCRIPT),
    };
    page.text()
}
