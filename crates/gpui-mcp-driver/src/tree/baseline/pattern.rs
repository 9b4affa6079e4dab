//! A line of a tree baseline, in which `*` stands for any text and `\*` for a star.

/// The texts between its wildcards.
pub struct Pattern(Vec<String>);

impl Pattern {
    pub fn new(line: &str) -> Self {
        let (mut parts, mut part) = (Vec::new(), String::new());
        let mut characters = line.chars();
        while let Some(character) = characters.next() {
            match character {
                '*' => parts.push(std::mem::take(&mut part)),
                '\\' => match characters.next() {
                    Some('*') => part.push('*'),
                    other => part.extend(['\\'].into_iter().chain(other)),
                },
                other => part.push(other),
            }
        }
        parts.push(part);
        Self(parts)
    }

    pub fn matches(&self, text: &str) -> bool {
        let [first, between @ .., last] = &self.0[..] else {
            return self.0[0] == text;
        };
        let Some(rest) = text.strip_prefix(first.as_str()) else {
            // `button #save *` also fits a line with nothing after the id.
            return between.is_empty() && last.is_empty() && first.strip_suffix(' ') == Some(text);
        };
        let rest = between
            .iter()
            .try_fold(rest, |rest, part| Some(rest.split_once(part.as_str())?.1));
        rest.is_some_and(|rest| rest.ends_with(last.as_str()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_is_any_text_unless_it_is_escaped() {
        for (pattern, text, expected) in [
            ("a", "ab", false),
            ("a*", "ab", true),
            ("a *", "a", true),
            ("a *", "ab", false),
            ("a*a", "a", false),
            ("a*b*b", "a-b-b", true),
            ("a*b*b", "a-b", false),
            (r"2 \* 3", "2 * 3", true),
            (r"2 \* 3", "2 + 3", false),
            (r"C:\\*", r"C:\\Users", true),
        ] {
            assert_eq!(
                Pattern::new(pattern).matches(text),
                expected,
                "{pattern} {text}"
            );
        }
    }
}
