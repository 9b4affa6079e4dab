//! A document of 1,000 elements: what its frames cost beside Rust's, and an edit beside those.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::{BIG, CELLS};
use crate::app::{App, Fixture, TIMEOUT_MS};
use crate::client::{Client, Reply};
use crate::report::{Goal, Row};
use crate::spread::{rest, rounds};
use crate::{Options, given, pages};

pub fn measure(options: &Options) -> Result<Vec<Row>> {
    let rust = Fixture::start(options, BIG)?;
    let app = App::start(&mut Command::new(given(&options.html_app, "html-app")?))?;
    let client = app.server(options)?;
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("app.html");
    fs::write(&file, html(0))?;
    let css = include_str!("../../pages/document.css");
    fs::write(folder.path().join("app.css"), css)?;
    let size = json!({"width": 640, "height": 480, "timeout_ms": TIMEOUT_MS});
    client.call("resize_window", size)?;
    let arguments = json!({"file": file, "real_clock": true});
    let load = json!({"name": "load", "arguments": arguments, "timeout_ms": TIMEOUT_MS});
    client.call("execute_app_command", load)?;

    let [frame, rust_frame, edit, edited_frame] = rounds(options.rounds, |round| {
        let rust_frame = scrolled_frame(&rust.client, round)?;
        let frame = scrolled_frame(&client, round)?;
        client.mark_frames()?;
        let edit = preview(&client, html(round + 1))?;
        let edit = edit.holding(&format!("\"Count: {}\"", round + 1))?.ms;
        Ok([frame, rust_frame, edit, client.draws()?.1])
    })?;
    let rust = ("Rust elements, laid out anew", &rust_frame);
    Ok(vec![
        Row::times(
            "A frame of 1,000 elements after an edit, laid out anew",
            &edited_frame,
            rust,
            Goal::AtMost(1.5),
        ),
        Row::times(
            "From that edit to the reply",
            &edit,
            ("a frame that keeps its layout", &frame),
            Goal::AtMost(5.0),
        ),
    ])
}

/// The fixture's scene `big`.
fn html(count: u32) -> String {
    include_str!("../../pages/document.html")
        .replace("<!-- count -->", &count.to_string())
        .replace("<!-- cells -->", &pages::cells(CELLS))
}

fn preview(client: &Client, html: String) -> Result<Reply> {
    let least = json!({"only": "bindings_ron", "format": "json"});
    let document = client.call("get_live_document", least)?.json()?;
    let revision = document.get("revision").context("no revision")?;
    let edit = json!({"expected_revision": revision, "html": html, "timeout_ms": TIMEOUT_MS});
    rest();
    client.call("preview_live_document", edit)
}

/// Scrolling has a window drawn again with the same content. Gives the mean time of a draw.
fn scrolled_frame(client: &Client, round: u32) -> Result<f64> {
    let delta_y = if round.is_multiple_of(2) { 34 } else { -34 };
    rest();
    client.mark_frames()?;
    let scroll = json!({"id": "cells", "delta_y": delta_y, "timeout_ms": TIMEOUT_MS});
    client.call("scroll", scroll)?;
    let (frames, ms) = client.draws()?;
    ensure!(ms > 0.0, "scrolling drew no frame");
    Ok(ms / frames)
}
