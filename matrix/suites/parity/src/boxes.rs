//! Compares the two sides' boxes and computed colours, element by element.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How far a box's x, y, width or height may be from Chromium's.
const TOLERANCE: f64 = 1.;

#[derive(Clone, Deserialize, Serialize)]
pub struct Element {
    path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// x, y, width and height.
    pub rect: [f64; 4],
    color: Colour,
    background: Colour,
    border: Colour,
}

/// Red, green and blue of 255, and alpha of 1.
type Colour = [f64; 4];

#[derive(Default, Serialize)]
pub struct Comparison {
    /// The elements that have a box on either side.
    pub elements: usize,
    /// One line for each element that is out of place, or on one side only.
    pub misplaced: Vec<String>,
    /// One line for each element that has a colour of its own on each side.
    pub miscoloured: Vec<String>,
}

pub fn compare(chromium: &[Element], gpui: &[Element]) -> Comparison {
    let mut unmatched = BTreeMap::from_iter(gpui.iter().map(|one| (one.path.as_str(), one)));
    let mut result = Comparison::default();
    for expected in chromium {
        let path = expected.path.as_str();
        let Some(actual) = unmatched.remove(path) else {
            result.misplaced.push(format!("{path}: only in Chromium"));
            continue;
        };
        if (0..4).any(|i| (expected.rect[i] - actual.rect[i]).abs() > TOLERANCE) {
            let (actual, expected) = (actual.rect, expected.rect);
            result
                .misplaced
                .push(format!("{path}: {actual:.1?}, not {expected:.1?}"));
        }
        let colours = [
            ("color", expected.color, actual.color),
            ("background", expected.background, actual.background),
            ("border", expected.border, actual.border),
        ];
        if let Some((name, expected, actual)) = colours.iter().find(|(_, a, b)| !same(a, b)) {
            result
                .miscoloured
                .push(format!("{path}: {name} {actual:.3?}, not {expected:.3?}"));
        }
    }
    result.elements = chromium.len() + unmatched.len();
    let extra = unmatched.keys().map(|path| format!("{path}: only in GPUI"));
    result.misplaced.extend(extra);
    result
}

/// In eight bits a channel. Chromium prints some alphas rounded to that, and others not.
fn same(a: &Colour, b: &Colour) -> bool {
    (0..3).all(|i| a[i].round() == b[i].round()) && (a[3] - b[3]).abs() < 1. / 255.
}

#[cfg(test)]
mod tests {
    use super::*;

    const RECT: [f64; 4] = [10., 10., 100., 20.];
    const BLUE: Colour = [0., 0., 200., 0.5];

    fn element(path: &str, rect: [f64; 4], border: Colour) -> Element {
        Element {
            path: path.into(),
            id: None,
            rect,
            color: BLUE,
            background: BLUE,
            border,
        }
    }

    /// `counts` are those of elements, misplaced ones and miscoloured ones.
    #[track_caller]
    fn check(gpui: Element, counts: [usize; 3]) {
        let found = compare(&[element("body", RECT, BLUE)], &[gpui]);
        assert_eq!(
            [
                found.elements,
                found.misplaced.len(),
                found.miscoloured.len()
            ],
            counts
        );
    }

    #[test]
    fn a_box_may_be_one_pixel_off() {
        check(element("body", [11., 9., 101., 19.], BLUE), [1, 0, 0]);
        check(element("body", [10., 10., 100., 21.1], BLUE), [1, 1, 0]);
    }

    #[test]
    fn a_box_on_one_side_only_is_misplaced() {
        check(element("body>p:0", RECT, BLUE), [2, 2, 0]);
    }

    #[test]
    fn colours_are_equal_in_eight_bits() {
        check(
            element("body", RECT, [0., 0., 200.4, 128. / 255.]),
            [1, 0, 0],
        );
        check(element("body", RECT, [0., 0., 201., 0.5]), [1, 0, 1]);
        check(element("body", RECT, [0., 0., 200., 0.51]), [1, 0, 1]);
    }
}
