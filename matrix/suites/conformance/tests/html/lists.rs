//! Scrolling, and a template that is repeated over a long list.

use crate::stage::{Stage, recorded, two_way};
use gpui_mcp_conformance::*;

#[test]
fn any_row_of_ten_thousand_is_reached() {
    let html = r#"
        <ul id="list" style="height: 400px; overflow-y: auto">
          <template id="rows">
            <li id="row"><label><input id="done" type="checkbox"> <span id="title"></span></label> <button id="pick">Pick</button></li>
          </template>
        </ul>"#;
    let bindings = recorded(&[("pick", "Click")])
        + &two_way(&[("done", "Checked", "item.done")])
        + r#"Repeat(target: Id("rows"), source: "items", key: "id"),
             Property(target: Id("title"), property: Text, source: "item.title")"#;
    let item = |id| json!({"id": id, "title": format!("Row {id}"), "done": false});
    let items = Vec::from_iter((0..10_000).map(item));
    let stage = Stage::fixture(html, &bindings, json!({"state": {"items": items}}));
    let boxes = stage.json("find_elements", json!({"role": "checkbox"}));
    let count = boxes["count"].as_u64().unwrap();
    assert!((10..200).contains(&count), "{count} rows exist");

    for index in [9000, 12, 9999] {
        let title = format!("Row {index}");
        stage.ok("scroll", json!({"id": "list", "until": title}));
        stage.shows(&format!("row-{index}"), json!({"visible": true}));
        stage.click(&format!("row-{index}/pick"));
        assert_eq!(stage.events(), [format!("Click pick {index}")]);
    }

    // The tick is in the item, so it outlives the row.
    stage.set_value("row-9999/done", true);
    stage.ok("scroll", json!({"id": "list", "until": "Row 5000"}));
    stage.tree().lacks("Row 9999");
    stage.ok("scroll", json!({"id": "list", "until": "Row 9999"}));
    stage.shows("row-9999/done", json!({"checked": true}));
}

#[test]
fn what_is_out_of_view_in_nested_areas_is_reached() {
    let html = r#"
        <button id="top">Top</button>
        <div id="outer" style="height: 200px; overflow: auto; margin-top: 900px">
          <div style="height: 600px"></div>
          <div style="width: 200px; overflow-x: auto"><button id="deep" style="margin-left: 900px">Deep</button></div>
        </div>"#;
    let bindings = recorded(&[("top", "Click"), ("deep", "Click")]);
    let stage = Stage::fixture(html, &bindings, json!({}));
    stage.shows("deep", json!({"visible": false}));
    stage.click("deep");
    let (outer, deep) = (stage.bounds("outer"), stage.bounds("deep"));
    stage.ok("scroll", json!({"id": "outer", "delta_y": -50}));
    assert_eq!(stage.bounds("deep")[1], deep[1] + 50.);
    assert_eq!(stage.bounds("outer"), outer, "the page scrolled too");
    stage.click("top");
    assert_eq!(stage.events(), ["Click deep", "Click top"]);
}

#[test]
fn a_handler_gets_its_row_and_the_rows_around_it() {
    let html = r#"
        <body><template id="groups"><div id="group">
          <template id="tags"><button id="tag">Pick</button></template>
        </div></template>"#;
    let bindings = recorded(&[("tag", "Click")])
        + r#"Repeat(target: Id("groups"), source: "groups", key: "name"),
             Repeat(target: Id("tags"), source: "item.tags", key: "name")"#;
    let groups = json!([
        {"name": "a", "tags": [{"name": "x"}]},
        {"name": "b", "tags": [{"name": "y"}, {"name": "z"}]},
    ]);
    let stage = Stage::fixture(html, &bindings, json!({"state": {"groups": groups}}));
    stage.click("tag-z");
    let event = stage.command("events", json!({}))[0].take();
    assert_eq!(event["item"], json!({"name": "z"}));
    assert_eq!(event["item_index"], 1);
    assert_eq!(event["item_key"], "z");
    assert_eq!(event["outer_items"], json!([groups[1]]));
}
