//! `@property`. The expected values are Chromium's.

use crate::fixture::{Fixture, bundle};
use gpui_mcp_html_markup::{Document, State, style::Length};

const HTML: &str = "<div id=outer><p id=inner></p></div>";

/// The left margin of both elements, which is `var(--x, 99px)`.
#[track_caller]
fn margins(descriptors: &str, outer: &str, inner: &str) -> [f32; 2] {
    let css = format!(
        "div, p {{ margin-left: var(--x, 99px) }} div {{ {outer} }} p {{ {inner} }}
        @property --x {{ {descriptors} }}"
    );
    let fixture = Fixture::new(HTML, &css);
    ["outer", "inner"].map(|id| {
        fixture
            .style(id)
            .margin
            .left
            .as_ref()
            .unwrap()
            .resolve(100.)
    })
}

#[test]
fn a_registered_variable_has_its_initial_value_type_and_inheritance() {
    let own = "syntax: '<length>'; inherits: false; initial-value: 5px";
    let passed = "syntax: '<length> | auto'; inherits: true; initial-value: 5px";
    let any = "syntax: '*'; inherits: false";
    for (descriptors, outer, inner, expected) in [
        (own, "", "", [5., 5.]),
        (own, "--x: 30px", "", [30., 5.]),
        (own, "--x: 30px", "--x: inherit", [30., 30.]),
        (own, "--x: 30px", "--x: unset", [30., 5.]),
        (own, "--x: red", "--x: 10%", [5., 5.]),
        (own, "--x: var(--x)", "--x: var(--none)", [5., 5.]),
        (passed, "--x: 30px", "", [30., 30.]),
        (passed, "--x: 30px", "--x: initial", [30., 5.]),
        (passed, "--x: 30px", "--x: red", [30., 30.]),
        (
            passed,
            "font-size: 10px; --x: calc(2em + 1px)",
            "font-size: 50px",
            [21., 21.],
        ),
        (any, "--x: 30px", "", [30., 99.]),
        (any, "--x: 30px; --y: var(--x)", "--x: var(--y)", [30., 30.]),
    ] {
        assert_eq!(
            margins(descriptors, outer, inner),
            expected,
            "{outer} / {inner}"
        );
    }
}

#[test]
fn a_child_that_asks_to_inherit_follows_its_parent() {
    let css = "@property --x { syntax: '<length>#'; inherits: false; initial-value: 1px }
        div:hover { --x: 7px } p { --x: inherit; margin-left: var(--x) }";
    let mut fixture = Fixture::new(HTML, css);
    fixture.set("outer", State::HOVER, true);
    assert_eq!(fixture.style("inner").margin.left, Some(Length::Px(7.)));
}

#[test]
fn a_faulty_registration_says_what_it_lacks() {
    for (rule, cause) in [
        ("x { syntax: '*'; inherits: true }", "starts with `--`"),
        (
            "--x { syntax: '<lenght>'; inherits: true }",
            "a supported `syntax`",
        ),
        ("--x { syntax: '*' }", "`inherits: true`"),
        (
            "--x { syntax: '<color>'; inherits: true }",
            "needs an `initial-value`",
        ),
        (
            "--x { syntax: '<color>'; inherits: true; initial-value: 0 }",
            "does not fit",
        ),
    ] {
        let document = Document::parse(&bundle("", &format!("@property {rule}"))).unwrap();
        assert!(document.warnings[0].message.contains(cause), "{rule}");
    }
}
