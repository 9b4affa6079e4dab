//! Editing text.

use crate::app::App;
use gpui_mcp_html_markup::geometry::Point;
use gpui_mcp_html_page::Input;

/// The focused field's text, with `|` for the caret or brackets around the selection.
fn shown(app: &App) -> String {
    let state = app.page.text_state().unwrap();
    let units: Vec<u16> = state.text.encode_utf16().collect();
    let (start, end) = (state.selection.start, state.selection.end);
    let [before, within, after] =
        [&units[..start], &units[start..end], &units[end..]].map(String::from_utf16_lossy);
    match within.is_empty() {
        true => format!("{before}|{after}"),
        false => format!("{before}[{within}]{after}"),
    }
}

fn check(html: &str, cases: &[(&str, &str)]) {
    for (script, expected) in cases {
        let mut app = App::new(html, &[]);
        app.run(script);
        assert_eq!(shown(&app), *expected, "{script}");
    }
}

#[test]
fn keys_move_select_and_delete() {
    check(
        "<input autofocus value='one two.three 👩‍👩‍👧é'>",
        &[
            ("key right shift-right shift-right", "o[ne] two.three 👩‍👩‍👧é"),
            ("key shift-end left", "|one two.three 👩‍👩‍👧é"),
            ("key word-right word-shift-right", "one[ two].three 👩‍👩‍👧é"),
            ("key end left backspace", "one two.three |é"),
            ("key word-delete delete", "|two.three 👩‍👩‍👧é"),
            (
                "key word-right word-right word-backspace",
                "one |.three 👩‍👩‍👧é",
            ),
            ("key backspace end delete", "one two.three 👩‍👩‍👧é|"),
            ("key cmd-a; type x", "x|"),
        ],
    );
}

#[test]
fn undo_takes_back_a_run_of_typing_and_the_clipboard_works() {
    check(
        "<input autofocus>",
        &[
            ("type ab; key left; type cd; key cmd-z", "a|b"),
            ("type ab; key backspace backspace cmd-z", "ab|"),
            ("type ab; key cmd-z cmd-z", "|"),
            ("type ab; key cmd-z cmd-shift-z", "ab|"),
            ("type ab; key cmd-z; type c; key cmd-y", "c|"),
            ("type ab; key cmd-a cmd-x cmd-v cmd-v", "abab|"),
            ("type ab; key cmd-a cmd-c end cmd-v cmd-z", "ab|"),
        ],
    );
}

#[test]
fn a_textarea_has_lines() {
    check(
        "<textarea autofocus cols=10 rows=4>first\nb\nthird and wraps</textarea>",
        &[
            ("key end down down", "first\nb\nthird| and wraps"),
            ("key down end enter", "first\nb\n|\nthird and wraps"),
            ("key ctrl-end home", "first\nb\nthird and |wraps"),
            ("key shift-down", "[first\n]b\nthird and wraps"),
        ],
    );
}

#[test]
fn each_kind_takes_only_what_fits() {
    for (html, pasted, expected) in [
        ("<input autofocus>", "a\r\nb\0\n", "a b|"),
        ("<textarea autofocus></textarea>", "a\r\nb\rc", "a\nb\nc|"),
        ("<input autofocus maxlength=2>", "a😀", "a|"),
        ("<input autofocus type=number>", "1x2.5", "12.5|"),
        ("<input autofocus readonly value=r>", "x", "|r"),
    ] {
        let mut app = App::new(html, &[]);
        app.input(Input::Paste(pasted.into()));
        assert_eq!(shown(&app), expected, "{html}");
    }
    check(
        "<input autofocus type=search value=q>",
        &[("key escape", "|")],
    );
    check(
        "<input autofocus type=number step=0.1 max=0.35>",
        &[("key up up up up", "0.3|"), ("type 0.25; key down", "0.2|")],
    );
}

#[test]
fn a_key_that_types_is_left_to_the_text_input() {
    let mut app = App::new("<input autofocus><div style='height: 900px'></div>", &[]);
    assert_eq!(
        ["a", "space", "shift-a", "left"].map(|key| app.key(key)),
        [false, false, false, true]
    );
}

#[test]
fn a_password_is_never_copied_or_told() {
    let mut app = App::new(
        "<label>Key <input id=x type=password autofocus></label>",
        &["x Value a TwoWay"],
    );
    app.clipboard = "before".into();
    app.run("type sé cret; key cmd-a cmd-c cmd-x ctrl-insert end word-shift-left");
    assert_eq!(
        (&*app.clipboard, app.sources["a"].as_str()),
        ("before", "sé cret")
    );
    assert_eq!(shown(&app), "[•••••••]");
    assert_eq!(app.page.editor(None).unwrap().text, "•••••••");
    assert_eq!(app.outline(), r#"textbox #x "Key" redacted"#);
    assert!(!format!("{:?}", app.page.describe()).contains("cret"));
    assert_eq!(app.scene().redacted.len(), 1);
}

#[test]
fn whatever_shows_the_source_of_a_password_is_redacted() {
    let mut app = App::new(
        "<input id=x type=password autofocus>",
        &["x Value a.key TwoWay"],
    );
    app.run("type secret");
    let html = "<input id=x><p id=all></p><button aria-labelledby=all>B</button>";
    app.reload(html, &["x Value a.key TwoWay", "all Text a"]);
    assert_eq!(
        app.outline(),
        "textbox #x redacted\ngroup #all redacted\nbutton \"B\""
    );
    assert_eq!(app.page.editor(None).unwrap().text, "••••••");
}

#[test]
fn an_input_method_composes_in_place_and_is_undone_at_once() {
    let mut app = App::new("<input autofocus value=😀 maxlength=4>", &[]);
    app.run("key end");
    for text in ["n", "nihon", "にほん"] {
        app.input(Input::ReplaceAndMark {
            range: None,
            text: text.into(),
            selection: Some(1..1),
        });
    }
    assert_eq!(
        (shown(&app), app.page.text_state().unwrap().marked),
        ("😀に|ほん".into(), Some(2..5))
    );
    app.input(Input::Replace {
        range: None,
        text: "日本語".into(),
    });
    assert_eq!(
        (shown(&app), app.page.text_state().unwrap().marked),
        ("😀日本|".into(), None)
    );
    app.run("key cmd-z");
    assert_eq!(shown(&app), "😀|");
    app.input(Input::Replace {
        range: Some(1..99),
        text: "x".into(),
    });
    assert_eq!(shown(&app), "x|");
}

#[test]
fn the_pointer_selects_characters_words_and_lines() {
    let mut app = App::new("<input autofocus value='one two three'>", &[]);
    let place = |app: &App, offset| {
        let caret = app.page.text_bounds(offset..offset).unwrap();
        Point {
            x: caret.x + 1.,
            y: caret.y + 2.,
        }
    };
    let (two, three) = (place(&app, 5), place(&app, 10));
    assert_eq!(app.page.text_offset_at(two), Some(5));
    app.drag(three, two);
    assert_eq!(shown(&app), "one t[wo th]ree");
    app.press(two, 2);
    assert_eq!(shown(&app), "one [two] three");
    app.input(Input::PointerMove { at: three });
    assert_eq!(shown(&app), "one [two three]");
    app.press(two, 3);
    assert_eq!(shown(&app), "[one two three]");
}

#[test]
fn the_caret_stays_in_view() {
    for html in [
        "<input id=x autofocus size=4>",
        "<textarea id=x autofocus cols=4></textarea>",
    ] {
        let mut app = App::new(html, &[]);
        app.run("type a long text that cannot fit");
        let (caret, field) = (app.page.text_bounds(27..27).unwrap(), app.node("x").bounds);
        assert!(field.x < caret.x && caret.x < field.right(), "{html}");
        assert!(
            field.y < caret.y && caret.bottom() < field.bottom(),
            "{html}"
        );
    }
}

#[test]
fn from_right_to_left_the_left_arrow_goes_forwards() {
    let html = "<main dir=rtl><input id=a value=אב><input id=r type=range value=5 max=10>\
        <p id=p>שלום world טוב</p></main>";
    let mut app = App::new(html, &[]);
    app.run("click a; key home left; type ג; key tab left");
    assert_eq!(app.value("a"), "אגב");
    assert_eq!(app.line("r"), "slider #r =6");
    let bounds = app.node("r").bounds;
    let at = gpui_mcp_html_markup::geometry::Point {
        x: bounds.x + 1.,
        y: bounds.y + 8.,
    };
    app.drag(at, at);
    assert_eq!(app.line("r"), "slider #r =10");
    assert_eq!(app.node("p").name.as_deref(), Some("שלום world טוב"));
}
