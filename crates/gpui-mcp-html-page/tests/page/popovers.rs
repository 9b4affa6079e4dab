//! Popovers: their buttons, nesting, and dismissal.

use crate::app::App;

const MENUS: &str = "<button id=file popovertarget=menu>File</button>
    <button id=tell commandfor=note command=show-popover>Tell</button> <button id=other>Other</button>
    <div id=menu popover><button id=more popovertarget=sub>More</button> <button id=stay>Stay</button>
    <button id=close popovertarget=menu popovertargetaction=hide>Close</button></div>
    <div id=sub popover style='top: auto'><button id=deep autofocus>Deep</button></div>
    <div id=note popover=manual style='left: auto'><button id=noted>Noted</button></div>";

fn shown(app: &mut App) -> String {
    let inside = ["stay", "deep", "noted"].into_iter();
    Vec::from_iter(inside.filter(|id| app.find(id).is_some())).join(" ")
}

#[test]
fn popovers_open_nest_and_are_dismissed() {
    for (script, expected) in [
        ("click other", ""),
        ("click file", "stay"),
        ("click file; click file", ""),
        ("click file; click stay", "stay"),
        ("click file; click close", ""),
        ("click file; click other", ""),
        ("click file; key escape", ""),
        ("click file; click more; click deep", "stay deep"),
        ("click file; click more; click stay", "stay"),
        ("click file; click more; key escape", "stay"),
        ("click file; click more; click file", ""),
        ("click tell; click tell; click other; key escape", "noted"),
        ("click tell; click file", "stay noted"),
    ] {
        let mut app = App::new(MENUS, &[]);
        app.run(script);
        assert_eq!(shown(&mut app), expected, "{script}");
    }
}

#[test]
fn a_popover_gives_the_focus_back_and_survives_a_reload() {
    let mut app = App::new(MENUS, &[]);
    app.run("click file; click more");
    assert_eq!(app.focused(), "deep");
    app.run("key escape");
    assert_eq!(app.focused(), "more");
    app.reload(&MENUS.replace("Other", "Another"), &[]);
    assert_eq!(shown(&mut app), "stay");
    assert_eq!(app.line("file"), r#"button #file "File" expanded"#);
}
