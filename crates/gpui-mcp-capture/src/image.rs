//! An opaque picture in device pixels: making one, cropping it and painting over it.

use std::fmt;

use crate::geometry::Rounding;
use crate::{Error, LogicalRect, Rect, Result};

/// An 8K screen has half as many.
const MAX_PIXELS: u64 = 64 << 20;

/// Not black, so that a redacted field is not taken for one that failed to draw.
const REDACTED: [u8; 3] = [0x60, 0x60, 0x60];

/// The order of the four bytes of a raw pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PixelOrder {
    Rgba,
    Bgra,
}

/// Rows of 8-bit RGB pixels. Never empty.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) rgb: Vec<u8>,
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}

/// Refuses a size before anything is allocated for it.
pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
    match u64::from(width) * u64::from(height) {
        0 => Err(Error::InvalidArgument(format!(
            "an image of {width}x{height} has no pixels; both sides must be at least 1"
        ))),
        1..=MAX_PIXELS => Ok(()),
        _ => Err(Error::Limit(format!(
            "an image of {width}x{height} has more than {MAX_PIXELS} pixels; make the window smaller"
        ))),
    }
}

impl Image {
    /// Copies rows of four-byte pixels that start `stride` bytes apart.
    ///
    /// Alpha is dropped. Window buffers are premultiplied, so what is translucent lies on black.
    pub fn from_raw(
        width: u32,
        height: u32,
        stride: usize,
        order: PixelOrder,
        bytes: &[u8],
    ) -> Result<Self> {
        check_size(width, height)?;
        let (columns, rows) = (width as usize, height as usize);
        let needed = stride.saturating_mul(rows - 1).saturating_add(columns * 4);
        if stride < columns * 4 || bytes.len() < needed {
            return Err(Error::InvalidArgument(format!(
                "{} bytes with a stride of {stride} do not hold {width}x{height} pixels; \
                 each pixel takes 4 bytes",
                bytes.len()
            )));
        }
        let mut rgb = vec![0; columns * rows * 3];
        for (to, from) in rgb.chunks_exact_mut(columns * 3).zip(bytes.chunks(stride)) {
            let pixels = to
                .as_chunks_mut::<3>()
                .0
                .iter_mut()
                .zip(from.as_chunks::<4>().0);
            match order {
                PixelOrder::Rgba => pixels.for_each(|(to, &[r, g, b, _])| *to = [r, g, b]),
                PixelOrder::Bgra => pixels.for_each(|(to, &[b, g, r, _])| *to = [r, g, b]),
            }
        }
        Ok(Self { width, height, rgb })
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    /// The red, green and blue at a point, or `None` outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 3]> {
        (x < self.width && y < self.height).then(|| self.row(y)[x as usize])
    }

    /// Fails with [`Error::Blank`] when all is black, which is how a window looks that the
    /// renderer never reached. Call it on the whole window, before painting over anything.
    pub fn check_drawn(&self) -> Result<()> {
        if self.rgb.iter().any(|&byte| byte != 0) {
            return Ok(());
        }
        let fix = if cfg!(any(windows, target_os = "macos")) {
            "Check that the session is unlocked and that the app's log shows no graphics error"
        } else {
            "Without a GPU, the usual causes are an old lavapipe (Mesa 22.3 draws nothing; point \
             VK_ICD_FILENAMES at a newer one) and a display with no window manager (start one, \
             such as openbox)"
        };
        Err(Error::Blank(format!(
            "the window is all black: its renderer drew nothing. {fix}"
        )))
    }

    /// The pixels that an element with these bounds fills, as far as they lie in the image.
    pub fn crop(&self, area: LogicalRect, scale: f32) -> Result<Self> {
        match area.to_device(scale, Rounding::Centres, (self.width, self.height))? {
            Some(rect) => Ok(self.cut(rect)),
            None => Err(Error::NotVisible(format!(
                "{}x{} at ({}, {}) covers no pixel of the {}x{} window; \
                 choose an area inside it, or scroll it into view",
                area.width,
                area.height,
                area.x,
                area.y,
                self.width as f32 / scale,
                self.height as f32 / scale,
            ))),
        }
    }

    /// Fills every pixel that `area` touches with a flat grey.
    pub fn paint_over(&mut self, area: LogicalRect, scale: f32) -> Result<()> {
        if let Some(rect) = area.to_device(scale, Rounding::Outward, (self.width, self.height))? {
            for y in rect.y..rect.y + rect.height {
                self.row_mut(y)[rect.x as usize..][..rect.width as usize].fill(REDACTED);
            }
        }
        Ok(())
    }

    /// Copies `rect`, which must lie inside the image.
    pub(crate) fn cut(&self, rect: Rect) -> Self {
        let mut rgb = Vec::with_capacity(rect.width as usize * rect.height as usize * 3);
        for y in rect.y..rect.y + rect.height {
            let pixels = &self.row(y)[rect.x as usize..][..rect.width as usize];
            rgb.extend_from_slice(pixels.as_flattened());
        }
        Self {
            width: rect.width,
            height: rect.height,
            rgb,
        }
    }

    pub(crate) fn row(&self, y: u32) -> &[[u8; 3]] {
        let width = self.width as usize;
        &self.rgb.as_chunks().0[y as usize * width..][..width]
    }

    pub(crate) fn row_mut(&mut self, y: u32) -> &mut [[u8; 3]] {
        let width = self.width as usize;
        &mut self.rgb.as_chunks_mut().0[y as usize * width..][..width]
    }
}
