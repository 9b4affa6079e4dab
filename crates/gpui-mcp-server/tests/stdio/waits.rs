//! Long waits: beside other calls, cancelled, as tasks, and as subscriptions.

use crate::{client::*, home::*, stand_in::App};
use serde_json::{Value, json};
use std::time::{Duration, Instant};

const UPDATED: &str = "notifications/resources/updated";
const LONG_MS: u64 = 30_000;
const MESSAGES: &str = "gpui://messages";

fn long() -> Value {
    json!({"query": "hello", "timeout_ms": LONG_MS})
}

/// For what sends no notice: a task's status, or a line in a file.
fn poll<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}

fn finished(client: &mut Client, task: &Value) -> Value {
    poll(|| {
        let task = client.result("tasks/get", json!({"taskId": task["taskId"]}));
        (task["status"] != "working").then_some(task)
    })
}

fn assert_wait_was_cut_short(home: &Home) {
    let line = poll(|| {
        let log = std::fs::read_to_string(home.file("audit")).ok()?;
        serde_json::from_str::<Value>(log.lines().next()?).ok()
    });
    assert_eq!(line["tool"], "wait_for_element");
    assert!(line["duration_ms"].as_u64().unwrap() < LONG_MS, "{line}");
}

#[test]
fn a_wait_blocks_no_other_call() {
    let home = Home::new();
    let app = App::start(&home, "notes");
    let mut client = Client::start(&home, &[]);
    let wait = client.begin("wait_for_element", long());
    app.wait_until_asked("Observe");
    client.call("ping", json!({})).unwrap();
    app.post("hello");
    assert_has(&outcome(&client.answer(wait)["result"]).unwrap(), "hello");
}

#[test]
fn a_cancelled_call_ends_and_gets_no_answer() {
    let home = Home::new();
    let app = App::start(&home, "notes");
    let mut client = Client::start(&home, &["--audit-log", "audit"]);
    let wait = client.begin("wait_for_element", long());
    app.wait_until_asked("Observe");
    client.notify("notifications/cancelled", json!({"requestId": wait}));
    assert_wait_was_cut_short(&home);
    client.close_input();
    client.wait_for_exit();
    assert_eq!(client.unclaimed, Vec::<Value>::new());
}

#[test]
fn progress_comes_before_the_result_and_only_when_asked_for() {
    let home = Home::new();
    let _app = App::start(&home, "notes");
    let mut client = Client::start(&home, &[]);
    let calls = json!({"calls": [{"tool": "ping"}, {"tool": "ping"}, {"tool": "ping"}]});
    client.call("batch", calls.clone()).unwrap();
    assert_eq!(client.unclaimed, Vec::<Value>::new());

    let request = json!({"name": "batch", "arguments": calls, "_meta": {"progressToken": "p"}});
    outcome(&client.result("tools/call", request)).unwrap();
    let reports = Vec::from_iter(client.unclaimed.iter().map(|message| &message["params"]));
    assert!(reports.len() > 1, "{reports:?}");
    assert!(reports.iter().all(|report| report["progressToken"] == "p"));
    assert!(reports.is_sorted_by(|a, b| a["progress"].as_f64() < b["progress"].as_f64()));
}

#[test]
fn a_long_wait_runs_as_a_task() {
    let home = Home::new();
    let app = App::start(&home, "notes");
    let mut client = Client::spawn(&home, &[]);
    client.open(INLINE_VERSION, tasks_capability());
    let request = json!({"name": "wait_for_element", "arguments": long()});
    let task = client.result("tools/call", request);
    assert_eq!(
        (&task["resultType"], &task["status"]),
        (&json!("task"), &json!("working"))
    );
    client.call("ping", json!({})).unwrap();
    app.post("hello");
    let done = finished(&mut client, &task);
    assert_eq!(done["status"], "completed");
    assert_has(&outcome(&done["result"]).unwrap(), "hello");

    let arguments = json!({"id": "absent", "timeout_ms": 1});
    let request = json!({"name": "wait_for_element", "arguments": arguments});
    let task = client.result("tools/call", request);
    let done = finished(&mut client, &task);
    assert_has(&outcome(&done["result"]).unwrap_err(), "absent");
    assert_eq!(
        client.error("tasks/get", json!({"taskId": "none"}))["code"],
        -32602
    );
}

#[test]
fn cancelling_a_task_frees_its_wait() {
    let home = Home::new();
    let app = App::start(&home, "notes");
    let mut client = Client::spawn(&home, &["--audit-log", "audit"]);
    client.open(INLINE_VERSION, tasks_capability());
    let request = json!({"name": "wait_for_element", "arguments": long()});
    let task = client.result("tools/call", request);
    app.wait_until_asked("Observe");
    client.result("tasks/cancel", json!({"taskId": task["taskId"]}));
    assert_eq!(finished(&mut client, &task)["status"], "cancelled");
    assert_wait_was_cut_short(&home);
}

#[test]
fn a_task_needs_both_the_capability_and_the_version() {
    let home = Home::new();
    let _app = App::start(&home, "notes");
    let older = HANDSHAKE_VERSIONS.map(|version| (version, tasks_capability()));
    for (version, capabilities) in older.into_iter().chain([(INLINE_VERSION, json!({}))]) {
        let mut client = Client::spawn(&home, &[]);
        client.open(version, capabilities);
        let found = client.call("wait_for_element", json!({"id": "save"}));
        assert_has(&found.unwrap(), "#save");
    }
}

#[test]
fn a_subscription_follows_the_app_and_leaves_messages_unread() {
    let home = Home::new();
    let mut client = Client::start(&home, &[]);
    // The second takes the place of the first.
    client.result("resources/subscribe", json!({"uri": MESSAGES}));
    client.result("resources/subscribe", json!({"uri": MESSAGES}));
    for text in ["first run", "second run"] {
        let app = App::start(&home, "notes");
        app.post(text);
        assert_eq!(client.notification(UPDATED)["uri"], MESSAGES);
        assert!(app.has_unread());
    }

    client.result("resources/unsubscribe", json!({"uri": MESSAGES}));
    let app = App::start(&home, "notes");
    app.post("unannounced");
    // Long enough for a subscription that lived on to find the app.
    let absent = json!({"id": "absent", "timeout_ms": 600});
    client.call("wait_for_element", absent).unwrap_err();
    assert_eq!(client.unclaimed, Vec::<Value>::new());
}

#[test]
fn a_listener_hears_of_each_message_until_the_input_ends() {
    let home = Home::new();
    let app = App::start(&home, "notes");
    let mut client = Client::spawn(&home, &[]);
    client.open(INLINE_VERSION, json!({}));
    let filter = json!({"resourceSubscriptions": ["gpui://apps", MESSAGES]});
    let listen = client.ask("subscriptions/listen", json!({"notifications": filter}));
    let accepted = client.notification("notifications/subscriptions/acknowledged");
    assert_eq!(
        accepted["notifications"]["resourceSubscriptions"],
        json!([MESSAGES])
    );
    for text in ["one", "two"] {
        app.post(text);
        let update = client.notification(UPDATED);
        assert_eq!(update["uri"], MESSAGES);
        assert_eq!(
            update["_meta"]["io.modelcontextprotocol/subscriptionId"],
            listen
        );
    }
    client.close_input();
    client.wait_for_exit();
    assert!(client.answer(listen)["result"].is_object());
    assert_eq!(client.unclaimed, Vec::<Value>::new());
}
