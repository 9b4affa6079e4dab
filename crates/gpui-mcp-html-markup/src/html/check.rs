//! Walks a parsed tree: reports what is refused or ignored, and sets the states that markup gives.

use super::{
    DEEPEST, Parsed, place_of, svg,
    vocabulary::{self, Standing},
};
use crate::{
    Bundle, Dom, NodeId, State,
    diagnostic::{Report, excerpt},
    dom::Element,
    url,
};
use html5ever::{QualName, local_name, ns};
use rustc_hash::FxHashMap;

/// Why no element with this tag may have this attribute, also when a binding sets it.
pub fn refusal(tag: &str, name: &str, value: &str) -> Option<String> {
    let name = name.as_bytes();
    let is = |word: &str| name.eq_ignore_ascii_case(word.as_bytes());
    if name.len() > 2
        && name[..2].eq_ignore_ascii_case(b"on")
        && name.iter().all(u8::is_ascii_alphabetic)
    {
        let name = excerpt(&String::from_utf8_lossy(name));
        Some(format!(
            "`{name}` is an inline event handler, which is refused; bind the event in the bindings"
        ))
    } else if is("href") && tag == "a" || is("action") || is("formaction") {
        let script = matches!(
            url::scheme(value).as_deref(),
            Some("javascript" | "vbscript")
        );
        script.then(|| url::refusal(value)).flatten()
    } else if is("href") || is("src") || is("poster") || is("background") {
        url::refusal(&url::resolve(Bundle::HTML, value))
    } else if is("srcset") && !value.contains("data:") {
        let mut sources = value
            .split(',')
            .filter_map(|source| source.split_whitespace().next());
        sources.find_map(|source| url::refusal(&url::resolve(Bundle::HTML, source)))
    } else if is("http-equiv") && value.eq_ignore_ascii_case("refresh") {
        Some("`http-equiv=\"refresh\"` is refused: an interface cannot navigate".to_owned())
    } else {
        None
    }
}

/// Returns every element that remains, those in templates too, in document order.
pub fn check(parsed: &mut Parsed, bundle: &Bundle, report: &mut Report) -> Vec<NodeId> {
    let mut checker = Checker {
        dom: &parsed.dom,
        names: &parsed.names,
        bundle,
        report,
        ids: FxHashMap::default(),
        elements: Vec::new(),
    };
    checker.visit(parsed.dom.root(), 1, false);
    let elements = checker.elements;
    if report.has_errors() {
        return Vec::new();
    }
    svg::fold(&mut parsed.dom, &elements, report);
    for &node in &elements {
        let state = initial_state(&parsed.dom, node);
        if let Some(element) = parsed.dom.element_mut(node) {
            element.state = state;
        }
    }
    elements
}

fn initial_state(dom: &Dom, node: NodeId) -> State {
    let has = |name| dom.attribute(node, name).is_some();
    let tag = dom.tag(node);
    let state = match tag {
        "input" => {
            let empty = dom.attribute(node, "value").is_none_or(str::is_empty);
            State::NONE
                .with(State::CHECKED, has("checked"))
                .with(State::PLACEHOLDER_SHOWN, empty && has("placeholder"))
        }
        "textarea" => State::NONE.with(
            State::PLACEHOLDER_SHOWN,
            has("placeholder") && dom.first_child(node).is_none(),
        ),
        "option" => State::NONE.with(State::CHECKED, has("selected")),
        "progress" => State::NONE.with(State::INDETERMINATE, !has("value")),
        "details" | "dialog" => State::NONE.with(State::OPEN, has("open")),
        _ => State::NONE,
    };
    state.with(
        State::DISABLED,
        dom.element(node).is_some_and(Element::can_be_disabled) && has("disabled"),
    )
}

struct Checker<'a> {
    dom: &'a Dom,
    names: &'a [QualName],
    bundle: &'a Bundle,
    report: &'a mut Report,
    ids: FxHashMap<&'a str, &'a Element>,
    elements: Vec<NodeId>,
}

impl<'a> Checker<'a> {
    fn visit(&mut self, node: NodeId, depth: usize, in_svg: bool) {
        let dom = self.dom;
        let Some(element) = dom.element(node) else {
            return;
        };
        let (tag, place) = (element.tag(), || place_of(dom, node));
        if depth > DEEPEST {
            return self.report.error(
                &place(),
                format!("elements are nested more than {DEEPEST} deep; is an end tag missing?"),
            );
        }
        match vocabulary::element(tag) {
            Standing::Refused(reason) => self
                .report
                .error(&place(), format!("`<{tag}>` is refused: {reason}")),
            Standing::Blank => self.report.warn(
                &place(),
                format!("`<{tag}>` stays blank, since scripts do not run; draw with `<svg>` or a custom element"),
            ),
            Standing::Unsupported if !in_svg => {
                self.report.warn(
                    &place(),
                    format!(
                        "`<{}>` is not supported, and is shown as a `<span>`",
                        excerpt(tag)
                    ),
                );
            }
            _ if in_svg
                && (tag.starts_with("animate") || matches!(tag, "set" | "foreignObject")) =>
            {
                self.report.warn(
                    &place(),
                    format!("`<{}>` is not supported in an `<svg>`", excerpt(tag)),
                );
            }
            _ => {}
        }
        for (name, value) in element.attributes() {
            if (tag, name) == ("link", "href") && !element.links_stylesheet() {
                self.other_link(node, element, value);
            } else if let Some(refusal) = refusal(tag, name, value) {
                self.report.error(&place(), refusal);
            } else if let Some(advice) = vocabulary::ignored_attribute(tag, name, value) {
                let name = excerpt(name);
                let value = if value.is_empty() || vocabulary::foreign_attribute(&name).is_some() {
                    String::new()
                } else {
                    format!("=\"{}\"", excerpt(value))
                };
                self.report.warn(
                    &place(),
                    format!("`{name}{value}` is ignored on `<{tag}>`; {advice}"),
                );
            }
        }
        if !in_svg {
            self.elements.push(node);
            self.identity(node, element);
        }
        if element.tag == local_name!("img")
            && let Some(source) = element.attribute("src").filter(|source| !source.is_empty())
            && let Some((severity, message)) =
                url::problem(self.bundle, &url::resolve(Bundle::HTML, source))
        {
            self.report.add(severity, &place(), message);
        }
        let in_svg = in_svg || self.names[node.index()].ns == ns!(svg);
        for child in dom.children(dom.template_content(node).unwrap_or(node)) {
            self.visit(child, depth + 1, in_svg);
        }
    }

    /// It is never loaded, so it may point anywhere.
    fn other_link(&mut self, node: NodeId, link: &Element, target: &str) {
        let rel = link.attribute("rel").unwrap_or_default();
        let is_own = url::refusal(&url::resolve(Bundle::HTML, target)).is_none();
        if !(is_own && rel.contains("icon")) {
            let message = format!(
                "`<link rel=\"{}\">` is ignored; only stylesheets are loaded",
                excerpt(rel)
            );
            self.report.warn(&place_of(self.dom, node), message);
        }
    }

    fn identity(&mut self, node: NodeId, element: &'a Element) {
        let Some(id) = element.id() else { return };
        let first = *self.ids.entry(id).or_insert(element);
        if !std::ptr::eq(first, element) {
            let message = format!(
                "the id `{}` is already used at {}:{}",
                excerpt(id),
                first.line,
                first.column
            );
            self.report.error(&place_of(self.dom, node), message);
        }
    }
}
