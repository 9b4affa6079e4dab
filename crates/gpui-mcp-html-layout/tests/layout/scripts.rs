//! Text in scripts that run from right to left, or that need another font.

use crate::{Page, VIEWPORT};
use gpui_mcp_html_layout::{
    Kind, TestHost, TextRun,
    host::{Font, FontMetrics, Host, Room, Shaped},
};
use gpui_mcp_html_markup::geometry::{Rect, Size};
use std::rc::Rc;

const CJK: usize = 99;

/// As GPUI is on Linux: glyphs come in the order of the text, and some from a fallback font.
#[derive(Default)]
struct Toolkit(TestHost);

impl Host for Toolkit {
    fn metrics(&mut self, font: &Font) -> FontMetrics {
        self.0.metrics(font)
    }

    fn face_metrics(&mut self, face: usize, size: f32) -> FontMetrics {
        match face {
            // Those of Noto Sans CJK.
            CJK => FontMetrics {
                ascent: 1.16 * size,
                descent: 0.288 * size,
                ..FontMetrics::default()
            },
            _ => self.0.face_metrics(face, size),
        }
    }

    fn has_family(&mut self, name: &str) -> bool {
        self.0.has_family(name)
    }

    fn shape(&mut self, text: &str, font: &Font) -> Rc<Shaped> {
        let mut shaped = Shaped::clone(&self.0.shape(text, font));
        if !shaped.glyphs.is_sorted_by_key(|it| it.index) {
            shaped.glyphs.reverse();
        }
        for glyph in shaped.glyphs.iter_mut().filter(|it| it.id == 0) {
            glyph.face = CJK;
        }
        shaped.into()
    }

    fn measure_component(&mut self, key: u64, width: Room, height: Room) -> Size {
        self.0.measure_component(key, width, height)
    }
}

fn in_toolkit(body: &str) -> Page {
    let mut page = Page::new(body);
    page.layout.forget_fonts();
    let (dom, styles, host) = (&page.dom, &page.styles, &mut Toolkit::default());
    page.layout
        .update(dom, styles, &page.inputs, VIEWPORT, host);
    page
}

fn runs(page: &Page) -> impl Iterator<Item = (Rect, &TextRun)> {
    page.layout
        .fragments()
        .iter()
        .filter_map(|it| match &it.kind {
            Kind::Text(run) => Some((it.rect, run)),
            _ => None,
        })
}

/// The characters that the glyphs stand for, from left to right, with `|` between the lines.
fn seen(page: &Page) -> String {
    let (mut text, mut top) = (String::new(), None);
    for (rect, run) in runs(page) {
        text.extend(top.replace(rect.y).filter(|it| *it != rect.y).map(|_| '|'));
        assert!(run.glyphs.is_sorted_by_key(|it| it.x));
        for glyph in run.glyphs.iter() {
            assert!((-0.01..rect.width).contains(&glyph.x));
            text.push(
                page.layout.text(run)[glyph.index..]
                    .chars()
                    .next()
                    .unwrap_or('…'),
            );
        }
    }
    text
}

fn reversed(text: &str) -> String {
    text.chars().rev().collect()
}

#[test]
fn words_are_ordered_and_wrapped_by_their_direction() {
    let [one, two, three] = ["אבג", "דהו", "זחט"];
    let [a, b, c] = [one, two, three].map(reversed);
    let short = "white-space: nowrap; overflow: hidden; text-overflow: ellipsis; width: 50px";
    for (body, expected) in [
        (format!("x <b>{one}</b> {two} y"), format!("x {b} {a} y")),
        (
            format!("<p dir=rtl>{one} xy 12, {two}!"),
            format!("!{b} ,xy 12 {a}"),
        ),
        (
            format!("<p style='width: 70px'>{one} {two} {three}"),
            format!("{b} {a}|{c}"),
        ),
        (format!("<p dir=auto>{one} x"), format!("x {a}")),
        (format!("<bdi>{one}</bdi> 12"), format!("{a} 12")),
        (
            format!("<bdo dir=rtl>xyz</bdo> <bdo dir=ltr>{one}</bdo>"),
            format!("zyx {one}"),
        ),
        (
            format!("<p dir=rtl style='{short}'>{one} {two} {three}"),
            format!("… {a}"),
        ),
    ] {
        assert_eq!(seen(&Page::new(&body)), expected);
        assert_eq!(seen(&in_toolkit(&body)), expected);
    }
}

#[test]
fn the_order_in_which_a_toolkit_gives_glyphs_makes_no_difference() {
    let body = "<p style='width: 260px; font-size: 28px'>مَرْحَبًا بكم في التطبيق الجديد اليوم ١٢٣";
    let pages = [Page::new(body), in_toolkit(body)];
    assert_eq!(pages[0].layout.fragments(), pages[1].layout.fragments());
    let glyphs: usize = runs(&pages[1]).map(|it| it.1.glyphs.len()).sum();
    assert!(glyphs >= 38 && runs(&pages[1]).all(|(rect, _)| rect.x >= 0. && rect.right() <= 260.));
}

#[test]
fn a_bracket_that_stands_alone_is_mirrored() {
    let ids = |body| Vec::from_iter(runs(&Page::new(body)).map(|it| it.1.glyphs[0].id));
    assert_eq!(ids("<p dir=rtl>(<b>x</b>)"), ids("(<b>x</b>)"));
}

#[test]
fn a_fallback_font_raises_only_its_own_line_and_only_a_normal_one() {
    let height = |style| {
        let body = format!(
            "<div id=a style='font-size: 32px; width: 150px; {style}'>Tokyo 東京 Osaka</div>"
        );
        in_toolkit(&body).rect("a")[3]
    };
    assert_eq!([height(""), height("line-height: 40px")], [46. + 38., 80.]);
}

#[test]
fn a_field_from_right_to_left_has_its_caret_and_selection_there() {
    let page = Page::new("<input id=a dir=rtl style='font: inherit' value='אב xy גד'>");
    let (lines, inside) = (
        page.layout.field(page.node("a")).unwrap(),
        page.fragment("a").content_rect(),
    );
    let [start, second, x, y, end] = [0, 2, 5, 6, 12].map(|at| lines.caret(at).x);
    assert!((start - inside.right()).abs() < 0.1);
    assert!(end < x && x < y && y < second && second < start);
    let middle = gpui_mcp_html_markup::geometry::Point {
        x: second + 1.,
        y: 10.,
    };
    assert_eq!(lines.offset_at(middle), 2);
    // `y` lies between the Hebrew word and `x`.
    assert_eq!(
        [0..6, 0..7].map(|range| lines.selection(range).len()),
        [2, 1]
    );
}

#[test]
fn a_script_with_no_spaces_between_its_words_stays_in_its_box() {
    let page = Page::new("<p style='width: 60px'>ພາສາລາວພາສາລາວພາສາລາວ");
    assert!(runs(&page).count() > 1 && runs(&page).all(|(rect, _)| rect.right() <= 60.));
}

#[test]
fn japanese_lines_break_as_strictly_as_asked() {
    let lines = |rule: &str, language: &str, text: &str| {
        let style = format!("width:0;line-height:10px;line-break:{rule}");
        Page::new(&format!("<p id=a lang={language} style='{style}'>{text}")).rect("a")[3] / 10.
    };
    let found = [
        lines("strict", "ja", "コップ"),
        lines("auto", "ja", "コップ"),
        lines("auto", "ja", "人々"),
        lines("loose", "ja", "人々"),
        lines("loose", "en", "十％"),
        lines("loose", "ja", "十％"),
    ];
    assert_eq!(found, [2., 3., 1., 2., 1., 2.]);
}
