//! Scaling an image down by averaging areas, which keeps thin lines and small text.

use crate::{Error, Image, Result};

/// The weights of one output pixel add up to `1 << PRECISION`.
const PRECISION: u32 = 12;

/// The source pixels behind one output pixel, along one axis.
struct Span {
    first: usize,
    weights: Vec<u32>,
}

fn spans(from: u32, to: u32) -> Vec<Span> {
    let (from, to) = (u64::from(from), u64::from(to));
    // In units of 1/to source pixels, every edge is a whole number.
    let span = |index: u64| {
        let (start, end) = (index * from, (index + 1) * from);
        let share = |edge: u64| (((edge.clamp(start, end) - start) << PRECISION) / from) as u32;
        Span {
            first: (start / to) as usize,
            weights: (start / to..end.div_ceil(to))
                .map(|source| share((source + 1) * to) - share(source * to))
                .collect(),
        }
    };
    (0..to).map(span).collect()
}

impl Image {
    /// Scales down, keeping the proportions, until both sides are within the limits.
    ///
    /// Also gives the factor, which is 1 for an image that already fits.
    pub fn fit(self, max_width: u32, max_height: u32) -> Result<(Self, f32)> {
        if max_width == 0 || max_height == 0 {
            return Err(Error::InvalidArgument(format!(
                "no image fits in {max_width}x{max_height}; allow at least 1 pixel a side"
            )));
        }
        let factor = f64::min(
            f64::from(max_width) / f64::from(self.width),
            f64::from(max_height) / f64::from(self.height),
        );
        if factor >= 1.0 {
            return Ok((self, 1.0));
        }
        let side = |length: u32| ((f64::from(length) * factor).round() as u32).max(1);
        Ok((
            self.shrink(side(self.width), side(self.height)),
            factor as f32,
        ))
    }

    fn shrink(&self, width: u32, height: u32) -> Self {
        let columns = spans(self.width, width);
        let mut rgb = Vec::with_capacity(width as usize * height as usize * 3);
        let mut line = vec![0u32; self.width as usize * 3];
        for rows in spans(self.height, height) {
            line.fill(0);
            for (y, &weight) in (rows.first as u32..).zip(&rows.weights) {
                for (sum, &byte) in line.iter_mut().zip(self.row(y).as_flattened()) {
                    // At most 255 << PRECISION. Wrapping lets debug builds vectorise the loop.
                    *sum = sum.wrapping_add(u32::from(byte).wrapping_mul(weight));
                }
            }
            for column in &columns {
                let mut sums = [1u32 << (2 * PRECISION - 1); 3];
                let sources = &line.as_chunks::<3>().0[column.first..];
                for (pixel, &weight) in sources.iter().zip(&column.weights) {
                    for (sum, channel) in sums.iter_mut().zip(pixel) {
                        *sum += channel * weight;
                    }
                }
                rgb.extend(sums.map(|sum| (sum >> (2 * PRECISION)) as u8));
            }
        }
        Self { width, height, rgb }
    }
}
