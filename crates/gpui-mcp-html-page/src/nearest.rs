//! What to say after a name that is not known.

const LISTED: usize = 12;

/// Such as "; did you mean `save`?", or else a list of the known names.
pub fn advice<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut known: Vec<&str> = known.into_iter().collect();
    known.sort_unstable();
    let plain = |name: &str| -> String {
        let letters = name.chars().filter(|c| !"-_ ".contains(*c)).take(64);
        letters.flat_map(char::to_lowercase).collect()
    };
    let wanted = plain(name);
    let scored = (known.iter().rev()).map(|k| (strsim::jaro_winkler(&wanted, &plain(k)), k));
    match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        None => "; there are none".into(),
        Some((score, best)) if score >= 0.8 => format!("; did you mean `{best}`?"),
        Some(_) => {
            let more = if known.len() > LISTED { ", ..." } else { "" };
            known.truncate(LISTED);
            format!("; known are `{}`{more}", known.join("`, `"))
        }
    }
}
