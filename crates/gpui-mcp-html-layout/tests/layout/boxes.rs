//! Boxes against Chromium's. A case in `boxes/` is a title, a body, and then what Chromium 156 gives
//! as `getBoundingClientRect()` for each element that has a box, with scrollbars hidden.

use crate::Page;

const TOLERANCE: f32 = 0.1;

fn check(cases: &str) {
    let lines: Vec<_> = cases.lines().filter(|line| !line.is_empty()).collect();
    let mut faults = String::new();
    for case in lines.chunks(3) {
        let Page { dom, layout, .. } = Page::new(case[1]);
        let elements = dom.subtree(dom.body().unwrap()).skip(1);
        let elements = elements.filter(|&it| dom.element(it).is_some());
        let found: Vec<_> = elements
            .filter_map(|it| Some((dom.tag(it), layout.rect_of(it)?)))
            .collect();
        let expected: Vec<_> = case[2].trim_start_matches("= ").split(", ").collect();
        if found.len() != expected.len() {
            faults += &format!(
                "{}: {} boxes, not {}\n",
                case[0],
                found.len(),
                expected.len()
            );
        }
        for (at, ((tag, rect), expected)) in found.into_iter().zip(expected).enumerate() {
            let found = [rect.x, rect.y, rect.width, rect.height];
            let mut pairs = expected.split(' ').zip(found);
            if !pairs.all(|(a, b)| (a.parse::<f32>().unwrap() - b).abs() <= TOLERANCE) {
                faults += &format!(
                    "{}: box {at}, {tag}, is {found:?}, not {expected}\n",
                    case[0]
                );
            }
        }
    }
    assert!(faults.is_empty(), "\n{faults}");
}

#[test]
fn blocks() {
    check(include_str!("boxes/blocks.txt"));
}

#[test]
fn positions() {
    check(include_str!("boxes/positions.txt"));
}

#[test]
fn lines() {
    check(include_str!("boxes/lines.txt"));
}

#[test]
fn flex_and_grid() {
    check(include_str!("boxes/items.txt"));
}

#[test]
fn subgrids() {
    check(include_str!("boxes/subgrids.txt"));
}

#[test]
fn directions() {
    check(include_str!("boxes/directions.txt"));
}

#[test]
fn tables() {
    check(include_str!("boxes/tables.txt"));
}

#[test]
fn controls() {
    check(include_str!("boxes/controls.txt"));
}
