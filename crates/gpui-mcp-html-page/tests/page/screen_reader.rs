//! The document as a screen reader gets it.

use crate::app::App;
use gpui_mcp_html_page::{Accessible, Checked};
use serde_json::json;
use std::{collections::HashSet, rc::Rc};

fn line(node: &Accessible) -> String {
    let aria = &node.aria;
    let mut words = vec![node.role.name().to_owned()];
    words.extend(aria.label.as_ref().map(|it| format!("{it:?}")));
    words.extend(aria.value.as_ref().map(|it| format!("={it:?}")));
    words.extend(aria.number.map(|it| format!("={}", it.value)));
    let states = [
        (aria.checked == Some(Checked::Yes), "checked"),
        (aria.disabled, "disabled"),
        (node.required, "required"),
        (node.modal, "modal"),
        (node.clickable, "click"),
        (node.focused, "focused"),
    ];
    words.extend(states.iter().filter(|it| it.0).map(|it| it.1.to_owned()));
    "  ".repeat(node.depth) + &words.join(" ")
}

fn outline(app: &mut App) -> Vec<String> {
    let nodes = app.page.accessible();
    let keys = HashSet::<u64>::from_iter(nodes.iter().map(|it| it.key));
    assert_eq!(keys.len(), nodes.len());
    nodes.iter().map(line).collect()
}

fn named(app: &mut App, name: &str) -> Accessible {
    let nodes = app.page.accessible();
    let mut nodes = nodes.iter();
    let found = nodes.find(|it| it.aria.label.as_deref() == Some(name));
    found.unwrap().clone()
}

fn activate(app: &mut App, name: &str) {
    let key = named(app, name).key;
    let outcome = app.page.activate(key).unwrap();
    app.take(outcome);
}

#[test]
fn it_has_roles_names_values_and_states_and_no_secret() {
    let mut app = App::with(
        "<title>Account</title><main><div><h1>Sign <b>in</b></h1></div>
        <input aria-label=Name value=Ada required autofocus><input id=pw type=password title=Word>
        <p id=echo></p><label><input type=checkbox checked>Stay</label>
        <input type=range aria-label=Level value=30><button disabled>Go</button>
        <p hidden>x</p><p aria-hidden=true>x</p><p style='visibility: hidden'>x</p></main>",
        &["pw Value a TwoWay", "echo Text a"],
        json!({"a": "hunter2"}),
    );
    assert_eq!(
        outline(&mut app),
        [
            r#"Document "Account""#,
            r#"  Main"#,
            r#"    Heading "Sign in""#,
            r#"      Label ="Sign""#,
            r#"      Label ="in""#,
            r#"    TextInput "Name" ="Ada" required click focused"#,
            r#"    PasswordInput "Word" click"#,
            r#"    Paragraph"#,
            r#"    CheckBox "Stay" checked click"#,
            r#"    Label ="Stay""#,
            r#"    Slider "Level" =30"#,
            r#"    Button "Go" disabled"#,
            r#"      Label ="Go""#,
        ]
    );
    let nodes = app.page.accessible();
    assert!(!format!("{nodes:?}").contains("hunter2"));
    let (rect, bounds) = (named(&mut app, "Name").rect, app.node("Name").bounds);
    assert_eq!(
        (rect.x, rect.y, rect.width),
        (bounds.x, bounds.y, bounds.width)
    );

    app.frame();
    assert!(Rc::ptr_eq(&nodes, &app.page.accessible()));
    app.run("key end; type m");
    assert_eq!(named(&mut app, "Name").aria.value.unwrap(), "Adam");
}

#[test]
fn a_click_reaches_what_is_out_of_view_but_not_what_a_modal_blocks() {
    let mut app = App::new(
        "<button id=far style='margin-top: 900px' commandfor=ask command=show-modal>Far</button>
        <dialog id=ask aria-label=Ask><select id=size aria-label=Size><option>S<option>M</select></dialog>",
        &["far Click", "size Change"],
    );
    let far = named(&mut app, "Far").key;
    activate(&mut app, "Far");
    assert_eq!(app.run(""), "Click far");
    assert_eq!(app.page.activate(far), None);
    activate(&mut app, "Size");
    assert_eq!(
        outline(&mut app),
        [
            r#"Document"#,
            r#"  Dialog "Ask" modal"#,
            r#"    ComboBox "Size" ="S" click"#,
            r#"      ListBox"#,
            r#"        ListBoxOption "S" click focused"#,
            r#"        ListBoxOption "M" click"#,
        ]
    );
    activate(&mut app, "M");
    assert_eq!(app.run(""), r#"Change size "M""#);
    assert!(named(&mut app, "Size").focused);
}
