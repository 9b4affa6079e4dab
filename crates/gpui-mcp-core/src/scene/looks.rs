//! An element's styles, from a frame that was drawn with them.

use super::{Scene, outline::ancestors, picture::Primitive, sources::Sources};
use color::{AlphaColor, Hsl, Srgb};
use gpui_mcp_protocol::{Key, Rect, Result, StyledBox, Styles};

const MOST_INKS: usize = 6;

/// A value as Rust's `Debug` prints it, in the words of CSS and with rems as pixels.
pub fn css(printed: &str, rem: f32) -> String {
    let inner = printed
        .strip_prefix("Some(")
        .and_then(|rest| rest.strip_suffix(')'));
    let is_part = |c: char| c.is_alphanumeric() || ".-_".contains(c);
    let mut text = String::new();
    for piece in inner.unwrap_or(printed).split_inclusive(|c| !is_part(c)) {
        let word = piece.trim_end_matches(|c| !is_part(c));
        let number = |unit| word.strip_suffix(unit)?.parse::<f32>().ok();
        if let Some(length) = number("rem").map(|rems| rems * rem).or(number("px")) {
            text += &format!("{}px", (length * 100.0).round() / 100.0);
        } else if let Some(number) = number("") {
            text += &number.to_string();
        } else {
            for (at, letter) in word.char_indices() {
                text.extend((at > 0 && letter.is_uppercase()).then_some('-'));
                text.extend(letter.to_lowercase());
            }
        }
        text += &piece[word.len()..];
    }
    text.replace("no-wrap", "nowrap")
}

/// `#rrggbb`, with the alpha if there is any, from red, green, blue and alpha between 0 and 1.
pub fn hex(rgba: [f32; 4]) -> String {
    let color = AlphaColor::<Srgb>::new(rgba).to_rgba8();
    let alpha = (color.a < u8::MAX).then(|| format!("{:02x}", color.a));
    format!(
        "#{:02x}{:02x}{:02x}{}",
        color.r,
        color.g,
        color.b,
        alpha.unwrap_or_default()
    )
}

/// The same from GPUI's hue, saturation, lightness and alpha.
pub fn hex_of_hsla([hue, saturation, lightness, alpha]: [f32; 4]) -> String {
    let color = AlphaColor::<Hsl>::new([hue * 360.0, saturation * 100.0, lightness * 100.0, alpha]);
    hex(color.convert::<Srgb>().components)
}

impl Scene {
    /// `painted` is this frame's picture.
    pub(crate) fn styles(&self, key: Key, painted: &[Primitive]) -> Result<Styles> {
        let Self { frame, outline, .. } = self;
        let (node, parts) = self.find(key)?;
        let has_box = |at: &usize| {
            (frame.elements[*at].looks.as_ref()).is_some_and(|looks| looks.own.is_some())
        };
        let layer = outline.places[parts.element].layer;
        let inside = outline.subtree(parts.element).iter().copied();
        let inside = inside.filter(|&at| outline.places[at].layer == layer);
        // A component's own element has no style, and the one that it renders has.
        let fills = |at: &usize| has_box(at) && frame.elements[*at].bounds == node.bounds;
        let target = match has_box(&parts.element) {
            true => parts.element,
            false => inside.clone().find(fills).unwrap_or(parts.element),
        };
        let styled = |at: usize| {
            let (element, place) = (&frame.elements[at], &outline.places[at]);
            let mut sources = Sources::default();
            match (&element.member, place.app_source.or(place.source)) {
                (Some(member), _) => drop(sources.index_written(member)),
                (None, line) => drop(line.map(|line| sources.index(line))),
            }
            let own = self.parts.iter().position(|parts| parts.element == at);
            StyledBox {
                id: own.and_then(|own| self.tree.nodes[own].id.clone()),
                source: sources.lines.pop(),
                bounds: element.bounds,
                looks: element.looks.as_deref().cloned().unwrap_or_default(),
            }
        };
        let around = ancestors(frame, target).filter(|&at| outline.places[at].layer == layer);
        let mut styles = Styles {
            target: styled(target),
            around: around.filter(has_box).map(styled).collect(),
            rules: (frame.elements[target].member.as_ref())
                .map_or_else(Vec::new, |it| it.rules.clone()),
            ..Styles::default()
        };
        if !has_box(&target) {
            styles.target.bounds = node.bounds;
        }

        let mut texts: Vec<Rect> = Vec::new();
        for at in inside {
            let element = &frame.elements[at];
            // Text may have a style of its own further in, and that is the one that shows.
            if let Some(looks) = element
                .looks
                .as_ref()
                .filter(|_| texts.is_empty() && !element.texts.is_empty())
            {
                styles.target.looks.text = looks.text.clone();
            }
            styles.shortened |= element.texts.iter().any(|text| text.truncated);
            let own_texts = element.texts.iter().map(|text| text.bounds);
            texts.extend(
                own_texts
                    .clone()
                    .filter_map(|text| text.intersect(&element.clip)),
            );
            if has_box(&target) && ancestors(frame, at).find(has_box) == Some(target) {
                let areas = own_texts
                    .chain([element.bounds])
                    .filter(|area| area.area() > 0.0);
                styles.content = areas
                    .chain(styles.content)
                    .reduce(|all, one| all.union(&one));
            }
        }
        let is_own = |glyph: &&Primitive| {
            texts
                .iter()
                .any(|text| text.contains(glyph.bounds.center()))
        };
        for ink in painted
            .iter()
            .filter(is_own)
            .filter_map(|glyph| glyph.ink)
            .map(hex_of_hsla)
        {
            if !styles.inks.contains(&ink) && styles.inks.len() < MOST_INKS {
                styles.inks.push(ink);
            }
        }
        Ok(styles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_spelt_as_in_css() {
        for (printed, expected) in [
            ("Some(SpaceBetween)", "space-between"),
            ("0.5rem 0px -0.25rem auto", "8px 0px -4px auto"),
            ("50%", "50%"),
            ("1.0", "1"),
            ("NoWrap", "nowrap"),
        ] {
            assert_eq!(css(printed, 16.0), expected);
        }
        assert_eq!(hex_of_hsla([2.0 / 3.0, 1.0, 0.5, 0.5]), "#0000ff80");
    }
}
