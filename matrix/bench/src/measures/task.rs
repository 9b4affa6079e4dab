//! The bytes that a model writes and reads for one task of ten steps.

use anyhow::Result;
use serde_json::json;

use crate::Options;
use crate::app::Fixture;
use crate::playwright::Browser;
use crate::report::Row;
use crate::spread::short;

const MOST_SHARE: f64 = 0.5;

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let ours = with_gpui_mcp(&Fixture::start(options, "basics")?)?;
    let theirs = with_playwright(&Browser::open("basics")?)?;
    let share = ours as f64 / theirs as f64;
    Ok(vec![
        Row::new(
            "Bytes in and out for a task of ten steps",
            format!("{ours} bytes"),
        )
        .against(
            format!("Playwright {theirs} bytes"),
            format!("{}×", short(share)),
        )
        .target(format!("at most {MOST_SHARE}×"), share <= MOST_SHARE)
        .figure("bytes", [ours, theirs]),
    ])
}

fn with_gpui_mcp(fixture: &Fixture) -> Result<usize> {
    let steps = [
        ("get_ui_tree", json!({}), "Increment"),
        (
            "type_text",
            json!({"id": "name", "text": "Ada"}),
            "value=\"Ada\"",
        ),
        ("click_element", json!({"id": "agree"}), "checked"),
        ("click_element", json!({"id": "increment"}), "\"Count: 1\""),
        ("click_element", json!({"id": "increment"}), "\"Count: 2\""),
        (
            "set_text",
            json!({"id": "name", "text": "Grace"}),
            "value=\"Grace\"",
        ),
        ("click_element", json!({"id": "later"}), "Later"),
        (
            "wait_for_element",
            json!({"query": "Arrived late"}),
            "#late",
        ),
        ("click_element", json!({"id": "agree"}), "(was checked)"),
        ("click_element", json!({"id": "increment"}), "\"Count: 3\""),
    ];
    let bytes = |(tool, arguments, result)| {
        Ok(fixture.client.call(tool, arguments)?.holding(result)?.bytes)
    };
    steps.into_iter().map(bytes).sum()
}

fn with_playwright(browser: &Browser) -> Result<usize> {
    let first = browser.client.call("browser_snapshot", json!({}))?;
    let mut bytes = first.holding("Increment")?.bytes;
    let click = |id: &str| ("browser_click", json!({"target": id}));
    let fill = |text: &str| ("browser_type", json!({"target": "#name", "text": text}));
    for ((tool, arguments), changed, result) in [
        (fill("Ada"), "#name", ": Ada"),
        (click("#agree"), "#agree", "[checked]"),
        (click("#increment"), "#count", "\"Count: 1\""),
        (click("#increment"), "#count", "\"Count: 2\""),
        (fill("Grace"), "#name", ": Grace"),
        (click("#later"), "", ""),
        (
            ("browser_wait_for", json!({"text": "Arrived late"})),
            "",
            "",
        ),
        (click("#agree"), "#agree", "checkbox \"Agree\" [active]"),
        (click("#increment"), "#count", "\"Count: 3\""),
    ] {
        bytes += browser.client.call(tool, arguments)?.bytes;
        // Its reply only links to a snapshot of the page. One of the element alone is shorter.
        if !changed.is_empty() {
            let look = browser
                .client
                .call("browser_snapshot", json!({"target": changed}))?;
            bytes += look.holding(result)?.bytes;
        }
    }
    Ok(bytes)
}
