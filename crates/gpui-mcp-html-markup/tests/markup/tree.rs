//! The tree that HTML gives, and changes to it.

use crate::fixture::{Fixture, bundle, bytes};
use gpui_mcp_html_markup::{Damage, Document, State};

#[test]
fn elements_know_where_they_start() {
    let html = "<!-- <i> -->\r\n<p id=a title='x<y'>é😀 &amp; 1 < 2<b\n id=b></b>\n\t<style>/*<i>*/</style><br id=c>";
    let page = Fixture::new(html, "");
    let places = ["a", "b", "c"].map(|id| {
        page.dom
            .element(page.node(id))
            .map(|element| (element.line, element.column))
            .unwrap()
    });
    assert_eq!(places, [(2, 1), (2, 36), (4, 24)]);
    assert_eq!(
        page.dom.text(page.dom.first_child(page.node("a")).unwrap()),
        Some("é😀 & 1 < 2")
    );
}

#[test]
fn markup_gives_the_first_states() {
    let page = Fixture::new(
        "<input id=a checked disabled><input id=b placeholder=x><details id=c open></details><p id=d disabled>",
        "",
    );
    let states = ["a", "b", "c", "d"].map(|id| page.dom.state(page.node(id)));
    assert_eq!(
        states,
        [
            State::CHECKED | State::DISABLED,
            State::PLACEHOLDER_SHOWN,
            State::OPEN,
            State::NONE
        ]
    );
}

#[test]
fn a_template_is_styled_only_in_its_copies_and_freed_nodes_are_used_again() {
    let mut page = Fixture::new(
        "<ul id=list><template id=t><li><b id=b>x</b></li></template></ul>",
        "li:last-child b { color: red }",
    );
    assert_eq!(page.dom.by_id("b"), None);
    let mut capacities = Vec::new();
    for _ in 0..3 {
        let row = page.dom.instantiate(page.node("t"))[0];
        page.dom.insert(page.node("list"), row, None);
        assert_eq!(page.restyle(), Damage::Layout);
        assert_eq!(bytes(page.style("b").color), [255, 0, 0, 255]);
        page.dom.remove(row);
        capacities.push(page.dom.capacity());
    }
    assert_eq!(capacities, [capacities[0]; 3]);
}

fn svg(page: &Fixture) -> &str {
    let source = page.dom.element(page.node("a")).unwrap().svg().unwrap();
    source
        .strip_prefix("<svg xmlns=\"http://www.w3.org/2000/svg\" id=\"a\"")
        .unwrap()
}

#[test]
fn an_svg_is_a_leaf_that_stands_alone() {
    let page = Fixture::new(
        "<svg id=a viewbox='0 0 1 1'><use xlink:href=#i /><text>a&lt;b</text></svg><svg><symbol id=i><path/></symbol></svg>",
        "",
    );
    assert_eq!(page.dom.subtree(page.node("a")).count(), 1);
    assert_eq!(
        svg(&page),
        r##" viewBox="0 0 1 1"><use href="#i"></use><text>a&lt;b</text><defs><symbol id="i"><path></path></symbol></defs></svg>"##
    );
}

#[test]
fn rules_and_motion_reach_inside_an_svg() {
    let css = "p { --c: red } .ring { stroke-dashoffset: 0; transition: 1s linear } p:hover .ring { stroke-dashoffset: 10 }";
    let mut page = Fixture::new(
        "<p id=p><svg id=a><circle class=ring stroke='var(--c)'/></svg>",
        css,
    );
    page.set("p", State::HOVER, true);
    assert_eq!(page.at(500), Damage::Paint);
    assert_eq!(
        svg(&page),
        r#"><circle class="ring" style="stroke:rgba(255,0,0,1);stroke-dashoffset:5;"></circle></svg>"#
    );
}

#[test]
fn titles_fonts_and_data_urls() {
    let css = "@font-face { font-family: My Font; font-weight: 100 900; src: url(f.ttf) format('truetype'), url(f.woff2) }";
    let files = bundle("<title> A\n b </title>", css)
        .with("f.woff2", include_bytes!("fonts/wedge.woff2"))
        .with("f.ttf", "OTTO");
    let document = Document::parse(&files).unwrap();
    assert_eq!(document.title.as_deref(), Some("A b"));
    let font = &document.fonts[0];
    assert_eq!(
        (&*font.family, font.weight, &*font.name),
        ("My Font", (100., 900.), "Wedge")
    );
    for url in ["./f.ttf", "data:font/ttf;base64,T1RUTw==", "data:,OT%54O"] {
        assert_eq!(files.load(url).as_deref(), Some(&b"OTTO"[..]), "{url}");
    }
}
