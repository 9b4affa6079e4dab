//! What the tree says of a document: roles, names, ARIA states and source lines.

use crate::stage::Stage;
use gpui_mcp_conformance::*;

const DOCUMENT: &str = r##"
<nav id="nav" aria-label="Site"><a id="home" href="#top">Home</a></nav>
<main id="main">
  <h2 id="title">Orders</h2>
  <p id="mixed">Plain, <b>bold</b> and <i>slanted</i> text</p>
  <ul id="list"><li id="item">One</li></ul>
  <table id="table">
    <tr id="row"><th id="head">Name</th></tr>
    <tr><td id="cell">Ada</td></tr>
  </table>
  <img id="logo" src="logo.svg" alt="Logo" width="20" height="20">
  <div role="tablist"><div id="tab" role="tab" aria-selected="true" tabindex="0">Open</div></div>
  <div id="switch" role="switch" aria-checked="true" aria-labelledby="wifi" tabindex="0">*</div>
  <span id="wifi">Wi-Fi</span>
  <button id="menu" aria-label="Menu" aria-expanded="false" aria-describedby="hint">=</button>
  <span id="hint">Opens the menu</span>
  <button id="later" aria-disabled="true">Later</button>
  <span aria-hidden="true">Ornament</span> <span hidden>Absent</span>
  <span style="display: none">Undrawn</span>
</main>"##;

#[test]
fn ids_roles_and_aria_become_the_tree() {
    let stage = Stage::fixture("", "", json!({}));
    let logo = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="red"/></svg>"#;
    stage.write("logo.svg", logo);
    stage.load(DOCUMENT, "", json!({}));
    for (id, expected) in [
        ("nav", json!({"role": "navigation", "name": "Site"})),
        ("home", json!({"role": "link", "name": "Home"})),
        ("main", json!({"role": "main"})),
        (
            "title",
            json!({"role": "heading", "name": "Orders", "level": 2}),
        ),
        ("mixed", json!({"name": "Plain, bold and slanted text"})),
        ("list", json!({"role": "list"})),
        ("item", json!({"role": "listitem", "parent": "list"})),
        ("table", json!({"role": "table"})),
        ("row", json!({"role": "row"})),
        ("head", json!({"role": "columnheader", "name": "Name"})),
        ("cell", json!({"role": "cell", "name": "Ada"})),
        ("logo", json!({"role": "image", "name": "Logo"})),
        ("tab", json!({"role": "tab", "selected": true})),
        (
            "switch",
            json!({"role": "switch", "name": "Wi-Fi", "checked": true}),
        ),
        (
            "menu",
            json!({"name": "Menu", "expanded": false, "description": "Opens the menu"}),
        ),
        ("later", json!({"enabled": false})),
    ] {
        stage.shows(id, expected);
        let attribute = format!("id=\"{id}\"");
        let line = 1 + DOCUMENT
            .lines()
            .position(|it| it.contains(&attribute))
            .unwrap();
        let element = stage.json("get_element", json!({"id": id}));
        let source = element["source"].as_str().unwrap();
        assert!(source.ends_with(&format!("app.html:{line}")), "{element}");
    }
    let all = stage.ok("get_ui_tree", json!({"all": true}));
    all.lacks("Ornament").lacks("Absent").lacks("Undrawn");
    let [x, y, ..] = stage.bounds("logo");
    assert_eq!(stage.color_at(x + 10., (y + 10.).round()), [255, 0, 0]);
}

#[test]
fn hover_the_width_and_the_colour_scheme_restyle() {
    let html = r#"
        <style>
          body { margin: 0 }
          #box { height: 100px; background: #f00 }
          @media (prefers-color-scheme: dark) { #box { background: #000 } }
          @media (max-width: 600px) { #box { height: 50px } }
          #box:hover { background: #00f }
        </style>
        <div id="box"></div>"#;
    let stage = Stage::fixture(html, "", json!({}));
    assert_eq!(stage.color_at(10., 10.), [255, 0, 0]);
    stage.ok("hover_element", json!({"id": "box"}));
    assert_eq!(stage.color_at(10., 10.), [0, 0, 255]);
    stage.ok("pointer_move", json!({"x": 10, "y": 300}));
    assert_eq!(stage.color_at(10., 10.), [255, 0, 0]);
    stage.ok("resize_window", json!({"width": 500, "height": 400}));
    assert_eq!(stage.bounds("box"), [0., 0., 500., 50.]);
    stage.load(html, "", json!({"dark": true}));
    assert_eq!(stage.color_at(10., 10.), [0, 0, 0]);
}

#[test]
fn text_that_cannot_be_seen_is_not_visible() {
    let html = r#"
        <p>Plain</p>
        <p style="opacity: 0">Faded</p>
        <p style="color: transparent">Inkless</p>
        <div style="height: 0; overflow: hidden"><p>Collapsed</p></div>"#;
    let stage = Stage::fixture(html, "", json!({}));
    for (text, count) in [("Plain", 1), ("Faded", 0), ("Inkless", 0), ("Collapsed", 0)] {
        let wait = json!({"query": text, "count": count, "timeout_ms": 0});
        stage.ok("wait_for_state", wait);
    }
}
