//! What a binding document may say, and how it is refused.

use crate::app::{bundle, names};
use gpui_mcp_html_markup::Bundle;
use gpui_mcp_html_page::Compiled;

const HTML: &str = r#"<title id="title">T</title><template id="early"></template>
<button id="save">Save <b id="count"></b></button><input id="name"><input id="tick" type="checkbox">
<div id="box"></div><a id="link">x</a><progress id="bar"></progress>
<template id="row"><input id="cell"></template>"#;

fn faults(bundle: &Bundle) -> String {
    let diagnostics = Compiled::new(bundle, &names()).err().unwrap_or_default();
    Vec::from_iter(diagnostics.iter().map(ToString::to_string)).join("\n")
}

fn check_file(format: &str, text: impl AsRef<[u8]>, expected: &str) {
    let file = format!("app.bindings.{format}");
    let faults = faults(&Bundle::new().with("app.html", HTML).with(&file, text));
    assert_eq!(
        faults
            .replace(&format!("{file}:"), "")
            .replace(" error:", ""),
        expected
    );
}

#[test]
fn both_formats_are_read_as_editors_save_them() {
    let ron = r#"// A comment.
(version: 1, bindings: [
    Event(target: Id("save"), event: Click, handler: "on"),
    Property(target: Id("name"), property: Value, source: "a", mode: TwoWay),
])"#;
    let json = r#"{"bindings": [
  {"Event": {"target": {"Id": "s\u0061ve"}, "event": "Click", "handler": "on"}},
  {"Repeat": {"target": {"Id": "row"}, "source": "list", "key": "id"}},
  {"Property": {"target": {"Id": "cell"}, "property": {"Class": "x"}, "source": "item.x"}}
], "version": 1}"#;
    for (format, text) in [("ron", ron), ("json", json)] {
        check_file(format, text, "");
        check_file(
            format,
            format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")),
            "",
        );
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        check_file(format, [b"\xff\xfe", &*utf16].concat(), "");
        check_file(
            format,
            utf16,
            "1:1: the file is not UTF-8; save it as UTF-8",
        );
        check_file(format, text.replace(": 1", ": 1.0"), "");
        let fence = "1:1: the file is wrapped in a Markdown code fence; remove it";
        check_file(format, format!("```{format}\n{text}\n```"), fence);
        check_file(
            format,
            " \n",
            "1:1: the file is empty; it needs `version` and `bindings`",
        );
    }
}

#[test]
fn bad_ron_is_refused_at_its_place() {
    for (binding, expected) in [
        (
            r#"Evnt(target: Id("save"))"#,
            "2:1: `Evnt` is unknown here; did you mean `Event`?",
        ),
        (
            r#"Event(target: Id("save"), event: click, handler: "on")"#,
            "2:34: `click` is unknown here; did you mean `Click`?",
        ),
        (
            r#"Event(target: Id("save"), event: Click, handlr: "on")"#,
            "2:41: `handlr` is unknown here; did you mean `handler`?",
        ),
        (
            r#"Event(target: Id("save"), event: Click)"#,
            "2:39: `handler` is missing",
        ),
        (
            r#"Event(target: "save", event: Click, handler: "on")"#,
            r#"2:15: expected a word without quotes, as in `target: Id("save"), event: Click`"#,
        ),
        (
            r##"/* é😀 */ Event(target: Id("#save"), event: Click, handler: "onn")"##,
            "2:28: no element has the id `#save`; did you mean `save`?\n\
             2:61: the app has no handler `onn`; did you mean `on`?",
        ),
    ] {
        check_file(
            "ron",
            format!("(version: 1, bindings: [\n{binding}])"),
            expected,
        );
    }
    let later = "1:11: version 2 is unknown; this renderer reads version 1";
    check_file("ron", "(version: 2, bindings: [Later()])", later);
    check_file("ron", "(bindings: [])", "1:14: `version` is missing");
}

#[test]
fn bad_json_is_refused_at_its_place() {
    for (binding, expected) in [
        (
            r#"{"Event": {"target": {"Id": "save"}, "event": "Clik", "handler": "on"}}"#,
            "2:48: `Clik` is unknown here; did you mean `Click`?",
        ),
        (
            r#"{"Event": {"target": {"Id": "sav"}, "event": "Click", "handler": "on"}}"#,
            "2:29: no element has the id `sav`; did you mean `save`?",
        ),
        ("// Why", "2:1: JSON has no comments"),
        (
            r#"{"Event": {"target": {"Id": "save", "Tag": "b"}}}"#,
            r#"2:34: a binding, a target or a property is an object with exactly one key, as in {"Id": "save"}"#,
        ),
    ] {
        check_file(
            "json",
            format!("{{\"version\": 1, \"bindings\": [\n{binding}]}}"),
            expected,
        );
    }
}

#[test]
fn a_bundle_has_one_binding_document() {
    let both = bundle(HTML, &[]).with("app.bindings.json", "{}");
    assert!(faults(&both).ends_with("keep one of the two"));
}

#[test]
fn what_cannot_work_is_refused() {
    let cases: &[(&[&str], &str)] = &[
        (
            &["save Click", "save Click"],
            "`save` already has a `Click` binding",
        ),
        (
            &["box Text a", "box Text b"],
            "`box` already has a `Text` binding",
        ),
        (
            &["row Repeat a", "row Repeat b"],
            "`row` already has a `Repeat` binding",
        ),
        (
            &["box Submit"],
            "`Submit` needs a <form>, but `box` is <div>",
        ),
        (
            &["box Change"],
            "`Change` needs a control, or an element around one",
        ),
        (
            &["box Focus"],
            "`Focus` needs a control, a link or an element with `tabindex`",
        ),
        (&["box Close"], "`Close` needs a <dialog>"),
        (&["box Open a"], "`Open` needs a <details> or a <dialog>"),
        (&["box Disabled a"], "`Disabled` needs a control"),
        (&["early Repeat a"], "put it inside <body>"),
        (&["box Repeat a"], "`Repeat` needs a <template>"),
        (&["title Text a"], "`Text` needs an element that is shown"),
        (
            &["name Text a"],
            "a field has `Value`, but `name` is <input>",
        ),
        (
            &["tick Value a"],
            r#"a checkbox has `Checked`, but `tick` is <input type="checkbox">"#,
        ),
        (
            &["name Checked a"],
            "`Checked` needs a checkbox or a radio button",
        ),
        (
            &["name Value lst"],
            "the app has no source `lst`; did you mean `list`?",
        ),
        (
            &["name Value zzz"],
            "known are `a`, `b`, `computed`, `list`",
        ),
        (&["name Value a."], "`a.` has a dot with no field after it"),
        (
            &["name Value item.x"],
            "`item` has a meaning only inside a repeated <template>",
        ),
        (
            &["name Value computed.x TwoWay"],
            "`TwoWay` cannot write `computed`",
        ),
        (
            &["cell Value item.x TwoWay", "row Repeat computed"],
            "`TwoWay` cannot write `computed`",
        ),
        (
            &["box Text a TwoWay"],
            "the user cannot change `Text` of <div>",
        ),
        (
            &["bar Value a TwoWay"],
            "the user cannot change `Value` of <progress>",
        ),
        (
            &["cell Value a"],
            "`cell` is inside a <template> that has no `Repeat` binding",
        ),
        (
            &["count Text a", "save Text b"],
            "`count` is inside `save`, whose `Text` binding replaces it",
        ),
        (&[r#"box Class(".on") a"#], "`Class` takes one class"),
        (
            &[r#"box Attribute("onclick") a"#],
            "documents have no scripts",
        ),
        (
            &[r#"box Attribute("OnClick") a"#],
            "only lower-case letters",
        ),
        (
            &[r#"link Attribute("xlink:href") a"#],
            "only lower-case letters",
        ),
        (
            &[r#"name Attribute("type") a"#],
            "it decides what the element is",
        ),
        (&[r#"name Attribute("value") a"#], "use `Value`"),
        (
            &[r#"box Attribute("id") a"#],
            "bindings and agents rely on ids",
        ),
    ];
    for (bindings, expected) in cases {
        let faults = faults(&bundle(HTML, bindings));
        assert!(faults.contains(expected), "{bindings:?}: {faults}");
        assert_eq!(faults.lines().count(), 1, "{bindings:?}: {faults}");
    }
}

#[test]
fn markup_that_will_do_nothing_gets_a_warning() {
    let html =
        "<my-char></my-char>\n<label for=nme>Name</label>\n<button command=show-model></button>";
    let compiled = Compiled::new(&bundle(html, &[]), &names()).unwrap();
    assert_eq!(
        Vec::from_iter(compiled.warnings().iter().map(ToString::to_string)),
        [
            "app.html:1:1: warning: the app has no component `my-char`; did you mean `my-chart`?",
            "app.html:3:1: warning: the command `show-model` is not supported; did you mean `show-modal`?",
            "app.html:2:1: warning: `for` names `nme`, but no element has that id",
        ]
    );
}

#[test]
fn the_example_in_the_manual_compiles() {
    let manual = include_str!("../../../../docs/bindings.md");
    let block = |language: &str| {
        let after = manual.split_once(&format!("```{language}")).unwrap().1;
        after.split_once("```").unwrap().0
    };
    let mut names = names();
    names
        .handlers
        .extend(["add_task".into(), "remove_task".into()]);
    names
        .sources
        .extend([("draft".into(), true), ("tasks".into(), true)]);
    for format in ["ron", "json"] {
        let bundle = Bundle::new().with("app.html", block("html"));
        let bundle = bundle.with(format!("app.bindings.{format}"), block(format));
        assert_eq!(Compiled::new(&bundle, &names).unwrap().warnings(), []);
    }
}
