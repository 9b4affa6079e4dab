//! The attributes that stand for weak style declarations.

use crate::{Dom, NodeId, dom::Element};
use html5ever::{LocalName, local_name};
use std::fmt::Write;

/// As the text of a `style` attribute.
pub fn of(dom: &Dom, node: NodeId, element: &Element) -> Option<String> {
    let pairs: &[(&str, &str)] = match element.tag() {
        "img" | "svg" | "td" | "th" => &[("width", "width"), ("height", "height")],
        "table" => &[
            ("width", "width"),
            ("height", "height"),
            ("cellspacing", "border-spacing"),
        ],
        "col" | "colgroup" => &[("width", "width")],
        "tr" => &[("height", "height")],
        _ => &[],
    };
    let mut text = String::new();
    // SVG's own attributes may hold variables, which only the cascade can fill in.
    for (name, value) in &element.attributes {
        if is_svg_paint(name) && value.contains("var(") {
            let _ = write!(text, "{name}:{value};");
        }
    }
    // Markdown's tables are aligned this way.
    if let ("td" | "th", Some(side @ ("left" | "center" | "right"))) =
        (element.tag(), element.attribute("align"))
    {
        let _ = write!(text, "text-align:{side};");
    }
    add_table_hints(dom, node, element, &mut text);
    for (attribute, property) in pairs {
        let Some(value) = element.attribute(attribute).map(str::trim) else {
            continue;
        };
        let (number, unit) = value.split_at(
            value
                .find(|c: char| !c.is_ascii_digit() && c != '.')
                .unwrap_or(value.len()),
        );
        let keeps_unit =
            unit == "%" || (element.tag() == "svg" && matches!(unit, "em" | "rem" | "pt"));
        if !number.is_empty() {
            let _ = write!(
                text,
                "{property}:{number}{};",
                if keeps_unit { unit } else { "px" }
            );
        }
    }
    (!text.is_empty()).then_some(text)
}

fn add_table_hints(dom: &Dom, node: NodeId, element: &Element, text: &mut String) {
    let pixels = |value: &str| value.trim().trim_end_matches("px").parse::<u16>().ok();
    let border = |table| {
        let width = pixels(dom.attribute(table, "border")?).unwrap_or(1);
        (width > 0).then_some(width)
    };
    let tag = element.tag();
    if let ("td" | "th" | "tr" | "thead" | "tbody" | "tfoot", Some(side)) =
        (tag, element.attribute("valign"))
        && matches!(side, "top" | "middle" | "bottom" | "baseline")
    {
        let _ = write!(text, "vertical-align:{side};");
    }
    if tag == "table"
        && let Some(width) = border(node)
    {
        let _ = write!(text, "border-width:{width}px;border-style:outset;");
    }
    if matches!(tag, "td" | "th")
        && let Some(table) = dom.ancestors(node).find(|it| dom.tag(*it) == "table")
    {
        if let Some(padding) = dom.attribute(table, "cellpadding").and_then(pixels) {
            let _ = write!(text, "padding:{padding}px;");
        }
        if border(table).is_some() {
            text.push_str("border-width:1px;border-style:inset;border-color:inherit;");
        }
    }
}

fn is_svg_paint(name: &LocalName) -> bool {
    matches!(
        *name,
        local_name!("fill")
            | local_name!("stroke")
            | local_name!("stop-color")
            | local_name!("stroke-width")
            | local_name!("stroke-dasharray")
            | local_name!("stroke-dashoffset")
    )
}
