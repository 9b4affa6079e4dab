//! Seeded random input: nothing panics, and a restyle gives what styling afresh gives.

use crate::fixture::{Fixture, bundle};
use gpui_mcp_html_markup::{Damage, Document, NodeId, Pseudo, State, Styles};

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// One of the choices between bars.
    fn choose<'a>(&mut self, choices: &'a str) -> &'a str {
        self.pick(&choices.split('|').collect::<Vec<_>>())
    }

    fn some(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> String) -> String {
        (0..=self.below(most)).map(|_| make(self)).collect()
    }
}

/// `MARKUP_SEEDS=100000` searches further.
fn seeds() -> impl Iterator<Item = Random> {
    let count = std::env::var("MARKUP_SEEDS").map_or(100, |count| count.parse().unwrap());
    (0..count).map(Random)
}

fn value(random: &mut Random, depth: usize) -> String {
    const FUNCTIONS: &str = "|calc|min|clamp|round|pow|var|rgb|hsl|oklch|color-mix|light-dark|linear-gradient|radial-gradient|conic-gradient|repeat|minmax|scale|rotate|translate|matrix|skew|steps|linear|cubic-bezier|counter|blur|inset|polygon";
    const PARTS: &str = "0|1|2|-1|.5|1e38|0px|1px|-9em|1e38px|1e38em|50%|0%|1e38%|1fr|90deg|1s|0s|1e38s|,|,|/|+|-|*|auto|none|red|transparent|solid|span|k|--v|var(--v)|to|at|in|from|oklch|left|center|infinite|inherit|'a b'|''|[a]|#fff|auto-fill|auto-flow|é";
    random.some(3, |random| match random.below(4) {
        0 if depth > 0 => format!(
            "{}({}) ",
            random.choose(FUNCTIONS),
            value(random, depth - 1)
        ),
        _ => format!("{} ", random.choose(PARTS)),
    })
}

#[test]
fn any_value_gives_finite_styles() {
    const PROPERTIES: &str = "--v|width|margin|padding|border|border-radius|color|background|font|font-size|line-height|flex|grid|grid-template|grid-area|grid-template-columns|aspect-ratio|transform|scale|filter|clip-path|box-shadow|opacity|content|counter-reset|list-style|mask|mask-size|place-items|transition|transition-timing-function|animation|animation-iteration-count|stroke-dasharray";
    for mut random in seeds() {
        let mut block = || {
            random.some(80, |random| {
                format!("{}: {};", random.choose(PROPERTIES), value(random, 2))
            })
        };
        let css = format!(
            "p, b, p::after {{ transition: 1s cubic-bezier(0, -9, 1, 9); animation: k 1s; {} }} p:hover {{ {} }} @keyframes k {{ 40% {{ {} }} }}",
            block(),
            block(),
            block()
        );
        let mut page = Fixture::of(Document::parse(&bundle("<p id=a><b id=b>", &css)).unwrap());
        for step in 0..4 {
            page.set("a", State::HOVER, step % 2 == 0);
            page.at(step * 300 + 100);
            page.next_frame();
            let text = format!("{:?}{:?}", page.style("a"), page.style("b"));
            let public = text
                .split("ComputedStyle")
                .map(|style| style.split("private").next().unwrap())
                .collect::<String>();
            assert!(
                !public.contains("NaN") && !public.contains("inf,") && !public.contains("inf)"),
                "{css}\n{public}"
            );
        }
    }
}

#[test]
fn any_text_is_read_or_refused_with_a_place() {
    const HTML: &str = "<p>|</p>|<b>|</b>|<a href=x>|</a>|<table>|<tr>|<td>|</table>|<template>|</template>|<svg>|</svg>|<use href=#a id=b>|<g id=a>|<foreignObject>|<math>|<select>|<option>|<style>|</style>|<textarea>|<body a=b>|<html hidden>|<frameset>|<li>|<!--|-->|<![CDATA[|<|>|'|&amp|&#0;|\0|\r|\n|é😀|x|<i style=\"|\"";
    const CSS: &str = "a{|}|a{b:c}|;|&|*|:is(a)|:has(&)|::before|::view-transition-old(*)|:nth-child(2n of a)|[a|=b]|>|,|@media|@layer|@supports|@import|@keyframes k|@font-face|@starting-style|(a:b)|(1px<width)|{}|{top:0}|'app.css'|url(|)|\\|\n| |é😀|!important|/*|*/|<!--|--a:";
    for mut random in seeds() {
        for _ in 0..10 {
            let html = random.some(30, |random| random.choose(HTML).to_owned());
            let css = random.some(8, |random| random.choose(CSS).to_owned());
            for files in [bundle(&html, ""), bundle("<a>", &css)] {
                match Document::parse(&files) {
                    Ok(document) => {
                        let page = Fixture::of(document);
                        assert!(page.styles.get(page.dom.root()).is_some(), "{html}");
                    }
                    Err(all) => assert!(
                        all[0].is_error() && all[0].line > 0 && all[0].column > 0,
                        "{html}\n{css}"
                    ),
                }
            }
        }
    }
}

fn rule(random: &mut Random) -> String {
    const COMPOUNDS: &str = "div|.a|.b|:hover|.a:focus|:first-child|:last-child|:nth-child(2 of .a)|:empty|:not(.b)|:has(.a)|:has(> :hover)|:has(+ .b)|:is(.a :hover)|:not(:focus + *)|[title]|:disabled|*";
    const DECLARATIONS: &str = "color: red|color: var(--c, blue)|--c: green|width: 2em|width: inherit|font-size: 2em|font-size: 1.5rem|font-family: monospace|display: none|display: flex|display: contents|display: list-item|list-style: none|content: 'x'|content: attr(title) counter(n)|counter-increment: n|opacity: .5|border: solid";
    let context = random.some(2, |random| {
        format!(
            "{}{}",
            random.choose(COMPOUNDS),
            random.choose(" | > | + | ~ |, ")
        )
    });
    let pseudo = random.choose("|||::before|::marker");
    format!(
        "{context}{}{pseudo} {{ {}; {} }}\n",
        random.choose(COMPOUNDS),
        random.choose(DECLARATIONS),
        random.choose(DECLARATIONS)
    )
}

fn mutate(page: &mut Fixture, random: &mut Random) {
    let dom = &mut page.dom;
    let body = dom.body().unwrap();
    let elements: Vec<NodeId> = dom
        .subtree(body)
        .filter(|node| dom.element(*node).is_some())
        .collect();
    let (node, other, on) = (
        random.pick(&elements),
        random.pick(&elements),
        random.below(2) == 0,
    );
    match random.below(10) {
        0..4 => {
            _ = dom.set_state(
                node,
                random.pick(&[State::HOVER, State::HOVER, State::FOCUS, State::DISABLED]),
                on,
            )
        }
        4 => dom.set_class(node, random.choose("a|b"), on),
        5 => dom.set_attribute(node, "title", on.then(|| random.choose("s|t"))),
        6 if node != body => dom.set_text(node, random.choose("|x")),
        7 if node != body => dom.remove(node),
        8 if node != other && !dom.ancestors(other).any(|above| above == node) => {
            dom.insert(other, node, dom.first_child(other))
        }
        _ if node != body && elements.len() < 40 => {
            let copy = dom.clone_subtree(node);
            dom.insert(other, copy, None);
        }
        _ => {}
    }
}

#[test]
fn a_restyle_equals_styling_afresh() {
    let html = "<div class=a><div></div><fieldset class=b><button>x</button><div class=a></div></fieldset></div><div><span class=b></span><div title=t></div></div>".repeat(2);
    let snapshot = |page: &Fixture| -> Vec<_> {
        let styles = &page.styles;
        let all = |node| {
            [
                styles.get(node),
                styles.pseudo(node, Pseudo::Before),
                styles.pseudo(node, Pseudo::Marker),
            ]
            .map(Option::<&_>::cloned)
        };
        page.dom.subtree(page.dom.root()).map(all).collect()
    };
    for mut random in seeds() {
        let css = random.some(12, rule);
        let document = Document::parse(&bundle(&html, &css)).unwrap();
        let mut page = Fixture::of(document.clone());
        for step in 0..12 {
            let before = snapshot(&page);
            (0..=random.below(2)).for_each(|_| mutate(&mut page, &mut random));
            let damage = page.restyle();
            let mut fresh = Fixture {
                dom: page.dom.clone(),
                styles: Styles::new(document.sheets.clone()),
                ..page
            };
            fresh.restyle();
            let after = snapshot(&page);
            assert!(after == snapshot(&fresh), "step {step} of\n{css}");
            assert!(
                damage != Damage::None
                    || css.contains("--c:")
                    || css.contains("rem")
                    || css.contains("inherit")
                    || before == after,
                "no damage at step {step} of\n{css}"
            );
        }
    }
}
