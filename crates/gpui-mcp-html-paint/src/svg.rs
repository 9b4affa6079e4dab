//! SVG files and inline SVG, through resvg.

use crate::{
    list::Bitmap,
    svg_text::{self, Label, Landing},
};
use gpui_mcp_html_markup::{
    Affine, ComputedStyle,
    color::Color,
    geometry::{Point, Size},
    style::{LineCap, LineJoin},
};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, roxmltree},
};
use std::fmt::Write;

/// resvg and its XML parser recurse, and the stack must hold them in a debug build.
const MAX_DEPTH: usize = 64;

/// A well-formed SVG document.
pub(crate) struct Svg {
    /// The source is these two with the root's attributes between them.
    head: String,
    tail: String,
    attributes: Vec<(String, String)>,
    /// The size of its `viewBox`.
    view: Option<Point>,
    pub labels: Vec<Label>,
    /// What will be missing from the picture.
    pub unsupported: Option<String>,
}

impl Svg {
    pub fn parse(source: &str) -> Result<Self, String> {
        if depth(source) > MAX_DEPTH {
            return Err(format!("its elements nest more than {MAX_DEPTH} deep"));
        }
        let options = roxmltree::ParsingOptions {
            allow_dtd: true,
            nodes_limit: 200_000,
        };
        let document = roxmltree::Document::parse_with_options(source, options)
            .map_err(|error| format!("it is not well-formed SVG ({error})"))?;
        let root = document.root_element();
        if root.tag_name().name() != "svg" {
            return Err("it is not a PNG, JPEG, GIF, WebP or SVG file".into());
        }
        let start = root.range().start;
        let name = source[start..].find([' ', '\t', '\r', '\n', '/', '>']);
        let split = start + name.unwrap_or(0);
        let (mut tail, mut attributes, mut from) = (String::new(), Vec::new(), split);
        for attribute in root.attributes().filter(|it| it.namespace().is_none()) {
            let range = attribute.range();
            if let (Some(kept), Some(text)) =
                (source.get(from..range.start), source.get(range.clone()))
            {
                tail += kept;
                attributes.push((attribute.name().to_owned(), text.to_owned()));
                from = range.end;
            }
        }
        let view = root
            .attribute("viewBox")
            .unwrap_or_default()
            .split([' ', ',']);
        let view = match view.filter_map(|it| it.parse().ok()).collect::<Vec<f32>>()[..] {
            [_, _, x, y] => Some(Point { x, y }),
            _ => None,
        };
        let (mut labels, mut unsupported) = (Vec::new(), None);
        for node in root.descendants() {
            match node.tag_name().name() {
                "text" => match (
                    Label::read(node, view),
                    source.get(from..node.range().start),
                ) {
                    (Some(label), Some(before)) => {
                        tail = tail + before + &label.marker(labels.len(), node, source);
                        from = node.range().end;
                        labels.push(label);
                    }
                    _ => {
                        unsupported =
                            Some("a `<text>` that is more than one run at one place".into())
                    }
                },
                name @ ("image" | "foreignObject" | "animate" | "animateTransform"
                | "animateMotion") => {
                    unsupported = Some(format!("its `<{name}>`"));
                }
                _ => {}
            }
        }
        Ok(Self {
            head: source[..split].to_owned(),
            tail: tail + &source[from..],
            attributes,
            view,
            labels,
            unsupported,
        })
    }

    pub fn has(&self, attribute: &str) -> bool {
        self.attributes.iter().any(|(name, _)| name == attribute)
    }

    fn tree(&self, replaced: &[(&str, String)]) -> Result<usvg::Tree, String> {
        let mut source = self.head.clone();
        for (name, value) in replaced {
            let _ = write!(source, " {name}=\"{value}\"");
        }
        for (name, text) in &self.attributes {
            if replaced.iter().all(|(other, _)| other != name) {
                source = source + " " + text;
            }
        }
        let mut options = usvg::Options::default();
        // By default it reads whichever file an `<image>` names.
        options.image_href_resolver.resolve_string = Box::new(|_, _| None);
        options.image_href_resolver.resolve_data = Box::new(|_, _, _| None);
        usvg::Tree::from_str(&(source + &self.tail), &options)
            .map_err(|error| format!("it is not valid SVG ({error})"))
    }

    pub fn natural_size(&self) -> Result<Size, String> {
        let size = self.tree(&[])?.size();
        let (width, height) = (size.width(), size.height());
        let ratio = self.view.map(|it| it.x / it.y);
        let ratio = ratio.filter(|it| it.is_normal() && *it > 0.);
        let (width, height) = match (ratio, self.has("width"), self.has("height")) {
            (Some(ratio), true, false) => (width, width / ratio),
            (Some(ratio), false, true) => (height * ratio, height),
            _ => (width, height),
        };
        Ok(Size { width, height })
    }

    fn laid_out(&self, viewport: Size, replaced: &[(&str, String)]) -> Result<usvg::Tree, String> {
        let size = [
            ("width", viewport.width.to_string()),
            ("height", viewport.height.to_string()),
        ];
        self.tree(&[replaced, &size].concat())
    }

    pub fn landings(&self, viewport: Size, replaced: &[(&str, String)]) -> Vec<Landing> {
        let mut found = Vec::new();
        if let Ok(tree) = self.laid_out(viewport, replaced) {
            svg_text::landings(tree.root(), Affine::IDENTITY, 1., &mut found);
        }
        found
    }

    /// Lays it out in `viewport`, in CSS pixels, and stretches that over the bitmap.
    pub fn render(
        &self,
        viewport: Size,
        (width, height): (u32, u32),
        replaced: &[(&str, String)],
    ) -> Result<Bitmap, String> {
        let tree = self.laid_out(viewport, replaced)?;
        let mut pixmap = Pixmap::new(width, height).ok_or("it is too large")?;
        let (x, y) = (
            width as f32 / viewport.width,
            height as f32 / viewport.height,
        );
        resvg::render(&tree, Transform::from_scale(x, y), &mut pixmap.as_mut());
        Ok(unpremultiplied(pixmap))
    }

    /// The attributes that hand an inline SVG what CSS gives it. An attribute of its own beats a
    /// value that it only inherits.
    pub fn cascaded(
        &self,
        style: &ComputedStyle,
        parent: Option<&ComputedStyle>,
    ) -> Vec<(&'static str, String)> {
        let inherited = parent.map(presentation).unwrap_or_default();
        let mut own = presentation(style);
        own.retain(|pair| !(self.has(pair.0) && inherited.contains(pair)));
        own
    }
}

fn presentation(style: &ComputedStyle) -> Vec<(&'static str, String)> {
    let paint = |Color { r, g, b, a }| {
        let [r, g, b] = [r, g, b].map(|channel: f32| (channel * 255.).round());
        format!("rgba({r},{g},{b},{a})")
    };
    let cap = |cap| match cap {
        LineCap::Butt => "butt".to_owned(),
        LineCap::Round => "round".to_owned(),
        LineCap::Square => "square".to_owned(),
    };
    let join = |join| match join {
        LineJoin::Miter => "miter".to_owned(),
        LineJoin::Round => "round".to_owned(),
        LineJoin::Bevel => "bevel".to_owned(),
    };
    let all = [
        ("color", Some(paint(style.color))),
        ("fill", style.fill.map(paint)),
        ("stroke", style.stroke.map(paint)),
        ("stroke-width", style.stroke_width.map(|it| it.to_string())),
        ("stroke-linecap", style.stroke_linecap.map(cap)),
        ("stroke-linejoin", style.stroke_linejoin.map(join)),
    ];
    let set = all
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)));
    set.collect()
}

/// A tag counts as open unless it plainly closes itself.
fn depth(source: &str) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0);
    for tag in source.split('<').skip(1) {
        let closed = tag.rfind('>').is_some_and(|end| tag[..end].ends_with('/'));
        match tag.as_bytes().first() {
            Some(b'/') => depth = depth.saturating_sub(1),
            Some(b'!' | b'?') => {}
            _ => depth += usize::from(!closed),
        }
        deepest = deepest.max(depth);
    }
    deepest
}

pub(crate) fn unpremultiplied(pixmap: Pixmap) -> Bitmap {
    let (width, height) = (pixmap.width(), pixmap.height());
    let mut rgba = pixmap.take();
    let (bytes, mut at) = (rgba.as_mut_slice(), 0);
    while at < bytes.len() {
        let alpha = bytes[at + 3] as u32;
        if alpha != 0 && alpha != 255 {
            for byte in &mut bytes[at..at + 3] {
                *byte = ((*byte as u32 * 255 + alpha / 2) / alpha).min(255) as u8;
            }
        }
        at += 4;
    }
    Bitmap {
        width,
        height,
        rgba,
    }
}
