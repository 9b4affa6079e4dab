//! Internal to gpui-mcp: finds the known name that a mistaken one stands for.

/// Below this, a suggestion would mislead more often than help.
const THRESHOLD: f64 = 0.8;
/// What a name is worth that holds the other, as `fixture::Save` holds `save`.
const PART: f64 = 0.85;
const SHORTEST_PART: usize = 3;
const LONGEST: usize = 80;

/// Without case, and without the marks that set words apart.
fn plain(name: &str) -> String {
    let letters = name
        .chars()
        .filter(|c| !"-_".contains(*c) && !c.is_whitespace());
    letters.take(LONGEST).flat_map(char::to_lowercase).collect()
}

/// How much two names are alike, up to 1. Nothing for those too far apart to suggest.
pub fn likeness(mistaken: &str, known: &str) -> Option<f64> {
    let (mistaken, known) = (plain(mistaken), plain(known));
    let holds = |whole: &str, part: &str| part.len() >= SHORTEST_PART && whole.contains(part);
    let spelling = strsim::jaro_winkler(&mistaken, &known);
    let likeness = match holds(&known, &mistaken) || holds(&mistaken, &known) {
        true => PART + (1.0 - PART) * spelling,
        false => spelling,
    };
    (likeness >= THRESHOLD).then_some(likeness)
}

/// The known name that is most like a mistaken one, and of equals the first.
pub fn nearest<'a>(mistaken: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let scored = |name| Some((likeness(mistaken, name)?, name));
    let scored = known.into_iter().filter_map(scored);
    Some(scored.min_by(|a, b| b.0.total_cmp(&a.0))?.1)
}

/// "; did you mean `save`?", or an empty text when no known name is near.
pub fn did_you_mean<'a>(mistaken: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let near = nearest(mistaken, known);
    near.map_or_else(String::new, |near| {
        format!("; did you mean `{}`?", near.escape_debug())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_name_is_suggested() {
        let known = [
            "click_element",
            "timeout_ms",
            "fixture::Save",
            "id",
            "color",
        ];
        for (mistaken, meant) in [
            ("clik_element", Some("click_element")),
            ("click", Some("click_element")),
            ("timeoutMs", Some("timeout_ms")),
            ("Sav", Some("fixture::Save")),
            ("colour", Some("color")),
            ("ID", Some("id")),
            ("width", None),
            ("zzz", None),
            ("", None),
        ] {
            assert_eq!(nearest(mistaken, known), meant, "{mistaken}");
        }
        assert_eq!(did_you_mean("colr", known), "; did you mean `color`?");
        assert_eq!(did_you_mean("zzz", known), "");
    }
}
