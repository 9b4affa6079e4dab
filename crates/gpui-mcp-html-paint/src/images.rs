//! The images of a bundle and of inline SVG: read once, and decoded when they first show.

use crate::{
    cache::{Bitmaps, Key, MAX_SIDE},
    list::Bitmap,
    shade::{Ink, bake, bleed, sample},
    svg::Svg,
    svg_text::Landing,
};
use gpui_mcp_html_markup::{Bundle, geometry::Size, text};
use image::{DynamicImage, ImageDecoder, ImageReader, metadata::Orientation};
use rustc_hash::FxHashMap;
use std::{
    cell::{OnceCell, RefCell},
    io::Cursor,
    rc::Rc,
    sync::Arc,
};

const MAX_PIXELS: u64 = 40_000_000;
/// An SVG that covers more is drawn smaller and stretched.
const MAX_SVG_PIXELS: f32 = 4_000_000.;
/// Of images, and of inline SVG. Beyond it they are forgotten, and read again on demand.
const MAX_KNOWN: usize = 4096;

type Bytes = Arc<[u8]>;
pub(crate) type Found = Result<Rc<Source>, Rc<str>>;

pub(crate) struct Source {
    id: u64,
    /// Zero for inline SVG, which layout measures.
    pub size: Size,
    pub data: Data,
    /// What went wrong once its pixels were asked for.
    fault: OnceCell<String>,
    landings: RefCell<FxHashMap<Key, Rc<[Landing]>>>,
}

pub(crate) enum Data {
    Raster(Bytes),
    Vector(Svg),
}

#[derive(Default)]
pub(crate) struct Images {
    bundle: Bundle,
    by_url: FxHashMap<Box<str>, (Option<Bytes>, Found)>,
    inline: FxHashMap<Rc<str>, Found>,
    count: u64,
}

impl Images {
    pub fn set_bundle(&mut self, bundle: &Bundle) {
        self.by_url
            .retain(|url, (bytes, _)| bundle.load(url) == *bytes);
        self.bundle = bundle.clone();
    }

    pub fn by_url(&mut self, url: &str) -> Found {
        if let Some((_, found)) = self.by_url.get(url) {
            return found.clone();
        }
        let bytes = self.bundle.load(url);
        let found = self.source(match &bytes {
            Some(bytes) => read(bytes),
            None => Err("the bundle has no such file".into()),
        });
        if self.by_url.len() >= MAX_KNOWN {
            self.by_url.clear();
        }
        self.by_url.insert(url.into(), (bytes, found.clone()));
        found
    }

    pub fn inline(&mut self, source: &Rc<str>) -> Found {
        if let Some(found) = self.inline.get(source) {
            return found.clone();
        }
        let found = self.source(Svg::parse(source).map(|it| (Size::default(), Data::Vector(it))));
        if self.inline.len() >= MAX_KNOWN {
            self.inline.clear();
        }
        self.inline.insert(source.clone(), found.clone());
        found
    }

    fn source(&mut self, read: Result<(Size, Data), String>) -> Found {
        let (size, data) = read?;
        self.count += 1;
        Ok(Rc::new(Source {
            id: self.count,
            size,
            data,
            fault: OnceCell::new(),
            landings: RefCell::default(),
        }))
    }
}

fn decoder(bytes: &[u8]) -> Result<impl ImageDecoder, String> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format();
    let reader = reader.map_err(|error| error.to_string())?;
    reader.into_decoder().map_err(undecodable)
}

fn undecodable(error: image::ImageError) -> String {
    format!("it cannot be decoded ({})", error.to_string().trim_end())
}

fn read(bytes: &Bytes) -> Result<(Size, Data), String> {
    if image::guess_format(bytes).is_err() {
        let text = text::decode(bytes).ok().filter(|it| it.contains("<svg"));
        let svg = Svg::parse(&text.ok_or("it is not a PNG, JPEG, GIF, WebP or SVG file")?)?;
        return Ok((svg.natural_size()?, Data::Vector(svg)));
    }
    let mut decoder = decoder(bytes)?;
    let (width, height) = decoder.dimensions();
    if !(1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        let most = MAX_PIXELS / 1_000_000;
        return Err(format!(
            "it has {width} by {height} pixels, and the most is {most} million"
        ));
    }
    use Orientation::*;
    let (width, height) = match decoder.orientation() {
        Ok(Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH) => (height as f32, width as f32),
        _ => (width as f32, height as f32),
    };
    Ok((Size { width, height }, Data::Raster(bytes.clone())))
}

fn decode(bytes: &[u8], halvings: u32) -> Result<Bitmap, String> {
    let mut decoder = decoder(bytes)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(undecodable)?;
    image.apply_orientation(orientation);
    let mut bitmap = Bitmap {
        width: image.width(),
        height: image.height(),
        rgba: image.into_rgba8().into_raw(),
    };
    for _ in 0..halvings {
        let (width, height) = (bitmap.width.div_ceil(2), bitmap.height.div_ceil(2));
        let (x, y) = (
            bitmap.width as f32 / width as f32,
            bitmap.height as f32 / height as f32,
        );
        bitmap = bake(width, height, |u, v| sample(&bitmap, u * x, v * y));
    }
    Ok(bitmap)
}

impl Source {
    /// Pixels for `target`, in device pixels. A photo is halved for as long as that leaves enough.
    /// An SVG is laid out in `viewport`, with `attributes` on its root.
    pub fn pixels(
        &self,
        bitmaps: &mut Bitmaps,
        target: Size,
        viewport: Size,
        attributes: &[(&str, String)],
    ) -> Option<Rc<Bitmap>> {
        if self.fault.get().is_some() {
            return None;
        }
        let or_blank = |made: Result<Bitmap, String>| {
            let mut bitmap = made.unwrap_or_else(|fault| {
                self.fault.get_or_init(|| fault);
                bake(1, 1, |_, _| Ink::NONE)
            });
            bleed(&mut bitmap);
            bitmap
        };
        // Leaves room for the margin that a stretched bitmap needs.
        let (key, most) = (Key::new("image").id(self.id), MAX_SIDE - 2);
        match &self.data {
            Data::Raster(bytes) => {
                let (mut size, mut halvings) =
                    ((self.size.width as u32, self.size.height as u32), 0);
                while size != (1, 1) {
                    let half = (size.0.div_ceil(2), size.1.div_ceil(2));
                    let enough = half.0 as f32 >= target.width && half.1 as f32 >= target.height;
                    if !enough && size.0.max(size.1) <= most {
                        break;
                    }
                    (size, halvings) = (half, halvings + 1);
                }
                bitmaps.get(key, size, || or_blank(decode(bytes, halvings)))
            }
            Data::Vector(svg) => {
                let shrink = (MAX_SVG_PIXELS / (target.width * target.height))
                    .sqrt()
                    .min(1.);
                let side = |length: f32| ((length * shrink).ceil() as u32).clamp(1, most);
                let size = (side(target.width), side(target.height));
                let viewport = self.viewport(svg, viewport);
                let key = layout_key(key, viewport, attributes);
                bitmaps.get(key, size, || {
                    or_blank(svg.render(viewport, size, attributes))
                })
            }
        }
    }

    /// A file with no `viewBox` keeps its own, and stretches like a photo.
    pub fn viewport(&self, svg: &Svg, offered: Size) -> Size {
        match self.size.width > 0. && !svg.has("viewBox") {
            true => self.size,
            false => offered,
        }
    }

    /// Where the labels of an SVG land.
    pub fn landings(
        &self,
        svg: &Svg,
        viewport: Size,
        attributes: &[(&str, String)],
    ) -> Rc<[Landing]> {
        let mut known = self.landings.borrow_mut();
        if known.len() > 16 {
            known.clear();
        }
        let entry = known.entry(layout_key(Key::new("labels"), viewport, attributes));
        entry
            .or_insert_with(|| svg.landings(viewport, attributes).into())
            .clone()
    }

    /// Why some or all of it does not show.
    pub fn complaint(&self) -> Option<String> {
        match (&self.data, self.fault.get()) {
            (_, Some(fault)) => Some(format!("cannot be shown: {fault}")),
            (Data::Vector(svg), _) => (svg.unsupported.as_ref())
                .map(|part| format!("is shown without {part}, which is not supported")),
            _ => None,
        }
    }
}

fn layout_key(key: Key, viewport: Size, attributes: &[(&str, String)]) -> Key {
    let key = key.numbers(&[viewport.width, viewport.height]);
    attributes
        .iter()
        .fold(key, |key, (name, value)| key.text(name).text(value))
}

/// How a message names an image.
pub(crate) fn describe(url: &str) -> String {
    match url.starts_with("data:") {
        true => "the image in a `data:` URL".into(),
        false => format!("the image `{url}`"),
    }
}
