//! What every tool of the catalog must refuse: wild numbers, and changes that are forbidden.

use crate::peer::Desk;
use gpui_mcp_driver::internal::{Tool, catalog};
use gpui_mcp_protocol::limits;
use serde_json::{Value, json};

/// The least that gets past the check for required arguments.
fn required(schema: &Value) -> Value {
    match schema["type"].as_str().unwrap() {
        "object" => {
            let names = schema["required"].as_array().into_iter().flatten();
            let names = names.map(|name| name.as_str().unwrap());
            let pairs = names.map(|name| (name, required(&schema["properties"][name])));
            pairs.collect()
        }
        "array" => json!([required(&schema["items"])]),
        "number" | "integer" => json!(1),
        "boolean" => json!(false),
        _ => schema["enum"].get(0).cloned().unwrap_or(json!("a")),
    }
}

/// For each number that a schema takes, at any depth: its name, and a value with `wild` there.
fn with_wild(name: &str, schema: &Value, wild: &Value) -> Vec<(String, Value)> {
    match schema["type"].as_str().unwrap() {
        "number" | "integer" => vec![(name.into(), wild.clone())],
        "array" => {
            let items = with_wild(name, &schema["items"], wild).into_iter();
            items.map(|(name, item)| (name, json!([item]))).collect()
        }
        _ => {
            let mut cases = Vec::new();
            for (key, property) in schema["properties"].as_object().into_iter().flatten() {
                for (name, value) in with_wild(key, property, wild) {
                    let mut object = required(schema);
                    object[key] = value;
                    cases.push((name, object));
                }
            }
            cases
        }
    }
}

#[test]
fn every_number_of_every_tool_is_checked() {
    const OUTSIDE: [&str; 3] = ["pointer_move", "screenshot_region", "annotate_elements"];
    let (desk, mut faults, mut count) = (Desk::new(), Vec::new(), 0);
    let wild = json!(["NaN", "inf", "-inf", 1e300, -1e300, u64::MAX, -1]);
    for tool in catalog() {
        for wild in wild.as_array().unwrap() {
            for (name, arguments) in with_wild("", &tool.schema().into(), wild) {
                // A drag may leave the window, and a rectangle may reach out of it.
                let may_be_negative = name.starts_with("delta_")
                    || ["to_x", "to_y"].contains(&&*name)
                    || (["x", "y"].contains(&&*name) && OUTSIDE.contains(&tool.name));
                let text = desk.call(tool.name, arguments.clone());
                let refused =
                    text.starts_with("invalid_argument: ") && text.contains(&format!("`{name}`"));
                if !(refused || (may_be_negative && wild == -1)) {
                    faults.push(format!("{} {arguments}: {text}", tool.name));
                }
                count += 1;
            }
        }
    }
    assert!(faults.is_empty() && count > 500, "{}", faults.join("\n"));
}

/// Arguments that name the field, where the tool takes a target.
fn aimed(tool: &Tool) -> Value {
    let schema = Value::from(tool.schema());
    let mut arguments = required(&schema);
    for (name, value) in [
        ("id", json!("far")),
        ("timeout_ms", json!(0)),
        ("duration_ms", json!(1)),
    ] {
        if schema["properties"][name].is_object() {
            arguments[name] = value;
        }
    }
    arguments
}

#[test]
fn no_tool_changes_the_app_through_a_read_only_server() {
    let desk = Desk::with(|options, home| {
        options.read_only = true;
        options.artifact_dir = Some(home.join("videos"));
    });
    let peer = desk.start(
        "demo",
        "group #area scroll=0,900\n  textbox #far 'Far' at=0,800,200,20 out",
    );
    // After an attempt to launch, calls reach only an app that was chosen.
    desk.check_start("select_app", json!({"target_id": "demo"}), "app demo");
    for tool in catalog() {
        let call = json!({"tool": tool.name, "arguments": aimed(tool)});
        let alone = desk.call(tool.name, aimed(tool));
        let batched = desk.call("batch", json!({"calls": [call]}));
        if !tool.read_only && !["batch", "run_flow"].contains(&tool.name) {
            for text in [alone, batched] {
                assert!(text.starts_with("denied: "), "{}: {text}", tool.name);
            }
        }
    }
    let is_reading = |request: &String| {
        let verbs = ["Hello", "Observe", "Present", "Get", "List", "Read", "Mark"];
        request == "wait" || verbs.iter().any(|verb| request.starts_with(verb))
    };
    let requests = &peer.app().requests;
    assert!(requests.iter().all(is_reading), "{requests:?}");
    if cfg!(feature = "video") {
        desk.check_start("start_video_recording", json!({}), "denied: ");
    }
    assert!(!desk.home.path().join("videos").exists());
}

#[test]
fn no_tool_ends_a_pause() {
    let desk = Desk::with(|options, home| options.artifact_dir = Some(home.join("videos")));
    let peer = desk.start("demo", "textbox #far 'Far'");
    desk.check_start("select_app", json!({"target_id": "demo"}), "app demo");
    desk.folder.set_paused(true).unwrap();
    for tool in catalog() {
        desk.call(tool.name, aimed(tool));
        assert!(desk.folder.paused(), "{}", tool.name);
        assert_eq!(peer.app().steps, [], "{}", tool.name);
    }
}

#[test]
fn snapshots_are_bounded_in_number_and_in_nodes() {
    for (nodes, most) in [(1, 64), (limits::NODES, 4)] {
        let (desk, _peer) = Desk::showing(&"text\n".repeat(nodes));
        let save = |number: usize, start| {
            desk.check_start("save_ui_snapshot", json!({"name": number}), start)
        };
        // A tool that takes a timeout has the patience for the first copy of a large tree.
        let wait = json!({"id": "x", "absent": true, "timeout_ms": 30_000});
        desk.call("wait_for_element", wait);
        (0..most).for_each(|number| save(number, "saved"));
        save(most, "limit: at most 64 trees");
        save(0, "saved");
    }
}

#[test]
fn a_request_over_its_limit_is_never_sent() {
    let (desk, peer) = Desk::showing("");
    let arguments = json!({"text": "x".repeat(limits::REQUEST_BYTES)});
    let call = json!({"name": "a::B", "arguments": arguments});
    desk.check_start("dispatch_action", call, "limit: ");
    assert_eq!(peer.app().steps, []);
    desk.check_start("ping", json!({}), "demo answered");
}

#[cfg(target_os = "linux")]
#[test]
fn calls_stop_once_the_disk_has_no_room_for_the_audit_log() {
    let desk = Desk::with(|options, _| options.audit_log = Some("/dev/full".into()));
    let peer = desk.start("demo", "");
    desk.check_start("ping", json!({}), "demo answered");
    let start = "io: cannot write the audit log /dev/full: No space";
    desk.check_start("keyboard", json!({"keystroke": "a"}), start);
    assert_eq!(peer.app().steps, []);
}
