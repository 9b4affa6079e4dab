//! What counts as a change, and the store of images to compare.

use gpui_mcp_capture::{DEFAULT_TOLERANCE, Image, ImageStore, Name, Rect, compare};

use crate::assert_fails;
use crate::pictures::*;

fn rect(x: u32, y: u32, width: u32, height: u32) -> Rect {
    Rect {
        x,
        y,
        width,
        height,
    }
}

fn holds(rect: &Rect, x: u32, y: u32) -> bool {
    (rect.x..rect.x + rect.width).contains(&x) && (rect.y..rect.y + rect.height).contains(&y)
}

fn changed(left: &Image, right: &Image, tolerance: u8) -> u64 {
    compare(left, right, tolerance).unwrap().changed_pixels
}

/// A smoothed ring, two pixels thick like the stroke of a letter, on white.
fn ring(shift: f32, ink: f32) -> Image {
    drawn(64, 64, |x, y| {
        let distance = (x as f32 - 32. - shift).hypot(y as f32 - 32.);
        let coverage = (1.5 - (distance - 20.).abs()).clamp(0., 1.);
        [(255. - coverage * (255. - ink)) as u8; 3]
    })
}

#[test]
fn changes_give_their_ratio_regions_and_picture() {
    let boxes = [rect(50, 60, 30, 10), rect(3, 5, 10, 10), rect(90, 10, 1, 1)];
    let left = flat(100, 100, WHITE);
    let right = drawn(100, 100, |x, y| {
        if boxes.iter().any(|b| holds(b, x, y)) {
            BLUE
        } else {
            WHITE
        }
    });
    let result = compare(&left, &right, DEFAULT_TOLERANCE).unwrap();
    assert_eq!((result.changed_ratio, result.sizes), (0.0401, None));
    assert_eq!(result.regions, boxes);
    let picture = result.picture(&right);
    assert_eq!(picture.pixel(50, 60), Some([255, 0, 0]));
    assert_eq!(picture.pixel(49, 60), Some([253; 3]));
    assert_eq!(compare(&right, &right, 0).unwrap().regions, []);
}

#[test]
fn antialiasing_is_forgiven_but_not_a_move_or_another_ink() {
    assert_eq!(
        changed(&ring(0., 0.), &ring(0.25, 0.), DEFAULT_TOLERANCE),
        0
    );
    assert!(changed(&ring(0., 0.), &ring(0.25, 0.), 0) > 200);
    assert!(changed(&ring(0., 0.), &ring(1., 0.), DEFAULT_TOLERANCE) > 100);
    assert!(changed(&ring(0., 0.), &ring(0., 60.), DEFAULT_TOLERANCE) > 100);
}

#[test]
fn a_faint_change_over_an_area_is_caught_unless_tolerated() {
    let (left, right) = (flat(64, 64, [240; 3]), flat(64, 64, [240, 240, 242]));
    assert_eq!(changed(&left, &right, DEFAULT_TOLERANCE), 64 * 64);
    assert_eq!(changed(&left, &right, 2), 0);

    let photo = |lift| drawn(64, 64, move |x, y| noise(1)(x, y).map(|c| c / 2 + lift));
    assert_eq!(changed(&photo(0), &photo(3), DEFAULT_TOLERANCE), 64 * 64);
}

#[test]
fn scattered_changes_merge_into_few_regions_that_hold_them_all() {
    let dot = |x, y| noise(2)(x, y)[0] == 0 && noise(3)(x, y)[0] < 64;
    let right = drawn(400, 300, |x, y| if dot(x, y) { RED } else { WHITE });
    let result = compare(&flat(400, 300, WHITE), &right, DEFAULT_TOLERANCE).unwrap();
    assert!(
        result.changed_pixels > 50 && result.regions.len() <= 16,
        "{result:?}"
    );
    for (x, y) in (0..300)
        .flat_map(|y| (0..400).map(move |x| (x, y)))
        .filter(|&(x, y)| dot(x, y))
    {
        assert_eq!(
            result
                .regions
                .iter()
                .filter(|region| holds(region, x, y))
                .count(),
            1
        );
    }
}

#[test]
fn different_sizes_are_reported_and_count_as_changed() {
    let result = compare(&flat(20, 10, RED), &flat(10, 30, RED), 255).unwrap();
    assert_eq!(result.sizes, Some([(20, 10), (10, 30)]));
    assert_eq!((result.changed_pixels, result.changed_ratio), (300, 0.75));
    assert_eq!(
        result.picture(&flat(10, 30, RED)).pixel(19, 29),
        Some(WHITE)
    );
}

#[test]
fn the_store_drops_the_oldest_to_stay_within_both_bounds() {
    let name = |text| Name::new(text).unwrap();
    let mut store = ImageStore::new(2, 300);
    assert_eq!(store.insert(name("a"), flat(2, 2, RED), 1), Ok(vec![]));
    assert_eq!(store.insert(name("b"), flat(2, 2, RED), 2), Ok(vec![]));
    assert_eq!(store.insert(name("a"), flat(2, 2, BLUE), 3), Ok(vec![]));
    assert_eq!(store.get(&name("a")), Ok((flat(2, 2, BLUE).into(), &3)));
    assert_eq!(
        store.insert(name("c"), flat(2, 2, RED), 4),
        Ok(vec![name("b")])
    );
    assert_fails!(
        store.insert(name("a"), flat(11, 10, RED), 5),
        Limit,
        "330 bytes"
    );
    assert_fails!(store.get(&name("b")), NotFound, "a, c");
    assert_eq!(
        store.insert(name("d"), flat(10, 10, RED), 6),
        Ok(vec![name("a"), name("c")])
    );
}
