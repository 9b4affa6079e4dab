//! Transitions and animations at set times.

use crate::fixture::{Fixture, bytes};
use gpui_mcp_html_markup::{
    Affine, Damage, Pseudo, State, ViewTransitionPart, geometry::Size, style::*,
};
use std::time::Duration;

const HTML: &str = "<p id=a><b id=b></b></p>";

/// Expects `top`, in pixels, at each time in milliseconds.
#[track_caller]
fn check(page: &mut Fixture, expected: &[(u64, f32)], label: &str) {
    for &(time, expected) in expected {
        page.at(time);
        let top = page.style("a").inset.top.as_ref().unwrap().resolve(0.);
        assert!(
            (top - expected).abs() < 0.05,
            "{label}: {top} at {time} ms, not {expected}"
        );
    }
}

fn hovered(css: &str) -> Fixture {
    let mut page = Fixture::new(HTML, css);
    page.set("a", State::HOVER, true);
    page
}

fn sliding(transition: &str) -> Fixture {
    hovered(&format!(
        "p {{ top: 0; transition: {transition} }} p:hover {{ top: 100px }}"
    ))
}

#[test]
fn transitions() {
    let cases: &[(&str, &[(u64, f32)])] = &[
        ("top 1s linear", &[(0, 0.), (250, 25.), (1000, 100.)]),
        ("all 1s", &[(500, 80.24)]),
        ("inset 1s ease-in-out", &[(250, 12.92)]),
        ("top 1s linear .5s", &[(499, 0.), (1000, 50.)]),
        ("top 1s linear -.5s", &[(0, 50.)]),
        ("top 0s 1s", &[(999, 0.), (1000, 100.)]),
        ("top 1s steps(4)", &[(249, 0.), (250, 25.)]),
        (
            "top 1s steps(3, jump-both) 1s",
            &[(0, 0.), (1000, 25.), (1999, 75.)],
        ),
        ("top 1s linear(0, .8 20%, .9, 1)", &[(100, 40.), (600, 90.)]),
        ("all 9s, top 1s linear", &[(500, 50.)]),
        ("left 1s", &[(0, 100.)]),
        ("none", &[(0, 100.)]),
    ];
    for (transition, expected) in cases {
        check(&mut sliding(transition), expected, transition);
    }
}

#[test]
fn a_reversal_takes_as_long_as_the_way_it_has_come() {
    let mut page = sliding("top 1s linear");
    page.at(400);
    page.set("a", State::HOVER, false);
    check(&mut page, &[(400, 40.), (600, 20.)], "back");
    page.set("a", State::HOVER, true);
    check(&mut page, &[(1000, 60.), (1400, 100.)], "forth");
    assert_eq!(page.next_frame(), None);
}

#[test]
fn frames_are_asked_for_only_while_something_moves() {
    let mut page = hovered("p { transition: opacity .3s .1s } p:hover { opacity: 0 }");
    assert_eq!(
        (page.at(40), page.next_frame(), page.styles.settling()),
        (Damage::None, Some(60), true)
    );
    assert_eq!((page.at(200), page.next_frame()), (Damage::Paint, Some(0)));
    assert_eq!(
        (page.at(400), page.next_frame(), page.styles.settling()),
        (Damage::Paint, None, false)
    );
    assert_eq!(page.at(500), Damage::None);

    let mut page = Fixture::new(
        HTML,
        "@keyframes k { to { opacity: 0 } } b { animation: k 1s infinite } p:hover { display: none }",
    );
    assert_eq!(
        (page.next_frame(), page.styles.settling()),
        (Some(0), false)
    );
    page.set("a", State::HOVER, true);
    assert_eq!(page.next_frame(), None);
    page.set("a", State::HOVER, false);
    page.dom.remove(page.node("b"));
    page.restyle();
    assert_eq!(page.next_frame(), None);
}

#[test]
fn animations() {
    let cases: &[(&str, &[(u64, f32)])] = &[
        ("k 1s linear", &[(0, 10.), (500, 60.), (1000, 5.)]),
        ("k 1s linear 1s", &[(500, 5.)]),
        ("k 1s linear 1s both", &[(500, 10.), (5000, 110.)]),
        ("k 1s linear reverse forwards", &[(250, 85.), (1000, 10.)]),
        (
            "k 1s linear 2.5 alternate forwards",
            &[(1250, 85.), (9000, 60.)],
        ),
        ("k .3s linear infinite", &[(900, 10.), (3_600_150, 60.)]),
        ("k 1s linear -.5s paused", &[(0, 60.), (900, 60.)]),
        ("k 0s forwards", &[(0, 110.)]),
        ("k 1s step-start 1s backwards", &[(0, 10.), (1000, 110.)]),
        ("middle 1s linear", &[(250, 30.), (750, 55.)]),
        ("k 2s linear, middle 1s linear", &[(500, 55.), (1000, 60.)]),
    ];
    for (animation, expected) in cases {
        let css = format!(
            "@keyframes k {{ from {{ top: 10px }} to {{ top: 110px }} }}
            @keyframes middle {{ 50% {{ top: var(--y); animation-timing-function: step-end }} }}
            p {{ --y: 55px; top: 5px; animation: {animation} }}"
        );
        check(&mut Fixture::new(HTML, &css), expected, animation);
    }
}

#[test]
fn an_animation_keeps_its_clock_through_other_changes() {
    let css = "@keyframes k { to { top: 100px } } p { top: 0; animation: k 1s linear } p:hover { animation-play-state: paused }";
    let mut page = Fixture::new(HTML, css);
    page.at(300);
    page.set("a", State::HOVER, true);
    check(&mut page, &[(2000, 30.)], "paused");
    assert_eq!(page.next_frame(), None);
    page.set("a", State::HOVER, false);
    check(&mut page, &[(2200, 50.), (2700, 0.)], "resumed");
    page.set("a", State::HOVER, true);
    page.set("a", State::HOVER, false);
    assert_eq!(page.next_frame(), None);
}

#[test]
fn what_depends_on_a_moving_value_follows_it() {
    let mut page = hovered(
        "p { color: black; border: solid; transition: color 1s linear } p:hover { color: #c80000 } p::after { content: '' }",
    );
    page.at(500);
    let after = page
        .styles
        .pseudo(page.node("a"), Pseudo::After)
        .unwrap()
        .color;
    for color in [
        page.style("a").border_color.top,
        page.style("b").color,
        after,
    ] {
        assert_eq!(bytes(color), [100, 0, 0, 255]);
    }
}

#[test]
fn each_kind_of_value_has_its_middle() {
    for (property, from, to, middle) in [
        (
            "background-color",
            "transparent",
            "red",
            "rgb(255 0 0 / .5)",
        ),
        ("width", "10px", "50%", "calc(25% + 5px)"),
        ("width", "auto", "10px", "10px"),
        ("border-radius", "0", "8px", "4px"),
        (
            "box-shadow",
            "none",
            "0 2px 4px red",
            "0 1px 2px rgb(255 0 0 / .5)",
        ),
        (
            "transform",
            "none",
            "translateX(10px) rotate(1turn)",
            "translateX(5px) rotate(180deg)",
        ),
        ("scale", "none", "2", "1.5"),
        ("filter", "none", "brightness(2)", "brightness(1.5)"),
        ("grid-template-rows", "0fr", "1fr", ".5fr"),
        ("visibility", "visible", "hidden", "visible"),
        ("z-index", "0", "3", "2"),
    ] {
        let rule = |value| format!("p {{ {property}: {value}; transition: 1s linear }}");
        let mut page = hovered(&format!("{} p:hover {{ {property}: {to} }}", rule(from)));
        page.at(500);
        assert_eq!(
            page.style("a"),
            Fixture::new(HTML, &rule(middle)).style("a"),
            "{property}"
        );
    }
}

#[test]
fn unlike_transform_lists_mix_as_matrices() {
    let mut page = hovered(
        "p { transform: scale(3); transition: 1s linear } p:hover { transform: translateX(100%) }",
    );
    page.at(500);
    let matrix = page.style("a").matrix(Size {
        width: 40.,
        height: 0.,
    });
    assert_eq!(matrix, Affine([2., 0., 0., 2., 0., 0.]));
}

#[test]
fn an_element_fades_in_from_its_starting_style_and_out_again() {
    let css =
        "p { display: none; opacity: 0; transition: opacity 1s linear, display 1s allow-discrete }
        p:hover { display: block; opacity: 1; @starting-style { opacity: .5 } }";
    let mut page = hovered(css);
    let seen = |page: &mut Fixture, time| {
        page.at(time);
        (
            page.style("a").display,
            page.style("a").opacity,
            page.styles.get(page.node("b")).is_some(),
        )
    };
    assert_eq!(seen(&mut page, 500), (Display::Block, 0.75, true));
    page.at(1000);
    page.set("a", State::HOVER, false);
    assert_eq!(seen(&mut page, 1750), (Display::Block, 0.25, true));
    assert_eq!(seen(&mut page, 2000), (Display::None, 0., false));
    assert_eq!(page.next_frame(), None);
}

#[test]
fn reduced_motion_works_through_its_media_query() {
    let mut page = sliding("top 1s; @media (prefers-reduced-motion: reduce) { transition: none }");
    page.environment.reduced_motion = true;
    check(&mut page, &[(10, 100.)], "reduced");
    assert_eq!(page.next_frame(), None);
}

#[test]
fn view_transition_styles() {
    use ViewTransitionPart::*;
    let css = "::view-transition-group(*) { animation-duration: .4s; animation-timing-function: linear }
        ::view-transition-old(card) { animation-name: out } ::view-transition-new(card) { animation: none }
        @keyframes out { to { opacity: 0 } }";
    let styles = Fixture::new(HTML, css).styles;
    let milliseconds = |name, part| styles.view_transition(name, part).duration.as_millis();
    assert_eq!(
        [
            milliseconds("root", New),
            milliseconds("card", Old),
            milliseconds("card", New)
        ],
        [400, 400, 0]
    );
    let opacity = |name| {
        styles
            .view_transition_style(name, Old, Duration::from_millis(100))
            .map(|style| style.opacity)
    };
    assert_eq!([opacity("card"), opacity("root")], [Some(0.75), None]);
    assert_eq!(
        Fixture::new(HTML, "")
            .styles
            .view_transition("root", Group)
            .duration
            .as_millis(),
        250
    );
}
