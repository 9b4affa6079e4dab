//! The attributes that stand for weak style declarations.

use crate::dom::Element;
use html5ever::{LocalName, local_name};
use std::fmt::Write;

/// As the text of a `style` attribute.
pub fn of(element: &Element) -> Option<String> {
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
