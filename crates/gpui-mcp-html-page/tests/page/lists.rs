//! Repeated templates, short and virtual.

use crate::app::App;
use gpui_mcp_core::protocol::Flags;
use gpui_mcp_html_page::Value;
use serde_json::json;

const TASKS: &str = "<ul><li>Head</li><template id=row><li id=task><input id=done type=checkbox>
    <label id=title for=done></label><input id=note aria-label=Note size=3><button id=remove>x</button></li></template><li>Foot</li></ul>";
const BINDINGS: [&str; 4] = [
    "row Repeat list id",
    "title Text item.title",
    "done Checked item.done TwoWay",
    "remove Click",
];

fn tasks(ids: impl IntoIterator<Item = u32>) -> serde_json::Value {
    let task = |id| json!({"id": id, "title": format!("Task {id}"), "done": false});
    ids.into_iter().map(task).collect()
}

fn items(app: &mut App) -> Vec<String> {
    let nodes = app.scene().tree.nodes.into_iter();
    nodes
        .filter(|it| it.role.name() == "listitem")
        .filter_map(|it| it.id.or(it.name))
        .collect()
}

#[test]
fn rows_follow_the_list_and_keep_their_state() {
    let mut app = App::with(TASKS, &BINDINGS, json!({"list": tasks([1, 2, 3])}));
    app.run("click task-2/note; type hi");
    app.set("list", tasks([4, 2, 1]));
    assert_eq!(
        items(&mut app),
        ["Head", "task-4", "task-2", "task-1", "Foot"]
    );
    assert_eq!(
        (app.focused(), app.value("task-2/note")),
        ("task-2/note".into(), "hi".into())
    );
    assert_eq!(app.run("click task-1/remove"), "Click remove @2:1");

    app.set("list", tasks([4]));
    app.set("list", tasks([4, 2]));
    assert_eq!(
        (app.focused(), app.value("task-2/note")),
        ("".into(), "".into())
    );
}

#[test]
fn a_label_and_a_write_stay_in_their_row() {
    let mut app = App::with(TASKS, &BINDINGS, json!({"list": tasks([1, 2])}));
    app.run("click task-2/title");
    let done = app.sources["list"]
        .as_list()
        .iter()
        .map(|it| it.get("done").as_bool());
    assert_eq!(Vec::from_iter(done), [false, true]);
    assert_eq!(
        app.line("task-2/done"),
        r#"checkbox #task-2/done "Task 2" checked"#
    );
}

#[test]
fn a_write_finds_its_item_in_a_list_that_has_changed_since_the_frame() {
    let mut app = App::with(TASKS, &BINDINGS, json!({"list": tasks([1, 2])}));
    app.run("key tab");
    let (key, modifiers) = (String::from("space"), Default::default());
    app.page.input(gpui_mcp_html_page::Input::KeyDown {
        key: key.clone(),
        modifiers,
    });
    app.page.set_source("list", tasks([2, 1]).into());
    app.input(gpui_mcp_html_page::Input::KeyUp { key });
    let done = app.sources["list"]
        .as_list()
        .iter()
        .map(|it| it.get("done").as_bool());
    assert_eq!(Vec::from_iter(done), [false, true]);
}

#[test]
fn templates_nest() {
    let html = "<body><template id=group><h1 id=name></h1><template id=row><input id=tag></template></template><hr>";
    let bindings = [
        "group Repeat list name",
        "name Text item.name",
        "row Repeat item.tags",
        "tag Value item TwoWay",
        "tag Input",
    ];
    let (a, b) = (
        json!({"name": "A", "tags": ["x"]}),
        json!({"name": "B", "tags": ["y", "z"]}),
    );
    let mut app = App::with(html, &bindings, json!({"list": [a, b]}));
    assert_eq!(
        app.run("click tag-1; type !"),
        r#"Input tag "z!" @1:1 @1:B"#
    );
    assert_eq!(
        app.sources["list"].as_list()[1].get("tags").to_string(),
        r#"["y","z!"]"#
    );
    let order = |app: &mut App| {
        let nodes = app.scene().tree.nodes.into_iter();
        String::from_iter(nodes.map(|it| it.name.or(it.value).unwrap_or("-".into())))
    };
    assert_eq!(order(&mut app), "AxByz!-");
    app.set("list", json!([b, a]));
    assert_eq!(order(&mut app), "ByzAx-");
    app.set("list", json!([a]));
    assert_eq!(order(&mut app), "Ax-");
}

#[test]
fn options_can_be_repeated() {
    let html = "<select id=s><template id=row><option id=o></option></template></select>";
    let bindings = [
        "s Value a TwoWay",
        "row Repeat list id",
        "o Text item.title",
        r#"o Attribute("value") item.id"#,
    ];
    let mut app = App::with(html, &bindings, json!({"a": 2, "list": tasks([1, 2])}));
    assert_eq!(app.value("s"), "Task 2");
    app.run("click s; click o-1");
    assert_eq!(app.sources["a"], 1.into());
}

#[test]
fn faulty_data_is_shown_as_far_as_it_goes_and_reported() {
    for (list, rows, warning) in [
        (
            tasks([1, 1]),
            2,
            "in `list`, several items have the key `1`",
        ),
        (
            json!([{"title": "", "done": true}]),
            1,
            "in `list`, an item has no key",
        ),
        (
            json!("text"),
            0,
            "`Repeat` needs a list, but `list` is a text",
        ),
    ] {
        let mut app = App::with(TASKS, &BINDINGS, json!({ "list": list }));
        assert_eq!(items(&mut app).len(), rows + 2);
        assert!(app.warnings()[0].contains(warning), "{warning}");
    }
}

fn long_html(css: &str) -> String {
    let list = TASKS
        .replace("<li>Head</li>", "")
        .replace("<li>Foot</li>", "");
    let base = "body, ul { margin: 0 } #view { height: 200px; overflow: auto } li { height: 30px }";
    format!("<style>{base} {css}</style><div id=view>{list}</div>")
}

fn long(css: &str) -> App {
    App::with(
        &long_html(css),
        &BINDINGS,
        json!({"list": tasks(0..10_000)}),
    )
}

fn rows(app: &mut App) -> (u32, u32) {
    app.node("view").scroll.unwrap().rows.unwrap()
}

#[test]
fn a_long_list_has_only_the_rows_near_the_view() {
    for (css, pitch, height) in [
        ("", 30., 300_000.),
        (
            "ul { display: flex; flex-direction: column; gap: 10px }",
            40.,
            399_990.,
        ),
        ("ul { display: grid; gap: 10px }", 40., 399_990.),
    ] {
        let mut app = long(css);
        assert_eq!(
            app.node("view").scroll.unwrap().max.y,
            height - 200.,
            "{css}"
        );
        app.run(&format!("wheel view {}", pitch * 5000. + 7.));
        assert_eq!(
            (rows(&mut app), app.node("task-5000").bounds.y),
            ((5000, 10_000), -7.),
            "{css}"
        );
        assert!(items(&mut app).len() < 30);
        assert_eq!(app.run("click task-5002/remove"), "Click remove @5002:5002");
        app.run("key end");
        assert_eq!(app.node("task-9999").bounds.bottom(), 200., "{css}");
        assert_eq!(app.warnings(), [""; 0]);
    }
}

#[test]
fn rows_of_unlike_heights_move_just_as_far_as_the_wheel() {
    let mut app = long("li:has(:checked) { height: 75px }");
    let mut list = Value::from(tasks(0..10_000));
    for item in list.list_mut().iter_mut().skip(100).step_by(3) {
        item.set("done", true);
    }
    app.set("list", list);
    let key = app.member("view");
    let outcome = app.page.scroll_to_row(key, 7001).unwrap();
    app.take(outcome);
    assert_eq!(
        (rows(&mut app).0, app.node("task-7001").bounds.y),
        (7001, 0.)
    );
    for step in [-70.; 12].into_iter().chain([70.; 20]) {
        let row = format!("task-{}", rows(&mut app).0 + 2);
        let before = app.node(&row).bounds.y;
        app.run(&format!("wheel view {step}"));
        assert_eq!(app.node(&row).bounds.y, before - step);
    }
}

#[test]
fn a_row_that_is_scrolled_away_keeps_its_text_and_its_focus() {
    let mut app = long("");
    app.run("click task-1/note; type one; click task-2/note; wheel view 90000");
    assert!(app.find("task-1").is_none() && app.node("task-2").is(Flags::OUT_OF_VIEW));
    assert_eq!(app.node("task-3000").bounds.y, 0.);
    app.reload(&long_html("li { color: red }"), &BINDINGS);
    assert_eq!(
        (app.focused(), rows(&mut app).0),
        ("task-2/note".into(), 3000)
    );
    app.run("type two");
    assert_eq!(
        [app.value("task-1/note"), app.value("task-2/note")],
        ["one", "two"]
    );
}

#[test]
fn a_row_inside_a_virtual_row_keeps_its_text_too() {
    let html = "<div id=view style='height: 99px; overflow: auto'><template id=row><div><template id=tag><input></template></div></template></div>";
    let list = json!({"list": vec![json!([0]); 500]});
    let mut app = App::with(html, &["row Repeat list", "tag Repeat item"], list);
    app.run("click row-0/tag-0; type kept; click row-2/tag-0; wheel view 5000");
    assert!(app.find("row-0").is_none());
    app.run("wheel view -5000");
    assert_eq!(app.value("row-0/tag-0"), "kept");
}

#[test]
fn tab_walks_through_a_virtual_list() {
    let mut app = long("");
    (0..=150).for_each(|_| _ = app.key("tab"));
    assert_eq!(app.focused(), "task-50/done");
}

#[test]
fn a_long_list_can_shrink_while_it_is_scrolled() {
    let mut app = long("");
    app.run("wheel view 200000");
    for count in [301, 20] {
        app.set("list", tasks(0..count));
        assert_eq!(
            app.node(&format!("task-{}", count - 1)).bounds.bottom(),
            200.
        );
    }
    app.set("list", tasks(0..5000));
    assert_eq!(rows(&mut app), (13, 5000));
}

#[test]
fn the_page_or_a_table_can_hold_a_virtual_list() {
    let html =
        "<html id=view><body style='margin: 0'><table style='border-spacing: 0'><template id=task>
        <tr style='height: 30px'><td id=title></td></tr></template></table>";
    let mut app = App::with(
        html,
        &["task Repeat list id", "title Text item.title"],
        json!({"list": tasks(0..1000)}),
    );
    app.run("wheel view 15000");
    assert_eq!(
        (rows(&mut app), app.node("task-500").bounds.y),
        ((500, 1000), 0.)
    );
}

#[test]
fn rows_that_lie_side_by_side_are_all_laid_out() {
    let html =
        "<div style='display: flex; flex-wrap: wrap'><template id=row><p>x</p></template></div>";
    let mut app = App::with(
        html,
        &["row Repeat list id"],
        json!({"list": tasks(0..250)}),
    );
    assert!(app.find("row-249").is_some());
    assert!(app.warnings()[0].contains("every row of this long list is laid out"));
}
