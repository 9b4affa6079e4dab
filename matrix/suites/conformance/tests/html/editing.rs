//! The showcase edited while it runs: by saving its files, and by preview.

use crate::stage::Stage;
use gpui_mcp_conformance::*;
use std::fs;

const SIDEBAR: &str = "--side: #ececf7";

#[track_caller]
fn replaced(text: &str, from: &str, to: &str) -> String {
    text.has(from).replace(from, to)
}

fn document(stage: &Stage) -> Value {
    stage.json("get_live_document", json!({}))
}

fn revision(stage: &Stage) -> u64 {
    document(stage)["revision"].as_u64().unwrap()
}

fn sidebar_color(stage: &Stage) -> [u8; 3] {
    stage.color_at(4., 300.)
}

fn heading_becomes(stage: &Stage, text: &str) {
    stage.ok("wait_for_state", json!({"id": "heading", "text": text}));
}

/// Ticks a task, scrolls the list, and leaves the caret inside a half-typed title.
fn leave_traces(stage: &Stage) -> impl Fn() {
    stage.set_value("task-2/done", true);
    stage.ok("wait_for_rest", json!({}));
    let top = stage.bounds("task-4")[1];
    stage.ok("scroll", json!({"id": "tasks", "delta_y": 90}));
    stage.ok(
        "type_text",
        json!({"id": "draft", "text": "Half a thought"}),
    );
    stage.press("left left");
    move || {
        assert_eq!(stage.bounds("task-4")[1], top - 90.);
        stage.shows("draft", json!({"value": "Half a thought", "focused": true}));
        let text = stage.json("get_text_info", json!({"id": "draft"}));
        assert_eq!(text["caret"], 12);
        stage.shows("task-2/done", json!({"checked": true}));
        assert_eq!(stage.command("tasks", json!({}))[1][2], true);
    }
}

#[test]
fn saving_reloads_and_keeps_what_the_user_did() {
    let stage = Stage::showcase();
    let traces_remain = leave_traces(&stage);
    let (first, html) = (revision(&stage), stage.read("app.html"));

    stage.write("app.html", &replaced(&html, "Launch week", "Saved"));
    heading_becomes(&stage, "Saved");
    traces_remain();
    assert!(revision(&stage) > first);

    // Twice, since a watch on the file itself would end with the first.
    for heading in ["Renamed", "Renamed again"] {
        stage.write(".app.html.tmp", &replaced(&html, "Launch week", heading));
        fs::rename(stage.file(".app.html.tmp"), stage.file("app.html")).unwrap();
        heading_becomes(&stage, heading);
    }

    // As Vim saves: the old file moves away, and for a moment there is none.
    let css = replaced(&stage.read("app.css"), SIDEBAR, "--side: #00ff00");
    fs::rename(stage.file("app.css"), stage.file("app.css~")).unwrap();
    stage.write("app.css", &css);
    fs::remove_file(stage.file("app.css~")).unwrap();
    eventually("the new colour", || sidebar_color(&stage) == [0, 255, 0]);
    traces_remain();

    stage.ok("type_text", json!({"text": "!\n"}));
    assert_eq!(stage.command("tasks", json!({}))[0][0], "Half a thoug!ht");
}

#[test]
fn a_broken_save_leaves_the_last_good_interface() {
    let stage = Stage::showcase();
    let traces_remain = leave_traces(&stage);
    let color = sidebar_color(&stage);
    for (file, from, to, says) in [
        ("app.html", "<h1 ", "<script></script><h1 ", "script"),
        ("app.html", "<h1 ", r#"<h1 onclick="go()" "#, "onclick"),
        (
            "app.css",
            "#percent { font-size: 32px; }",
            "#percent {",
            "{",
        ),
        ("app.bindings.ron", r#""tick""#, r#""tock""#, "tock"),
        ("app.bindings.ron", r#""query")"#, r#""qeury")"#, "qeury"),
    ] {
        let (good, before) = (stage.read(file), revision(&stage));
        let line = 1 + good.lines().position(|line| line.contains(from)).unwrap();
        stage.write(file, &replaced(&good, from, to));
        let is_it = |it: &Value| {
            let place = it["error"] == true && it["file"] == file && it["line"] == line;
            place && it["message"].as_str().unwrap().contains(says)
        };
        eventually(&format!("an error at {file}:{line}"), || {
            let found = document(&stage)["diagnostics"].take();
            found.as_array().unwrap().iter().any(is_it)
        });
        assert_eq!((revision(&stage), sidebar_color(&stage)), (before, color));
        traces_remain();

        stage.write(file, &good);
        eventually("the error to go", || {
            document(&stage)["diagnostics"] == json!([])
        });
    }
    traces_remain();
}

#[test]
fn a_preview_applies_whole_or_not_at_all() {
    const PREVIEW: &str = "preview_live_document";
    let stage = Stage::showcase();
    let traces_remain = leave_traces(&stage);
    let files = || ["app.html", "app.css", "app.bindings.ron"].map(|name| stage.read(name));
    let ([html, css, bindings], first) = (files(), document(&stage));
    let sources = ["html", "css", "bindings_ron"].map(|name| first[name].as_str().unwrap());
    assert_eq!(files(), sources);

    let green = replaced(&css, SIDEBAR, "--side: #00ff00");
    let renamed = replaced(&html, r#"id="clear-done""#, r#"id="tidy""#);
    let rebound = replaced(&bindings, r#"Id("clear-done")"#, r#"Id("tidy")"#);
    let edit = |revision: u64, mut sources: Value| {
        sources["expected_revision"] = revision.into();
        sources
    };
    let (now, color) = (revision(&stage), sidebar_color(&stage));
    let huge = format!("{green}/*{}*/", " ".repeat(768 * 1024));
    for (revision, sources, code, says) in [
        (now + 1, json!({"css": green}), "stale_revision", "revision"),
        (now, json!({"css": huge}), "limit", "786432"),
        (
            now,
            json!({"css": green, "html": renamed}),
            "invalid_argument",
            "app.bindings.ron:",
        ),
        (
            now,
            json!({"css": green, "html": "<div>".repeat(100_000)}),
            "invalid_argument",
            "app.html:",
        ),
    ] {
        let mut call = edit(revision, sources);
        call["timeout_ms"] = WAIT_MS.into();
        stage.err(PREVIEW, call, code).has(says);
        assert_eq!(document(&stage), first);
        assert_eq!(sidebar_color(&stage), color);
    }

    let css = format!("{green}\nh1 {{ colr: red }}");
    let all = json!({"html": renamed, "css": css, "bindings_ron": rebound});
    let reply = stage.ok(PREVIEW, edit(now, all));
    reply.has("#tidy").line_with("warning app.css:").has("colr");
    assert_eq!(sidebar_color(&stage), [0, 255, 0]);
    assert_eq!(document(&stage)["html"], renamed);
    traces_remain();
    assert_eq!(files(), sources);
    stage.err(PREVIEW, edit(now, json!({"css": ""})), "stale_revision");
    stage.click("tidy");
    stage.shows("count-all", json!({"name": "5"}));

    // A preview ends with a save of its own file, or of one that it cannot go with.
    stage.write("app.html", &replaced(&html, "Launch week", "Saved"));
    heading_becomes(&stage, "Saved");
    assert_eq!(sidebar_color(&stage), [0, 255, 0]);
    let told = stage.ok("get_live_document", json!({"only": "bindings_ron"}));
    told.has("previewed, not saved: app.css");
    told.line_with("warning app.html:").has("discarded");
    told.line_with("warning app.bindings.ron:").has("discarded");
}

#[test]
fn edits_replace_a_text_in_any_file_and_outlast_the_saves_of_others() {
    const PREVIEW: &str = "preview_live_document";
    let stage = Stage::showcase();
    let first = revision(&stage);
    stage.write("more.css", "/* Nothing yet. */");
    eventually("the new file", || revision(&stage) > first);
    let edit = |edits: Value| json!({"expected_revision": revision(&stage), "edits": edits});
    let change = |file, old, new| json!({"file": file, "old": old, "new": new});

    let missing = edit(json!([change("app.html", SIDEBAR, "")]));
    let refusal = stage.err(PREVIEW, missing, "invalid_argument");
    refusal.has("but it is in app.css");
    let edits = json!([
        change(
            "more.css",
            "/* Nothing yet. */",
            "h1 { font-family: Nowhere !important }"
        ),
        change(
            "app.html",
            "<h1 ",
            "<link rel=stylesheet href=more.css><h1 "
        ),
    ]);
    let reply = stage.ok(PREVIEW, edit(edits));
    reply
        .line_with("warning more.css:1")
        .has("`Nowhere` is not installed");

    let green = replaced(&stage.read("app.css"), SIDEBAR, "--side: #00ff00");
    stage.write("app.css", &green);
    eventually("the new colour", || sidebar_color(&stage) == [0, 255, 0]);
    let more = stage.ok("get_live_document", json!({"only": "more.css"}));
    more.has("Nowhere !important")
        .has("previewed, not saved: app.html, more.css");
}

#[test]
fn a_pause_or_a_read_only_server_previews_nothing() {
    const PREVIEW: &str = "preview_live_document";
    let stage = Stage::showcase();
    let (first, color) = (document(&stage), sidebar_color(&stage));
    let green = replaced(&stage.read("app.css"), SIDEBAR, "--side: #00ff00");
    let edit = json!({"expected_revision": first["revision"], "css": green});

    let reader = stage.desk.server(&["--read-only"]);
    reader.err(PREVIEW, edit.clone(), "denied");
    stage.desk.cli(&["pause"]);
    stage.err(PREVIEW, edit.clone(), "denied");
    assert_eq!((document(&stage), sidebar_color(&stage)), (first, color));

    stage.desk.cli(&["resume"]);
    stage.ok(PREVIEW, edit);
    assert_eq!(sidebar_color(&stage), [0, 255, 0]);
}

/// The first reply that holds `news`, of a tool that has nothing to do with the document.
fn told(stage: &Stage, news: &str) -> String {
    let mut reply = String::new();
    eventually(news, || {
        reply = stage.ok("list_windows", json!({}));
        reply.contains(news)
    });
    reply
}

#[test]
fn a_refused_save_and_a_lost_preview_are_told_once_by_any_tool() {
    let stage = Stage::showcase();
    let html = stage.read("app.html");
    stage.write(
        "app.html",
        &replaced(&html, "<h1 ", "<script></script><h1 "),
    );
    told(&stage, "a save was refused")
        .has("app.html:")
        .has("<script>");
    assert!(!stage.ok("list_windows", json!({})).contains("refused"));
    stage.write("app.html", &html);
    told(&stage, "a later save has no errors");

    let edits = json!([{"file": "app.html", "old": "Launch week", "new": "Previewed"}]);
    let preview = json!({"expected_revision": revision(&stage), "edits": edits});
    stage.ok("preview_live_document", preview);
    stage.write("app.html", &replaced(&html, "Launch week", "Saved"));
    told(&stage, "a preview was lost")
        .has("app.html")
        .has("saved with other content");
    heading_becomes(&stage, "Saved");
}
