//! Whether a text that a window shows holds a text that is waited for.

use std::ops::Range;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// With single spaces, and each accented letter in one form.
pub fn spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for part in text.split_whitespace() {
        if !spaced.is_empty() {
            spaced.push(' ');
        }
        spaced.push_str(part);
    }
    if spaced.is_ascii() {
        spaced
    } else {
        spaced.nfc().collect()
    }
}

/// The same in lower case.
pub fn normalize(text: &str) -> String {
    let mut normal = spaced(text);
    if normal.is_ascii() {
        normal.make_ascii_lowercase();
        return normal;
    }
    // Lower case has two sigmas, and which one depends on where the text was cut.
    normal.to_lowercase().replace('ς', "σ")
}

/// A number matches only whole, and a word not from its middle: "saved" is not in "unsaved",
/// nor "1" in "1,200", but "upload" is in "uploading". Both texts must be in the same form.
pub fn holds(label: &str, text: &str) -> bool {
    occurrences(label, text) > 0
}

pub fn occurrences(label: &str, text: &str) -> usize {
    if !label.contains(text) {
        return 0;
    }
    let numbers = numbers(label);
    let splits_number = |at: usize| {
        let next = numbers.partition_point(|number| number.end <= at);
        numbers.get(next).is_some_and(|number| number.start < at)
    };
    let fits = |&start: &usize| {
        let end = start + text.len();
        let inside_word = text.starts_with(is_word_part) && label[..start].ends_with(is_word_part);
        let splits_letter = label[end..].starts_with(is_combining_mark);
        !(inside_word || splits_letter || splits_number(start) || splits_number(end))
    };
    let starts = label.char_indices().map(|(start, _)| start);
    starts
        .filter(|start| label[*start..].starts_with(text))
        .filter(fits)
        .count()
}

/// Whether it belongs to a word, in a script that sets words apart.
fn is_word_part(c: char) -> bool {
    let runs_on = matches!(c,
        // Thai, Lao, Tibetan and Myanmar; Khmer; Tai Le to Tai Tham.
        '\u{0e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{1950}'..='\u{1aaf}'
        // Chinese and Japanese, around Korean's letters.
        | '\u{2e80}'..='\u{312f}' | '\u{3190}'..='\u{a4cf}' | '\u{f900}'..='\u{faff}'
        | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}');
    // A variation selector is a mark too, and ends many an emoji.
    let is_mark = is_combining_mark(c) && !matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{20e3}');
    (c.is_alphanumeric() || is_mark) && !runs_on
}

/// Each number, with its sign, its groups and its fraction.
fn numbers(text: &str) -> Vec<Range<usize>> {
    let digits = |text: &str| text.len() - text.trim_start_matches(char::is_numeric).len();
    let mut numbers: Vec<Range<usize>> = Vec::new();
    let mut end = 0;
    while let Some(first) = text[end..].find(char::is_numeric).map(|at| end + at) {
        end = first + digits(&text[first..]);
        let mut group = text[first..end].chars().count();
        while let Some(mark) = text[end..].chars().next() {
            let after = &text[end + mark.len_utf8()..];
            let length = digits(after);
            let before = std::mem::replace(&mut group, after[..length].chars().count());
            let is_thousands = mark == ' ' && group == 3 && before <= 3;
            if length == 0 || !(is_thousands || ".,:'’_٫٬．，".contains(mark)) {
                break;
            }
            end += mark.len_utf8() + length;
        }
        let mut before = &text[..first];
        for marks in [['.', ','], ['-', '−']] {
            // After a word or a number, it is a hyphen or the end of a clause.
            let stands_apart =
                |rest: &&str| !rest.ends_with(|c: char| c.is_alphanumeric() || c == '.');
            before = before
                .strip_suffix(marks)
                .filter(stands_apart)
                .unwrap_or(before);
        }
        numbers.push(before.len()..end);
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_matches_only_whole_and_a_word_not_from_its_middle() {
        for (label, text, expected) in [
            ("Unsaved changes", "saved", false),
            ("Unsaved, then saved", "saved", true),
            ("Uploading", "upload", true),
            ("Несохранено", "сохранено", false),
            ("Файл сохранён", "СОХРАНЁН", true),
            ("désactivé", "sactivé", false),
            ("de\u{301}sactive\u{301}", "désactivé", true),
            ("असफल", "सफल", false),
            ("미저장", "저장", false),
            ("ΑΣΦΑΛΕΣ", "ΑΣ", true),
            ("已保存", "保存", true),
            ("テキストファイル", "ファイル", true),
            ("ไฟล์บันทึกแล้ว", "บันทึก", true),
            ("✔\u{fe0f}Saved", "saved", true),
            ("Total: 1", "Total: 1", true),
            ("Total: 10", "Total: 1", false),
            ("Total: 1,200", "Total: 1", false),
            ("Total: 1,200", "Total: 1,", false),
            ("Total: 1,200", "200", false),
            ("Total: 1,200.", "1,200", true),
            ("Total: 1.5", "Total: 1", false),
            ("Total: 1\u{202f}200", "Total: 1", false),
            ("Total: 1'200", "Total: 1", false),
            ("Total: 1, done", "Total: 1", true),
            ("Total: -5", "5", false),
            ("Total: .5", "5", false),
            ("Pages 1-5", "5", true),
            ("Step 1/10", "Step 1", true),
            ("12:30", "30", false),
            ("٣٤", "٣", false),
            ("共12件", "2件", false),
            ("共12件", "12件", true),
            ("11 1 1", "1 1", true),
        ] {
            assert_eq!(
                holds(&normalize(label), &normalize(text)),
                expected,
                "{text} in {label}"
            );
        }
    }
}
