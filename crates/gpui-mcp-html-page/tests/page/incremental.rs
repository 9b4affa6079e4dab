//! Frames that do only part of the work give what doing all of it gives.

use crate::{
    app::{App, bundle, names},
    dice::Dice,
};
use gpui_mcp_html_markup::{Bundle, Document};
use gpui_mcp_html_page::{Compiled, Input, Page};
use serde_json::json;
use std::{collections::BTreeSet, time::Duration};

/// All that can be seen of a page: its picture, and its tree with each element's rules.
fn seen(app: &mut App) -> [String; 2] {
    let items = format!("{:?}", app.frame().items);
    [items, format!("{:?}", app.page.describe_with_styles())]
}

#[rustfmt::skip]
const SELECTORS: [&str; 16] = [
    "p", ".a", ".b", "#top", "*", ".a .b", ".a + p", "p, .b, li", "div:has(.a)", ".b::before",
    "li:nth-child(2)", ":root", "circle", "input::placeholder", ":where(.b)", "p:empty",
];
#[rustfmt::skip]
const DECLARATIONS: [&str; 16] = [
    "color: red", "color: var(--c, blue)", "--c: green", "padding: 3px", "display: none",
    "display: flex", "font-size: 1.25em", "content: attr(class)", "background: currentcolor",
    "colr: red", "font-family: Nowhere", "container-type: inline-size", "fill: red",
    "transition: all 1s", "width: 20ch !important", "animation: grow 1s paused",
];
#[rustfmt::skip]
const AROUND: [&str; 8] = [
    "RULE", "RULE", "RULE", "@layer base { RULE }", "@media (width > 300px) { RULE }",
    "@media (width > 900px) { RULE }", "@container (width > 100px) { RULE }",
    "RULE @keyframes grow { from { margin: 5px } }",
];
const HTML: &str = "<style>SHEET</style><link rel=stylesheet href=base.css><link rel=stylesheet
    href=more.css><div id=top class='box {}'><p class='p {}'>{}</p><p>{} <b
    class='w {}'>b</b></p><p id=bound class='q {}'><i>{}</i></p><svg width=9 height=9><circle r=4
    /></svg><textarea>{}</textarea><input placeholder=Hint><img src=gone.png></div><ul class='l {}'
    ><template id=row><li class='r {}'>Row</li></template></ul><select><option>{}</select>";
const BINDINGS: [&str; 3] = ["bound Text a", "top Class(\"a\") b", "row Repeat list"];

/// A document as the choices that make it up.
struct Draft {
    /// The first two are in a `<style>`, the next in `app.css`, and the rest in linked files.
    rules: Vec<String>,
    blanks: Vec<&'static str>,
}

impl Draft {
    fn rule(dice: &mut Dice) -> String {
        let (selector, first) = (dice.pick(&SELECTORS), dice.pick(&DECLARATIONS));
        let rule = format!("{selector} {{ {first}; {} }}", dice.pick(&DECLARATIONS));
        // Too much would be hidden otherwise.
        let hides_all = rule.contains("none") && ["*", ":root"].contains(&selector);
        let rule = if hides_all { String::new() } else { rule };
        dice.pick(&AROUND).replace("RULE", &rule)
    }

    fn edit(&mut self, dice: &mut Dice) {
        let (rule, blank) = (dice.below(self.rules.len()), dice.below(self.blanks.len()));
        match dice.below(8) {
            0 => self.rules.insert(rule, Self::rule(dice)),
            1 if self.rules.len() > 3 => drop(self.rules.remove(rule)),
            2 => self.rules.swap(rule, 2),
            3 | 4 => self.rules[rule] = Self::rule(dice),
            _ => self.blanks[blank] = dice.pick(&["a", "b", "a b", "b\nwords", ""]),
        }
    }

    fn bundle(&self) -> Bundle {
        let html = HTML.replace("SHEET", &self.rules[..2].join(" "));
        let html = (self.blanks.iter()).fold(html, |html, it| html.replacen("{}", it, 1));
        let (base, more) = self.rules[3..].split_at((self.rules.len() - 3).min(2));
        let bundle = bundle(&html, &BINDINGS).with("app.css", &self.rules[2]);
        let bundle = bundle.with("base.css", "@import 'inner.css';");
        (bundle.with("inner.css", base.join("\n"))).with("more.css", more.join("\n"))
    }
}

#[test]
fn an_edited_page_is_as_one_that_was_loaded_so() {
    let start = |compiled: Compiled| {
        let mut app = App::with("", &[], json!({"a": "Bound", "b": true, "list": [1, 2, 3]}));
        app.page = Page::new(compiled);
        app
    };
    for seed in 0..6 {
        let dice = &mut Dice(seed);
        let mut draft = Draft {
            rules: (0..8).map(|_| Draft::rule(dice)).collect(),
            blanks: vec!["b"; HTML.matches("{}").count()],
        };
        let mut app = start(Compiled::new(&draft.bundle(), &names()).unwrap());
        app.frame();
        for step in 0..40 {
            draft.edit(dice);
            let bundle = draft.bundle();
            let edited = Compiled::after(&bundle, &names(), Some(app.page.latest())).unwrap();
            let loaded = Compiled::new(&bundle, &names()).unwrap();
            let place = format!("seed {seed}, step {step}: {:?}", draft.rules);
            assert_eq!(edited.warnings(), loaded.warnings(), "{place}");
            app.warnings();
            app.page.replace(edited);
            if dice.below(6) == 0 {
                continue;
            }
            let mut fresh = start(loaded);
            // An edit starts no transition, but a container that changes its width may.
            if draft.rules.concat().contains("container-type") {
                for app in [&mut app, &mut fresh] {
                    app.frame();
                    app.environment.now += Duration::from_secs(2);
                }
            }
            assert!(seen(&mut app) == seen(&mut fresh), "{place}");
            let [own, other] = [&mut app, &mut fresh].map(|it| BTreeSet::from_iter(it.warnings()));
            assert_eq!(own, other, "{place}");
        }
    }
}

#[rustfmt::skip]
const SURROUNDINGS: [&str; 8] = [
    "", "display: flex; align-items: baseline", "display: inline-block", "opacity: 0.5",
    "rotate: 3deg", "filter: blur(1px)", "height: 40px; overflow: auto", "direction: rtl",
];
#[rustfmt::skip]
const FIELD_STYLES: [&str; 7] = [
    "", "display: block", "padding: 2%", "height: 50px", "text-align: center", "overflow: visible",
    "position: relative; top: 4px",
];

#[test]
fn a_page_that_was_typed_into_is_as_one_that_was_laid_out_whole() {
    for seed in 0..24 {
        let dice = &mut Dice(seed);
        let field = dice.pick(&["<input size=6 ", "<textarea cols=6 "]);
        let html = format!(
            "<style>::placeholder {{ font-size: 7px }}</style><div style='{}'>Before
            {field}id=field placeholder=Hint autofocus style='{}'></textarea> <b id=echo></b></div>
            <p style='rotate: 2deg; background: red'>Turned</p><p style='filter: blur(1px)'>Blur</p>
            <input value=Other><p style='margin-top: 900px'>Far</p><p style='position: fixed;
            bottom: 0'>Fixed</p><template id=row><p id=cell></p></template>",
            dice.pick(&SURROUNDINGS),
            dice.pick(&FIELD_STYLES),
        );
        let echo = dice.pick(&["echo Text b", "echo Text b", "cell Text a"]);
        let bindings = ["field Value a TwoWay", "row Repeat list", echo];
        let sources = json!({"a": "", "b": "B", "list": [1]});
        let [mut quick, mut whole] = [(); 2].map(|_| App::with(&html, &bindings, sources.clone()));
        for step in 0..25 {
            let text = dice.pick(&["a", "words and more", " ", "\n", "אב", "é"]);
            let key = dice.pick(&["backspace", "left", "shift-left", "home", "end", "up"]);
            let types = dice.below(2) == 0;
            whole.page.remeasure();
            for app in [&mut quick, &mut whole] {
                let (range, text) = (None, text.into());
                _ = match types {
                    true => app.input(Input::Replace { range, text }),
                    false => app.key(key),
                };
            }
            let same = seen(&mut quick) == seen(&mut whole);
            assert!(same, "seed {seed}, step {step}: {html}");
            if echo.starts_with("cell") {
                let cell = quick.page.describe();
                let texts = cell.elements.iter().flat_map(|it| &it.texts);
                let typed = quick.sources["a"].as_str().split_whitespace();
                let shown = texts.last().map_or("", |it| &it.text).split_whitespace();
                assert!(typed.clone().count() == 0 || typed.eq(shown), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_text_that_is_not_parsed_again_gives_what_parsing_gives() {
    const PAGE: &str = "<title>@</title>@<p title='a>b'>@<b>@</b>@</x>@<!-- -->@<i>@</i>
        <pre>@</pre><table>@<tr>@<td>@</table><svg><text>@</text></svg><textarea>@</textarea>
        <b><p>@</b>@<u style='colr: red'>@</u><template>@</template><s>@</s><marquee>@";
    const TEXTS: [&str; 9] = [
        "a",
        "b",
        "a b",
        "ä😀",
        " a",
        "\na",
        "a\nb",
        "a &amp; b",
        " ",
    ];
    let tree = |document: &Document| {
        let dom = &document.dom;
        let mut open = vec![dom.root()];
        let mut lines = Vec::new();
        while let Some(node) = open.pop() {
            let element = dom.element(node);
            let element = element.map(|it| (it.tag(), it.line, it.column, it.svg()));
            lines.push(format!("{node:?} {element:?} {:?}", dom.text(node)));
            open.extend(dom.children(dom.template_content(node).unwrap_or(node)));
        }
        (lines, document.title.clone(), document.warnings.clone())
    };
    let (dice, mut texts) = (&mut Dice(0), vec!["a"; PAGE.matches('@').count()]);
    let mut document = None;
    for _ in 0..600 {
        let at = dice.below(texts.len());
        let among = dice.pick(&[4, 4, TEXTS.len()]);
        texts[at] = dice.pick(&TEXTS[..among]);
        let html = (texts.iter()).fold(PAGE.to_owned(), |html, it| html.replacen('@', it, 1));
        let bundle = Bundle::new().with("app.html", &html);
        let edited = Document::parse_after(&bundle, document.as_ref()).unwrap();
        assert_eq!(
            tree(&edited),
            tree(&Document::parse(&bundle).unwrap()),
            "{html}"
        );
        document = Some(edited);
    }
}
