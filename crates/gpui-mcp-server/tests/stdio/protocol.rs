//! MCP itself: versions, errors, bad input and resources.

use crate::{client::*, home::*, stand_in::App};
use serde_json::{Value, json};

#[test]
fn every_version_lists_and_calls_tools() {
    let home = Home::new();
    let _app = App::start(&home, "notes");
    for version in HANDSHAKE_VERSIONS.into_iter().chain([INLINE_VERSION]) {
        let mut client = Client::spawn(&home, &[]);
        let server = client.open(version, json!({}));
        let inline = version == INLINE_VERSION;
        if inline {
            assert_has(&server["supportedVersions"].to_string(), version);
        } else {
            assert_eq!(server["protocolVersion"], version);
        }
        let tasks = &server["capabilities"]["extensions"]["io.modelcontextprotocol/tasks"];
        assert_eq!(tasks.is_object(), inline, "{version}");
        assert_has(server["instructions"].as_str().unwrap(), "batch");
        assert!(
            client
                .tools()
                .iter()
                .any(|tool| tool["name"] == "list_apps")
        );
        assert_has(&client.call("list_apps", json!({})).unwrap(), "notes");
    }
}

#[test]
fn a_probe_may_come_before_the_handshake() {
    let home = Home::new();
    let mut client = Client::spawn(&home, &[]);
    client.error("server/discover", json!({}));
    client.open(INLINE_VERSION, json!({}));
    let server = client.open("1999-01-01", json!({}));
    assert_eq!(server["protocolVersion"], "2025-11-25");
    assert!(!client.tools().is_empty());
}

#[test]
fn unlisted_tools_are_called_by_name_and_listed_on_request() {
    let home = Home::new();
    let _app = App::start(&home, "notes");
    let lists_ping = |client: &mut Client| client.tools().iter().any(|tool| tool["name"] == "ping");
    let mut client = Client::start(&home, &[]);
    assert!(!lists_ping(&mut client));
    assert_has(&client.call("ping", Value::Null).unwrap(), "notes");
    assert!(lists_ping(&mut Client::start(&home, &["--tools", "all"])));
}

#[test]
fn a_failed_call_is_a_result_that_starts_with_its_code() {
    let home = Home::new();
    let mut client = Client::start(&home, &[]);
    let mut check = |tool, arguments, code: &str, hint| {
        let error = client.call(tool, arguments).unwrap_err();
        assert!(error.starts_with(code), "{error}");
        assert_has(&error, hint);
    };
    check("ping", json!({}), "no_app: ", "launch_app");
    let _app = App::start(&home, "notes");
    check("ping", json!({"fromat": 1}), "invalid_argument: ", "format");
    check(
        "get_element",
        json!({"id": "sav", "timeout_ms": 0}),
        "not_found: ",
        "#save",
    );
}

#[test]
fn an_unknown_tool_is_a_protocol_error_with_a_suggestion() {
    let home = Home::new();
    let mut client = Client::start(&home, &["--audit-log", "audit.jsonl"]);
    let error = client.error("tools/call", json!({"name": "list_app"}));
    assert_eq!(error["code"], -32602);
    assert_has(error["message"].as_str().unwrap(), "`list_apps`");
    let log = std::fs::read_to_string(home.file("audit.jsonl")).unwrap();
    assert_has(&log, r#""tool":"list_app""#);
}

#[test]
fn each_reply_names_its_app_while_several_run() {
    let home = Home::new();
    let notes = App::start(&home, "notes");
    let mut client = Client::start(&home, &[]);
    let target_id = &notes.record.target_id;
    assert!(
        !client
            .call("get_ui_tree", json!({}))
            .unwrap()
            .contains("notes")
    );

    let _mail = App::start(&home, "mail");
    let name = format!("\nin app notes target_id={target_id}");
    let tree = client.call("get_ui_tree", json!({"app": "notes"}));
    assert_has(&tree.unwrap(), &name);
    let absent = json!({"app": "notes", "id": "absent", "timeout_ms": 0});
    assert_has(&client.call("get_element", absent).unwrap_err(), &name);
    let windows = client.call("list_windows", json!({"app": "notes", "format": "json"}));
    let windows: Value = serde_json::from_str(&windows.unwrap()).unwrap();
    assert_eq!(windows["target_id"], **target_id);
}

#[test]
fn a_change_of_the_resource_list_is_announced() {
    const CHANGED: &str = "notifications/resources/list_changed";
    for version in ["2025-11-25", INLINE_VERSION] {
        let home = Home::new();
        let app = App::start(&home, "notes");
        let mut client = Client::spawn(&home, &[]);
        let server = client.open(version, json!({}));
        assert_eq!(server["capabilities"]["resources"]["listChanged"], true);
        if version == INLINE_VERSION {
            let wanted = json!({"notifications": {"resourcesListChanged": true}});
            client.ask("subscriptions/listen", wanted);
        } else {
            client.result("resources/list", json!({}));
        }
        app.wait_until_asked("GetResources");
        app.publish("outline");
        client.notification(CHANGED);
        let listed = client.result("resources/list", json!({})).to_string();
        assert_has(&listed, "gpui://apps/notes/outline");
        drop(app);
        client.notification(CHANGED);
    }
}

#[test]
fn a_tool_that_writes_a_file_has_no_read_only_hint() {
    let home = Home::new();
    let tools = Client::start(&home, &["--tools", "all"]).tools();
    let writers = tools.iter().filter(|tool| {
        let name = tool["name"].as_str().unwrap();
        name.contains("video") || ["expect_screenshot", "expect_tree", "save_flow"].contains(&name)
    });
    let hints: Vec<_> = writers
        .map(|tool| &tool["annotations"]["readOnlyHint"])
        .collect();
    assert_eq!(
        hints,
        vec![false; if cfg!(feature = "video") { 6 } else { 3 }]
    );
}

#[test]
fn the_audit_log_is_not_added_to_another_kind_of_file() {
    let home = Home::new();
    std::fs::write(home.file("notes.txt"), "Mine\n").unwrap();
    let call = |log| home.run(&["call", "list_apps", "--audit-log", log]);
    assert_has(&call("notes.txt").failure(), "is not an audit log");
    assert_eq!(std::fs::read(home.file("notes.txt")).unwrap(), b"Mine\n");
    call("audit.jsonl").success();
    call("audit.jsonl").success();
    let log = std::fs::read_to_string(home.file("audit.jsonl")).unwrap();
    assert_eq!(log.lines().count(), 2);
}

#[test]
fn a_server_that_tried_to_launch_takes_no_other_app_unless_told_to() {
    let broken = "version = 1\n[apps.notes]\ncommand = ['./absent']\n";
    for (config, flags, tool, arguments) in [
        (Some(broken), &[][..], "launch_app", json!({})),
        (Some(broken), &["--read-only"], "launch_app", json!({})),
        (Some(broken), &[], "run_flow", json!({"name": "absent"})),
        (None, &[], "launch_app", json!({})),
    ] {
        let home = Home::new();
        if let Some(config) = config {
            std::fs::write(home.file("gpui-mcp.toml"), config).unwrap();
        }
        let other = App::start(&home, "notes");
        let mut client = Client::start(&home, flags);
        client.call(tool, arguments).unwrap_err();
        let refusal = client.call("get_ui_tree", json!({})).unwrap_err();
        assert!(refusal.starts_with("no_app: "), "{refusal}");
        assert!(!other.was_asked("Hello"));

        let choice = json!({"target_id": other.record.target_id});
        client.call("select_app", choice).unwrap();
        assert_has(&client.call("get_ui_tree", json!({})).unwrap(), "#save");
        drop(other);
        let twin = App::start(&home, "notes");
        client.call("get_ui_tree", json!({})).unwrap_err();
        assert!(!twin.was_asked("Hello"));
    }
}

#[test]
fn bad_lines_get_errors_and_the_server_keeps_serving() {
    let huge = vec![b'x'; 9 << 20];
    let deep = vec![b'['; 100_000];
    let cases: [(&[u8], Value, i64, &str); 9] = [
        (b"{oops", Value::Null, -32700, "column 2"),
        (b"\"\xff\"", Value::Null, -32700, "not JSON"),
        (&deep, Value::Null, -32700, "not JSON"),
        (&huge, Value::Null, -32600, "limit"),
        (b"[]", Value::Null, -32600, "one object"),
        (b"7", Value::Null, -32600, "one object"),
        (
            br#"{"id": "a", "method": "ping"}"#,
            json!("a"),
            -32600,
            "jsonrpc",
        ),
        (
            br#"{"jsonrpc": "2.0", "id": "b"}"#,
            json!("b"),
            -32600,
            "method",
        ),
        (
            br#"{"jsonrpc": "2.0", "id": 0.5, "method": "ping"}"#,
            json!(0.5),
            -32600,
            "integer",
        ),
    ];
    let home = Home::new();
    let mut client = Client::spawn(&home, &[]);
    for opened in [false, true] {
        for (line, id, code, hint) in &cases {
            client.write_line(line);
            let answer = client.next(|_| true);
            assert_eq!(
                (&answer["id"], &answer["error"]["code"]),
                (id, &json!(code))
            );
            assert_ne!(answer.get("id"), Some(&Value::Null));
            assert_has(answer["error"]["message"].as_str().unwrap(), hint);
        }
        client.write_line(b" \r");
        client.write_line(br#"{"jsonrpc": "2.0", "id": 99, "result": {}}"#);
        client.notify("notifications/unheard_of", json!({}));
        if !opened {
            client.open("2025-11-25", json!({}));
        }
    }
    assert_eq!(client.error("no/such", json!({}))["code"], -32601);
    assert_eq!(client.error("tools/call", json!({}))["code"], -32602);
    client.write_line(b"\xef\xbb\xbf{\"jsonrpc\": \"2.0\", \"id\": 70, \"method\": \"ping\"}\r");
    assert_eq!(client.answer(70)["result"], json!({}));
    client.call("list_apps", json!({})).unwrap();
    assert_eq!(client.unclaimed, Vec::<Value>::new());
}

#[test]
fn resources_are_listed_and_read() {
    let home = Home::new();
    let _app = App::start(&home, "notes");
    let mut client = Client::start(&home, &[]);
    let listed = client.result("resources/list", json!({})).to_string();
    assert_has(&listed, "gpui://apps");

    let read = client.result("resources/read", json!({"uri": "gpui://apps"}));
    assert_eq!(read["contents"][0]["mimeType"], "application/json");
    let apps: Value = serde_json::from_str(read["contents"][0]["text"].as_str().unwrap()).unwrap();
    assert_eq!(apps["apps"][0]["app_id"], "notes");

    let missing = client.error("resources/read", json!({"uri": "gpui://nothing"}));
    assert_eq!(missing["code"], -32002);
    let still = client.error("resources/subscribe", json!({"uri": "gpui://apps"}));
    assert_has(&still.to_string(), "gpui://messages");
}

#[test]
fn flags_reach_the_session() {
    let home = Home::new();
    let (notes, _mail) = (App::start(&home, "notes"), App::start(&home, "mail"));
    let record = home.discovery().record_path(&notes.record.target_id);
    for flags in [
        ["--app-id", "notes"],
        ["--endpoint", record.to_str().unwrap()],
    ] {
        let answer = Client::start(&home, &flags).call("ping", json!({}));
        assert_has(&answer.unwrap(), "notes");
    }

    let mut client = Client::start(&home, &["--read-only", "--audit-log", "audit.jsonl"]);
    let click = client.call("click_element", json!({"id": "save", "app": "notes"}));
    assert_has(&click.unwrap_err(), "denied: ");
    assert!(!notes.was_asked("Perform"));
    let log = std::fs::read_to_string(home.file("audit.jsonl")).unwrap();
    assert_has(&log, r#""outcome":"denied""#);
}
