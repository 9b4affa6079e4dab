//! What is refused or ignored, and how that is said.

use crate::fixture::bundle;
use gpui_mcp_html_markup::{Bundle, Document};

/// Expects one diagnostic, which starts with `expected`.
#[track_caller]
fn check(bundle: &Bundle, expected: &str) {
    let result = Document::parse(bundle);
    assert_eq!(result.is_err(), expected.contains("error: "), "{expected}");
    let all: Vec<_> = result
        .map_or_else(|all| all, |document| document.warnings)
        .iter()
        .map(ToString::to_string)
        .collect();
    assert!(
        matches!(&*all, [only] if only.starts_with(expected)),
        "{all:#?} for {expected}"
    );
}

#[test]
fn html() {
    #[rustfmt::skip]
    let cases = [
        ("<p>\n  <script>1</script>", "2:3: error: `<script>` is refused"),
        ("<template><svg><script/></svg></template>", "1:16: error: `<script>` is refused"),
        ("<p ONCLICK=x>", "1:1: error: `onclick` is an inline event handler"),
        ("<a href=' Java\tScript:x'>a</a>", "1:1: error: `Java Script:x` is a script"),
        ("<iframe></iframe>", "1:1: error: `<iframe>` is refused"),
        ("<img src=https://example.com/a.png>", "1:1: error: `https://example.com/a.png` is a remote resource"),
        ("<img src=//example.com/a.png>", "1:1: error: `//example.com/a.png` is a remote resource"),
        ("<link rel=stylesheet href=a/../../b.css>", "1:1: error: `../b.css` lies outside"),
        ("<svg><image href=file:///a.png /></svg>", "1:6: error: `file:///a.png` is a remote resource"),
        ("<p style='background: url(http://example.com)'>", "1:1: error: `http://example.com` is a remote resource"),
        ("<p id=a><template><b id=a></b></template>", "1:19: error: the id `a` is already used at 1:1"),
        ("<p><b class='x>text</b>", "1:4: error: the file ends inside"),
        ("<p><!-- x", "1:4: error: the file ends inside"),
        ("<style>p { }<p>text", "1:1: error: this `<style>` is never closed"),
        ("<p><textarea>a<p>b", "1:4: error: this `<textarea>` is never closed"),
        ("<link rel=icon href=https://example.com/a.ico>", "1:1: warning: `<link rel=\"icon\">` is ignored"),
        ("<link rel=preconnect href=https://example.com>", "1:1: warning: `<link rel=\"preconnect\">` is ignored"),
        ("<link rel=stylesheet href=https://example.com>", "1:1: error: `https://example.com` is a remote resource"),
        ("<p className=a>", "1:1: warning: `classname` is ignored on `<p>`; write `class`"),
        ("<p @click=save>", "1:1: warning: `@click` is ignored on `<p>`; it is another framework's, so bind the event"),
        ("<p v-if=shown x-axis=time>", "1:1: warning: `v-if` is ignored on `<p>`; it is another framework's"),
        ("<img src=a.avif>", "1:1: warning: `a.avif` is a kind of file that an interface cannot use"),
        ("<link rel=stylesheet href=css/app.css>", "1:1: warning: `css/app.css` is not in the interface's folder; did you mean `app.css`?"),
        ("<canvas></canvas>", "1:1: warning: `<canvas>` stays blank"),
        ("<video></video>", "1:1: warning: `<video>` is not supported"),
        ("<input type=week>", "1:1: warning: `type=\"week\"` is ignored on `<input>`"),
        ("<img src=a.png>", "1:1: warning: `a.png` is not in the interface's folder"),
        ("<div></span></div>", "1:6: warning: `</span>` does not match"),
        ("<my-card/>", "1:1: warning: `<my-card />` does not close itself"),
        ("<p class=a class=b>", "1:1: warning: `<p>` has an attribute twice"),
        ("<p style='colr: red'>", "1:1: warning: the property `colr`"),
        ("\n <style>p { zoom: 1 }</style>", "2:13: warning: the property `zoom`"),
        ("<style>\np {\n  zoom: 1 }</style>", "3:3: warning: the property `zoom`"),
    ];
    for (html, expected) in cases {
        check(&bundle(html, ""), &format!("app.html:{expected}"));
    }
}

#[test]
fn css() {
    #[rustfmt::skip]
    let cases = [
        ("a { color: red;\nb { color: blue }", "1:3: error: this `{` is never closed"),
        ("a { } }", "1:7: error: this `}` closes nothing"),
        ("a { width: calc(1px }", "1:21: error: a `(` or `[` is still open"),
        ("a { content: 'x }\n}", "1:14: error: this string is not closed"),
        ("a { } /* x", "1:7: error: this comment is never closed"),
        ("a { }; b { }", "1:6: error: `; b` is not a selector"),
        ("// note\na { }", "1:1: error: `// note a` is not a selector; a comment is"),
        ("a { }\ncolor: red;", "2:1: error: `color: red;` is not a rule"),
        ("@import url(https://example.com/a.css);", "1:1: error: `https://example.com/a.css` is a remote resource"),
        ("a { --x: url('//example.com') }", "1:5: error: `//example.com` is a remote resource"),
        ("@import 'app.css';", "1:1: warning: `app.css` imports itself"),
        ("a {\r\n\tcolr: red }", "2:2: warning: the property `colr` is not supported; did you mean `color`?"),
        ("a { color: red\n top: 0 }", "1:5: warning: `color` is ignored: `red top: 0` is not a supported value; is a `;` missing?"),
        ("a { color red; top: 0 }", "1:5: warning: `color red"),
        ("a { color: var(--x) }", "1:5: warning: `color` is unset: `--x` is defined nowhere"),
        ("a { --x: 1px; color: var(--x) }", "1:15: warning: `color` is unset: with its variables filled in"),
        ("a:hovr, b { }", "1:1: warning: `:hovr` is not supported, so the whole rule is ignored"),
        ("a::-webkit-scrollbar-thumb:hover, b { }", "1:1: warning: `::-webkit-scrollbar-thumb` is not supported, so it matches nothing"),
        ("@scope (nav) to (ul) { a { } }", "1:1: warning: `@scope` needs a root and takes no `to`"),
        ("@container (height > 1px) { a { } }", "1:1: warning: the container query `(height > 1px)` is not supported"),
        ("@media (min-widht: 1px) { }", "1:1: warning: the media query `(min-widht: 1px)` is not supported"),
        ("@keyframes k { 50 { top: 0 } }", "1:16: warning: the keyframe `50` is ignored"),
        ("a { animation: spin 1s }", "1:5: warning: there is no `@keyframes spin`"),
        ("a { transition: colour 1s }", "1:5: warning: `colour` is not a supported property, so it does not transition"),
        ("@font-face { font-family: x; src: local(y) }", "1:1: warning: `@font-face` is ignored: its `src` names no file"),
    ];
    for (css, expected) in cases {
        check(&bundle("", css), &format!("app.css:{expected}"));
    }
}

#[test]
fn a_misspelt_property_gets_a_suggestion_and_an_unsupported_one_none() {
    for (name, hint) in [
        ("widht", "; did you mean `width`?"),
        ("backround", "; did you mean `background`?"),
        ("fontSize", "; did you mean `font-size`?"),
        ("column-span", ""),
        ("border-image", ""),
        ("mask-border", ""),
    ] {
        let document = Document::parse(&bundle("", &format!("a {{ {name}: 0 }}"))).unwrap();
        let expected = format!("the property `{name}` is not supported{hint}");
        assert_eq!(document.warnings[0].message, expected);
    }
}

#[test]
fn files() {
    check(&Bundle::new(), "app.html:1:1: error: the file is missing");
    check(
        &Bundle::new().with("app.html", b"<p>\ncaf\xe9"),
        "app.html:2:4: error: this is not UTF-8",
    );
    check(
        &bundle("", "").with("app.css", b"\xff\xfea\0b"),
        "app.css:1:2: error: this is not UTF-8",
    );
    check(
        &Bundle::new().with("app.html", b"<\0p\0>\0"),
        "app.html:1:2: error: this is not UTF-8",
    );
}

#[test]
fn absurd_documents_are_refused() {
    let attributes: String = (0..300_000).map(|n| format!(" a{n}")).collect();
    let cases = [
        (
            "<div>".repeat(500_000),
            String::new(),
            "nested more than 128 deep",
        ),
        (
            "<template>".repeat(100_000),
            String::new(),
            "nested more than 128 deep",
        ),
        (
            "<br>".repeat(1_000_000),
            String::new(),
            "more than 200000 nodes",
        ),
        ("x".repeat(5 << 20), String::new(), "larger than 4 MiB"),
        (
            format!("<p{attributes}>"),
            String::new(),
            "more than 512 attributes",
        ),
        (
            String::new(),
            "a{".repeat(1_000_000),
            "nested more than 24 deep",
        ),
        (String::new(), " ".repeat(5 << 20), "larger than 4 MiB"),
        (
            String::new(),
            "a ".repeat(10_000) + "{}",
            "too long a selector",
        ),
        (
            String::new(),
            "& & & & {".repeat(20) + &"}".repeat(20),
            "too long a selector",
        ),
    ];
    for (html, css, expected) in cases {
        let refusal = Document::parse(&bundle(&html, &css)).err().unwrap();
        assert!(refusal[0].message.contains(expected), "{}", refusal[0]);
    }
}

#[test]
fn variables_that_double_do_not_fill_the_memory() {
    let doubling: String = (0..40)
        .map(|n| format!("--v{}: var(--v{n}) var(--v{n});", n + 1))
        .collect();
    check(
        &bundle(
            "<p>",
            &format!("p {{ --v0: a; {doubling}\nfont-family: var(--v40) }}"),
        ),
        "app.css:2:1: warning: `font-family` is unset",
    );
}

#[test]
fn a_flood_of_diagnostics_is_cut_short() {
    let css = String::from_iter((0..1000).map(|n| format!("a {{ x{n}: y }}\n")));
    let warnings = Document::parse(&bundle("", &css)).unwrap().warnings;
    assert_eq!(warnings.len(), 201);
    assert_eq!(
        warnings[200].message,
        "there are more, but only the first 200 are listed"
    );
}

#[test]
fn what_affects_the_page_leads_and_repeats_are_folded() {
    let framework = String::from_iter((0..300).map(|n| format!(".u{n} {{ x{n}: 0 }}\n")))
        + "p { columns: 2; font-stretch: inherit }\n.note { columns: 3 }\n.u0 { columns: 4 }
        *, ::file-selector-button { margin: 0 }";
    let html = "<link rel=stylesheet href=a.css><p><template><b class=note></b></template>";
    let bundle = bundle(html, "p { zoom: 2 }\np:hover { colr: red }").with("a.css", framework);
    let warnings = Document::parse(&bundle).unwrap().warnings;
    let used = warnings.iter().take_while(|it| !it.unused);
    assert_eq!(
        Vec::from_iter(used.map(ToString::to_string)),
        [
            "app.css:2:11: warning: the property `colr` is not supported; did you mean `color`?",
            "app.css:1:5: warning: the property `zoom` is not supported",
            "a.css:301:5: warning: the property `columns` is not supported (3 times)",
        ]
    );
    assert_eq!(warnings[2].also, [302, 303]);
}

#[test]
fn what_is_for_other_browsers_is_passed_over() {
    let css =
        "p { -moz-appearance: none; -ms-flex: 1; width: -moz-fit-content; -webkit-transform: none }
        p::-moz-focus-inner, p:-moz-ui-invalid { top: 0 } @-moz-document url-prefix() { }
        @media (-ms-high-contrast: active) { } p { transition: -o-transform 1s }";
    assert_eq!(Document::parse(&bundle("<p>", css)).unwrap().warnings, []);
}

#[test]
fn a_file_whose_name_is_a_near_miss_is_pointed_out() {
    let page = |html| Bundle::new().with("app.html", html);
    for name in ["App.css", "style.css", "apps.css"] {
        let expected = format!("{name}:1:1: warning: nothing links this file");
        check(&page("").with(name, ""), &expected);
    }
    let linked = page("<link rel=stylesheet href=style.css>").with("style.css", "");
    assert_eq!(
        Document::parse(&linked.with("dark.css", ""))
            .unwrap()
            .warnings,
        []
    );
    check(
        &Bundle::new().with("index.html", ""),
        "app.html:1:1: error: the file is missing; rename `index.html` to `app.html`",
    );
}
