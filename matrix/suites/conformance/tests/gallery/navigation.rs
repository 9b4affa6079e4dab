//! Tabs, links, pagination, steppers, accordions, sidebars, panes and docks.

use crate::{is_kit, press, refuses, shows, told_by_kit};
use gpui_mcp_conformance::*;

#[test]
fn each_way_to_go_somewhere() {
    let rig = Rig::start(&["navigation"]);
    press(&rig, "Advanced");
    rig.app.noted("tab", &["1"]);
    shows(&rig, json!({"query": "Advanced"}), json!({"role": "tab"}));
    for (tab, selected) in [("Advanced", true), ("General", false)] {
        told_by_kit(|| shows(&rig, json!({"query": tab}), json!({"selected": selected})));
    }
    told_by_kit(|| {
        refuses(
            &rig,
            "click_element",
            json!({"query": "Locked tab"}),
            "disabled",
        )
    });

    for link in ["Home", "Get help"] {
        shows(&rig, json!({"query": link}), json!({"role": "link"}));
        press(&rig, link);
    }
    rig.app.noted("click", &["home", "help"]);

    if is_kit() {
        refuses(&rig, "click_element", json!({"id": "prev"}), "disabled");
        rig.ok("click_element", json!({"query": "4", "within": "pages"}));
        rig.app.noted("page", &["4"]);
        press(&rig, "Payment");
        rig.app.noted("step", &["1"]);
    }
    press(&rig, "Archive");
    rig.app.noted("sidebar", &["1"]);

    let handle = rig.json("get_element", json!({"role": "separator"}));
    rig.ok(
        "drag_element",
        json!({"from_id": handle["id"], "delta_x": 60}),
    );
    let width: f32 = rig.app.last("pane").parse().unwrap();
    assert!((355.0..=365.0).contains(&width), "{width}");

    rig.ok(
        "click_element",
        json!({"query": "Shipping", "role": "button", "expect": "Ships in two days"}),
    );
    assert_eq!(rig.app.last("accordion"), "[0]");
    shows(
        &rig,
        json!({"query": "Shipping", "role": "button"}),
        json!({"expanded": true}),
    );
}

#[test]
fn a_docks_tabs_switch_and_reorder() {
    let rig = Rig::start(&["dock"]);
    rig.ok(
        "click_element",
        json!({"query": "Beta", "expect": "Contents of Beta"}),
    );
    rig.app.wait_for("Beta=active");
    told_by_kit(|| {
        shows(
            &rig,
            json!({"query": "Beta"}),
            json!({"role": "tab", "selected": true}),
        );
    });

    rig.ok(
        "drag_element",
        json!({"from_query": "Beta", "to_query": "Alpha"}),
    );
    let tree = rig.tree();
    assert!(
        tree.find("\"Beta\"").unwrap() < tree.find("\"Alpha\"").unwrap(),
        "{tree}"
    );
}

#[test]
fn the_title_bars_buttons_work() {
    if !cfg!(windows) {
        runner::skip("only on Windows does the system work them");
    }
    let rig = Rig::start(&["title-bar"]);
    rig.click("maximize");
    rig.app.wait_for("maximised=true");
    rig.app.take();
    rig.click("restore");
    rig.app.wait_for("maximised=false");
    rig.click("close");
    assert!(rig.app.process.wait(PATIENCE).unwrap().success());
}
