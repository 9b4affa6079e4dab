//! File inputs.

use crate::app::App;
use gpui_mcp_html_page::{Input, Value};
use gpui_mcp_html_paint::list::{Item, Shape};
use serde_json::json;

const FORM: &str = "<form id=f><input id=one type=file required aria-label=Photo value=/etc/x><br>
    <input id=many type=file multiple><br><input id=off type=file disabled><br>
    <label id=zone>Drop here<input id=hid type=file hidden></label><button id=go>Go</button></form>";

fn texts(paths: &[&str]) -> Vec<String> {
    paths.iter().map(|it| it.to_string()).collect()
}

fn answer(app: &mut App, paths: &[&str]) -> bool {
    let (key, paths) = (app.dialog.take().unwrap().key, texts(paths));
    app.input(Input::FilesChosen { key, paths })
}

fn drop_on(app: &mut App, target: &str, paths: &[&str]) -> bool {
    let (at, paths) = (app.point(target), texts(paths));
    app.input(Input::FilesDropped { at, paths })
}

#[test]
fn a_click_or_a_key_asks_for_files_which_show_and_reach_the_app() {
    let mut app = App::new(FORM, &["one Change", "many Value list TwoWay", "f Submit"]);
    assert_eq!(app.line("one"), r#"button #one "Photo""#);
    assert_eq!(app.run("click go"), "");
    assert_eq!(app.focused(), "one");

    for script in ["click one", "key enter", "key space"] {
        app.dialog = None;
        app.run(script);
        assert!(!app.dialog.unwrap().several, "{script}");
    }
    assert!(answer(&mut app, &["/in/a b.png"]));
    assert_eq!(app.run("click many"), r#"Change one "/in/a b.png""#);
    assert_eq!(app.line("one"), r#"button #one "Photo" ="a b.png""#);
    assert!(app.dialog.unwrap().several);
    answer(&mut app, &["/in/c.txt", "/d.txt"]);
    assert_eq!(
        app.line("many"),
        r#"button #many "Choose Files" ="c.txt, d.txt""#
    );
    assert_eq!(app.sources["list"], json!(["/in/c.txt", "/d.txt"]).into());
    assert_eq!(
        app.run("click go"),
        r#"Submit f {"hid":"","many":["/in/c.txt","/d.txt"],"one":"/in/a b.png"}"#
    );

    app.set("list", Value::Null);
    assert_eq!(app.value("many"), "");
    app.run("click off");
    assert_eq!(app.dialog, None);
    let key = app.member("one");
    assert_eq!(app.page.set_value(key, "/x".into()), None);
}

#[test]
fn the_names_are_drawn_beside_a_button_that_css_can_style() {
    let css = "<style>::file-selector-button { background: #f00; border: 0; height: 40px }</style>";
    let mut app = App::new(&format!("{css}<input id=one type=file>"), &[]);
    assert_eq!(app.node("one").bounds.height, 40.);
    let drawn = |app: &mut App| {
        let items = app.frame().items;
        let is_red = |it: &Item| matches!(it.shape, Shape::Quad { fill, .. } if (fill.r, fill.g) == (1., 0.));
        let letters = items.iter().filter_map(|it| match &it.shape {
            Shape::Glyphs { glyphs, .. } => Some(glyphs.len()),
            _ => None,
        });
        (items.iter().any(is_red), Vec::from_iter(letters))
    };
    assert!(drawn(&mut app).0);
    app.run("click one");
    answer(&mut app, &["/in/a.png"]);
    assert_eq!(
        drawn(&mut app),
        (true, vec!["Choose File".len(), "a.png".len()])
    );
}

#[test]
fn a_drop_is_taken_only_by_an_input_that_can_hold_it() {
    let mut app = App::new(FORM, &["f Change"]);
    for (target, paths) in [
        ("one", &["/a", "/b"][..]),
        ("off", &["/a"]),
        ("go", &["/a"]),
    ] {
        assert!(!drop_on(&mut app, target, paths), "{target}");
    }
    assert!(drop_on(&mut app, "many", &["/a", "/b"]));
    assert!(drop_on(&mut app, "zone", &["/c"]));
    assert_eq!(app.run(""), r#"Change f ["/a","/b"], Change f "/c""#);
}

#[test]
fn an_answer_for_an_input_that_has_gone_changes_nothing() {
    let mut app = App::new("<input id=one type=file>", &[]);
    app.run("click one");
    app.reload("<input id=one>", &[]);
    assert!(!answer(&mut app, &["/a"]));
    assert_eq!(app.value("one"), "");
}
