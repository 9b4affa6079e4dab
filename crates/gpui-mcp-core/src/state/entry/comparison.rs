//! Whether the text that a field holds means the same as the text that it was given.

use gpui_mcp_protocol::Taken;

const CLOSERS: [char; 7] = [')', ']', '}', '>', '"', '\'', '`'];

/// The field was to hold `head` and `tail`, with the caret between them, and holds `now`.
pub fn compare(head: &str, tail: &str, now: &str, is_secret: bool) -> Taken {
    let wanted = [head, tail].concat();
    if is_secret && wanted.contains(|c: char| !c.is_numeric()) {
        return Taken::Differently;
    }
    if is_completed(head, tail, now) {
        return Taken::Completed;
    }
    let same = match (Amount::of(&wanted), Amount::of(now)) {
        // Dropping zeros at the start makes another postcode.
        (Some(wanted), Some(now)) => {
            wanted.value() == now.value() && now.whole.len() >= wanted.whole.len()
        }
        _ => is_masked(&wanted.replace("\r\n", "\n"), &now.replace("\r\n", "\n")),
    };
    if same {
        Taken::Reformatted
    } else {
        Taken::Differently
    }
}

/// An editor adds closing brackets and indentation, types over a closing bracket after the
/// caret, and takes indentation from the line that is being typed.
fn is_completed(head: &str, tail: &str, now: &str) -> bool {
    let bare = |text: &str| {
        let lines = text
            .lines()
            .map(|line| line.replace(CLOSERS, "").trim_start().to_owned());
        lines.filter(|line| !line.is_empty()).collect::<Vec<_>>()
    };
    let keeps = |c: char| now.matches(c).count() >= head.matches(c).count();
    let indent = |line: &str| line.len() - line.trim_start().len();
    let keeps_indent = |(given, now): (&str, &str)| {
        indent(now) >= indent(given) || given.trim_start().starts_with(CLOSERS)
    };
    !head.contains('\r')
        && bare(&[head, tail].concat()) == bare(now)
        && CLOSERS.into_iter().chain(['\n']).all(keeps)
        && head.lines().zip(now.lines()).all(keeps_indent)
}

/// A number as a field shows it, perhaps with a currency or a percent sign.
struct Amount {
    negative: bool,
    whole: String,
    fraction: String,
}

impl Amount {
    /// A comma before three digits sets off thousands. Any other, or a point, starts a fraction.
    fn of(text: &str) -> Option<Self> {
        let is_unit = |c: char| !c.is_alphanumeric() && !"-−.,()\n".contains(c);
        let text = text.trim_matches(is_unit);
        let unsigned = text.strip_prefix(['-', '−']);
        let digits = unsigned.unwrap_or(text).trim_start_matches(is_unit);
        let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let is_grouped = |whole: &str| {
            let mut groups = whole.split(',');
            groups
                .next()
                .is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'))
                && groups.all(|group| group.len() == 3)
        };
        let (whole, fraction) = match digits.split_once('.') {
            Some(parts) => parts,
            None if is_grouped(digits) => (digits, ""),
            None => digits.split_once(',').unwrap_or((digits, "")),
        };
        let whole = if is_grouped(whole) {
            whole.replace(',', "")
        } else {
            whole.into()
        };
        let is_number =
            is_digits(&whole) && is_digits(fraction) && whole.len() + fraction.len() > 0;
        is_number.then(|| Self {
            negative: unsigned.is_some(),
            whole: if whole == "0" { String::new() } else { whole },
            fraction: fraction.into(),
        })
    }

    fn value(&self) -> (bool, &str, &str) {
        (
            self.negative,
            self.whole.trim_start_matches('0'),
            self.fraction.trim_end_matches('0'),
        )
    }
}

/// Whether `now` is `wanted` in another case, with punctuation added, or with other
/// separators between the same groups.
fn is_masked(wanted: &str, now: &str) -> bool {
    let trim = |text: &str| text.trim_matches([' ', '\t']).to_lowercase();
    let (mut wanted, now) = (trim(wanted), trim(now));
    let is_code = wanted.contains(char::is_numeric);
    // A card's or an account's number means the same without its spaces.
    if wanted
        .split(' ')
        .all(|group| group.len() >= 2 && group.contains(char::is_numeric))
        && wanted
            .split(' ')
            .rev()
            .skip(1)
            .all(|group| group.len() >= 3)
    {
        wanted.retain(|c| c != ' ');
    }
    let separates = |c: char| c == ' ' || (is_code && "-()/".contains(c));
    let mut rest = now.chars().peekable();
    // Whether `now` has had a separator since the last letter or digit.
    let mut apart = false;
    let mut indenting = false;
    for (place, c) in wanted.chars().enumerate() {
        let is_added = |other: &char| *other != c && !other.is_alphanumeric() && *other != '\n';
        indenting = c == '\n' || (indenting && c == ' ');
        let is_soft = separates(c) && !indenting && (place > 0 || c == '(');
        while rest.next_if(is_added).is_some() {
            apart = true;
        }
        if rest.next_if_eq(&c).is_some() {
            apart = !c.is_alphanumeric();
        } else if !(is_soft && (apart || place == 0)) {
            return false;
        }
    }
    rest.all(|c| !c.is_alphanumeric())
}
