//! Turns each inline `<svg>` into a leaf that holds its source.

use super::place_of;
use crate::{Dom, NodeId, diagnostic::Report};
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
    let ids: FxHashMap<&str, NodeId> = pictures
        .iter()
        .rev()
        .flat_map(|picture| ids_in(dom, *picture))
        .collect();
    let (mut sources, mut bytes) = (Vec::new(), 0);
    for &picture in &pictures {
        let source = standalone(dom, picture, &ids);
        bytes += source.len();
        if bytes > MOST_BYTES {
            report.error(
                &place_of(dom, picture),
                format!(
                    "the inline SVGs are larger than {} MiB together",
                    MOST_BYTES >> 20
                ),
            );
            break;
        }
        sources.push(source);
    }
    for (picture, source) in pictures.into_iter().zip(sources) {
        while let Some(child) = dom.first_child(picture) {
            dom.remove(child);
        }
        if let Some(element) = dom.element_mut(picture) {
            element.svg = Some(source.into());
        }
    }
}

fn ids_in(dom: &Dom, top: NodeId) -> impl Iterator<Item = (&str, NodeId)> {
    dom.subtree(top)
        .filter_map(|node| Some((dom.element(node)?.id()?, node)))
}

/// The ids that `href="#id"` and `url(#id)` name.
fn references(dom: &Dom, top: NodeId) -> impl Iterator<Item = &str> {
    let attributes = dom
        .subtree(top)
        .filter_map(|node| dom.element(node))
        .flat_map(|element| element.attributes());
    attributes.filter_map(|(name, value)| match name {
        "href" => value.strip_prefix('#'),
        _ => Some(value.split_once("url(#")?.1.split_once(')')?.0),
    })
}

/// With copies of what it uses from other `<svg>`s, such as the symbols of a sprite sheet.
fn standalone(dom: &Dom, picture: NodeId, ids: &FxHashMap<&str, NodeId>) -> String {
    let mut out = String::from("<svg xmlns=\"http://www.w3.org/2000/svg\"");
    // The cascade has already applied the outermost `style`.
    attributes(dom, picture, "style", &mut out);
    dom.children(picture)
        .for_each(|child| write(dom, child, &mut out));
    let mut present: FxHashSet<&str> = ids_in(dom, picture).map(|(id, _)| id).collect();
    let mut wanted: Vec<&str> = references(dom, picture).collect();
    while let Some(id) = wanted.pop() {
        if let Some(&node) = ids.get(id).filter(|_| !present.contains(id)) {
            present.extend(ids_in(dom, node).map(|(id, _)| id));
            wanted.extend(references(dom, node));
            out.push_str("<defs>");
            write(dom, node, &mut out);
            out.push_str("</defs>");
        }
    }
    out + "</svg>"
}

/// HTML allows names that XML does not.
fn is_xml_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-')
}

fn write(dom: &Dom, node: NodeId, out: &mut String) {
    let tag = dom.tag(node);
    if let Some(text) = dom.text(node) {
        escape(text, out);
    } else if is_xml_name(tag) {
        let _ = write!(out, "<{tag}");
        attributes(dom, node, "", out);
        dom.children(node).for_each(|child| write(dom, child, out));
        let _ = write!(out, "</{tag}>");
    }
}

fn attributes(dom: &Dom, node: NodeId, except: &str, out: &mut String) {
    // `href` and `xlink:href` have the same name by now.
    let mut written = vec![except, "xmlns"];
    for (name, value) in dom
        .element(node)
        .into_iter()
        .flat_map(|element| element.attributes())
    {
        if is_xml_name(name) && !written.contains(&name) {
            written.push(name);
            let _ = write!(out, " {name}=\"");
            escape(value, out);
            out.push('"');
        }
    }
    out.push('>');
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
