//! File inputs, through the held dialog and through a drop.

use crate::stage::{Stage, recorded, two_way};
use gpui_mcp_conformance::*;
use std::{fs, path::Path};

const FORM: &str = "<input id=one type=file aria-label=Photo><p><input id=many type=file multiple>
    <p><label id=zone>Drop here<input id=hidden type=file hidden></label><p id=other>Other";

fn start() -> Stage {
    let bindings = recorded(&[("one", "Change")])
        + &two_way(&[("many", "Value", "many"), ("hidden", "Value", "dropped")]);
    let stage = Stage::fixture(
        FORM,
        &bindings,
        json!({"state": {"many": [], "dropped": ""}}),
    );
    for name in ["a.txt", "b é.txt"] {
        fs::write(stage.desk.home().join(name), name).unwrap();
    }
    stage
}

/// Each of these files holds its own name.
fn read(path: &Value) -> String {
    let path = Path::new(path.as_str().unwrap());
    assert!(path.is_absolute(), "{path:?}");
    fs::read_to_string(path).unwrap()
}

#[test]
fn a_click_or_a_key_opens_the_dialog_and_its_answer_reaches_the_app() {
    let stage = start();
    stage.click("one").has("a file dialog (open one file)");
    stage.ok("answer_dialog", json!({"cancel": true}));
    assert_eq!(stage.events(), [""; 0]);

    stage.press("space");
    stage.ok(
        "answer_dialog",
        json!({"paths": ["a.txt"], "expect": "a.txt"}),
    );
    stage.shows("one", json!({"name": "Photo", "value": "a.txt"}));
    let events = stage.command("events", json!({}));
    assert_eq!(events.as_array().unwrap().len(), 1);
    assert_eq!(read(&events[0]["value"]), "a.txt");

    stage.press("tab enter");
    let both = json!({"paths": ["a.txt", "b é.txt"], "expect": "b é.txt"});
    stage.ok("answer_dialog", both);
    stage.shows("many", json!({"value": "a.txt, b é.txt"}));
    let paths = stage.state("many");
    assert_eq!([read(&paths[0]), read(&paths[1])], ["a.txt", "b é.txt"]);
}

#[test]
fn files_are_dropped_on_an_input_or_its_label_and_nowhere_else() {
    let stage = start();
    let files = |id: &str, paths: &[&str]| json!({"id": id, "paths": paths});
    let both = ["a.txt", "b é.txt"];
    for refused in [files("other", &both[..1]), files("one", &both)] {
        stage
            .err("drop_files", refused, "mismatch")
            .has("nothing there took it");
    }
    assert_eq!(stage.events(), [""; 0]);

    stage.ok("drop_files", files("many", &both));
    stage.shows("many", json!({"value": "a.txt, b é.txt"}));
    stage.ok("drop_files", files("zone", &both[1..]));
    assert_eq!(read(&stage.state("dropped")), "b é.txt");
}
