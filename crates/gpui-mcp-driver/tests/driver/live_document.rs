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
    }
}

#[test]
fn a_source_comes_whole_or_with_the_way_to_get_it() {
    let (desk, peer) = Desk::showing("text 'Hi'");
    let source = |file: &str, text: &str| SourceFile {
        file: file.into(),
        text: text.into(),
    };
    let css = "a".repeat(30_000);
    peer.reply::<GetLiveDocument>(LiveDocument {
        revision: 4,
        html: source("app.html", "<p id=\"a\">\n"),
        css: source("app.css", &css),
        bindings: source("app.ron", "()"),
        diagnostics: vec![diagnostic(false)],
    });
    let expected = r#"
        live document revision=4
        html app.html "<p id=\"a\">\n"
        css app.css is left out; ask with only=css and max_bytes=30728
        bindings_ron app.ron "()"
          warning app.css:3:7 "no\nfloat""#;
    desk.check("get_live_document", json!({}), expected);
    let arguments = json!({"only": "css", "max_bytes": 30728, "format": "json"});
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
        "limit: the sources have 786433 bytes together, and may have 786432; nothing was changed",
    );
    check(
        None,
        "invalid_argument: give `html`, `css` or `bindings_ron`",
    );
}
