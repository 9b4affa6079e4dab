//! Clicks, drags, values and waits.

use crate::{
    peer::{App, Desk},
    sketch::key,
};
use gpui_mcp_protocol::{
    Button, Checked, Delivered, Diagnostic, Flags, Guard, Modifiers, Point, Step, Value, bail,
};
use serde_json::json;

fn presses(app: &App) -> usize {
    app.steps
        .iter()
        .filter(|step| matches!(step, Step::Down { .. }))
        .count()
}

#[test]
fn a_click_is_one_guarded_gesture_and_gives_its_changes() {
    let (desk, peer) = Desk::showing("text #count '0'\nbutton #add 'Add'");
    peer.on_step(|app, step| {
        if matches!(step, Step::Up { .. }) {
            app.node("count").name = Some("1".into());
        }
        Ok(())
    });
    let arguments =
        json!({"query": "add", "button": "right", "modifiers": ["Shift"], "expect": "1"});
    let expected =
        "right-clicked button #add \"Add\"; \"1\" shows\n~ text #count \"1\" (was \"0\")";
    desk.check("click_element", arguments, expected);
    let (button, count) = (Button::Right, 1);
    let steps = [
        Step::Modifiers(Modifiers {
            shift: true,
            ..Modifiers::default()
        }),
        Step::Move {
            to: Point::new(100.0, 30.0),
        },
        Step::Check(Guard {
            key: key("add"),
            name: Some("Add".into()),
            under_pointer: true,
            enabled: true,
            ..Guard::default()
        }),
        Step::Down { button, count },
        Step::Up { button, count },
    ];
    assert_eq!(peer.app().steps, steps);
    assert_eq!(peer.app().requests[2..], ["Observe", "Perform", "Observe"]);
    assert_eq!(peer.app().patches_sent, 1);
    let start = "timeout: clicked button #add \"Add\", but \"2\" did not appear within 0 ms\nnothing changed\nthe input was delivered";
    desk.check_start(
        "click_element",
        json!({"id": "add", "expect": "2", "timeout_ms": 0}),
        start,
    );
}

#[test]
fn what_is_in_the_way_names_the_error_and_nothing_is_sent() {
    let (desk, peer) = Desk::showing(
        "button #off 'Off' disabled
button #ghost hidden
button #far 'Far' out
button #back 'Back' under=veil
textbox #fixed 'Fixed' read-only
dialog #veil 'Sure?' floating",
    );
    for (id, start) in [
        ("off", "disabled:"),
        ("ghost", "not_visible:"),
        ("far", "not_visible:"),
        (
            "back",
            "covered: button #back \"Back\" is covered by dialog #veil \"Sure?\"",
        ),
        ("none", "not_found:"),
    ] {
        desk.check_start("click_element", json!({"id": id, "timeout_ms": 20}), start);
    }
    desk.check_start(
        "set_text",
        json!({"id": "fixed", "text": "a", "timeout_ms": 0}),
        "read_only:",
    );
    desk.check_start(
        "type_text",
        json!({"id": "veil", "text": "a"}),
        "unsupported:",
    );
    desk.check_start(
        "pointer_click",
        json!({"x": 800, "y": 1}),
        "invalid_argument: 800,1 is outside",
    );
    assert_eq!(peer.app().steps, []);
}

#[test]
fn a_target_that_changes_under_the_pointer_is_resolved_anew() {
    let (desk, peer) = Desk::showing("button #a 'Keep'\nbutton #b 'Delete'");
    peer.on_step(|app, step| match step {
        Step::Check(guard) if guard.key == key("a") => {
            app.show("button #a 'Delete'\nbutton #b 'Keep'");
            bail!(Mismatch, "its name has changed")
        }
        _ => Ok(()),
    });
    desk.check_start(
        "click_element",
        json!({"query": "keep", "timeout_ms": 30000}),
        "clicked button #b \"Keep\"",
    );
    assert_eq!(presses(&peer.app()), 1);
    assert_eq!(peer.app().pointed_at(), "b");
    desk.check_start(
        "click_element",
        json!({"id": "a", "timeout_ms": 0}),
        "mismatch: button #a \"Delete\" was not acted on",
    );
    assert_eq!(presses(&peer.app()), 1);
}

#[test]
fn a_click_waits_for_its_target_to_come_and_to_rest() {
    let (desk, peer) = Desk::showing("");
    let click = || desk.call("click_element", json!({"id": "late", "timeout_ms": 30000}));
    let text = peer.during(click, || {
        peer.update(|app| {
            app.show("button #late 'Late' at=50,0,20,20");
            app.tree.animating = true;
            // It goes on drawing after the button has arrived, as a spinner would.
            app.animation =
                Some(|tree| tree.nodes[0].bounds.x = (tree.nodes[0].bounds.x - 10.0).max(0.0));
        })
    });
    assert_eq!(text, "clicked button #late \"Late\"\nnothing changed");
    assert_eq!(peer.app().pointer, Point::new(10.0, 10.0));
}

#[test]
fn an_action_gives_at_most_forty_lines() {
    let (desk, peer) = Desk::showing("button #go 'Go'");
    peer.on_step(|app, step| {
        if matches!(step, Step::Up { .. }) {
            app.show(&"text 'Row'\n".repeat(100));
        }
        Ok(())
    });
    let text = desk.call("click_element", json!({"id": "go"}));
    assert_eq!(text.lines().count(), 40);
    assert!(
        text.ends_with("- button #go \"Go\"\n… 63 more changes; get_ui_tree shows all"),
        "{text}"
    );
}

#[test]
fn a_drag_starts_gently_and_ends_on_its_target() {
    let (desk, peer) = Desk::showing("button #card 'Card' at=0,0,20,20\ngroup #bin at=100,0,20,20");
    let arguments = json!({"from_query": "card", "to_id": "bin", "steps": 2});
    desk.check_start(
        "drag_element",
        arguments,
        "dragged button #card \"Card\" onto group #bin",
    );
    let trace = |step: &Step| match step {
        Step::Move { to } => Some(to.x.to_string()),
        Step::Down { .. } => Some("down".into()),
        Step::Up { .. } => Some("up".into()),
        _ => None,
    };
    assert_eq!(
        peer.app()
            .steps
            .iter()
            .filter_map(trace)
            .collect::<Vec<_>>(),
        ["10", "down", "13", "60", "110", "up"]
    );
}

#[test]
fn set_value_clicks_a_checkbox_only_when_needed() {
    let (desk, peer) = Desk::showing("checkbox #paid 'Paid'");
    peer.on_step(|app, step| {
        if matches!(step, Step::Up { .. }) {
            app.node("paid").checked = Some(Checked::Yes);
        }
        Ok(())
    });
    desk.check_start(
        "set_value",
        json!({"id": "paid", "value": true}),
        "checked checkbox #paid",
    );
    desk.check_start(
        "set_value",
        json!({"id": "paid", "value": "on"}),
        "checkbox #paid \"Paid\" is already checked",
    );
    assert_eq!(presses(&peer.app()), 1);
    let start = "mismatch: checkbox #paid \"Paid\" did not take \"false\"; it is now checked";
    desk.check_start("set_value", json!({"id": "paid", "value": false}), start);
}

#[test]
fn set_value_moves_sliders_directly_or_by_the_pointer() {
    let (desk, peer) =
        Desk::showing("slider #direct number=0,100,5 settable\nslider #curved number=0,100,1");
    peer.on_step(|app, step| {
        let (id, value) = match step {
            Step::SetValue {
                value: Value::Number(value),
                ..
            } => ("direct", (value / 5.0).round() * 5.0),
            Step::Up { .. } => (
                "curved",
                ((f64::from(app.pointer.x) / 200.0).powi(3) * 100.0).round(),
            ),
            _ => return Ok(()),
        };
        app.node(id).number.as_mut().unwrap().value = value;
        Ok(())
    });
    desk.check_start(
        "set_value",
        json!({"id": "direct", "value": 41}),
        "set slider #direct to 40, the nearest to 41",
    );
    desk.check_start(
        "set_value",
        json!({"id": "direct", "value": 101}),
        "invalid_argument: `value` must be from 0 to 100",
    );
    for value in [70, 3, 100] {
        desk.check_start(
            "set_value",
            json!({"id": "curved", "value": value}),
            &format!("set slider #curved to {value}\n"),
        );
    }
}

#[test]
fn set_value_opens_a_select_and_clicks_its_option() {
    const CLOSED: &str = "text #hint 'Green'\ncombobox #colour 'Colour' value=Red";
    let (desk, peer) = Desk::showing(CLOSED);
    peer.on_step(|app, step| {
        match (step, app.pointed_at()) {
            (Step::Up { .. }, "colour") => app.show(&format!(
                "{CLOSED}\nlistbox floating\n option #dark 'Dark green'\n option #green 'Green'"
            )),
            (Step::Up { .. }, "green") => app.show(&CLOSED.replace("Red", "Green")),
            (Step::Key { .. }, _) => app.show(CLOSED),
            _ => {}
        }
        Ok(())
    });
    let start = "not_found: combobox #colour \"Colour\" has no option \"Blue\"; among its options are \"Dark green\", \"Green\"";
    desk.check_start("set_value", json!({"id": "colour", "value": "Blue"}), start);
    let expected = r#"
        chose "Green" in combobox #colour "Colour"
        ~ combobox #colour "Colour" value="Green" (was value="Red")"#;
    desk.check(
        "set_value",
        json!({"id": "colour", "value": "green"}),
        expected,
    );
}

#[test]
fn waits_end_on_the_frame_that_satisfies_them_or_give_the_actual_state() {
    let (desk, peer) =
        Desk::showing("button #save 'Saving' disabled\nlist #rows\n row 'a'\n row 'b'");
    let expected = "timeout: after 0 ms, button #save \"Saving\" is not as awaited: `enabled` is false; \
                    the text is \"Saving\", not \"Save\"";
    desk.check(
        "wait_for_state",
        json!({"id": "save", "enabled": true, "text": "Save", "timeout_ms": 0}),
        expected,
    );
    desk.check(
        "wait_for_state",
        json!({"role": "row", "count": 2}),
        "row matches 2 elements",
    );
    desk.check(
        "wait_for_state",
        json!({"id": "rows", "text": "a b"}),
        "as awaited: list #rows",
    );
    let wait = || {
        desk.call(
            "wait_for_state",
            json!({"id": "save", "enabled": true, "timeout_ms": 30000}),
        )
    };
    let text = peer.during(wait, || {
        peer.update(|app| app.node("save").flags.set(Flags::DISABLED, false))
    });
    assert_eq!(text, "as awaited: button #save \"Saving\"");
    let wait = || {
        desk.call(
            "wait_for_element",
            json!({"role": "row", "within": "rows", "absent": true, "timeout_ms": 30000}),
        )
    };
    assert_eq!(
        peer.during(wait, || peer.update(|app| app.show(""))),
        "row within #rows is absent"
    );
}

#[test]
fn nothing_is_absent_from_a_tree_that_was_cut_at_its_limit() {
    let (desk, peer) = Desk::showing("group #head\n  text 'Title'\ngroup #rows\n  text 'Row'");
    let cut = Diagnostic::Omitted {
        count: 9,
        after: Some(3),
    };
    peer.update(|app| app.tree.diagnostics.push(cut));
    for (tool, state, value) in [
        ("wait_for_element", "absent", json!(true)),
        ("wait_for_state", "count", json!(0)),
    ] {
        let mut wait = json!({"query": "Error", state: value, "timeout_ms": 0});
        desk.check_start(tool, wait.clone(), "limit: the tree was cut");
        wait["within"] = "head".into();
        desk.check_start(tool, wait, "\"Error\"");
    }
}

#[test]
fn an_error_ends_with_whether_the_input_was_delivered() {
    let (desk, peer) = Desk::showing("button #add 'Add'");
    for (id, delivered, pressed) in [("gone", Delivered::No, 0), ("add", Delivered::Yes, 1)] {
        let click = json!({"id": id, "expect": "Added", "timeout_ms": 0});
        let error = desk.call("click_element", click);
        assert_eq!(error.lines().last(), Some(delivered.advice()));
        assert_eq!(presses(&peer.app()), pressed);
    }
}
