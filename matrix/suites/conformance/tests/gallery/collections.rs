//! Tables, trees and lists.

use crate::{press, shows, told_by_kit};
use gpui_mcp_conformance::*;

#[test]
fn a_table_is_read_and_searched_to_row_9000() {
    let rig = Rig::start(&["collections"]);
    known_failure(
        &["kit-0.7.0", "component"],
        "it gives a column's header no role",
        || {
            shows(
                &rig,
                json!({"query": "Status"}),
                json!({"role": "columnheader"}),
            );
        },
    );
    rig.ok("scroll", json!({"id": "orders", "until": "Order 9000"}));
    press(&rig, "Order 9000");
    rig.app.noted("row", &["9000"]);
    told_by_kit(|| {
        shows(
            &rig,
            json!({"id": "row-9000"}),
            json!({"role": "row", "selected": true}),
        );
    });
}

#[test]
fn trees_open_and_lists_confirm() {
    let rig = Rig::start(&["collections"]);
    told_by_kit(|| {
        shows(
            &rig,
            json!({"query": "src"}),
            json!({"role": "treeitem", "expanded": false}),
        );
    });
    press(&rig, "src");
    press(&rig, "main.rs");
    assert_eq!(rig.app.last("file"), "main.rs");
    told_by_kit(|| {
        shows(&rig, json!({"query": "src"}), json!({"expanded": true}));
    });
    told_by_kit(|| {
        shows(&rig, json!({"query": "main.rs"}), json!({"selected": true}));
    });

    press(&rig, "Banana");
    rig.app.noted("fruit", &["Banana"]);
    told_by_kit(|| {
        rig.ok("get_ui_tree", json!({"within": "fruits"}))
            .line_with("selected")
            .has("listitem");
    });
}
