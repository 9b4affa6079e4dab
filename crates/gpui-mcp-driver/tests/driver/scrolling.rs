//! Scrolling into view, the wheel, and the search through a virtual list.

use crate::{
    peer::{App, Desk, Peer},
    sketch::key,
};
use gpui_mcp_protocol::{Flags, Point, Step};
use serde_json::json;

/// 10,000 rows of 20 pixels, of which only the ten in view exist.
fn virtual_list(start: f32, label: fn(u32) -> String) -> (Desk, Peer) {
    const MAX: f32 = 200_000.0 - 200.0;
    let draw = move |app: &mut App, offset: f32| {
        let first = (offset / 20.0) as u32;
        let row = |row: u32| {
            format!(
                "\n button #r{row} '{}' at=0,{},200,20",
                label(row),
                (row - first) * 20
            )
        };
        let rows: String = (first..first + 10).map(row).collect();
        app.show(&format!(
            "list #rows at=0,0,200,200 scroll={offset},{MAX}{rows}"
        ));
    };
    let (desk, peer) = Desk::showing("");
    peer.update(|app| draw(app, start));
    peer.on_step(move |app, step| {
        if let Step::ScrollBy { delta, .. } | Step::Wheel { delta } = step {
            let offset = app.node("rows").scroll.unwrap().offset.y + delta.y;
            draw(app, offset.clamp(0.0, MAX));
        }
        Ok(())
    });
    (desk, peer)
}

#[test]
fn until_jumps_to_a_numbered_row() {
    let (desk, peer) = virtual_list(0.0, |row| format!("Invoice {} (paid)", 10_000 - row));
    desk.check_start(
        "scroll",
        json!({"until": "invoice 1000"}),
        "scrolled to button #r9000 \"Invoice 1000 (paid)\"",
    );
    desk.check_start(
        "scroll",
        json!({"id": "rows", "until": "#r17"}),
        "scrolled to button #r17 ",
    );
    let expected = "not_found: no match for \"Invoice 0\": the end of list #rows came, whose rows are \
                    numbered in order from 10000 to 1";
    desk.check("scroll", json!({"until": "Invoice 0"}), expected);
    assert!(peer.app().steps.len() < 12, "{:?}", peer.app().steps);
}

#[test]
fn until_pages_both_ways_and_says_how_far_it_got() {
    let (desk, _peer) = virtual_list(199_000.0, |row| {
        if row == 9900 { "Needle" } else { "Hay" }.into()
    });
    desk.check_start(
        "scroll",
        json!({"until": "needle"}),
        "scrolled to button #r9900 \"Needle\"",
    );
    desk.check_start(
        "scroll",
        json!({"until": "pin", "timeout_ms": 0}),
        "timeout: no match in 1 page of list #rows",
    );
    let expected = "not_found: no match for \"pin\": all of list #rows was searched, to its end";
    desk.check("scroll", json!({"until": "pin"}), expected);
}

#[test]
fn the_wheel_says_when_nothing_moved() {
    let (desk, _peer) = virtual_list(0.0, |row| row.to_string());
    desk.check_start(
        "scroll",
        json!({"delta_y": -50}),
        "turned the wheel at list #rows; nothing moved",
    );
    desk.check_start(
        "scroll",
        json!({"id": "rows", "delta_y": 99_900}),
        "scrolled list #rows to scroll=50%",
    );
}

#[test]
fn the_wheel_keeps_off_a_nested_area() {
    let (desk, peer) = Desk::showing(
        "group #outer at=0,0,200,200 scroll=0,99\n group #inner at=0,50,200,150 scroll=0,99",
    );
    desk.check_start("scroll", json!({"id": "outer", "delta_y": 10}), "turned");
    assert_eq!(peer.app().pointed_at(), "outer");
}

#[test]
fn a_target_is_scrolled_into_view_through_each_area_but_not_behind_a_modal() {
    const NESTED: &str = "group #outer at=0,0,200,200 scroll=0,1000
                            group #inner at=0,500,200,100 scroll=0,1000 out
                              button #deep 'Deep' at=0,900,200,20 out";
    let (desk, peer) = Desk::showing(&format!(
        "{}\ndialog #veil 'Wait'",
        NESTED.replacen("1000", "1000 under=veil", 1)
    ));
    desk.check_start(
        "click_element",
        json!({"id": "deep", "timeout_ms": 0}),
        "covered:",
    );
    peer.update(|app| app.show(NESTED));
    peer.on_step(|app, step| {
        if matches!(step, Step::ScrollBy { .. }) {
            app.node("deep").flags.set(Flags::OUT_OF_VIEW, false);
        }
        Ok(())
    });
    desk.check_start("click_element", json!({"id": "deep"}), "clicked");
    let by = |id, y| Step::ScrollBy {
        key: key(id),
        delta: Point::new(0.0, y),
    };
    assert_eq!(
        peer.app().steps[..2],
        [by("inner", 360.0), by("outer", 450.0)]
    );
}

#[test]
fn until_reads_a_list_of_unmeasured_rows_without_skipping_any() {
    fn draw(app: &mut App, top: u32) {
        let label = |row| if row == 300 { "Needle" } else { "Hay" };
        let row = |row: u32| {
            format!(
                "\n button #r{row} '{}' at=0,{},200,20",
                label(row),
                (row - top) * 20
            )
        };
        app.show(&format!(
            "list #rows at=0,0,200,200 scroll=0,1{}",
            (top..top + 10).map(row).collect::<String>()
        ));
        app.node("rows").scroll.as_mut().unwrap().rows = Some((top, 500));
    }
    let (desk, peer) = Desk::showing("");
    peer.update(|app| draw(app, 490));
    peer.on_step(|app, step| {
        let top = match step {
            // As in GPUI, the rows above have no height until they have been drawn.
            Step::ScrollBy { delta, .. } if delta.y < 0.0 => 0,
            Step::ScrollBy { delta, .. } => {
                app.node("rows").scroll.unwrap().rows.unwrap().0 + delta.y as u32 / 20
            }
            Step::ScrollToRow { row, .. } => *row,
            _ => return Ok(()),
        };
        draw(app, top.min(490));
        Ok(())
    });
    desk.check_start(
        "scroll",
        json!({"until": "needle"}),
        "scrolled to button #r300 ",
    );
}
