//! What outlasts a reload, and what a reload says that it changed.

use crate::app::App;
use std::time::Duration;

const FORM: &str = "<div class=pane style='height: 80px; overflow: auto'>
<input id=typed value=a><input id=plain value=a><input name=anonymous aria-label=Anonymous>
<input id=tick type=checkbox><select id=pick><option>A<option>B</select>
<details><summary id=more>More</summary><div style='height: 400px'>Inside</div></details></div>";

#[test]
fn what_the_user_did_survives_and_the_rest_follows_the_markup() {
    let bindings = ["typed Value a"];
    let mut app = App::with(FORM, &bindings, serde_json::json!({"a": "a"}));
    app.run("click plain; click Anonymous; type n; click tick; key tab down; click more");
    app.run("click typed; type bc; key left; wheel typed 30");
    let before = app.node("Inside").bounds.y;
    let banner = "<div class=banner style='height: 10px'></div>";
    app.reload(
        &format!("{banner}{}", FORM.replace("value=a", "value=new")),
        &bindings,
    );
    assert_eq!(app.node("Inside").bounds.y, before + 10.);
    app.run("type _");
    let values = ["typed", "plain", "Anonymous", "pick"].map(|id| app.value(id));
    assert_eq!(values, ["ab_c", "new", "n", "B"]);
    assert_eq!(app.line("tick"), "checkbox #tick checked");
}

#[test]
fn an_open_modal_survives_and_one_that_is_removed_frees_the_page() {
    let button = "<button id=open commandfor=d command=show-modal>Open</button>";
    let mut app = App::new(&format!("{button}<dialog id=d>Old</dialog>"), &[]);
    app.run("click open");
    app.reload(&format!("{button}<dialog id=d>New</dialog>"), &[]);
    assert!(app.find("New").is_some() && app.line("open").ends_with("covered"));
    app.reload(button, &["open Click"]);
    assert_eq!(app.run("click open"), "Click open");
}

#[test]
fn a_password_does_not_survive_becoming_a_plain_field() {
    let mut app = App::new("<input id=x type=password autofocus>", &[]);
    app.run("type secret");
    app.reload("<input id=x>", &[]);
    assert_eq!(app.value("x"), "");
    app.run("type ok");
    assert_eq!(app.value("x"), "ok");
}

#[test]
fn a_reload_tells_what_changed() {
    let old = "<h1 id=title>Old</h1>\n<ul class=gone><li>x</ul>\n<button id=go>Go</button>";
    let new =
        "<h1 id=title lang=en>New</h1>\n<p class=note><b>x</b></p>\n<button id=go>\n Go </button>";
    let mut app = App::new(old, &[]);
    assert_eq!(app.reload(old, &[]), [""; 0]);
    assert_eq!(
        app.reload(new, &["go Click"]),
        [
            "changed app.bindings.ron",
            "changed app.html",
            "bound #go",
            "removed ul.gone",
            "changed #title at line 1: text, lang",
            "added p.note at line 2",
        ]
    );
    let many = app.reload(&format!("{new}{}", "<hr>".repeat(100)), &["go Click"]);
    assert_eq!(many[30..], ["and 71 more"]);
}

#[test]
fn motion_goes_on_through_a_reload_and_starts_only_for_what_is_new() {
    let slide = "@keyframes slide { from { margin-left: 100px } } p { animation: slide 1s linear }";
    let enter = "p { transition: margin-left 1s linear; @starting-style { margin-left: 100px } }";
    for (css, reload_ms, old_left) in [
        (slide, 500, 25.),
        (slide, 2000, 0.),
        (enter, 500, 25.),
        (enter, 2000, 0.),
    ] {
        let html = format!("<style>{css}</style><body style='margin: 0'><p id=old>Old</p>");
        let mut app = App::new(&html, &[]);
        app.environment.now = Duration::from_millis(reload_ms);
        app.frame();
        app.reload(&format!("{html}<p id=new>New</p>"), &[]);
        app.environment.now += Duration::from_millis(250);
        app.frame();
        let lefts = ["old", "new"].map(|id| app.node(id).bounds.x);
        assert_eq!(lefts, [old_left, 75.], "{css} at {reload_ms}");
    }
}

#[test]
fn a_missing_font_is_told_at_its_declaration_and_a_stack_of_system_fonts_is_not() {
    let html = "<style>body { font-family: ui-sans-serif, 'Segoe UI', sans-serif }
        main { color: red;\n font: 16px Inter, serif }</style>a<input><main><p>b<p><b>c";
    let mut app = App::new(html, &[]);
    let expected = "app.html:3:2: warning: the font `Inter` is not installed and no `@font-face` gives it, so another is used";
    assert_eq!(app.warnings(), [expected]);
    app.reload(&html.replace("Inter", "DejaVu Sans"), &[]);
    assert_eq!(app.warnings(), [""; 0]);
}

#[test]
fn bindings_under_a_near_name_are_pointed_out() {
    use gpui_mcp_html_markup::Bundle;
    for (name, is_near) in [
        ("bindings.ron", true),
        ("app.binding.json", true),
        ("index.json", false),
    ] {
        let bundle = Bundle::new().with("app.html", "").with(name, "");
        let compiled = gpui_mcp_html_page::Compiled::new(&bundle, &crate::app::names()).unwrap();
        let is_told = |it: &gpui_mcp_html_markup::Diagnostic| {
            it.file == name && it.message.contains("did you mean `app.bindings.")
        };
        assert_eq!(compiled.warnings().iter().any(is_told), is_near, "{name}");
    }
}
