//! A page with Tailwind: an edit beside loading it, and a key beside the size of its table.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::app::{App, TIMEOUT_MS};
use crate::client::Client;
use crate::report::{Goal, Row};
use crate::spread::{Spread, rest, rounds};
use crate::{Options, given, npm};

const TAILWIND: &str = "4.3.5";
const PAGE: &str = include_str!("../../pages/orders.html");
/// A row has ten elements, and the rest of the page about twenty.
const ROWS: u32 = 98;
/// The shorter table fills the window too.
const TABLES: [u32; 2] = [20, 1000];

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let mut rows = edits(options)?;
    rows.push(keys(options)?);
    Ok(rows)
}

fn edits(options: &Options) -> Result<Vec<Row>> {
    let page = Orders::open(options, ROWS)?;
    let [load, text, rule] = rounds(options.rounds, |round| {
        let load = page.show_title(&format!("Loaded {round}"), false)?;
        let text = page.show_title(&format!("Edited {round}"), true)?;
        let width = f64::from(200 + round % 100);
        page.write("app.css", &format!("h1 {{ flex: none; width: {width}px }}"))?;
        let rule = page.show(true)?;
        let title = page.element("title")?;
        ensure!(
            title["bounds"]["width"].as_f64() == Some(width),
            "the rule is not in {title}"
        );
        Ok([load, text, rule])
    })?;
    let row = |what: &str, edit: Spread| {
        let measure = format!("An edit of one {what}, 1,000 elements with Tailwind");
        Row::times(
            measure,
            &edit,
            ("loading the page", &load),
            Goal::Faster(3.0),
        )
    };
    Ok(vec![row("text", text), row("rule", rule)])
}

fn keys(options: &Options) -> Result<Row> {
    let [few, many] = TABLES;
    let pages = [Orders::open(options, few)?, Orders::open(options, many)?];
    for page in &pages {
        page.call("type_text", json!({"id": "search", "text": "x"}))?;
    }
    let [small, large] = rounds(options.rounds, |round| {
        Ok([pages[0].press_key(round)?, pages[1].press_key(round)?])
    })?;
    let (measure, other) = (
        format!("A key in a field, beside {many} rows"),
        format!("beside {few}"),
    );
    Ok(Row::times(
        measure,
        &large,
        (&other, &small),
        Goal::AtMost(1.5),
    ))
}

/// The HTML fixture with the page. The fields are dropped in this order.
struct Orders {
    client: Client,
    _app: App,
    folder: TempDir,
    rows: u32,
}

impl Orders {
    fn open(options: &Options, rows: u32) -> Result<Self> {
        let app = App::start(&mut Command::new(given(&options.html_app, "html-app")?))?;
        let page = Self {
            client: app.server(options)?,
            _app: app,
            folder: tempfile::tempdir()?,
            rows,
        };
        page.write("tailwind.css", &tailwind()?)?;
        page.write("app.css", "")?;
        page.call("resize_window", json!({"width": 640, "height": 480}))?;
        page.show_title("Orders", false)?;
        Ok(page)
    }

    fn write(&self, file: &str, text: &str) -> Result<()> {
        Ok(fs::write(self.folder.path().join(file), text)?)
    }

    /// For a tool that takes `timeout_ms`.
    fn call(&self, tool: &str, mut arguments: Value) -> Result<()> {
        arguments["timeout_ms"] = TIMEOUT_MS.into();
        self.client.call(tool, arguments).map(drop)
    }

    fn element(&self, id: &str) -> Result<Value> {
        let arguments = json!({"id": id, "format": "json"});
        self.client.call("get_element", arguments)?.json()
    }

    /// Loads the folder into a new view, or as an edit into the one that shows. Gives the app's
    /// time in reading it and in the draws that follow.
    fn show(&self, as_edit: bool) -> Result<f64> {
        let arguments = json!({"file": self.folder.path().join("app.html"), "as_edit": as_edit});
        let command = json!({
            "name": "timed_load", "arguments": arguments, "format": "json", "timeout_ms": TIMEOUT_MS,
        });
        rest();
        self.client.mark_frames()?;
        let reply = self.client.call("execute_app_command", command)?.json()?;
        let reading = reply["result"].as_f64();
        // Reading the tree has a frame drawn that is still owed.
        self.element("title")?;
        Ok(reading.with_context(|| format!("no time in {reply}"))? + self.drawing()?)
    }

    fn show_title(&self, title: &str, as_edit: bool) -> Result<f64> {
        let [before, row, after] = Vec::from_iter(PAGE.split("<!-- row -->"))[..] else {
            bail!("the page does not mark its row");
        };
        let rows = String::from_iter((0..self.rows).map(|n| row.replace("{n}", &n.to_string())));
        let before = before.replace("<!-- title -->", title);
        self.write("app.html", &format!("{before}{rows}{after}"))?;
        let ms = self.show(as_edit)?;
        let shown = self.element("title")?;
        ensure!(shown["name"] == title, "the title is not in {shown}");
        Ok(ms)
    }

    /// Adds a letter or takes it back, and gives the time of the draws.
    fn press_key(&self, round: u32) -> Result<f64> {
        let (key, value) = [("a", "xa"), ("backspace", "x")][round as usize % 2];
        rest();
        self.client.mark_frames()?;
        self.call("keyboard", json!({"keystroke": key}))?;
        let field = self.element("search")?;
        ensure!(field["value"] == value, "the key did not reach {field}");
        self.drawing()
    }

    fn drawing(&self) -> Result<f64> {
        let (_, ms) = self.client.draws()?;
        ensure!(ms > 0.0, "no frame was drawn");
        Ok(ms)
    }
}

/// What Tailwind's own compiler makes for the classes of the page.
fn tailwind() -> Result<String> {
    let pages = concat!(env!("CARGO_MANIFEST_DIR"), "/pages");
    let output = Command::new("node")
        .arg("tailwind.mjs")
        .arg(npm::install("tailwindcss", TAILWIND)?)
        .arg("orders.html")
        .current_dir(pages)
        .output()
        .context("could not run node")?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "Tailwind failed: {complaint}");
    Ok(String::from_utf8(output.stdout)?)
}
