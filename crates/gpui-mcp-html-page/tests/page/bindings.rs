//! Properties that follow sources, and events that reach handlers.

use crate::app::App;
use gpui_mcp_html_page::Value;
use serde_json::json;
use std::{rc::Rc, sync::Arc, time::Duration};

#[test]
fn each_property_follows_its_source() {
    let cases = [
        (
            "<p id=x>old <b>text</b></p>",
            "Text",
            json!("<i>a</i>"),
            r#"text #x "<i>a</i>""#,
        ),
        (
            "<input id=x value=old>",
            "Value",
            json!(1.5),
            r#"textbox #x ="1.5""#,
        ),
        (
            "<input id=x type=range max=10>",
            "Value",
            json!(70),
            "slider #x =10",
        ),
        (
            "<progress id=x max=10></progress>",
            "Value",
            json!(7),
            "progressbar #x =7",
        ),
        (
            "<select id=x><option>A<option value=2>B</select>",
            "Value",
            json!(2),
            r#"combobox #x ="B""#,
        ),
        (
            "<input id=x type=radio value=b>",
            "Value",
            json!("b"),
            "radio #x checked",
        ),
        (
            "<input id=x type=checkbox>",
            "Checked",
            json!(1),
            "checkbox #x checked",
        ),
        (
            "<button id=x>B</button>",
            "Disabled",
            json!(true),
            r#"button #x "B" disabled"#,
        ),
        (
            "<button id=x>B</button>",
            r#"Attribute("aria-expanded")"#,
            json!(true),
            r#"button #x "B" expanded"#,
        ),
        (
            "<input id=x>",
            r#"Attribute("readonly")"#,
            json!(true),
            r#"textbox #x ="" read-only"#,
        ),
        (
            "<dialog id=x><h1>Hi</h1></dialog>",
            "Open",
            json!(true),
            r#"dialog #x "Hi""#,
        ),
    ];
    for (html, property, value, expected) in cases {
        let mut app = App::new(html, &[&format!("x {property} a.field")]);
        assert_ne!(
            app.find("x").map(|_| app.line("x")).as_deref(),
            Some(expected)
        );
        app.set("a", json!({ "field": value }));
        assert_eq!(app.line("x"), expected);
        assert_eq!(app.warnings(), [""; 0]);
    }
}

#[test]
fn visible_overrules_the_css_and_a_class_restyles() {
    let html =
        "<style>#x { display: flex !important } .on { color: red }</style><p id=x class=a>Hi</p>";
    let mut app = App::new(html, &["x Visible a", r#"x Class("on") b"#]);
    assert!(app.find("x").is_none());
    app.set("a", true);
    assert_eq!(app.red("body>p:0"), 0);
    app.set("b", true);
    assert_eq!(app.red("body>p:0"), 255);
}

#[test]
fn an_attribute_cannot_take_what_the_html_could_not() {
    let bindings = [r#"x Attribute("href") a"#];
    let mut app = App::with(
        "<a id=x>Go</a>",
        &bindings,
        json!({"a": "https://example.com/"}),
    );
    assert_eq!(app.run("click x"), r#"OpenLink("https://example.com/")"#);
    app.set("a", " JavaScript:alert(1)");
    assert_eq!(app.run("click x"), "");
    assert!(app.warnings()[0].starts_with("app.bindings.ron:2:64: warning: `href` was not set"));
}

#[test]
fn a_missing_field_is_reported_once() {
    let mut app = App::with(
        "<p id=x></p>",
        &["x Text a.titel"],
        json!({"a": {"title": 1}}),
    );
    app.set("a", json!({"title": 2}));
    assert_eq!(
        app.warnings(),
        [
            "app.bindings.ron:2:51: warning: `a.titel` is null, as there is no field `titel`; did you mean `title`?"
        ]
    );
}

#[test]
fn two_way_writes_and_obeys_while_one_way_leaves_edits_alone() {
    let html = "<input id=two><input id=one><p id=echo></p>";
    let bindings = ["two Value a TwoWay", "one Value b", "echo Text a"];
    let mut app = App::with(html, &bindings, json!({"a": "", "b": "b"}));
    app.run("click one; type x; click two; type hi");
    assert_eq!(app.line("echo"), r#"text #echo "hi""#);
    assert_eq!(
        (app.value("one"), &app.sources["b"]),
        ("bx".into(), &"b".into())
    );

    // A handler takes the keystroke back before any frame has shown it.
    app.page.input(gpui_mcp_html_page::Input::Paste("!".into()));
    app.set("a", "hi");
    assert_eq!(app.value("two"), "hi");
    app.set("b", "new");
    assert_eq!(app.value("one"), "new");
}

#[test]
fn a_number_is_written_as_a_number_and_keeps_its_spelling() {
    let mut app = App::new("<input id=x type=number>", &["x Value a TwoWay"]);
    app.run("click x; type -");
    assert_eq!(app.value("x"), "-");
    app.run("type 1.50");
    assert_eq!(
        (app.value("x"), &app.sources["a"]),
        ("-1.50".into(), &Value::from(-1.5))
    );
}

#[test]
fn radio_buttons_share_a_source_or_have_one_each() {
    let html = "<input id=x type=radio name=g value=1><input id=y type=radio name=g value=2>";
    let mut app = App::with(
        html,
        &["x Value a TwoWay", "y Value a TwoWay"],
        json!({"a": 1}),
    );
    app.run("click y");
    assert_eq!(app.sources["a"], 2.into());
    app.set("a", 1);
    assert_eq!(app.outline(), "radio #x checked\nradio #y");

    let mut app = App::with(
        html,
        &["x Checked a TwoWay", "y Checked b TwoWay"],
        json!({"a": true}),
    );
    app.run("click y");
    assert_eq!(
        [&app.sources["a"], &app.sources["b"]],
        [&false.into(), &true.into()]
    );
}

#[test]
fn events_reach_the_right_handlers() {
    let html = "<div id=row><span id=text>Row</span> <button id=own>A</button> <button id=plain>B</button>
        <button id=off disabled><b>C</b></button> <label><input id=tick type=checkbox> <i id=word>Word</i></label>
        <input id=field></div>";
    let bindings = [
        "row Click",
        "row DoubleClick",
        "row Input",
        "own Click",
        "off Click",
        "tick Change",
    ];
    for (script, expected) in [
        ("click text", "Click row"),
        ("click own", "Click own"),
        ("click plain", "Click row"),
        ("click off", ""),
        ("double off", ""),
        ("double text", "Click row, Click row, DoubleClick row"),
        ("click word", "Input row true, Change tick true"),
        ("key tab enter space", "Click own, Click own"),
        ("key shift-tab; type a", r#"Input row "a""#),
    ] {
        assert_eq!(App::new(html, &bindings).run(script), expected, "{script}");
    }
}

#[test]
fn a_field_reports_focus_keys_input_and_change_in_order() {
    let bindings = ["x Focus", "x Input", "x Change", "x Blur", "body KeyDown"];
    let mut app = App::new("<body id=body><input id=x><button>B</button>", &bindings);
    assert_eq!(
        app.run("key ctrl-shift-s"),
        r#"KeyDown body "ctrl-shift-s""#
    );
    assert_eq!(
        app.run("click x; type a; key tab"),
        r#"Focus x "", Input x "a", KeyDown body "tab", Change x "a", Blur x "a""#
    );
    app.run("click x; type b");
    app.environment.focused = false;
    app.frame();
    assert_eq!(app.run(""), r#"Change x "ab", Blur x "ab""#);
}

#[test]
fn an_unchanged_page_does_no_work() {
    let mut app = App::with(
        "<input id=x autofocus><p id=y></p>",
        &["y Text a"],
        json!({"a": [1]}),
    );
    let (first, description) = (app.frame(), app.page.describe());
    app.environment.now += Duration::from_secs(1);
    let second = app.set("a", vec![1]);
    assert!(Rc::ptr_eq(&first.items, &second.items));
    assert!(Arc::ptr_eq(&description, &app.page.describe()));
    assert_eq!(second.next_frame, None);
}

#[test]
fn a_view_transition_starts_when_a_named_element_is_affected() {
    let html = "<p id=above style='margin: 0'></p><p id=named style='view-transition-name: n'><b id=inner>x</b></p>
        <p id=below></p><input id=field>";
    for (binding, reduced, starts) in [
        ("inner Text a", false, true),
        ("above Text a", false, true),
        ("named Visible a", false, true),
        ("below Text a", false, false),
        ("field Value a", false, false),
        ("inner Text a", true, false),
    ] {
        let mut app = App::new(html, &[binding]);
        app.environment.reduced_motion = reduced;
        assert!(!app.frame().settling);
        assert_eq!(app.set("a", "new").settling, starts, "{binding}");
        app.environment.now += Duration::from_secs(1);
        assert_eq!(app.frame().next_frame, None);
    }
    let mut app = App::new(html, &[]);
    app.reload(&html.replace(">x<", ">y<"), &[]);
    assert!(app.frame().settling);
}
