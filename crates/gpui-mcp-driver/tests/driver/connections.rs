//! Finding apps and windows, their faults, and the options that hold a session in.

use crate::peer::Desk;
use gpui_mcp_driver::internal::{Control, Options, Session};
use gpui_mcp_protocol::{Step, discovery::Record};
use serde_json::{Value, json};

#[test]
fn the_only_app_is_found_late_and_followed_through_a_restart() {
    let desk = Desk::new();
    desk.check_start("get_ui_tree", json!({}), "no_app: no app is running");
    let first = desk.start("demo", "text 'one'");
    desk.check(
        "get_ui_tree",
        json!({}),
        "window 1 \"Demo\" 800x600\n  text \"one\"",
    );
    drop(first);
    desk.check_start(
        "get_ui_tree",
        json!({}),
        "app_exited: demo (pid 7) has exited;",
    );
    let _second = desk.start("demo", "text 'two'");
    desk.check(
        "get_ui_tree",
        json!({}),
        "window 1 \"Demo\" 800x600\n  text \"two\"",
    );
}

#[test]
fn several_apps_need_a_choice_which_lasts_through_a_restart() {
    let desk = Desk::new();
    let (a, b) = (desk.start("a", ""), desk.start("b", ""));
    let text = desk.call("ping", json!({}));
    assert!(
        text.starts_with("ambiguous:")
            && text.contains(&a.record.target_id)
            && text.contains(&b.record.target_id)
    );
    desk.check_start("ping", json!({"app": "a"}), "a answered");
    desk.check_start(
        "ping",
        json!({"app": "c"}),
        "no_app: no running app is c; these are running:",
    );
    let target_id = &b.record.target_id;
    let expected = format!(
        "app b \"Demo\" target_id={target_id} pid=7 selected\n  window 1 \"Demo\" 800x600\n  forms: invoice"
    );
    desk.check("select_app", json!({"target_id": target_id}), &expected);
    drop(b);
    desk.check_start("ping", json!({}), "app_exited: b");
    let _b = desk.start("b", "");
    desk.check_start("ping", json!({}), "b answered");
}

#[test]
fn a_selected_app_that_ends_is_not_replaced_by_its_twin() {
    let desk = Desk::new();
    let (chosen, _twin) = (desk.start("demo", ""), desk.start("demo", ""));
    desk.check_start(
        "select_app",
        json!({"target_id": chosen.record.target_id}),
        "app demo",
    );
    drop(chosen);
    desk.check_start("ping", json!({}), "app_exited:");
}

#[test]
fn an_app_that_dies_in_a_call_gives_its_panic() {
    let (desk, peer) = Desk::showing("button #boom 'Boom'");
    let (folder, target_id) = (desk.folder.clone(), peer.record.target_id.clone());
    peer.on_step(move |app, step| {
        if matches!(step, Step::Up { .. }) {
            folder
                .report_panic(&target_id, "src/main.rs:9:\nboom")
                .unwrap();
            app.ended = true;
        }
        Ok(())
    });
    let start = r#"app_exited: demo (pid 7) has exited after a panic: "src/main.rs:9:\nboom";"#;
    desk.check_start("click_element", json!({"id": "boom"}), start);
}

#[test]
fn a_frozen_app_is_unresponsive_while_others_answer_and_can_recover() {
    let desk = Desk::new();
    let (frozen, _other) = (
        desk.start("frozen", "button #a 'A'"),
        desk.start("other", ""),
    );
    frozen.update(|app| app.frozen = true);
    desk.check_start(
        "click_element",
        json!({"app": "frozen", "id": "a", "timeout_ms": 0}),
        "app_unresponsive:",
    );
    desk.check_start("ping", json!({"app": "other"}), "other answered");
    frozen.update(|app| app.frozen = false);
    desk.check_start(
        "get_element",
        json!({"app": "frozen", "id": "a"}),
        "button #a",
    );
    assert_eq!(frozen.app().steps, []);
}

#[test]
fn a_record_with_a_wrong_token_is_denied() {
    let (desk, peer) = Desk::showing("");
    let record = Record {
        target_id: "copy".into(),
        token: "wrong".into(),
        ..peer.record.clone()
    };
    let _published = desk.folder.publish(&record).unwrap();
    desk.check_start(
        "ping",
        json!({"app": "copy"}),
        "denied: the app closed the connection",
    );
}

#[test]
fn calls_share_a_connection_and_an_unchanged_tree() {
    let (desk, peer) = Desk::showing("text 'a'");
    for _ in 0..3 {
        desk.check_start("get_ui_tree", json!({}), "window 1");
    }
    let app = peer.app();
    assert_eq!(
        app.requests,
        ["Hello", "ListWindows", "Observe", "Observe", "Observe"]
    );
    assert_eq!(app.trees_sent, 1);
}

#[test]
fn a_wait_blocks_no_other_call_and_ends_when_cancelled() {
    let (desk, peer) = Desk::showing("");
    let control = Control::default();
    let arguments = json!({"id": "never", "timeout_ms": 30000});
    let wait = || {
        desk.session
            .call("wait_for_element", arguments, &control)
            .unwrap_err()
            .to_string()
    };
    let text = peer.during(wait, || {
        desk.check_start("ping", json!({}), "demo answered");
        control.cancel();
    });
    assert_eq!(text, "timeout: the call was cancelled");
}

#[test]
fn results_tell_of_windows_and_the_default_follows_them() {
    let (desk, peer) = Desk::showing("button #open 'Open'");
    peer.on_step(|app, step| {
        if matches!(step, Step::Up { .. }) {
            app.open_window(2, "Settings");
        }
        Ok(())
    });
    let opened =
        "clicked button #open \"Open\"\nwindow 2 \"Settings\" opened, and is now the default";
    desk.check("click_element", json!({"id": "open"}), opened);
    desk.check_start("get_ui_tree", json!({}), "window 2");
    desk.check_start(
        "keyboard",
        json!({"keystroke": "a", "window": "demo"}),
        "pressed",
    );
    desk.check_start("get_ui_tree", json!({}), "window 1");
    let wait = || {
        desk.call(
            "wait_for_element",
            json!({"id": "never", "window": 2, "timeout_ms": 30000}),
        )
    };
    let text = peer.during(wait, || peer.update(|app| app.windows.truncate(1)));
    assert!(
        text.starts_with("not_found: window 2 \"Settings\" has closed"),
        "{text}"
    );
    desk.check(
        "get_ui_tree",
        json!({"window": 2}),
        "not_found: there is no window 2; open: window 1 \"Demo\"",
    );
}

#[test]
fn app_id_and_endpoint_hide_the_other_apps_also_in_a_batch() {
    let desk = Desk::with(|options, _| options.app_id = Some("b".into()));
    let (a, _b) = (desk.start("a", ""), desk.start("b", ""));
    desk.check_start("ping", json!({}), "b answered");
    desk.check_start(
        "batch",
        json!({"app": "a", "calls": [{"tool": "ping"}]}),
        "no_app:",
    );
    let endpoint = Some(desk.folder.record_path(&a.record.target_id));
    let pinned = Session::new(Options {
        endpoint,
        ..Options::default()
    });
    let apps: Value =
        serde_json::from_str(&pinned.read_resource("gpui://apps").unwrap().1).unwrap();
    assert_eq!(apps["apps"].as_array().unwrap().len(), 1);
    assert_eq!(apps["apps"][0]["app_id"], "a");
}

#[test]
fn read_only_and_pause_deny_input_also_in_a_batch() {
    let calls =
        json!({"calls": [{"tool": "ping"}, {"tool": "keyboard", "arguments": {"keystroke": "a"}}]});
    for read_only in [true, false] {
        let desk = Desk::with(|options, _| options.read_only = read_only);
        let peer = desk.start("demo", "");
        desk.folder.set_paused(!read_only).unwrap();
        desk.check_start("batch", calls.clone(), "denied: call 2 of 2");
        assert_eq!(peer.app().steps, []);
    }
}

#[test]
fn the_audit_log_has_every_call_and_no_secret() {
    let desk = Desk::with(|options, home| options.audit_log = Some(home.join("audit.jsonl")));
    let _peer = desk.start("demo", "textbox #pin 'PIN' redacted\ntextbox #name 'Name'");
    let type_into = |id, text| json!({"tool": "type_text", "arguments": {"id": id, "text": text, "timeout_ms": 0}});
    let calls = [
        type_into("name", "Ada"),
        type_into("pin", "77"),
        type_into("pim", "88"),
    ];
    desk.check_start("batch", json!({"calls": calls}), "not_found:");
    desk.check_start("nothing", json!({}), "invalid_argument:");
    let log = std::fs::read_to_string(desk.home.path().join("audit.jsonl")).unwrap();
    let summary = |line| {
        let entry: Value = serde_json::from_str(line).unwrap();
        let private = entry["arguments"]
            .get("text")
            .or(entry["arguments"].get("calls"));
        json!([entry["tool"], entry["outcome"], private])
    };
    let expected = json!([
        ["type_text", "ok", "Ada"],
        ["type_text", "ok", "[withheld]"],
        ["type_text", "not_found", "[withheld]"],
        ["batch", "not_found", "[withheld]"],
        ["nothing", "invalid_argument", null],
    ]);
    assert_eq!(log.lines().map(summary).collect::<Value>(), expected);
}

#[test]
fn no_call_runs_without_its_audit_log() {
    let desk =
        Desk::with(|options, home| options.audit_log = Some(home.join("missing/audit.jsonl")));
    desk.check_start("list_apps", json!({}), "io: cannot open the audit log");
}
