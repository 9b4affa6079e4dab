//! What to say after a name that is not known.

const LISTED: usize = 12;

/// Such as "; did you mean `save`?", or else a list of the known names.
pub fn advice<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut known: Vec<&str> = known.into_iter().collect();
    known.sort_unstable();
    match gpui_mcp_suggest::nearest(name, known.iter().copied()) {
        Some(near) => format!("; did you mean `{near}`?"),
        None if known.is_empty() => "; there are none".into(),
        None => {
            let more = if known.len() > LISTED { ", ..." } else { "" };
            known.truncate(LISTED);
            format!("; known are `{}`{more}", known.join("`, `"))
        }
    }
}
