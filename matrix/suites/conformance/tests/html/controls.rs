//! The controls that hold no text, dialogs and custom elements, through the ordinary tools.

use crate::stage::{Stage, recorded, two_way};
use gpui_mcp_conformance::*;

const CONTROLS: &str = r##"
    <button id="save">Save</button> <button id="off" disabled>Off</button>
    <label id="agree-label"><input id="agree" type="checkbox"> I agree</label>
    <label><input id="small" type="radio" name="size" value="s"> Small</label>
    <label><input id="large" type="radio" name="size" value="l"> Large</label>
    <select id="fruit" aria-label="Fruit">
      <option value="a">Apple</option><option value="b">Banana</option><option value="c">Cherry</option>
    </select>
    <input id="volume" type="range" min="0" max="10" aria-label="Volume">
    <progress id="progress" max="10" aria-label="Progress"></progress>
    <p>See <a id="link" href="#more">the rest</a>.</p>
    <details id="more"><summary id="summary">More</summary><button id="inner">Inner</button></details>"##;

fn controls() -> Stage {
    let bindings = two_way(&[
        ("agree", "Checked", "agree"),
        ("small", "Value", "size"),
        ("large", "Value", "size"),
        ("fruit", "Value", "fruit"),
        ("volume", "Value", "volume"),
        ("more", "Open", "more"),
    ]) + &recorded(&["save", "off", "link", "inner"].map(|id| (id, "Click")))
        + r#"Property(target: Id("progress"), property: Value, source: "volume")"#;
    let state = json!({"agree": false, "size": "s", "fruit": "a", "volume": 2, "more": false});
    Stage::fixture(CONTROLS, &bindings, json!({"state": state}))
}

#[test]
fn each_control_takes_the_pointer_and_set_value() {
    let stage = controls();
    stage.click("save");
    let off = json!({"id": "off", "timeout_ms": 0});
    stage.err("click_element", off, "disabled");
    let [x, y, ..] = stage.bounds("off");
    stage.ok("pointer_click", json!({"x": x + 5., "y": y + 5.}));
    stage.click("link");
    assert_eq!(stage.events(), ["Click save", "Click link"]);

    stage.click("agree").has("checked");
    assert_eq!(stage.state("agree"), true);
    stage.set_value("agree", false);
    assert_eq!(stage.state("agree"), false);
    let [x, y, width, height] = stage.bounds("agree-label");
    let on_the_text = json!({"x": x + width - 5., "y": y + height / 2.});
    stage.ok("pointer_click", on_the_text);
    assert_eq!(stage.state("agree"), true);

    stage.ok("click_element", json!({"query": "Large"}));
    assert_eq!(stage.state("size"), "l");
    stage.shows("small", json!({"role": "radio", "checked": false}));

    stage.set_value("fruit", "Cherry");
    assert_eq!(stage.state("fruit"), "c");
    stage.click("fruit").has("Banana");
    stage.ok("click_element", json!({"query": "Banana"}));
    assert_eq!(stage.state("fruit"), "b");
    let closed = json!({"role": "combobox", "value": "Banana", "expanded": false});
    stage.shows("fruit", closed);

    stage.set_value("volume", 7);
    assert_eq!(stage.state("volume"), 7);
    stage.ok("drag_element", json!({"from_id": "volume", "delta_x": 100}));
    assert_eq!(stage.state("volume"), 10);
    stage.tree().line_with("#progress").has("value=10");

    stage.tree().lacks("#inner");
    stage.click("summary").has("#inner");
    assert_eq!(stage.state("more"), true);
    stage.click("inner");
    assert_eq!(stage.events(), ["Click inner"]);
}

#[test]
fn tab_goes_in_document_order_and_keys_work_each_control() {
    let stage = controls();
    for (id, keys, source, value) in [
        ("save", "enter space", "agree", json!(false)),
        ("agree", "space", "agree", json!(true)),
        ("small", "down", "size", json!("l")),
        ("fruit", "down", "fruit", json!("b")),
        ("volume", "right right", "volume", json!(4)),
        ("link", "enter", "more", json!(false)),
        ("summary", "enter", "more", json!(true)),
        ("inner", "space", "more", json!(true)),
    ] {
        stage.press("tab");
        stage.shows(id, json!({"focused": true}));
        stage.press(keys);
        assert_eq!(stage.state(source), value, "{keys} on {id}");
    }
    let clicks = ["Click save", "Click save", "Click link", "Click inner"];
    assert_eq!(stage.events(), clicks);
    stage.press("shift-tab");
    stage.shows("summary", json!({"focused": true}));
}

#[test]
fn a_modal_covers_the_page_until_it_closes() {
    let html = r#"
        <button id="behind">Behind</button>
        <dialog id="sure" aria-label="Sure?">
          <form method="dialog"><button id="yes" value="yes">Yes</button> <button id="no">No</button></form>
        </dialog>"#;
    let bindings =
        two_way(&[("sure", "Open", "open")]) + &recorded(&[("behind", "Click"), ("sure", "Close")]);
    let stage = Stage::fixture(html, &bindings, json!({"state": {"open": false}}));
    let [x, y, ..] = stage.bounds("behind");
    stage.ok("focus_element", json!({"id": "behind"}));

    stage.command("set_state", json!({"open": true}));
    stage.shows("sure", json!({"role": "dialog", "name": "Sure?"}));
    stage.shows("yes", json!({"focused": true}));
    let behind = json!({"id": "behind", "timeout_ms": 0});
    stage.err("click_element", behind, "covered").has("#sure");
    stage.ok("pointer_click", json!({"x": x + 5., "y": y + 5.}));
    assert_eq!(stage.events(), [""; 0]);

    stage.click("yes");
    assert_eq!(stage.state("open"), false);
    stage.shows("behind", json!({"focused": true}));
    stage.command("set_state", json!({"open": true}));
    stage.press("escape");
    stage.click("behind");
    let events = ["Close sure yes", "Close sure", "Click behind"];
    assert_eq!(stage.events(), events);
}

#[test]
fn a_custom_element_is_gpui_inside_the_document() {
    let html = r#"
        <style>
          body { margin: 0 }
          document-card { display: grid; grid-template-columns: 1fr 80px 80px; width: 400px; height: 40px; margin: 100px 50px }
          div { height: 2000px }
        </style>
        <document-card id="card"></document-card><div></div>
        <dialog id="modal"><button>Fine</button></dialog>"#;
    let bindings = two_way(&[("modal", "Open", "open")])
        + r#"Property(target: Id("card"), property: Attribute("title"), source: "title")"#;
    let state = json!({"title": "Budget", "open": false});
    let stage = Stage::fixture(html, &bindings, json!({"state": state}));
    let inside = || stage.ok("get_ui_tree", json!({"within": "card"}));
    inside().has("Budget").has("#card-open").has("#card-close");
    assert_eq!(stage.bounds("card-open"), [290., 100., 80., 24.]);
    stage.command("set_state", json!({"title": "Plan"}));
    inside().has("Plan").lacks("Budget");

    stage.ok("scroll", json!({"x": 600, "y": 400, "delta_y": 60}));
    assert_eq!(stage.bounds("card-close"), [370., 40., 80., 24.]);
    stage.ok("scroll", json!({"x": 600, "y": 400, "delta_y": 600}));
    // As a long list's rows, its children exist only while it is in view.
    stage.ok("scroll", json!({"until": "#card-open"}));
    stage.click("card-open");
    assert_eq!(stage.events(), ["Click card-open"]);

    let [x, y, ..] = stage.bounds("card-close");
    stage.command("set_state", json!({"open": true}));
    let close = json!({"id": "card-close", "timeout_ms": 0});
    stage.err("click_element", close, "covered");
    stage.ok("pointer_click", json!({"x": x + 5., "y": y + 5.}));
    assert_eq!(stage.events(), [""; 0]);
}
