//! A host for tests, which shapes with rustybuzz and the system's DejaVu fonts.

use crate::host::{Font, FontMetrics, Glyph, Host, Room, Shaped};
use gpui_mcp_html_markup::geometry::Size;
use rustybuzz::{Face, Feature, UnicodeBuffer, ttf_parser::Tag};
use std::{path::Path, rc::Rc, sync::OnceLock};

const FOLDERS: [&str; 4] = [
    "/usr/share/fonts/truetype/dejavu",
    "/usr/share/fonts/dejavu",
    "/usr/share/fonts/TTF",
    "/usr/local/share/fonts",
];

/// Each family as regular, bold, italic and bold italic. A glyph's `face` is an index into this.
const FILES: [&str; 12] = [
    "DejaVuSans.ttf",
    "DejaVuSans-Bold.ttf",
    "DejaVuSans-Oblique.ttf",
    "DejaVuSans-BoldOblique.ttf",
    "DejaVuSerif.ttf",
    "DejaVuSerif-Bold.ttf",
    "DejaVuSerif-Italic.ttf",
    "DejaVuSerif-BoldItalic.ttf",
    "DejaVuSansMono.ttf",
    "DejaVuSansMono-Bold.ttf",
    "DejaVuSansMono-Oblique.ttf",
    "DejaVuSansMono-BoldOblique.ttf",
];

#[derive(Debug, Default)]
pub struct TestHost {
    /// The size that every component asks for.
    pub component_size: Size,
    /// How often text was shaped.
    pub shaped: usize,
}

impl TestHost {
    /// The face that a glyph names, for its outline.
    pub fn face(face: usize) -> &'static Face<'static> {
        static FACES: [OnceLock<Face<'static>>; FILES.len()] = [const { OnceLock::new() }; _];
        FACES[face].get_or_init(|| {
            let file = FILES[face];
            let data = FOLDERS
                .iter()
                .find_map(|folder| std::fs::read(Path::new(folder).join(file)).ok())
                .unwrap_or_else(|| panic!("install the DejaVu fonts: no {file} in {FOLDERS:?}"));
            Face::from_slice(data.leak(), 0).unwrap_or_else(|| panic!("{file} is not a font"))
        })
    }
}

fn family(name: &str) -> Option<usize> {
    match name.to_ascii_lowercase().as_str() {
        "dejavu sans" | "sans-serif" | "system-ui" => Some(0),
        "dejavu serif" | "serif" => Some(4),
        "dejavu sans mono" | "monospace" => Some(8),
        _ => None,
    }
}

fn choose(font: &Font) -> usize {
    let family = font.families.iter().find_map(|name| family(name));
    family.unwrap_or(0) + usize::from(font.weight > 500.) + 2 * usize::from(font.italic)
}

impl Host for TestHost {
    fn has_family(&mut self, name: &str) -> bool {
        family(name).is_some()
    }

    fn metrics(&mut self, font: &Font) -> FontMetrics {
        self.face_metrics(choose(font), font.size)
    }

    fn face_metrics(&mut self, face: usize, size: f32) -> FontMetrics {
        let face = Self::face(face);
        let px = |units: i16| f32::from(units) * size / face.units_per_em() as f32;
        let x = face.glyph_index('x');
        let x = x.and_then(|glyph| face.glyph_bounding_box(glyph));
        FontMetrics {
            ascent: px(face.ascender()),
            descent: -px(face.descender()),
            line_gap: px(face.line_gap()),
            x_height: x.map_or(size / 2., |bounds| px(bounds.y_max)),
        }
    }

    fn shape(&mut self, text: &str, font: &Font) -> Rc<Shaped> {
        self.shaped += 1;
        let index = choose(font);
        let face = Self::face(index);
        let px = |units: i32| units as f32 * font.size / face.units_per_em() as f32;
        let features = font.features.iter();
        let features: Vec<_> = features
            .map(|(tag, value)| Feature::new(Tag::from_bytes(tag), *value, ..))
            .collect();
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        let buffer = rustybuzz::shape(face, &features, buffer);
        let mut shaped = Shaped::default();
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            shaped.glyphs.push(Glyph {
                face: index,
                id: info.glyph_id,
                x: shaped.width + px(position.x_offset),
                y: -px(position.y_offset),
                index: info.cluster as usize,
                emoji: false,
            });
            shaped.width += px(position.x_advance);
        }
        Rc::new(shaped)
    }

    fn measure_component(&mut self, _key: u64, width: Room, height: Room) -> Size {
        let fit = |room, wish: f32| match room {
            Room::Exactly(size) => size,
            Room::AtMost(limit) => wish.min(limit),
            Room::MinContent | Room::MaxContent => wish,
        };
        Size {
            width: fit(width, self.component_size.width),
            height: fit(height, self.component_size.height),
        }
    }
}
