//! What a run leaves in its folder: each picture's files, `metrics.json` and `index.html`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use gpui_mcp_capture::Image;
use serde_json::json;

use crate::known::Known;
use crate::measure::{Measured, Totals};
use crate::script::{Scene, Shot};

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Parity with Chromium</title>
<style>
  body { margin: 24px; font: 14px/1.5 sans-serif; }
  h2 { margin: 32px 0 4px; font: bold 14px monospace; }
  .failed { color: #b91c1c; }
  .pictures { display: grid; grid-template-columns: repeat(3, minmax(0, 800px)); gap: 8px; }
  img { display: block; width: 100%; aspect-ratio: 4 / 3; outline: 1px solid #ccc; }
</style>
<h1>Parity with Chromium</h1>
<p>Failures come first, then the most changed. In a heat map, changed pixels are red and lesser
differences blue. Click a picture for its true size.</p>
"#;

pub fn save_picture(out: &Path, scene: &Scene, gpui: &Shot, heat: &Image) -> Result<()> {
    let name = &scene.name;
    for (side, shot) in [("chromium", &scene.expected), ("gpui", gpui)] {
        save(
            out,
            &format!("{name}.{side}.png"),
            shot.image.to_png(usize::MAX)?,
        )?;
        save(
            out,
            &format!("{name}.{side}.json"),
            serde_json::to_vec(&shot.elements)?,
        )?;
    }
    save(out, &format!("{name}.heat.png"), heat.to_png(usize::MAX)?).map(drop)
}

/// Gives the page's path.
pub fn write(
    out: &Path,
    chromium: &str,
    totals: &Totals,
    pictures: &[Measured],
    known: &[Known],
) -> Result<PathBuf> {
    let metrics =
        json!({"chromium": chromium, "totals": totals, "known": known, "pictures": pictures});
    save(out, "metrics.json", serde_json::to_vec_pretty(&metrics)?)?;

    let mut sorted = Vec::from_iter(pictures);
    sorted.sort_by(|a, b| b.pixels.changed_ratio.total_cmp(&a.pixels.changed_ratio));
    sorted.sort_by_key(|picture| picture.failed.is_empty());
    let mut page = format!("{HEAD}<p>Chromium {}. {totals}</p>\n", escape(chromium));
    page.extend(sorted.iter().map(|picture| section(picture, known)));
    save(out, "index.html", page.into())
}

fn section(picture: &Measured, known: &[Known]) -> String {
    let name = escape(&picture.name);
    let class = if picture.failed.is_empty() {
        "passed"
    } else {
        "failed"
    };
    let mut html = format!(
        "<h2 id=\"{name}\" class=\"{class}\">{}</h2>\n",
        escape(&picture.to_string())
    );
    for known in known.iter().filter(|known| known.covers(&picture.name)) {
        html += &format!("<p>Known: {}</p>\n", escape(&known.cause));
    }
    let boxes = &picture.boxes;
    for line in [&picture.warnings, &boxes.misplaced, &boxes.miscoloured]
        .into_iter()
        .flatten()
    {
        html += &format!("<code>{}</code><br>\n", escape(line));
    }
    html += "<div class=\"pictures\">\n";
    for (kind, label) in [
        ("chromium", "Chromium"),
        ("gpui", "GPUI"),
        ("heat", "Heat map"),
    ] {
        let file = format!("{name}.{kind}.png");
        html += &format!(
            "<a href=\"{file}\">{label}<img src=\"{file}\" alt=\"\" loading=\"lazy\"></a>\n"
        );
    }
    html + "</div>\n"
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('"', "&quot;")
}

fn save(out: &Path, name: &str, bytes: Vec<u8>) -> Result<PathBuf> {
    let file = out.join(name);
    fs::write(&file, bytes).with_context(|| format!("could not write {}", file.display()))?;
    Ok(file)
}
