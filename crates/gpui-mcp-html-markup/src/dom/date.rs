//! The texts that date and time inputs take.

use super::Element;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateFormat {
    Date,
    Time,
    DateTime,
    Month,
}

impl Element {
    pub fn date_format(&self) -> Option<DateFormat> {
        let all = [
            ("date", DateFormat::Date),
            ("time", DateFormat::Time),
            ("datetime-local", DateFormat::DateTime),
            ("month", DateFormat::Month),
        ];
        Some(all.into_iter().find(|it| self.is_input(it.0))?.1)
    }
}

/// Every format is a stretch of this, with or without the seconds.
const WHOLE: &str = "yyyy-mm-ddThh:mm:ss";
const PARTS: [Range<usize>; 6] = [0..4, 5..7, 8..10, 11..13, 14..16, 17..19];

/// The year, month, day, hour, minute and second.
type Moment = [u16; 6];

/// What a part may be, given the year and the month.
fn limits(part: usize, [year, month, ..]: Moment) -> (u16, u16) {
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let days = match month {
        2 => 28 + u16::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    [(1, 9999), (1, 12), (1, days), (0, 23), (0, 59), (0, 59)][part]
}

impl DateFormat {
    /// Its bytes of [`WHOLE`].
    fn stretch(self) -> Range<usize> {
        match self {
            Self::Date => 0..10,
            Self::Time => 11..16,
            Self::DateTime => 0..16,
            Self::Month => 0..7,
        }
    }

    /// Such as `yyyy-mm-dd`.
    pub fn pattern(self) -> &'static str {
        &WHOLE[self.stretch()]
    }

    /// The index of each part that a text of this length has, and its bytes there.
    fn parts(self, length: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
        let start = self.stretch().start;
        let all = PARTS.into_iter().enumerate();
        all.filter(move |(_, it)| it.start >= start && it.end <= start + length)
            .map(move |(part, it)| (part, it.start - start..it.end - start))
    }

    /// `None` unless it is complete and exists. Later moments compare as greater.
    pub fn parse(self, text: &str) -> Option<Moment> {
        let Range { start, end } = self.stretch();
        let has_seconds = end == 16 && start + text.len() == WHOLE.len();
        let pattern = &WHOLE[start..if has_seconds { WHOLE.len() } else { end }];
        let fits = |(own, wanted): (u8, u8)| match wanted.is_ascii_lowercase() {
            true => own.is_ascii_digit(),
            false => own == wanted,
        };
        if text.len() != pattern.len() || !text.bytes().zip(pattern.bytes()).all(fits) {
            return None;
        }
        let mut moment = Moment::default();
        for (part, bytes) in self.parts(text.len()) {
            let (least, most) = limits(part, moment);
            moment[part] = text[bytes]
                .parse()
                .ok()
                .filter(|it| (least..=most).contains(it))?;
        }
        Some(moment)
    }

    /// The text with the part at `caret` one higher or lower. It wraps around, and a day that the
    /// new month lacks becomes its last.
    pub fn stepped(self, text: &str, caret: usize, up: bool) -> Option<String> {
        let mut moment = self.parse(text)?;
        let (part, _) = self.parts(text.len()).find(|it| caret <= it.1.end)?;
        let (least, most) = limits(part, moment);
        moment[part] = match (moment[part], up) {
            (now, true) => {
                if now == most {
                    least
                } else {
                    now + 1
                }
            }
            (now, false) => {
                if now == least {
                    most
                } else {
                    now - 1
                }
            }
        };
        moment[2] = moment[2].min(limits(2, moment).1);
        let mut stepped = text.to_owned();
        for (part, bytes) in self.parts(text.len()) {
            let width = bytes.len();
            stepped.replace_range(bytes, &format!("{:0width$}", moment[part]));
        }
        Some(stepped)
    }
}

#[cfg(test)]
mod tests {
    use super::DateFormat::*;

    #[test]
    fn only_what_is_complete_and_exists_is_a_date() {
        for (format, good, bad) in [
            (
                Date,
                "2028-02-29 0001-12-31",
                "2100-02-29 2027-04-31 2027-3-1 0000-01-01 2027-+3-01 2027-03-é",
            ),
            (Time, "00:00 23:59:59", "24:00 9:30 09:30: 09:30:60"),
            (
                DateTime,
                "2027-03-01T09:30 2027-03-01T09:30:15",
                "2027-03-01 2027-03-01t09:30",
            ),
            (Month, "2027-12", "2027-13 2027-12-01"),
        ] {
            assert!(
                good.split(' ').all(|it| format.parse(it).is_some()),
                "{good}"
            );
            assert!(bad.split(' ').all(|it| format.parse(it).is_none()), "{bad}");
        }
    }

    #[test]
    fn a_step_changes_the_part_at_the_caret() {
        for (format, text, caret, up, expected) in [
            (Date, "2027-01-31", 5, true, "2027-02-28"),
            (Date, "2027-01-31", 10, true, "2027-01-01"),
            (Date, "2028-02-29", 4, false, "2027-02-28"),
            (Time, "00:05", 0, false, "23:05"),
        ] {
            assert_eq!(format.stepped(text, caret, up).unwrap(), expected);
        }
    }
}
