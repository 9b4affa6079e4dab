//! The order of the focus, and when it shows.

use crate::app::App;
use gpui_mcp_html_page::Input;

#[test]
fn tab_visits_what_a_browser_would() {
    let html = "<button id=a>A</button><button disabled>-</button><a>-</a><a id=b href=x>B</a>
        <div id=first tabindex=1>1</div><div tabindex=-1>-</div><input hidden><input type=hidden>
        <input style='visibility: hidden'><div inert><input></div><fieldset disabled><input></fieldset>
        <input type=radio name=g><input id=c type=radio name=g checked><input type=radio name=g>
        <details><summary id=d>D</summary><input></details>
        <div id=e style='overflow: auto; height: 5px'>Scrolls</div>";
    let mut order = vec!["first", "a", "b", "c", "d", "e"];
    for (key, forward) in [("tab", true), ("shift-tab", false)] {
        let mut app = App::new(html, &[]);
        assert_eq!(
            Vec::from_iter(order.iter().map(|_| (app.key(key), app.focused()).1)),
            order
        );
        assert_eq!(
            app.run(&format!("key {key}")),
            format!("FocusLeaves {{ forward: {forward} }}")
        );
        assert!(app.input(Input::FocusEnters { forward }));
        assert_eq!(app.focused(), order[0]);
        order.reverse();
    }
}

#[test]
fn tab_goes_on_from_a_click_and_selects_a_line() {
    let mut app = App::new("<input id=a><p id=p>Text</p><input id=b value=old>", &[]);
    app.run("click a; click p");
    assert_eq!(app.focused(), "");
    app.run("key tab; type new");
    assert_eq!(app.value("b"), "new");
}

#[test]
fn the_focus_shows_for_the_keyboard_and_in_fields() {
    let html = "<style>:focus { color: #100 } :focus-visible { color: #200 }</style><button id=b>B</button><input id=x>";
    for (script, path, red) in [
        ("click b", "body>button:0", 0x11),
        ("click b; key ctrl-c", "body>button:0", 0x11),
        ("click b; key a", "body>button:0", 0x22),
        ("key tab", "body>button:0", 0x22),
        ("click x", "body>input:1", 0x22),
    ] {
        let mut app = App::new(html, &[]);
        app.run(script);
        assert_eq!(app.red(path), red, "{script}");
    }
}

#[test]
fn what_is_disabled_or_hidden_loses_the_focus() {
    for (binding, on) in [("a Disabled a", true), ("a Visible a", false)] {
        let html = "<input><input id=a autofocus><input id=b>";
        let mut app = App::with(html, &[binding], serde_json::json!({ "a": !on }));
        assert_eq!(app.focused(), "a");
        app.set("a", on);
        assert!(!app.page.has_focus());
        app.key("tab");
        assert_eq!(app.focused(), "b", "{binding}");
    }
}
