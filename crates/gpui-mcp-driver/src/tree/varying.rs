//! Finds the words of a text that another run would hardly repeat.

use gpui_mcp_protocol::now_ms;
use std::ops::Range;

const YEAR_MS: u64 = 31_556_952_000;
const SHORT_UNITS: [&str; 4] = ["ms", "µs", "μs", "fps"];

/// Times of day, this year's dates, measured times, ages, and long random numbers.
pub fn places(text: &str) -> Vec<Range<usize>> {
    places_in_year(text, &(1970 + now_ms() / YEAR_MS).to_string())
}

fn places_in_year(text: &str, year: &str) -> Vec<Range<usize>> {
    let is_part = |c: char| c.is_alphanumeric() || ":-/.".contains(c);
    let words = text
        .split(|c| !is_part(c))
        .map(|word| word.trim_matches([':', '-', '/', '.']));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let start = |word: &str| word.as_ptr() as usize - text.as_ptr() as usize;
    let mut places: Vec<Range<usize>> = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let next = |count: usize| words.get(at + count).copied().unwrap_or_default();
        let unit = word.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let is_amount = unit.len() < word.len();
        let last = match () {
            () if is_time(word) && ["am", "pm"].contains(&&*next(1).to_lowercase()) => next(1),
            () if is_time(word) || is_date(word, year) || is_random(word) => word,
            () if is_amount && (SHORT_UNITS.contains(&unit) || next(1) == "ago") => word,
            () if is_amount && unit.is_empty() && SHORT_UNITS.contains(&next(1)) => word,
            () if is_amount && unit.is_empty() && next(2) == "ago" => next(1),
            () => continue,
        };
        if places.last().is_none_or(|place| place.end <= start(word)) {
            places.push(start(word)..start(last) + last.len());
        }
    }
    places
}

/// `9:05`, or a word that holds one, as a timestamp does.
fn is_time(word: &str) -> bool {
    let digit = u8::is_ascii_digit;
    let fits = |part: &[u8]| matches!(part, [h, b':', m, n] if digit(h) && digit(m) && digit(n));
    // `main.rs:40:12` and `127.0.0.1:8080` are none.
    let hours = word.split(':').next().unwrap_or_default();
    let hours = hours.rsplit('T').next().unwrap_or_default();
    hours.len() <= 2 && word.as_bytes().windows(4).any(fits)
}

fn is_date(word: &str, year: &str) -> bool {
    let parts = Vec::from_iter(word.split(['-', '/', '.']));
    let is_small = |part: &&str| part.len() <= 2 && part.parse::<u8>().is_ok();
    matches!(&parts[..], [own, rest @ ..] | [rest @ .., own]
        if *own == year && rest.len() == 2 && rest.iter().all(is_small))
}

/// A UUID or a hash.
fn is_random(word: &str) -> bool {
    word.len() >= 16
        && word.chars().all(|c| c.is_ascii_hexdigit() || c == '-')
        && word.contains(|c: char| c.is_ascii_digit())
        && word.contains(|c: char| c.is_ascii_alphabetic())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_clock_or_chance_decides_varies() {
        for (text, varying) in [
            ("Saved at 9:05.", "9:05"),
            ("12:04:31 PM, sent", "12:04:31 PM"),
            ("2031-04-02T10:00:00Z", "2031-04-02T10:00:00Z"),
            ("Due 2031-04-02 or 2.4.2031", "2031-04-02|2.4.2031"),
            ("took 12.5ms (3 ms)", "12.5ms|3"),
            ("5 minutes ago, 3h ago", "5 minutes|3h"),
            (
                "id 550e8400-e29b-41d4-a716-446655440000",
                "550e8400-e29b-41d4-a716-446655440000",
            ),
            ("Born 1815-12-10, 3 items, 1,200.50 €", ""),
            ("main.rs:40:12 on 127.0.0.1:8080 at 16:9", ""),
            ("4111-1111-1111-1111", ""),
        ] {
            let found = places_in_year(text, "2031")
                .into_iter()
                .map(|place| &text[place]);
            assert_eq!(Vec::from_iter(found).join("|"), varying, "{text}");
        }
    }
}
