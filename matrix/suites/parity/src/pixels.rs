//! Compares two pictures pixel for pixel. Nothing is resampled, shifted or masked.

use anyhow::{Result, ensure};
use gpui_mcp_capture::{Image, PixelOrder};
use serde::Serialize;

/// What a channel may differ by where the picture is flat, of 255. Dithering, and rounding in
/// each of a few blended layers, come to this much.
const FLAT_TOLERANCE: u8 = 4;
/// At an edge it may also differ by one part in this many of the edge's contrast. Both sides put
/// glyphs at quarters of a pixel, so that much of a pixel's coverage is rounding.
const EDGE_STEPS: u8 = 4;

#[derive(Serialize)]
pub struct Comparison {
    pub changed_ratio: f64,
    /// Over all channels of all pixels, changed or not, of 255.
    pub mean_error: f64,
}

/// Also gives a heat map: changed pixels are red and lesser differences blue, on a faint copy.
pub fn compare(chromium: &Image, gpui: &Image) -> Result<(Comparison, Image)> {
    let (width, height) = (chromium.width(), chromium.height());
    ensure!(
        (gpui.width(), gpui.height()) == (width, height),
        "the window is {}x{}, and Chromium's is {width}x{height}",
        gpui.width(),
        gpui.height()
    );
    let count = (width * height) as usize;
    let (mut changed, mut error) = (0, 0);
    let mut heat = Vec::with_capacity(count * 4);
    for (x, y) in points(chromium) {
        let differences = differences(chromium, gpui, x, y);
        error += differences.into_iter().map(u64::from).sum::<u64>();
        let [red, green, blue] = differences;
        let largest = red.max(green).max(blue);
        heat.extend(if largest == 0 {
            let faint = 224 + at(chromium, x, y)[1] / 8;
            [faint, faint, faint, 255]
        } else if is_changed(chromium, gpui, x, y) {
            changed += 1;
            [255, 0, 0, 255]
        } else {
            let pale = 230u8.saturating_sub(largest.saturating_mul(4));
            [pale, pale, 255, 255]
        });
    }
    let comparison = Comparison {
        changed_ratio: f64::from(changed) / count as f64,
        mean_error: error as f64 / (3 * count) as f64,
    };
    let heat = Image::from_raw(width, height, width as usize * 4, PixelOrder::Rgba, &heat)?;
    Ok((comparison, heat))
}

/// `area` is x, y, width and height, and may reach outside the pictures.
pub fn changed_within(a: &Image, b: &Image, area: [f64; 4]) -> usize {
    let [left, top, width, height] = area;
    let inside = |x: u32, y: u32| {
        (left..left + width).contains(&x.into()) && (top..top + height).contains(&y.into())
    };
    points(a)
        .filter(|&(x, y)| inside(x, y) && is_changed(a, b, x, y))
        .count()
}

fn is_changed(a: &Image, b: &Image, x: u32, y: u32) -> bool {
    let differences = differences(a, b, x, y);
    (0..3).any(|channel| {
        let excess = differences[channel].saturating_sub(FLAT_TOLERANCE);
        // The lesser contrast, so that an edge which one side lacks excuses nothing.
        let contrast = || contrast(a, x, y, channel).min(contrast(b, x, y, channel));
        excess > 0 && excess > contrast() / EDGE_STEPS
    })
}

/// The range of a channel over a pixel and its eight neighbours.
fn contrast(image: &Image, x: u32, y: u32, channel: usize) -> u8 {
    let (mut least, mut most) = (u8::MAX, 0);
    for y in y.saturating_sub(1)..=y + 1 {
        for pixel in (x.saturating_sub(1)..=x + 1).filter_map(|x| image.pixel(x, y)) {
            (least, most) = (least.min(pixel[channel]), most.max(pixel[channel]));
        }
    }
    most.saturating_sub(least)
}

fn differences(a: &Image, b: &Image, x: u32, y: u32) -> [u8; 3] {
    let (a, b) = (at(a, x, y), at(b, x, y));
    [
        a[0].abs_diff(b[0]),
        a[1].abs_diff(b[1]),
        a[2].abs_diff(b[2]),
    ]
}

fn at(image: &Image, x: u32, y: u32) -> [u8; 3] {
    image.pixel(x, y).unwrap_or_default()
}

fn points(image: &Image) -> impl Iterator<Item = (u32, u32)> {
    let width = image.width();
    (0..image.height()).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(greys: &[u8]) -> Image {
        let bytes = Vec::from_iter(greys.iter().flat_map(|&grey| [grey; 4]));
        Image::from_raw(greys.len() as u32, 1, bytes.len(), PixelOrder::Rgba, &bytes).unwrap()
    }

    #[track_caller]
    fn check(a: [u8; 4], b: [u8; 4], changed_ratio: f64, mean_error: f64) {
        for (a, b) in [(a, b), (b, a)] {
            let (found, _) = compare(&row(&a), &row(&b)).unwrap();
            assert_eq!(
                (found.changed_ratio, found.mean_error),
                (changed_ratio, mean_error)
            );
        }
    }

    #[test]
    fn a_faint_fill_is_a_change_and_a_fainter_one_is_still_error() {
        check([255; 4], [250; 4], 1., 5.);
        check([255; 4], [251; 4], 0., 4.);
    }

    #[test]
    fn an_edge_may_move_by_a_quarter_of_a_pixel_but_not_by_half() {
        check([0, 0, 255, 255], [0, 64, 255, 255], 0., 16.);
        check([0, 0, 255, 255], [0, 128, 255, 255], 0.25, 32.);
    }

    #[test]
    fn a_missing_faint_line_is_a_change() {
        check([255, 250, 255, 255], [255; 4], 0.25, 1.25);
    }

    #[test]
    fn a_probe_sees_only_its_area() {
        let changed = changed_within(&row(&[0; 4]), &row(&[9; 4]), [-5., -5., 7., 20.]);
        assert_eq!(changed, 2);
    }

    #[test]
    fn pictures_of_two_sizes_are_refused() {
        let error = compare(&row(&[0; 4]), &row(&[0; 3])).err().unwrap();
        assert_eq!(
            error.to_string(),
            "the window is 3x1, and Chromium's is 4x1"
        );
    }
}
