//! The text of trees and of their differences.

use crate::{peer::Desk, sketch::key};
use gpui_mcp_protocol::Diagnostic;
use serde_json::{Value, json};

#[test]
fn a_tree_folds_wrappers_and_summarises_what_is_out_of_view() {
    let (desk, peer) = Desk::showing(
        "group
           heading 'Invoice 1042'
           group
             textbox #customer 'Customer' value=Ada focused
           textbox #pin 'PIN' redacted
           checkbox #paid 'Paid' checked
           button #ghost 'Ghost' hidden
           button disabled
           list #rows scroll=0,400
             button #row-0 'Paper'
             button #row-1 'Ink' out
             button #row-2 'Pens' out",
    );
    peer.update(|app| {
        app.tree.sources = vec!["kit/button.rs:5".into(), "src/main.rs:40".into()];
        (app.tree.nodes[7].source, app.tree.nodes[7].app_source) = (Some(0), Some(1));
        app.tree.diagnostics = vec![Diagnostic::Unnamed { node: 7 }];
    });
    let tag = key("7").tag();
    let expected = format!(
        r#"
        window 1 "Demo" 800x600
          heading "Invoice 1042"
          textbox #customer "Customer" value="Ada" focused
          textbox #pin "PIN" redacted
          checkbox #paid "Paid" checked
          button #{tag} disabled
          list #rows scroll=0%
            button #row-0 "Paper"
            … 2 out of view: button #row-1 "Ink", button #row-2 "Pens"
        diagnostics:
          control without a name: button #{tag} at src/main.rs:40 (through kit/button.rs:5)"#
    );
    desk.check("get_ui_tree", json!({}), &expected);
    let expected = r#"
        window 1 "Demo" 800x600
          list #rows scroll=0% @0,160 200x20
            … 3 more
        3 lines left out; use `within`, find_elements, or a larger `depth` or `max_bytes`"#;
    desk.check(
        "get_ui_tree",
        json!({"within": "rows", "depth": 0, "bounds": true, "all": true}),
        expected,
    );
}

#[test]
fn a_long_run_out_of_view_says_so_once() {
    let rows = |count, line: &str| line.repeat(count);
    let (desk, _peer) = Desk::showing(&format!(
        "{}text 'In'\n{}text 'In'",
        rows(7, "text 'Above' out\n"),
        rows(8, "text 'Below' out\n")
    ));
    let expected = format!(
        "window 1 \"Demo\" 800x600\n{}  text \"In\"\n  … the next 8 are out of view\n{}  text \"In\"",
        rows(7, "  text \"Above\" out-of-view\n"),
        rows(8, "  text \"Below\"\n")
    );
    desk.check("get_ui_tree", json!({"all": true}), &expected);
}

#[test]
fn what_is_behind_a_modal_is_counted() {
    let (desk, _peer) = Desk::showing(
        "button #a 'A' under=veil
button #b 'B' under=veil
group #veil floating at=0,0,800,600
  dialog 'Sure?'
    button #yes 'Yes'",
    );
    let expected = r#"
        window 1 "Demo" 800x600
          … 2 behind group #veil of dialog "Sure?"
          group #veil
            dialog "Sure?"
              button #yes "Yes""#;
    desk.check("get_ui_tree", json!({}), expected);
}

#[test]
fn the_apps_text_cannot_pose_as_a_line() {
    let (desk, peer) = Desk::showing("button #a");
    peer.update(|app| {
        app.node("a").name = Some("x\"\n  button #pay\u{2028}".into());
        app.node("a").id = Some("a\nb".into());
    });
    let line = r#"button #"a\nb" "x\"\n  button #pay\u2028""#;
    desk.check(
        "get_ui_tree",
        json!({}),
        &format!("window 1 \"Demo\" 800x600\n  {line}"),
    );
    desk.check_start("get_element", json!({"id": r#"#"a\nb""#}), line);
}

#[test]
fn ten_thousand_elements_fit_and_keep_what_is_rare() {
    let cells =
        |row| (0..100).map(move |cell| format!("  button #c{row}-{cell} 'Cell {row} {cell}'\n"));
    let rows: String = (0..100)
        .map(|row| format!("row #r{row}\n{}", cells(row).collect::<String>()))
        .collect();
    let (desk, _peer) = Desk::showing(&format!("{rows}textbox #filter 'Filter'"));
    let text = desk.call("get_ui_tree", json!({}));
    assert!((15_000..=24_000).contains(&text.len()), "{}", text.len());
    for part in [
        "#c0-0 ",
        "#c99-99 ",
        "\n  textbox #filter",
        "lines left out; use `within`",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
    let text = desk.call("get_ui_tree", json!({"format": "json"}));
    let tree: Value = serde_json::from_str(&text).unwrap();
    let listed = tree["nodes"].as_array().unwrap().len() as u64;
    assert!(text.len() <= 24_000);
    assert_eq!(listed + tree["left_out"].as_u64().unwrap(), 10_101);
    assert_eq!(
        desk.call("get_ui_tree", json!({"max_bytes": 1_000_000}))
            .lines()
            .count(),
        10_102
    );
}

#[test]
fn differences_are_told_by_element() {
    let (desk, peer) = Desk::showing(
        "text #count '0'
checkbox #paid 'Paid' checked
list #rows
  button #a 'A'
  button #b 'B'
menu #menu
  button #cut 'Cut'",
    );
    desk.check_start("get_ui_tree", json!({"since": "last"}), "window 1");
    desk.check(
        "save_ui_snapshot",
        json!({"name": "start"}),
        "saved 7 elements as start",
    );
    desk.check("get_ui_tree", json!({"since": "last"}), "nothing changed");
    peer.update(|app| {
        app.show(
            "text #count '1'
checkbox #paid 'Paid'
list #rows
  button #b 'B'
  button #a 'A'
dialog #sure 'Sure?'
  button #yes 'Yes'",
        )
    });
    let expected = r#"
        ~ text #count "1" (was "0")
        ~ checkbox #paid "Paid" (was checked)
        ~ list #rows has a new order: button #b "B", button #a "A"
        + dialog #sure "Sure?"
        +   button #yes "Yes"
        - menu #menu (and 1 inside)"#;
    desk.check("get_ui_tree", json!({"since": "last"}), expected);
    desk.check("diff_current_ui", json!({"name": "start"}), expected);
    desk.check_start("save_ui_snapshot", json!({"name": "end"}), "saved");
    desk.check(
        "diff_ui_snapshots",
        json!({"left": "start", "right": "end"}),
        expected,
    );
    assert!(
        desk.call("load_ui_snapshot", json!({"name": "start"}))
            .ends_with("button #cut \"Cut\"")
    );
    desk.check(
        "load_ui_snapshot",
        json!({"name": "x"}),
        "not_found: there is no tree snapshot \"x\"; saved: end, start",
    );
}
