//! Which declaration wins, and what a change costs.

use crate::fixture::{Fixture, bundle, bytes};
use gpui_mcp_html_markup::{Damage, Document, Pseudo, State, style::*};
use std::rc::Rc;

const HTML: &str =
    "<main lang=en-GB><h1>h</h1><p id=a class='x y' data-k='Ab c'><b>b</b></p><p></p></main>";

#[test]
fn the_right_declaration_wins() {
    for css in [
        "p { order: 0 } p { order: 1 }",
        "#a { order: 1 } p.x.y { order: 0 }",
        "p { order: 1 !important } #a { order: 0 }",
        "p { order: 1 } :where(#a) { order: 0 }",
        ":is(#z, p) { order: 1 } .x.y { order: 0 }",
        "p { order: 1 } @layer a { #a { order: 0 } }",
        "@layer b, a; @layer a { p { order: 1 } } @layer b { #a { order: 0 } }",
        "@layer a { p { order: 1 !important } } #a { order: 0 !important }",
        "@layer a { p { order: 1 } } @layer a.b { #a { order: 0 } }",
        "@layer a { p { order: 1 } } p { order: 2 } #a { order: revert-layer }",
        "main { order: 1 } p { order: inherit }",
        "main { & > p { order: 1 } }",
        "@scope (main) { p { order: 1 } } @scope (h1) { p { order: 0 } } @scope (p) { p { order: 0 } }",
        "@scope (main[lang]) { p { order: 0 } } p { order: 1 }",
        "@scope (main) { :scope > p { order: 1 } } main > p { order: 0 }",
        "@scope (main) { @media (width > 1px) { :where(:scope > .x) { order: 1 } } }",
        "main { @scope (p) { :scope { order: 1 } } } h1 { @scope (p) { :scope { order: 0 } } }",
        "html { main { > p { &.x, h1 { order: 1 } & .y { order: 0 } } } }",
        "h1, main { p { &:not(h1) { order: 1 } } }",
        "main { p:first-of-type { order: 1 } }",
        "p { main & { @media (width > 1px) { order: 1 } } }",
        "p { & { order: 0 } order: 1 }",
        "h1 + p:has(> b):not(:last-child, :empty) { order: 1 }",
        ":nth-child(1 of .x):lang(en) { order: 1 }",
        "[data-k^=ab i][data-k~=c] { order: 1 } [data-k^=ab] { order: 0 !important }",
        "P { order: 1 } .X { order: 0 }",
        "p { --a: var(--b); --b: 1; order: var(--a) }",
        "main { --a: var(--b); --b: 1 } p { --b: 0; order: var(--a) }",
        "p { --a: var(--b, 5); --b: var(--a, 5); order: var(--a, 1) }",
        "main { --a: 0 } p { --a: initial; order: var(--a, 1) }",
        "p { --a: 1 !important } #a { --a: 0; order: var(--a) }",
        "@media screen and (min-width: 50em) and (not (hover: none)) { p { order: 1 } } @media (max-width: 799px), print { p { order: 0 } }",
        "@media (700px < width <= 800px) or (prefers-reduced-motion) { p { order: 1 } }",
        "@media (aspect-ratio: 4/3) and (orientation: landscape) { p { order: 1 } }",
        "@supports (display: grid) and selector(a > b) and (not (display: ruby)) { p { order: 1 } } @supports (zoom: 2) { p { order: 0; zoom: 2 } }",
    ] {
        assert_eq!(Fixture::new(HTML, css).style("a").order, 1, "{css}");
    }
}

#[test]
fn sheets_apply_in_document_order() {
    let html = "<link rel=stylesheet href='./css/a%20b.css?v=1'><style media=print>p { order: 9 }</style><p id=a style='top: 1px'>";
    let files = bundle(html, "\u{feff}p { order: 1; flex-grow: 4; top: 2px }")
        .with(
            "css/a b.css",
            "@import '../c.css' layer(x); p { order: 2; background: url(i.png) }",
        )
        .with("c.css", "#a { order: 3; flex-shrink: 5 }")
        .with("css/i.png", "");
    let style = Fixture::of(Document::parse(&files).unwrap()).style("a");
    assert_eq!(
        (
            style.order,
            style.flex_grow,
            style.flex_shrink,
            style.inset.top.clone()
        ),
        (2, 4., 5., Some(Length::Px(1.)))
    );
    assert_eq!(
        style.background_layers().next().unwrap().image,
        Image::Url("css/i.png".into())
    );
}

/// The expected values are Chromium's.
#[test]
fn default_styles() {
    for (html, size) in [
        ("<h1 id=a>", 32.),
        ("<code id=a>", 13.),
        ("<h2><code id=a>", 19.5),
        ("<p style='font-size: 14px'><code id=a>", 14.),
        ("<pre><i id=a style='font-family: serif'>", 16.),
        ("<code id=a style='font-size: small'>", 12.),
    ] {
        assert_eq!(Fixture::new(html, "").style("a").font_size, size, "{html}");
    }
    let table = "<table><tr><th id=a width=30>";
    assert_eq!(
        Fixture::new(table, "").style("a").text_align,
        TextAlign::Center
    );
    assert_eq!(
        Fixture::new(table, "table { text-align: left }")
            .style("a")
            .text_align,
        TextAlign::Left
    );
    assert_eq!(
        Fixture::new(table, "").style("a").width,
        Dimension::Length(Length::Px(30.))
    );
    let controls = Fixture::new(
        "<input id=a type=checkbox><select id=b></select><button id=c>",
        "input, select { padding: 9px; border: solid; line-height: 2 }",
    );
    assert_eq!(
        (
            controls.style("a").border_width.top,
            controls.style("b").line_height
        ),
        (0., LineHeight::Normal)
    );
    assert_eq!(
        ["b", "c"].map(|id| controls.style(id).author_decorated),
        [true, false]
    );
}

#[test]
fn styles_follow_the_environment() {
    let css = "html { color-scheme: light dark } p { width: 10vw; border: 1.5px solid; background: light-dark(red, blue) }";
    let mut page = Fixture::new(HTML, css);
    (
        page.environment.dark,
        page.environment.scale,
        page.environment.viewport.width,
    ) = (true, 2., 300.);
    assert_eq!(page.restyle(), Damage::Layout);
    let style = page.style("a");
    assert_eq!(
        (bytes(style.color), bytes(style.background_color)),
        ([255; 4], [0, 0, 255, 255])
    );
    assert_eq!(
        (style.width.clone(), style.border_width.top),
        (Dimension::Length(Length::Px(30.)), 1.5)
    );
}

#[test]
fn a_change_costs_no_more_than_it_must() {
    for (css, damage) in [
        ("h1:hover { color: red }", Damage::None),
        ("p:hover { transition: 1s }", Damage::None),
        ("p:hover { color: red }", Damage::Paint),
        ("p:hover b { opacity: .5 }", Damage::Paint),
        ("p:hover + p { background: red }", Damage::Paint),
        ("main:has(:hover) h1 { color: red }", Damage::Paint),
        (
            "p::after { content: attr(class) } p:hover::after { color: red }",
            Damage::Paint,
        ),
        ("p:hover { padding: 1px }", Damage::Layout),
        ("p:hover::after { content: '' }", Damage::Layout),
    ] {
        let mut page = Fixture::new(HTML, css);
        assert_eq!(page.set("a", State::HOVER, true), damage, "{css}");
        assert_eq!(page.at(100), Damage::None, "{css}");
        assert_eq!(page.set("a", State::HOVER, false), damage, "{css}");
    }
}

#[test]
fn like_elements_share_one_style() {
    let page = Fixture::new(
        "<p class=x><b id=a style=top:0></b><p class=x><b id=b style=top:0></b>",
        ".x b { color: red }",
    );
    assert!(Rc::ptr_eq(&page.style("a"), &page.style("b")));
}

#[test]
fn the_page_can_hide_anything() {
    let mut page = Fixture::new("<p id=a><b id=b></b>", "p { display: flex !important }");
    page.set("a", State::HIDDEN, true);
    assert_eq!(page.style("a").display, Display::None);
    assert_eq!(page.styles.get(page.node("b")), None);
    page.set("a", State::HIDDEN, false);
    assert_eq!(page.style("b").display, Display::Block);
}

#[test]
fn generated_content() {
    let html = "<ol><li title=t><ol><li><li></ol><li></ol>";
    let texts = |css: &str, pseudo| {
        let page = Fixture::new(html, css);
        let styles = page
            .dom
            .subtree(page.dom.root())
            .filter_map(|node| page.styles.pseudo(node, pseudo));
        styles
            .map(|style| style.content.as_deref().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    for (css, expected) in [
        (
            "li::before { content: '(' attr(title) ')' }",
            "(t) () () ()",
        ),
        (
            "li::before { content: 'x' } [title]::before { content: none }",
            "x x x",
        ),
        (
            "ol { counter-reset: n } li::before { counter-increment: n; content: counters(n, '.') }",
            "1 1.1 1.2 2",
        ),
        (
            "body { counter-reset: n 1988 } li { counter-increment: n 2 } li::before { content: counter(n, upper-roman) }",
            "MCMXC MCMXCII MCMXCIV MCMXCVI",
        ),
        (
            "body { counter-reset: n 24 } li::before { counter-increment: n; content: counter(n, lower-alpha) }",
            "y z aa ab",
        ),
        (
            "li::before { content: counter(list-item, decimal-leading-zero) }",
            "01 01 02 02",
        ),
    ] {
        assert_eq!(texts(css, Pseudo::Before), expected, "{css}");
    }
    assert_eq!(
        texts(
            "li { list-style: none } [title] { list-style: '-' }",
            Pseudo::Marker
        ),
        "-"
    );
}

#[test]
fn deep_nesting_that_fails_at_the_top_is_given_up_at_once() {
    let css = format!(
        ":hover {{ {} order: 1 {} }}",
        "* {".repeat(20),
        "}".repeat(20)
    );
    let page = Fixture::new(&format!("{}<p id=a>", "<div>".repeat(100)), &css);
    assert_eq!(page.style("a").order, 0);
}

#[test]
fn a_list_box_marks_its_choice_more_strongly_with_the_focus() {
    let mut page = Fixture::new("<select id=a size=2><option id=b selected></select>", "");
    assert_eq!(
        bytes(page.style("b").background_color),
        [206, 206, 206, 255]
    );
    page.set("a", State::FOCUS, true);
    assert_eq!(bytes(page.style("b").background_color), [25, 103, 210, 255]);
}

#[test]
fn the_align_attribute_of_a_cell_yields_to_any_rule() {
    let html = "<table><tr><th id=a align=right><td id=b align=right>";
    let fixture = Fixture::new(html, ":where(td) { text-align: center }");
    let aligned = ["a", "b"].map(|id| fixture.style(id).text_align);
    assert_eq!(aligned, [TextAlign::Right, TextAlign::Center]);
}

#[test]
fn the_direction_follows_a_text_that_changes_and_turns_the_logical_sides() {
    let css = "p { margin-left: 1px; margin-inline-start: 2px } p:dir(rtl) { top: 0 }";
    let mut fixture = Fixture::new("<p id=a dir=auto>1 <b id=b>x</b>", css);
    let sides = |fixture: &Fixture| {
        let style = fixture.style("a");
        [&style.margin.left, &style.margin.right, &style.inset.top].map(|it| it.as_ref()?.px())
    };
    assert_eq!(sides(&fixture), [Some(2.), Some(0.), None]);
    fixture.dom.set_text(fixture.node("b"), "א");
    fixture.restyle();
    assert_eq!(sides(&fixture), [Some(1.), Some(2.), Some(0.)]);
}

#[test]
fn an_inherited_border_colour_still_follows_the_text() {
    let css = "p { color: red; border-left-color: lime; border-top: solid currentcolor }
        b { color: blue; border-color: inherit }";
    let colors = Fixture::new("<p><b id=a>", css).style("a").border_color;
    let (blue, lime) = ([0, 0, 255, 255], [0, 255, 0, 255]);
    assert_eq!(
        [colors.top, colors.right, colors.left].map(bytes),
        [blue, blue, lime]
    );
}
