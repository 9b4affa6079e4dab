//! Finding what changed between two images, as a person would judge it.

mod regions;

use std::ops::Range;

use crate::image::check_size;
use crate::{Image, Rect, Result};

/// Forgives the rounding in which GPUs differ, and no more.
pub const DEFAULT_TOLERANCE: u8 = 1;

/// The side of the squares in which a shift of colour is looked for.
const BLOCK: u32 = 8;

/// How two images differ. They are laid on each other at their top left corners.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// Includes the pixels that only one image has.
    pub changed_pixels: u64,
    /// The changed share, from 0 to 1, of the pixels that either image has.
    pub changed_ratio: f64,
    /// At most 16 rectangles that do not overlap and hold every changed pixel, largest first.
    pub regions: Vec<Rect>,
    /// The left and the right size, when they differ.
    pub sizes: Option<[(u32, u32); 2]>,
    mask: Mask,
}

/// Which pixels changed.
#[derive(Clone)]
struct Mask {
    width: u32,
    height: u32,
    changed: Vec<bool>,
}

impl std::fmt::Debug for Mask {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Mask({}x{})", self.width, self.height)
    }
}

impl Mask {
    fn row(&mut self, y: u32) -> &mut [bool] {
        &mut self.changed[y as usize * self.width as usize..][..self.width as usize]
    }
}

/// Compares two images.
///
/// A pixel has changed when a channel differs by more than `tolerance`, of 255, unless it looks
/// like the same edge smoothed differently. With a `tolerance` of 0 every difference counts.
pub fn compare(left: &Image, right: &Image, tolerance: u8) -> Result<Comparison> {
    let (width, height) = (left.width.max(right.width), left.height.max(right.height));
    check_size(width, height)?;
    let mut mask = Mask {
        width,
        height,
        changed: vec![false; width as usize * height as usize],
    };
    let shared = (left.width.min(right.width), left.height.min(right.height));

    let mut total = 0;
    for y in 0..height {
        let [a, b] = [left, right].map(|image| if y < image.height { image.width } else { 0 });
        mask.row(y)[a.min(b) as usize..a.max(b) as usize].fill(true);
        total += u64::from(a.max(b));
    }
    for top in (0..shared.1).step_by(BLOCK as usize) {
        let rows = top..(top + BLOCK).min(shared.1);
        if rows.clone().all(|y| left.row(y) == right.row(y)) {
            continue;
        }
        for start in (0..shared.0).step_by(BLOCK as usize) {
            let columns = start..(start + BLOCK).min(shared.0);
            mark_block([left, right], columns, rows.clone(), tolerance, &mut mask);
        }
    }

    let changed_pixels = mask.changed.iter().filter(|&&changed| changed).count() as u64;
    let sizes = [left, right].map(|image| (image.width, image.height));
    Ok(Comparison {
        changed_pixels,
        changed_ratio: changed_pixels as f64 / total as f64,
        regions: if changed_pixels == 0 {
            Vec::new()
        } else {
            regions::find(&mask)
        },
        sizes: (sizes[0] != sizes[1]).then_some(sizes),
        mask,
    })
}

impl Comparison {
    /// The changed pixels in red, on a faded grey copy of `backdrop`, usually the right image.
    pub fn picture(&self, backdrop: &Image) -> Image {
        let Mask {
            width,
            height,
            changed,
        } = &self.mask;
        let points = (0..*height).flat_map(|y| (0..*width).map(move |x| (x, y)));
        let colour = |((x, y), &changed)| match backdrop.pixel(x, y) {
            _ if changed => [255, 0, 0],
            Some([r, g, b]) => [192 + r / 16 + g / 8 + b / 16; 3],
            None => [255; 3],
        };
        let rgb = points.zip(changed).flat_map(colour).collect();
        Image {
            width: *width,
            height: *height,
            rgb,
        }
    }
}

fn mark_block(
    [left, right]: [&Image; 2],
    columns: Range<u32>,
    rows: Range<u32>,
    tolerance: u8,
    mask: &mut Mask,
) {
    let pixels = rows
        .clone()
        .flat_map(|y| columns.clone().map(move |x| (x, y)));
    let differing = pixels
        .map(|(x, y)| (x, y, left.row(y)[x as usize], right.row(y)[x as usize]))
        .filter(|(_, _, a, b)| (0..3).any(|c| a[c].abs_diff(b[c]) > tolerance));

    // Antialiasing leaves the pixels between edges alone. When nearly all of a block moves the
    // same way, it is a change of colour, however faint and however busy the picture.
    let mut drift = [0i32; 3];
    for (_, _, a, b) in differing.clone() {
        (0..3).for_each(|c| drift[c] += b[c].cmp(&a[c]) as i32);
    }
    let shifted = drift
        .iter()
        .any(|sum| sum.unsigned_abs() >= BLOCK * BLOCK * 7 / 8);

    for (x, y, a, b) in differing {
        mask.row(y)[x as usize] = tolerance == 0
            || shifted
            || !is_antialiasing(
                [a, b],
                [left, right].map(|image| surroundings(image, x, y)),
                tolerance,
            );
    }
}

/// The least and the greatest value of each channel in the 3x3 pixels around a point.
fn surroundings(image: &Image, x: u32, y: u32) -> [(u8, u8); 3] {
    let mut ranges = [(u8::MAX, u8::MIN); 3];
    for y in y.saturating_sub(1)..(y + 2).min(image.height) {
        for pixel in &image.row(y)[x.saturating_sub(1) as usize..(x + 2).min(image.width) as usize]
        {
            for ((low, high), &value) in ranges.iter_mut().zip(pixel) {
                (*low, *high) = (value.min(*low), value.max(*high));
            }
        }
    }
    ranges
}

/// Whether both images have an edge here, and the pixel only differs in how much of it is covered:
/// by up to half when it is a blend of the colours that the other image has there, and by a
/// little otherwise, as in the middle of a thin stroke.
fn is_antialiasing([a, b]: [[u8; 3]; 2], around: [[(u8, u8); 3]; 2], tolerance: u8) -> bool {
    (0..3).all(|c| {
        let [(a_low, a_high), (b_low, b_high)] = around.map(|ranges| ranges[c]);
        let contrast = (a_high - a_low).min(b_high - b_low);
        let blend = (b_low..=b_high).contains(&a[c]) && (a_low..=a_high).contains(&b[c]);
        let allowed = if blend {
            contrast.div_ceil(2)
        } else {
            contrast / 8
        };
        a[c].abs_diff(b[c]) <= allowed.max(tolerance)
    })
}
