//! Finds a secret in a text, however the app has escaped it.

use std::ops::Range;

/// A secret or a start of one that is shorter is found only as a word of its own.
pub const SHORTEST_PART: usize = 3;

/// Which parts of a secret count, beside all of it.
#[derive(Clone, Copy)]
pub enum Parts {
    /// Starts that are long enough: as words of their own, or where the text was cut.
    Starts { anywhere: bool, at_end: bool },
    /// Starts of any length, as words of their own.
    AnyStart,
    /// Those, and each of its characters that stands alone.
    AnyPiece,
}

pub struct Spelling {
    text: String,
    /// For each character, the other ways to write it.
    escapes: Vec<(char, Vec<String>)>,
}

/// As JSON, Rust, C, URLs, HTML, SQL and shells write it, and each of those within a string.
fn escapes(c: char) -> Vec<String> {
    if c.is_ascii_alphanumeric() {
        return Vec::new();
    }
    let (own, code) = (c.to_string(), c as u32);
    let bytes = |mark: &str| {
        own.bytes()
            .map(|byte| format!("{mark}{byte:02x}"))
            .collect()
    };
    let mut forms: Vec<String> = vec![
        c.escape_default().to_string(),
        c.escape_unicode().to_string(),
        own.encode_utf16()
            .map(|unit| format!("\\u{unit:04x}"))
            .collect(),
        format!("\\{c}"),
        format!("\\x{code:02x}"),
        bytes("\\x"),
        bytes("%"),
        bytes("%25"),
        format!("&#{code};"),
        format!("&#{code:03};"),
        format!("&#x{code:x};"),
    ];
    let named: &[&str] = match c {
        ' ' => &["+"],
        '"' => &["&quot;", "\"\""],
        '\'' => &["&apos;", "''", "'\\''"],
        '&' => &["&amp;"],
        '<' => &["&lt;"],
        '>' => &["&gt;"],
        _ => &[],
    };
    forms.extend(named.iter().map(|form| form.to_string()));
    let quoted = |form: &String| form.replace('\\', "\\\\").replace('"', "\\\"");
    let once: Vec<_> = forms.iter().map(quoted).collect();
    let twice: Vec<_> = once.iter().map(quoted).collect();
    forms.extend(once.into_iter().chain(twice));
    forms.sort();
    forms.dedup();
    forms
}

impl Spelling {
    pub fn of(text: &str) -> Self {
        Self {
            text: text.into(),
            escapes: text.chars().map(|c| (c, escapes(c))).collect(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// How many of its characters a text starts with, and their length there.
    fn spelt_by(&self, text: &str) -> (usize, usize) {
        // A backslash may be itself or the start of an escape, so several ends are open at once.
        let mut ends = vec![0];
        for (count, (c, escapes)) in self.escapes.iter().enumerate() {
            let mut next = Vec::new();
            for &end in &ends {
                let rest = &text[end..];
                next.extend(rest.starts_with(*c).then(|| end + c.len_utf8()));
                let fits = |form: &&String| {
                    rest.get(..form.len())
                        .is_some_and(|it| it.eq_ignore_ascii_case(form))
                };
                next.extend(escapes.iter().filter(fits).map(|form| end + form.len()));
            }
            next.sort_unstable();
            next.dedup();
            if next.is_empty() {
                return (count, ends[ends.len() - 1]);
            }
            ends = next;
        }
        (self.escapes.len(), ends[ends.len() - 1])
    }

    /// The words that hold a piece of it, for a secret that is mingled with text that we do
    /// not know. `is_fresh`: the text was written while that was typed or edited.
    pub fn words_around_pieces(&self, text: &str, is_fresh: bool) -> Vec<Range<usize>> {
        let own: Vec<char> = self.text.chars().collect();
        let length = match is_fresh {
            true => SHORTEST_PART,
            false => (own.len() / 2).max(SHORTEST_PART + 1),
        };
        let pieces: Vec<String> = own.windows(length).map(String::from_iter).collect();
        let starts: Vec<String> = (1..SHORTEST_PART)
            .map(|count| own.iter().take(count).collect())
            .collect();
        let words = text.split(|c: char| c.is_whitespace() || "\"=".contains(c));
        let places = words.filter(|word| !word.is_empty()).map(|word| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            start..start + word.len()
        });
        let holds_piece = |place: &Range<usize>| {
            let (before, word) = (&text[..place.start], &text[place.clone()]);
            let is_value = before.ends_with(['=', '"']) || before.ends_with(": ");
            pieces.iter().any(|piece| word.contains(piece))
                || (is_fresh && is_value && starts.iter().any(|start| word.ends_with(start)))
        };
        places.filter(holds_piece).collect()
    }

    pub fn find(&self, text: &str, parts: Parts) -> Vec<Range<usize>> {
        let Some(&(first, _)) = self.escapes.first() else {
            return Vec::new();
        };
        let stands_alone = |place: &Range<usize>| {
            !text[..place.start].ends_with(char::is_alphanumeric)
                && !text[place.end..].starts_with(char::is_alphanumeric)
        };
        let may_start =
            |c: char| c == first || (!first.is_ascii_alphanumeric() && "\\%&+".contains(c));
        let mut places: Vec<Range<usize>> = Vec::new();
        for (start, _) in text.match_indices(may_start) {
            if places.last().is_some_and(|last| start < last.end) {
                continue;
            }
            let (count, length) = self.spelt_by(&text[start..]);
            let (place, is_long) = (start..start + length, count >= SHORTEST_PART);
            let rest = &text[place.end..];
            let counts = match parts {
                _ if count == 0 => false,
                _ if count == self.escapes.len() => is_long || stands_alone(&place),
                _ if is_long && (rest.starts_with('…') || rest.starts_with("...")) => true,
                Parts::Starts { anywhere, at_end } => {
                    is_long && ((anywhere && stands_alone(&place)) || (at_end && rest.is_empty()))
                }
                Parts::AnyStart | Parts::AnyPiece => stands_alone(&place),
            };
            places.extend(counts.then_some(place));
        }
        if matches!(parts, Parts::AnyPiece) {
            let own = |c: char| {
                c.is_alphanumeric() && self.text.to_lowercase().contains(c.to_ascii_lowercase())
            };
            let letters = text
                .match_indices(own)
                .map(|(at, letter)| at..at + letter.len());
            places.extend(letters.filter(stands_alone));
        }
        places
    }
}
