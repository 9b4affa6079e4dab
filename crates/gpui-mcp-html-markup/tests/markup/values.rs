//! What each way of writing a value computes to.

use crate::fixture::{Fixture, bundle, bytes};
use gpui_mcp_html_markup::{Affine, ComputedStyle, Document, geometry::Size, style::*};
use std::rc::Rc;

fn style(declarations: &str) -> Rc<ComputedStyle> {
    let css = format!(
        "body {{ font-size: 20px; color: teal; --two: 1px 2px; --c: red; --n: 3; --empty: ; }} div {{ {declarations} }}"
    );
    Fixture::new("<div id=a></div>", &css).style("a")
}

#[test]
fn two_spellings_compute_alike() {
    #[rustfmt::skip]
    let cases = [
        ("margin: 1px 2px 3px", "margin-top: 1px; margin-right: 2px; margin-bottom: 3px; margin-left: 2px"),
        ("MARGIN: 1PX Auto", "margin-block: 1px; margin-inline-start: auto; margin-inline-end: auto"),
        ("margin: var(--two) 5px", "margin: 1px 2px 5px"),
        ("margin: var(--empty) var(--none, var(--n2, 3px))", "margin: 3px"),
        ("width: calc(var(--n) * (1em - 2px) / 2)", "width: 27px"),
        ("width: clamp(1rem, 10vw, 50px); height: max(1in, 10vh)", "width: 50px; height: 96px"),
        ("width: round(up, 11px, 5px); height: calc(1px - 5px)", "width: 15px; height: 0"),
        ("line-height: 150%; width: 2lh", "line-height: 30px; width: 60px"),
        ("font-size: 2em; width: 1em", "font-size: 40px; width: 40px"),
        ("top: env(safe-area-inset-top, 9px)", "top: 0"),
        ("border: solid var(--c) thin", "border-width: 1px; border-style: solid; border-color: red"),
        ("border: solid; color: red", "color: red; border: 3px solid currentcolor"),
        ("border: 2.7px solid; border-inline-start: none", "border: 2px solid; border-left: 0"),
        ("border-radius: 1px 2px / 3px", "border-radius: 1px 2px 1px 2px / 3px 3px"),
        ("flex: 2", "flex-grow: 2; flex-basis: 0%"),
        ("flex: 10px 2 0", "flex-grow: 2; flex-shrink: 0; flex-basis: 10px"),
        ("flex: none", "flex-shrink: 0"),
        ("flex: auto", "flex-grow: 1"),
        ("place-items: center end", "align-items: center; justify-items: end"),
        ("display: inline flex; position: absolute", "display: inline-flex; position: absolute; float: left"),
        ("overflow-x: hidden", "overflow: hidden auto"),
        ("grid-area: a", "grid-row: a / a; grid-column: a"),
        ("grid-area: 1 / span 2", "grid-row-start: 1; grid-column-start: span 2"),
        ("grid-template-columns: repeat(2, [a] 1fr)", "grid-template-columns: [a] minmax(auto, 1fr) [a] 1fr"),
        ("grid-template: 'a a' 9px 'b .' / 1fr 2px", "grid-template-areas: 'a a' 'b ...'; grid-template-rows: 9px auto; grid-template-columns: 1fr 2px"),
        ("grid: 1px / auto-flow dense 2px", "grid-template-rows: 1px; grid-auto-flow: dense column; grid-auto-columns: 2px"),
        ("font: italic bold 10px/2 A  B, SERIF", "font-style: italic; font-weight: 700; font-size: 10px; line-height: 2; font-family: 'A B', serif"),
        ("white-space: pre-line", "white-space-collapse: preserve-breaks"),
        ("white-space: nowrap", "text-wrap: nowrap"),
        ("list-style: none inside", "list-style-type: none; list-style-position: inside"),
        ("text-decoration: red wavy underline 10%", "text-decoration-line: underline; text-decoration-style: wavy; text-decoration-color: red; text-decoration-thickness: 2px"),
        ("background: linear-gradient(red, blue); background: red", "background-color: red"),
        ("object-position: bottom 1px right 2px", "object-position: calc(100% - 2px) calc(100% - 1px)"),
        ("object-position: top", "object-position: 50% 0%"),
        ("object-position: left 5px", "object-position: 0% 5px"),
        ("object-position: center right", "object-position: 100% 50%"),
        ("background-image: linear-gradient(to right, red, lime, blue 50% 100%)", "background-image: linear-gradient(.25turn, red 0%, lime 25%, blue 50%, blue)"),
        ("background-image: conic-gradient(red 90deg, blue 0)", "background-image: conic-gradient(from 0 at center, red 25%, blue 0%)"),
        ("box-shadow: inset 1px 2px", "box-shadow: teal 1px 2px 0 0 inset"),
        ("transform: translate3d(1px, 0, 0) scaleY(50%)", "transform: translateX(1px) scale(1, .5)"),
        ("transition: color 1s 2s", "transition: 1000ms ease color 2s normal"),
        ("color: red; color: unset; width: 1px; width: initial", ""),
        ("display: flex; display: revert; font: inherit", ""),
    ];
    for (a, b) in cases {
        assert_eq!(style(a), style(b), "{a}");
        assert!(b.is_empty() || style(a) != style(""), "{a} changes nothing");
    }
}

/// The expected values are Chromium's.
#[test]
fn colours() {
    #[rustfmt::skip]
    let cases = [
        ("oklch(70% 0.15 200)", [0, 185, 195, 255]),
        ("lab(50 40 -30)", [165, 91, 171, 255]),
        ("lch(60% 50 120 / .5)", [118, 156, 62, 128]),
        ("hwb(120 10% 20%)", [26, 204, 26, 255]),
        ("hsl(210deg 40% 50% / 30%)", [77, 128, 179, 77]),
        ("hsla(210,40%,50%,.3)", [77, 128, 179, 77]),
        ("color-mix(in srgb, red 30%, blue)", [77, 0, 179, 255]),
        ("color-mix(in oklch, #3b82f6, white 40%)", [139, 182, 253, 255]),
        ("color-mix(in oklab, #3b82f6 15%, transparent)", [59, 130, 246, 38]),
        ("color-mix(in hsl longer hue, red, blue)", [0, 255, 0, 255]),
        ("color-mix(in oklch, #3b82f6 15%, transparent)", [59, 130, 246, 38]),
        ("color-mix(in lch, teal, gold)", [78, 186, 95, 255]),
        ("color-mix(in srgb, red 20%, blue 20%)", [128, 0, 128, 102]),
        ("rgb(from #336699 b g r / 50%)", [153, 102, 51, 128]),
        ("oklch(from #336699 calc(l + .1) c h)", [80, 132, 185, 255]),
        ("hsl(from tomato h s calc(l - 10))", [255, 56, 20, 255]),
        ("color(display-p3 .4 .6 .2)", [85, 155, 23, 255]),
        ("color(srgb-linear .2 .3 .4)", [124, 149, 170, 255]),
        ("#1234", [17, 34, 51, 68]),
        ("rgb(10% 20% 30%)", [26, 51, 77, 255]),
        ("rgb(10.6 20.2 300)", [11, 20, 255, 255]),
        ("oklch(0.7 0.3 140)", [0, 197, 0, 255]),
        ("color-mix(in hwb, red, lime)", [255, 255, 0, 255]),
    ];
    for (text, expected) in cases {
        let actual = bytes(style(&format!("color: {text}")).color);
        // Values that end in a half round either way.
        assert!(
            actual.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 1),
            "{text} is {actual:?}"
        );
    }
}

#[test]
fn percentages_wait_for_their_basis() {
    for (text, basis, expected) in [
        ("calc(50% - 1em)", 100., 30.),
        ("min(100%, 300px)", 200., 200.),
        ("min(100%, 300px)", 400., 300.),
        ("calc(2 * clamp(10px, 50%, 40px) + 1px)", 100., 81.),
        ("calc(10% - 50px)", 100., 0.),
    ] {
        assert_eq!(
            style(&format!("padding: {text}"))
                .padding
                .top
                .resolve(basis),
            expected,
            "{text}"
        );
    }
}

#[test]
fn background_layers_repeat_their_lists() {
    let style = style(
        "background: linear-gradient(red, red) right / cover no-repeat content-box, none, url(data:,) blue; background-size: contain, 1px",
    );
    let layers: Vec<_> = style
        .background_layers()
        .map(|layer| (layer.size, layer.repeat.0, layer.clip))
        .collect();
    assert_eq!(
        layers,
        [
            (
                BackgroundSize::Contain,
                Repeat::NoRepeat,
                BackgroundBox::ContentBox
            ),
            (
                BackgroundSize::Contain,
                Repeat::Repeat,
                BackgroundBox::BorderBox
            ),
        ]
    );
    assert_eq!(bytes(style.background_color), [0, 0, 255, 255]);
}

#[test]
fn transforms_apply_in_order_about_the_origin() {
    let matrix = style("translate: 100% 0; rotate: 90deg; transform: scale(2, 1)").matrix(Size {
        width: 10.,
        height: 20.,
    });
    assert_eq!(matrix, Affine([0., 2., -1., 0., 25., 0.]));
}

#[test]
fn invalid_values_are_reported_and_ignored() {
    for declaration in [
        "width: -1px",
        "width: 10",
        "width: calc(1px + 2)",
        "width: calc(1px * 1px)",
        "width: 1px 2px",
        "width:",
        "margin: 1px 2px 3px 4px 5px",
        "color: #12",
        "color: rgb(1, 2 3)",
        "color: rgb(1 2)",
        "z-index: 1.5",
        "font: bold serif",
        "font-weight: 0",
        "border: solid solid",
        "grid-template-areas: 'a b' 'b a'",
        "grid-template-areas: 'a' 'a a'",
        "grid-template-columns: repeat(auto-fill, 1fr)",
        "grid-template-columns: repeat(99999, 1px)",
        "grid-template-columns: subgrid 1px",
        "grid-template-columns: subgrid repeat(99999, [a])",
        "hyphens: auto",
        "grid-row: 0",
        "grid-row: span -1",
        "background: red, blue",
        "background: linear-gradient(to left right, red, blue)",
        "background: linear-gradient(red, 10%)",
        "box-shadow: 1px",
        "transform: rotateX(1deg)",
        "transition: color -1s 1s 1s",
        "transition-timing-function: cubic-bezier(2, 0, 0, 1)",
        "animation-timing-function: steps(0)",
        "align-items: safe stretch",
        "all: red",
    ] {
        let document = Document::parse(&bundle(
            "<div id=a></div>",
            &format!("div {{ {declaration} }}"),
        ))
        .unwrap();
        assert_eq!(document.warnings.len(), 1, "{declaration}");
        assert_eq!(
            Fixture::of(document).style("a"),
            Fixture::new("<div id=a></div>", "").style("a"),
            "{declaration}"
        );
    }
}

#[test]
fn a_gradient_in_another_space_has_stops_enough_to_follow_its_curve() {
    let Image::Gradient(gradient) = style("background: linear-gradient(in oklab, blue, yellow)")
        .background_layers()
        .next()
        .unwrap()
        .image
    else {
        panic!("no gradient");
    };
    for pair in gradient.offsets(100.).windows(2) {
        let percent = (pair[0].0 + pair[1].0) * 50.;
        let exact = style(&format!(
            "color: color-mix(in oklab, blue, yellow {percent}%)"
        ))
        .color;
        let error = (pair[0].1.r + pair[1].1.r) / 2. - exact.r;
        assert!(error.abs() < 1.5 / 255., "{error} at {percent}%");
    }
}

#[test]
fn a_colour_between_two_levels_rounds_as_in_chromium() {
    let found = ["58.8% .13 242", "71% .194 13.428"]
        .map(|channels| bytes(style(&format!("color: oklch({channels})")).color));
    assert_eq!(found, [[28, 132, 195, 255], [255, 99, 125, 255]]);
}
