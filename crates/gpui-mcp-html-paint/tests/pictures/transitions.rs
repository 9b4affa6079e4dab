//! View transitions.

use crate::stage::{BLUE, RED, Stage, WHITE};
use std::time::Duration;

/// `#a` has just got the class `b`.
fn begun(css: &str) -> Stage {
    let mut stage = Stage::new(&format!(
        "<style>#a {{ width: 20px; height: 20px; background: red }} \
        ::view-transition-group(*), ::view-transition-old(*), ::view-transition-new(*) \
        {{ animation-duration: 1s; animation-timing-function: linear }} {css}</style>\
        <div id=a></div><div style='height: 20px; background: blue'></div>"
    ));
    assert!(!stage.paint().transitioning);
    stage.dom.set_class(stage.node("a"), "b", true);
    stage.painter.begin_transition();
    stage
}

#[track_caller]
fn check_at(stage: &mut Stage, milliseconds: u64, running: bool, pixels: &[(u32, u32, u32)]) {
    stage.inputs.now = Duration::from_millis(milliseconds);
    assert_eq!(stage.expect(pixels).transitioning, running);
}

#[test]
fn what_changed_fades_and_the_rest_holds_still() {
    let mut stage = begun("#a.b { background: blue }");
    check_at(&mut stage, 100, true, &[(10, 10, RED)]);
    check_at(
        &mut stage,
        600,
        true,
        &[(10, 10, 0x800080), (10, 30, BLUE), (50, 10, WHITE)],
    );
    check_at(&mut stage, 1100, false, &[(10, 10, BLUE)]);
}

#[test]
fn a_named_box_moves_and_grows() {
    let mut stage = begun(
        "#a { view-transition-name: a } #a.b { margin-left: 100px; width: 40px; height: 40px }",
    );
    check_at(&mut stage, 0, true, &[(10, 10, RED), (110, 10, WHITE)]);
    check_at(
        &mut stage,
        500,
        true,
        &[
            (49, 10, WHITE),
            (50, 10, RED),
            (79, 29, RED),
            (80, 10, WHITE),
        ],
    );
    stage.painter.cancel_transition();
    check_at(&mut stage, 500, false, &[(60, 10, WHITE), (110, 10, RED)]);
}

#[test]
fn a_named_box_that_goes_fades_out() {
    let mut stage = begun("#a { view-transition-name: a } #a.b { visibility: hidden }");
    check_at(&mut stage, 0, true, &[(10, 10, RED)]);
    check_at(&mut stage, 500, true, &[(10, 10, 0xff8080)]);
}

#[test]
fn the_authors_keyframes_replace_the_fade() {
    let mut stage = begun(
        "#a { view-transition-name: a } @keyframes away { to { translate: 100px } } \
        ::view-transition-old(a) { animation-name: away }",
    );
    check_at(&mut stage, 0, true, &[(10, 10, RED)]);
    check_at(&mut stage, 500, true, &[(60, 10, RED), (10, 10, 0xff8080)]);
}
