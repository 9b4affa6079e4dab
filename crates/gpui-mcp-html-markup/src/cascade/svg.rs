//! Writes what the cascade gives the insides of an `<svg>` into its source.

use super::{Entry, Slot, engine::Engine};
use crate::{
    Affine, ComputedStyle, Dom, NodeId,
    color::Color,
    css::{declaration::Block, longhand::Longhand, value::svg::Paint},
    geometry::Size,
    html,
    style::{Display, Keyword, Length},
};
use std::fmt::Write;

/// Tells whether the source changed.
pub fn restyle(dom: &mut Dom, picture: NodeId, entries: &[Option<Entry>], engine: &Engine) -> bool {
    let declarations = |node: NodeId| {
        let entry = entries[node.index()].as_ref();
        entry
            .map(|entry| declarations(&entry.own, node == picture, engine))
            .unwrap_or_default()
    };
    let plain = dom
        .whole_subtree(picture)
        .all(|node| declarations(node).is_empty());
    if plain
        && !dom
            .element(picture)
            .is_some_and(|element| element.svg_is_styled)
    {
        return false;
    }
    let source = html::svg_source(dom, picture, &declarations);
    let Some(element) = dom
        .element_mut(picture)
        .filter(|element| element.svg.as_deref() != Some(&source))
    else {
        return false;
    };
    (element.svg, element.svg_is_styled) = (Some(source.into()), !plain);
    true
}

/// Only what the author set, since the rest must be left to SVG's attributes.
fn declarations(slot: &Slot, outermost: bool, engine: &Engine) -> String {
    let mut set = [false; Longhand::COUNT];
    let mut note = |block: &Block| {
        block
            .declarations
            .iter()
            .for_each(|declaration| set[declaration.longhand as usize] = true)
    };
    let matched = &slot.matched;
    let authors = matched
        .rules
        .iter()
        .filter(|index| **index >= engine.first_author_rule());
    authors.for_each(|index| note(&engine.rule(*index).block));
    matched
        .hints
        .iter()
        .chain(&matched.inline)
        .for_each(|block| note(block));
    slot.motion
        .iter()
        .flat_map(|motion| motion.longhands())
        .for_each(|longhand| set[longhand as usize] = true);
    if [Longhand::Translate, Longhand::Rotate, Longhand::Scale]
        .iter()
        .any(|single| set[*single as usize])
    {
        set[Longhand::Transform as usize] = true;
    }
    let mut text = String::new();
    for ((longhand, name), _) in Longhand::ALL
        .iter()
        .zip(Longhand::NAMES)
        .zip(set)
        .filter(|(_, set)| *set)
    {
        let value = drawing_value(*longhand, &slot.shown)
            .or_else(|| inner_value(*longhand, &slot.shown).filter(|_| !outermost));
        if let Some(value) = value {
            let _ = write!(text, "{name}:{value};");
        }
    }
    text
}

fn color(color: Color) -> String {
    let [r, g, b] = [color.r, color.g, color.b].map(|channel| (channel * 255.).round());
    format!("rgba({r},{g},{b},{})", color.a)
}

fn word<T: Keyword + PartialEq>(value: T) -> Option<String> {
    T::WORDS
        .iter()
        .find(|(_, other)| *other == value)
        .map(|(word, _)| (*word).to_owned())
}

/// The properties that the painter does not know of.
fn drawing_value(longhand: Longhand, style: &ComputedStyle) -> Option<String> {
    let svg = &style.private.svg;
    Some(match (longhand, &svg.fill, &svg.stroke) {
        (Longhand::Fill, Some(Paint::Server(id)), _)
        | (Longhand::Stroke, _, Some(Paint::Server(id))) => format!("url({id})"),
        (Longhand::FillOpacity, ..) => svg.fill_opacity?.to_string(),
        (Longhand::StrokeOpacity, ..) => svg.stroke_opacity?.to_string(),
        (Longhand::StrokeDasharray, ..) if svg.dashes.is_empty() => "none".to_owned(),
        (Longhand::StrokeDasharray, ..) => svg
            .dashes
            .iter()
            .map(f32::to_string)
            .collect::<Vec<_>>()
            .join(" "),
        (Longhand::StrokeDashoffset, ..) => svg.dash_offset?.to_string(),
        (Longhand::StopColor, ..) => color(svg.stop_color?),
        (Longhand::StopOpacity, ..) => svg.stop_opacity?.to_string(),
        (Longhand::FillRule, ..) => svg.fill_rule.as_ref()?.to_string(),
        (Longhand::TextAnchor, ..) => svg.text_anchor.as_ref()?.to_string(),
        (Longhand::DominantBaseline, ..) => svg.baseline.as_ref()?.to_string(),
        _ => return None,
    })
}

/// The properties that the painter applies to the outermost element itself.
fn inner_value(longhand: Longhand, style: &ComputedStyle) -> Option<String> {
    let length = |length: &Length| {
        length
            .px()
            .map_or_else(|| format!("{}%", length.resolve(100.)), |px| px.to_string())
    };
    Some(match longhand {
        Longhand::Fill => color(style.fill?),
        Longhand::Stroke => color(style.stroke?),
        Longhand::Color => color(style.color),
        Longhand::StrokeWidth => style.stroke_width?.to_string(),
        Longhand::StrokeLinecap => word(style.stroke_linecap?)?,
        Longhand::StrokeLinejoin => word(style.stroke_linejoin?)?,
        Longhand::Opacity => style.opacity.to_string(),
        Longhand::Visibility => word(style.visibility)?,
        Longhand::Display => if style.display == Display::None {
            "none"
        } else {
            "inline"
        }
        .to_owned(),
        Longhand::FontSize => style.font_size.to_string(),
        Longhand::FontWeight => ((style.font_weight / 100.).round() * 100.).to_string(),
        Longhand::TransformOrigin => format!(
            "{} {}",
            length(&style.transform_origin.0),
            length(&style.transform_origin.1)
        ),
        Longhand::Transform => {
            let Affine([a, b, c, d, e, f]) = style.matrix_about_zero(Size::default());
            format!("matrix({a} {b} {c} {d} {e} {f})")
        }
        _ => return None,
    })
}
