//! Menus, dialogs, sheets, popovers, tooltips and notifications.

use crate::{is_kit, press, refuses, shows, told_by_kit};
use gpui_mcp_conformance::*;

fn gone(rig: &Rig, query: &str) {
    rig.ok("wait_for_element", json!({"query": query, "absent": true}));
}

#[test]
fn menus() {
    let rig = Rig::start(&["overlays"]);
    rig.click("file");
    rig.ok(
        "wait_for_element",
        json!({"query": "New", "role": "menuitem"}),
    );
    told_by_kit(|| {
        shows(
            &rig,
            json!({"query": "Locked item"}),
            json!({"disabled": true}),
        );
        refuses(
            &rig,
            "click_element",
            json!({"query": "Locked item"}),
            "disabled",
        );
    });
    known_failure(
        &["kit-0.7.0"],
        "Kit 0.7 shows a menu item's check only as an icon",
        || {
            shows(&rig, json!({"query": "Autosave"}), json!({"checked": true}));
        },
    );
    rig.ok("hover_element", json!({"query": "Export"}));
    press(&rig, "As PDF");

    rig.ok("click_element", json!({"id": "canvas", "button": "right"}));
    press(&rig, "Paste");
    rig.app.noted("menu", &["As PDF", "Paste"]);
}

#[test]
fn dialogs_and_sheets_cover_the_page() {
    let rig = Rig::start(&["overlays"]);
    rig.click("open-dialog");
    rig.ok(
        "wait_for_element",
        json!({"query": "Settings", "role": "dialog"}),
    );
    press(&rig, "Save");
    refuses(&rig, "click_element", json!({"id": "page-save"}), "covered");
    rig.ok("keyboard", json!({"keystroke": "Escape"}));
    gone(&rig, "Settings");

    rig.click("open-alert");
    rig.ok(
        "wait_for_element",
        json!({"query": "Delete it?", "role": if is_kit() { "alertdialog" } else { "dialog" }}),
    );
    press(&rig, "OK");
    gone(&rig, "Delete it?");

    rig.click("open-sheet");
    rig.ok(
        "wait_for_element",
        json!({"query": "Details", "role": "dialog"}),
    );
    rig.click("in-sheet");
    rig.app.noted("click", &["dialog-save", "ok", "in-sheet"]);
}

#[test]
fn popovers_tooltips_and_notifications() {
    let rig = Rig::start(&["overlays"]);
    rig.ok(
        "hover_element",
        json!({"id": "page-save", "expect": "Writes the file"}),
    );
    rig.click("open-popover");
    rig.click("in-popover");
    rig.ok("keyboard", json!({"keystroke": "Escape"}));
    rig.click("notify");
    rig.ok(
        "wait_for_element",
        json!({"role": "alert", "query": "Upload finished"}),
    );
    press(&rig, "Upload finished");
    rig.app.noted("click", &["in-popover", "notification"]);
}

#[test]
fn a_toast_goes_when_the_clock_says() {
    let rig = Rig::start(&["overlays"]);
    rig.ok("pause_clock", json!({}));
    rig.click("toast");
    rig.ok("advance_clock", json!({"ms": 4000}));
    rig.tree().has("Goes by itself");
    rig.ok("advance_clock", json!({"ms": 2000}));
    known_failure(
        &["component"],
        "its toasts wait on smol's timers, and not GPUI's",
        || {
            rig.tree().lacks("Goes by itself");
        },
    );
}
