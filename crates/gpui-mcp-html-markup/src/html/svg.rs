//! Turns each inline `<svg>` into a leaf that holds its source. Its insides stay in the arena for
//! the cascade alone.

use super::{MOST_NODES, place_of};
use crate::{
    Dom, NodeId,
    diagnostic::Report,
    dom::{Data, Element},
};
use html5ever::local_name;
use rustc_hash::{FxHashMap, FxHashSet};
use std::fmt::Write;

/// Each use of a shared definition copies it.
const MOST_BYTES: usize = 32 << 20;

pub fn fold(dom: &mut Dom, elements: &[NodeId], report: &mut Report) {
    let is_svg = |node: &NodeId| {
        dom.element(*node)
            .is_some_and(|element| element.tag == local_name!("svg"))
    };
    let pictures: Vec<NodeId> = elements.iter().copied().filter(is_svg).collect();
    let ids = pictures
        .iter()
        .rev()
        .flat_map(|picture| ids_in(dom, *picture));
    let ids: FxHashMap<String, NodeId> = ids.map(|(id, node)| (id.to_owned(), node)).collect();
    let mut bytes = 0;
    for picture in pictures {
        let borrowed = borrowed(dom, picture, &ids);
        if !borrowed.is_empty() {
            let defs = dom.create(Data::Element(Element::new(
                local_name!("defs"),
                Vec::new(),
                (1, 1),
            )));
            dom.link(picture, defs, None);
            for node in borrowed {
                let copy = dom.clone_subtree(node);
                dom.link(defs, copy, None);
            }
        }
        let source = source(dom, picture, &|_| String::new());
        bytes += source.len();
        if bytes > MOST_BYTES || dom.capacity() > MOST_NODES {
            return report.error(
                &place_of(dom, picture),
                "the inline SVGs are too large together, counting each use of a shared definition",
            );
        }
        if let Some(element) = dom.element_mut(picture) {
            element.svg = Some(source.into());
        }
    }
}

fn ids_in(dom: &Dom, top: NodeId) -> impl Iterator<Item = (&str, NodeId)> {
    dom.whole_subtree(top)
        .filter_map(|node| Some((dom.element(node)?.id()?, node)))
}

/// The ids that `href="#id"` and `url(#id)` name.
fn references(dom: &Dom, top: NodeId) -> impl Iterator<Item = &str> {
    let attributes = dom
        .whole_subtree(top)
        .filter_map(|node| dom.element(node))
        .flat_map(|element| element.attributes());
    attributes.filter_map(|(name, value)| match name {
        "href" => value.strip_prefix('#'),
        _ => Some(value.split_once("url(#")?.1.split_once(')')?.0),
    })
}

/// What a picture uses from other `<svg>`s, such as the symbols of a sprite sheet.
fn borrowed(dom: &Dom, picture: NodeId, ids: &FxHashMap<String, NodeId>) -> Vec<NodeId> {
    let mut present: FxHashSet<&str> = ids_in(dom, picture).map(|(id, _)| id).collect();
    let mut wanted: Vec<&str> = references(dom, picture).collect();
    let mut borrowed = Vec::new();
    while let Some(id) = wanted.pop() {
        // A whole picture may have borrowed too, and copies of copies would nest without limit.
        if let Some(&node) = ids
            .get(id)
            .filter(|node| !present.contains(id) && dom.tag(**node) != "svg")
        {
            present.extend(ids_in(dom, node).map(|(id, _)| id));
            wanted.extend(references(dom, node));
            borrowed.push(node);
        }
    }
    borrowed
}

/// A standalone SVG file. `style` gives declarations to add to an element's own.
pub fn source(dom: &Dom, picture: NodeId, style: &dyn Fn(NodeId) -> String) -> String {
    let mut out = String::new();
    write(dom, picture, true, style, &mut out);
    out
}

/// HTML allows names that XML does not.
fn is_xml_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

fn write(
    dom: &Dom,
    node: NodeId,
    outermost: bool,
    style: &dyn Fn(NodeId) -> String,
    out: &mut String,
) {
    let Some(element) = dom
        .element(node)
        .filter(|element| is_xml_name(element.tag()))
    else {
        return escape(dom.text(node).unwrap_or_default(), out);
    };
    // The outermost `style` is for the element's box. What holds `var()` arrives through `style`.
    let own = element
        .attribute("style")
        .filter(|own| !outermost && !own.contains("var("));
    let added = style(node);
    let declarations = own
        .into_iter()
        .chain([&*added])
        .filter(|text| !text.is_empty())
        .collect::<Vec<_>>()
        .join(";");
    let namespace = outermost.then_some(("xmlns", "http://www.w3.org/2000/svg"));
    let others = element
        .attributes()
        .filter(|(name, value)| !matches!(*name, "style" | "xmlns") && !value.contains("var("));

    let _ = write!(out, "<{}", element.tag());
    // `href` and `xlink:href` have the same name by now.
    let mut written = Vec::new();
    for (name, value) in namespace
        .into_iter()
        .chain(others)
        .chain((!declarations.is_empty()).then_some(("style", &*declarations)))
    {
        if is_xml_name(name) && !written.contains(&name) {
            written.push(name);
            let _ = write!(out, " {name}=\"");
            escape(value, out);
            out.push('"');
        }
    }
    out.push('>');
    dom.all_children(node)
        .for_each(|child| write(dom, child, false, style, out));
    let _ = write!(out, "</{}>", element.tag());
}

fn escape(text: &str, out: &mut String) {
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            '"' => out.push_str("&quot;"),
            _ => out.push(c),
        }
    }
}
