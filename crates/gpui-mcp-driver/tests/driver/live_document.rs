//! Reading and previewing the sources of an HTML interface.

use crate::peer::Desk;
use gpui_mcp_protocol::{
    ChangedLines, GetLiveDocument, LiveDocument, PreviewLiveDocument, Previewed, SourceDiagnostic,
    SourceFile, limits,
};
use serde_json::json;

fn diagnostic(error: bool) -> SourceDiagnostic {
    SourceDiagnostic {
        error,
        file: "app.css".into(),
        line: 3,
        column: 7,
        message: "no\nfloat".into(),
        times: 1,
        ..SourceDiagnostic::default()
    }
}

fn source(file: &str, text: &str) -> SourceFile {
    SourceFile {
        file: file.into(),
        text: text.into(),
        previewed: false,
    }
}

#[test]
fn a_source_comes_whole_or_with_the_way_to_get_it() {
    let (desk, peer) = Desk::showing("text 'Hi'");
    let css = "a".repeat(30_000);
    peer.reply::<GetLiveDocument>(LiveDocument {
        revision: 4,
        html: source("app.html", "<p id=\"a\">\n"),
        css: source("app.css", &css),
        bindings: source("app.ron", "()"),
        others: Vec::new(),
        diagnostics: vec![diagnostic(false)],
    });
    let expected = r#"
        live document revision=4
        html app.html "<p id=\"a\">\n"
        css app.css is left out; ask with only=css and max_bytes=30763
        bindings_ron app.ron "()"
          warning app.css:3:7 "no\nfloat""#;
    desk.check("get_live_document", json!({}), expected);
    let arguments = json!({"only": "css", "max_bytes": 30763, "format": "json"});
    let given: serde_json::Value = desk.call("get_live_document", arguments).parse().unwrap();
    assert_eq!((&given["css"], given.get("html")), (&json!(css), None));
}

#[test]
fn a_preview_gives_its_changes_or_why_it_was_refused() {
    let (desk, peer) = Desk::showing("text 'Hi'");
    let check = |css: Option<&str>, expected| {
        let arguments = json!({"expected_revision": 4, "css": css});
        desk.check("preview_live_document", arguments, expected);
    };
    peer.reply::<GetLiveDocument>(LiveDocument::default());
    peer.reply::<PreviewLiveDocument>(Previewed {
        refused: false,
        revision: 5,
        diagnostics: vec![diagnostic(false)],
        changed: vec![ChangedLines {
            file: "app.css".into(),
            line: 3,
            removed: 1,
            added: 2,
        }],
    });
    let expected = r#"
        previewing revision=5
          app.css:3 1 line became 2
          warning app.css:3:7 "no\nfloat"
        nothing changed"#;
    check(Some(""), expected);
    peer.reply::<PreviewLiveDocument>(Previewed {
        refused: true,
        revision: 4,
        diagnostics: vec![diagnostic(true)],
        changed: Vec::new(),
    });
    let refused = r#"
        invalid_argument: the edit was refused, and the document stays at revision=4
          error app.css:3:7 "no\nfloat""#;
    check(Some(&"\"".repeat(limits::DOCUMENT_BYTES)), refused);
    check(
        Some(&"x".repeat(limits::DOCUMENT_BYTES + 1)),
        "limit: the texts have 786433 bytes together, and may have 786432; nothing was changed",
    );
    check(
        None,
        "invalid_argument: give `edits`, `html`, `css` or `bindings_ron`",
    );
}

#[test]
fn any_text_file_is_named_and_can_be_read() {
    let (desk, peer) = Desk::showing("text 'Hi'");
    let theme = SourceFile {
        previewed: true,
        ..source("theme.css", "p {}")
    };
    peer.reply::<GetLiveDocument>(LiveDocument {
        others: vec![source("logo.svg", ""), theme],
        ..LiveDocument::default()
    });
    let all = desk.call("get_live_document", json!({}));
    assert!(
        all.contains("\nother files, for `only`: logo.svg, theme.css\n"),
        "{all}"
    );
    let expected = r#"
        live document revision=0
        text theme.css "p {}"
        previewed, not saved: theme.css"#;
    desk.check("get_live_document", json!({"only": "theme.css"}), expected);
}

#[test]
fn an_edit_tells_only_the_warnings_that_are_new() {
    let (desk, peer) = Desk::showing("text 'Hi'");
    let warning = |message: &str, line, unused| SourceDiagnostic {
        message: message.into(),
        line,
        unused,
        ..diagnostic(false)
    };
    peer.reply::<GetLiveDocument>(LiveDocument {
        diagnostics: vec![
            warning("moved", 1, false),
            warning("twice", 2, false),
            warning("now used", 3, true),
        ],
        ..LiveDocument::default()
    });
    let twice = SourceDiagnostic {
        times: 2,
        also: vec![9],
        ..warning("twice", 2, false)
    };
    let mut diagnostics = vec![
        warning("moved", 5, false),
        twice,
        warning("now used", 3, false),
    ];
    diagnostics.extend((0..5).map(|n| warning(&format!("reset {n}"), 20, true)));
    peer.reply::<PreviewLiveDocument>(Previewed {
        revision: 5,
        diagnostics,
        ..Previewed::default()
    });
    let edits = json!([{"file": "app.css", "old": "a", "new": ""}]);
    let expected = r#"
        previewing revision=5
          warning app.css:2:7 "twice" 2 times, also at line 9
          warning app.css:3:7 "now used"
          warning app.css:20:7 "reset 0" (unused on this page)
          warning app.css:20:7 "reset 1" (unused on this page)
          warning app.css:20:7 "reset 2" (unused on this page)
          … and 2 more warnings about CSS that is unused on this page
          still 1 earlier warning, in get_live_document
        nothing changed"#;
    desk.check(
        "preview_live_document",
        json!({"expected_revision": 4, "edits": edits}),
        expected,
    );
}
