//! Documents as the bridge's tree shows them.

use crate::app::App;

fn check(cases: &[(&str, &str)]) {
    for (html, expected) in cases {
        assert_eq!(App::new(html, &[]).outline(), *expected, "{html}");
    }
}

#[test]
fn tags_give_roles_and_text_reads_on_across_styles() {
    check(&[
        ("<h2>A <em>b</em>c</h2>", r#"heading "A bc" level=2"#),
        (
            "<div><p>One\n <b>two</b>,<br>three</p><p>Four</div>",
            "text \"One two, three\"\ntext \"Four\"",
        ),
        (
            "<p>See <a href=x>this</a>.</p>",
            "text \"See\"\nlink \"this\"\ntext \".\"",
        ),
        (
            "<nav aria-label=Main><ul><li>A</ul></nav>",
            "navigation \"Main\"\n  list\n    listitem \"A\"",
        ),
        (
            "<table><tr><th>H<td>D</table>",
            "table\n  row\n    columnheader \"H\"\n    cell \"D\"",
        ),
        (
            "<input type=submit><input type=search value=q>",
            "button \"Submit\"\nsearchbox =\"q\"",
        ),
        (
            "<input type=number value=2 readonly>",
            r#"spinbutton ="2" =2 read-only"#,
        ),
        ("<meter value=.5></meter>", "meter =0.5"),
        (
            "<p id=x style='width: 20px; overflow: hidden; text-overflow: ellipsis'>Unending</p>",
            r#"text #x "Unending" cut-off"#,
        ),
    ]);
}

#[test]
fn names_come_from_aria_labels_and_content() {
    check(&[
        (
            "<label>Name <input></label>",
            r#"textbox #name-field "Name" ="""#,
        ),
        (
            "<label for=x>Size</label><p><select id=x><option>S</select>",
            r#"combobox #x "Size" ="S""#,
        ),
        (
            "<button aria-label=Close title=Hint>×</button>",
            r#"button "Close" (Hint)"#,
        ),
        (
            "<button title=Add><svg width=9 height=9></svg></button>",
            r#"button "Add""#,
        ),
        (
            "<button><span aria-hidden=true>+</span> Add</button>",
            r#"button "Add""#,
        ),
        (
            "<a href=x><svg width=9 height=9 aria-label=Home></svg></a>",
            "link \"Home\"\n  image \"Home\"",
        ),
        (
            "<b id=a hidden>First</b><b id=b hidden>name</b><i id=c hidden>Short</i>
             <input aria-labelledby='a b' aria-describedby=c>",
            r#"textbox #first-name-field "First name" ="" (Short)"#,
        ),
        (
            "<input id=p type=password value=secret hidden><button aria-labelledby=p>B</button>",
            r#"button "B""#,
        ),
    ]);
}

#[test]
fn aria_gives_roles_and_states() {
    check(&[
        (
            "<div role=tab aria-selected=true>A</div>",
            r#"tab "A" selected"#,
        ),
        (
            "<div role=checkbox aria-checked=mixed aria-disabled=true>A</div>",
            r#"checkbox "A" mixed disabled"#,
        ),
        (
            "<button aria-pressed=true>B</button>",
            r#"button "B" checked"#,
        ),
        (
            "<input type=checkbox role=switch checked aria-label=On>",
            r#"switch "On" checked"#,
        ),
        (
            "<div role=slider aria-valuenow=3 aria-valuetext=Low style='height: 9px'></div>",
            r#"slider ="Low" =3"#,
        ),
        ("<ul role=none><li role=none>A</ul>", r#"text "A""#),
        (
            "<p aria-hidden=true>A<p hidden>B<p style='visibility: hidden'>C",
            "",
        ),
    ]);
}

#[test]
fn a_control_hidden_behind_its_label_can_be_pressed() {
    for style in [
        "display: none",
        "position: absolute; opacity: 0; width: 0; height: 0",
    ] {
        let html = format!(
            "<label><input id=x type=checkbox style='{style}'><b style='position: relative'>Dark</b></label>"
        );
        let mut app = App::new(&html, &[]);
        app.run("click x");
        assert_eq!(app.line("x"), r#"checkbox #x "Dark" checked"#, "{style}");
    }
}

#[test]
fn what_a_press_cannot_reach_is_covered() {
    let sheet = "<div style='position: fixed; inset: 0; z-index: 1";
    check(&[
        (
            &format!("{sheet}'></div><button>B</button>"),
            r#"button "B" covered"#,
        ),
        (
            &format!("{sheet}; pointer-events: none'></div><button>B</button>"),
            r#"button "B""#,
        ),
        (
            "<button style='pointer-events: none'>B</button>",
            r#"button "B" covered"#,
        ),
    ]);
}

#[test]
fn a_node_points_at_its_line() {
    let mut app = App::new("<div>\n\n  <button id=x>B</button></div>", &[]);
    let source = app.node("x").source.unwrap();
    assert_eq!(app.scene().tree.sources[source as usize], "app.html:3");
}

#[test]
fn a_ch_is_as_wide_as_the_hosts_zero() {
    let html =
        "<body style='font: bold 20px serif'><p id=ch style='width: 4ch'>x</p><b id=zeros>0000</b>";
    let mut app = App::new(html, &[]);
    assert!((app.node("ch").bounds.width - app.node("zeros").bounds.width).abs() < 0.1);
}

#[test]
fn inspect_gives_boxes_and_colours_by_path() {
    let html = "<p hidden></p><div style='height: 10px; background: rgb(1 2 3 / 0.5); border: 1px solid red'></div>";
    let expected = serde_json::json!({
        "path": "body>div:1",
        "rect": [8., 8., 384., 12.],
        "color": [0, 0, 0, 1.],
        "background": [1, 2, 3, 0.5],
        "border": [255, 0, 0, 1.],
    });
    assert_eq!(App::new(html, &[]).page.inspect()[1], expected);
}

#[test]
fn an_empty_box_has_its_own_bounds_and_is_pressed_on_its_content() {
    let html = "<body style='margin: 0'><div id=menu style='position: relative'>\
        <p style='position: absolute; top: 20px; margin: 0; width: 50px; height: 30px'>Item</div>";
    let mut app = App::new(html, &["menu Click"]);
    let bounds = app.node("menu").bounds;
    assert_eq!([bounds.y, bounds.width, bounds.height], [0., 400., 0.]);
    assert_eq!(app.run("click menu"), "Click menu");
}

#[test]
fn an_element_tells_its_rules_and_what_overrode_what() {
    let html = "<style>p, .a { margin: 1px; color: red !important; colr: 0 }
        main { & > #a { margin-top: 2px; color: blue } }</style>
        <main><p id=a class=a style='margin-top: 3px'>Text";
    let document = App::new(html, &[]).page.describe_with_styles();
    let element = document
        .elements
        .iter()
        .find(|it| it.id.as_deref() == Some("a"));
    let rules = &element.unwrap().member.as_ref().unwrap().rules;
    let lines = rules.iter().filter_map(|rule| {
        let each = rule.declarations.iter();
        let each = each.map(|it| format!("{}: {} {:?}", it.name, it.value, it.standing));
        let each = Vec::from_iter(each).join("; ");
        Some(format!(
            "{} {} {each}",
            rule.source.as_ref()?,
            rule.selector
        ))
    });
    assert_eq!(
        Vec::from_iter(lines),
        [
            "app.html:3 style attribute margin-top: 3px Applies",
            r#"app.html:2 main > #a margin-top: 2px Overridden { by: "margin-top", rule: 0, partly: false }; color: blue Overridden { by: "color", rule: 2, partly: false }"#,
            r#"app.html:1 p, .a margin: 1px Overridden { by: "margin-top", rule: 0, partly: true }; color: red !important Applies; colr: 0 Unsupported"#,
        ]
    );
}
