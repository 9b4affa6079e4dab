//! Where a line may be broken. Chromium has rules of its own between two ASCII characters, and
//! follows Unicode elsewhere.

/// Sets `allowed[i]` when a line may start at byte `i` of `text`.
pub(super) fn find_breaks(text: &str, allowed: &mut Vec<bool>) {
    allowed.clear();
    allowed.resize(text.len() + 1, false);
    if !text.is_ascii() {
        for (at, _) in unicode_linebreak::linebreaks(text) {
            allowed[at] = at < text.len();
        }
    }
    let bytes = text.as_bytes();
    let is_space = |byte| matches!(byte, b' ' | b'\t' | b'\n');
    for at in 1..bytes.len() {
        let (before, after) = (bytes[at - 1], bytes[at]);
        if is_space(after) {
            allowed[at] = false;
        } else if is_space(before) {
            allowed[at] = true;
        } else if before == b'-' && after.is_ascii_digit() {
            // A minus sign stays with its number.
            allowed[at] = at > 1 && bytes[at - 2].is_ascii_alphanumeric();
        } else if before.is_ascii() && after.is_ascii() {
            allowed[at] = between_ascii(before, after);
        }
    }
}

/// Whether it is in a script such as Thai, whose words only a dictionary could tell apart.
pub(super) fn has_unmarked_words(text: &str) -> bool {
    use unicode_linebreak::{BreakClass, break_property};
    !text.is_ascii()
        && text
            .chars()
            .any(|it| break_property(it.into()) == BreakClass::ComplexContext)
}

fn between_ascii(before: u8, after: u8) -> bool {
    match before {
        _ if b"!),./:;?]}".contains(&after) => false,
        b'-' => after != b'$',
        b'?' => !b"\"'".contains(&after),
        _ if before.is_ascii_alphanumeric() || b"$'(/<@[^_`{".contains(&before) => false,
        _ => b"(<[{".contains(&after),
    }
}

#[cfg(test)]
mod tests {
    use super::find_breaks;

    #[test]
    fn breaks() {
        for marked in [
            "one |two  |three",
            "well-|known |-5 |2024-|01",
            "https://example.com/a/b?|q=1",
            "f(x) |a,|(b)",
            "a\u{a0}b |c|\u{2014}|d",
            "\u{65e5}|\u{672c}\u{3002}|\u{8a9e}",
        ] {
            let text = marked.replace('|', "");
            let mut allowed = Vec::new();
            find_breaks(&text, &mut allowed);
            let found: String = text
                .char_indices()
                .flat_map(|(at, c)| allowed[at].then_some('|').into_iter().chain([c]))
                .collect();
            assert_eq!(found, marked);
        }
    }
}
