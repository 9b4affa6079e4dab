//! The attributes that stand for weak style declarations.

use crate::dom::Element;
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
        _ => return None,
    };
    let mut text = String::new();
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
