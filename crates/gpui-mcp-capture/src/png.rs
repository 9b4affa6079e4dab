//! Images to and from PNG.

use std::io::Cursor;

use png::{ColorType, Compression, Decoder, Encoder, Transformations};

use crate::image::check_size;
use crate::{Error, Image, Result};

impl Image {
    /// Encodes for speed, and compresses harder only when that exceeds `max_bytes`.
    pub fn to_png(&self, max_bytes: usize) -> Result<Vec<u8>> {
        let mut size = 0;
        for compression in [Compression::Fastest, Compression::Balanced] {
            let bytes = self
                .encode(compression)
                .map_err(|error| Error::Io(format!("cannot encode a PNG: {error}")))?;
            size = bytes.len();
            if size <= max_bytes {
                return Ok(bytes);
            }
        }
        Err(Error::Limit(format!(
            "the PNG takes {size} bytes and the limit is {max_bytes}; \
             capture a smaller area, or lower max_width"
        )))
    }

    fn encode(&self, compression: Compression) -> std::result::Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, self.width, self.height);
        encoder.set_color(ColorType::Rgb);
        encoder.set_compression(compression);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgb)?;
        writer.finish()?;
        Ok(bytes)
    }

    /// Decodes any kind of PNG, since optimisers rewrite baselines with palettes or as grey.
    /// What is translucent lies on black.
    pub fn from_png(bytes: &[u8]) -> Result<Self> {
        let damaged = |error: png::DecodingError| {
            Error::InvalidArgument(format!("not a readable PNG ({error}); capture it again"))
        };
        let mut decoder = Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (width, height) = reader.info().size();
        check_size(width, height)?;
        let samples = reader.output_color_type().0.samples();
        let mut data = vec![0; width as usize * height as usize * samples];
        reader.next_frame(&mut data).map_err(damaged)?;
        if samples == 3 {
            return Ok(Self {
                width,
                height,
                rgb: data,
            });
        }
        let on_black = |pixel: &[u8]| {
            let (colour, alpha) = match *pixel {
                [r, g, b, alpha] => ([r, g, b], alpha),
                [grey, alpha] => ([grey; 3], alpha),
                _ => ([pixel[0]; 3], 255),
            };
            colour.map(|channel| (u16::from(channel) * u16::from(alpha) / 255) as u8)
        };
        let rgb = data.chunks_exact(samples).flat_map(on_black).collect();
        Ok(Self { width, height, rgb })
    }
}
