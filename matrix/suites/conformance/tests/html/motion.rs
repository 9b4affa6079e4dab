//! Transitions and animations: on a clock that the test sets, and on the real one.

use crate::stage::{Stage, recorded};
use gpui_mcp_conformance::*;

const SLIDER: &str = r#"
    <style>
      body { margin: 0 }
      #box { display: block; width: 100px; height: 100px; border: 0; background: #f00; transition: all 1s linear }
      #box.moved { margin-left: 400px; background: #00f }
      @media (prefers-reduced-motion: reduce) { #box { transition: none } }
    </style>
    <button id="box" aria-label="Box"></button>"#;

fn slider(mut options: Value) -> Stage {
    let bindings = recorded(&[("box", "Click")])
        + r#"Property(target: Id("box"), property: Class("moved"), source: "moved")"#;
    options["state"] = json!({"moved": false});
    let stage = Stage::fixture(SLIDER, &bindings, options);
    assert_eq!(left(&stage), 0.);
    stage
}

fn left(stage: &Stage) -> f64 {
    stage.bounds("box")[0]
}

fn left_at(stage: &Stage, ms: u64) -> f64 {
    stage.command("set_clock", json!({"ms": ms}));
    left(stage)
}

fn set_moved(stage: &Stage, moved: bool) {
    stage.command("set_state", json!({"moved": moved}));
}

#[test]
fn a_transition_follows_the_clock_and_reverses_in_flight() {
    let stage = slider(json!({}));
    set_moved(&stage, true);
    assert_eq!(left_at(&stage, 250), 100.);
    assert_eq!(stage.color_at(150., 50.), [191, 0, 64]);
    assert_eq!(left_at(&stage, 500), 200.);
    // Half of the way back takes half of the time.
    set_moved(&stage, false);
    assert_eq!(left_at(&stage, 750), 100.);
    assert_eq!(left_at(&stage, 1000), 0.);

    let keyframes = r#"
        <style>
          body { margin: 0 }
          @keyframes slide { to { transform: translateX(400px) } }
          #box { width: 100px; height: 100px; background: red; animation: slide 1s linear 3 alternate forwards }
        </style>
        <div id="box"></div>"#;
    stage.load(keyframes, "", json!({}));
    let places = [0, 250, 1250, 9000].map(|ms| left_at(&stage, ms));
    assert_eq!(places, [0., 100., 300., 400.]);
}

#[test]
fn actions_and_pictures_wait_for_motion_and_then_no_frame_is_drawn() {
    let stage = slider(json!({"real_clock": true}));
    set_moved(&stage, true);
    stage.click("box");
    assert_eq!(left(&stage), 400.);
    assert_eq!(stage.events(), ["Click box"]);

    set_moved(&stage, false);
    let picture = stage.image("screenshot", json!({"at_rest": true}));
    let edges = [0, 99, 100].map(|x| picture.pixel(x, 50).unwrap());
    assert_eq!(edges, [[255, 0, 0], [255, 0, 0], [255; 3]]);

    set_moved(&stage, true);
    stage.ok("wait_for_rest", json!({}));
    assert_eq!(left(&stage), 400.);

    // The window manager may still be activating the window.
    let frames = |ms| stage.json("record_performance", json!({"duration_ms": ms}));
    eventually("a second without frames", || {
        frames(1000)["frame_count"] == 0
    });
}

#[test]
fn reduced_motion_goes_straight_to_the_end() {
    let stage = slider(json!({"reduced_motion": true}));
    set_moved(&stage, true);
    assert_eq!(left(&stage), 400.);
    assert_eq!(stage.color_at(450., 50.), [0, 0, 255]);
}

#[test]
fn endless_motion_holds_up_only_a_wait_for_rest() {
    let html = r#"
        <style>
          @keyframes pulse { to { opacity: 0.2 } }
          p { animation: pulse 1s infinite }
        </style>
        <p>Loading</p><button id="stop">Stop</button>"#;
    let bindings = recorded(&[("stop", "Click")]);
    let stage = Stage::fixture(html, &bindings, json!({"real_clock": true}));
    stage.click("stop");
    assert_eq!(stage.events(), ["Click stop"]);
    let rest = json!({"timeout_ms": 3000});
    stage.err("wait_for_rest", rest, "timeout").has("endless");
}

#[test]
fn a_transition_follows_the_agents_clock() {
    let stage = slider(json!({"real_clock": true}));
    stage.ok("pause_clock", json!({}));
    set_moved(&stage, true);
    assert_eq!(left(&stage), 0.);
    stage.ok("advance_clock", json!({"ms": 250}));
    assert_eq!(left(&stage), 100.);
    stage.ok("resume_clock", json!({}));
    stage.ok("wait_for_rest", json!({}));
    assert_eq!(left(&stage), 400.);
}
