//! CSS font families as GPUI's fonts, and shaping with them.

use crate::{Diagnostic, drawing};
use gpui::{App, FontFallbacks, FontFeatures, FontStyle, FontWeight, Window, px};
use gpui_mcp_html_layout::host::{Font, FontMetrics, Glyph, Shaped};
use gpui_mcp_html_markup::{Bundle, FontFace};
use std::{borrow::Cow, collections::HashMap, sync::Arc};

const SYSTEM: &[&str] = match () {
    _ if cfg!(target_os = "macos") => &[".SystemUIFont"],
    _ if cfg!(windows) => &["Segoe UI"],
    _ => &["Noto Sans", "Ubuntu", "Cantarell", "DejaVu Sans"],
};
const SANS: &[&str] = &["Arial", "Liberation Sans", "Helvetica", "DejaVu Sans"];
const SERIF: &[&str] = &[
    "Times New Roman",
    "Liberation Serif",
    "Times",
    "DejaVu Serif",
];
const MONO: &[&str] = &["Menlo", "Consolas", "DejaVu Sans Mono", "Liberation Mono"];
const COURIER: &[&str] = &["Courier New", "Liberation Mono"];

/// What stands in for a generic family, or for one with a twin of the same metrics.
fn substitutes(family: &str) -> &'static [&'static str] {
    match family {
        "system-ui" | "ui-sans-serif" | "ui-rounded" | "-apple-system" => SYSTEM,
        "sans-serif" | "cursive" | "fantasy" => SANS,
        "arial" | "helvetica" => &SANS[..3],
        "serif" | "ui-serif" => SERIF,
        "times" | "times new roman" => &SERIF[..3],
        "monospace" | "ui-monospace" => MONO,
        "courier" | "courier new" => COURIER,
        _ => &[],
    }
}

#[derive(Default)]
pub struct Fonts {
    /// By their names in lower case. Empty until a window is at hand.
    installed: HashMap<String, String>,
    /// Each `@font-face`, with the family that its file names.
    declared: Vec<(FontFace, String)>,
    /// GPUI cannot unload a font, so none is added twice.
    added: Vec<Arc<[u8]>>,
    resolved: Vec<(Font, gpui::Font)>,
}

impl Fonts {
    /// Replaces the `@font-face` rules, and says which cannot be used.
    pub fn declare(&mut self, faces: &[FontFace], cx: &App) -> Vec<Diagnostic> {
        if self.declared.iter().map(|(face, _)| face).eq(faces) {
            return Vec::new();
        }
        self.declared.clear();
        self.resolved.clear();
        let mut warnings = Vec::new();
        for face in faces {
            match self.add(face, cx) {
                Some(family) => self.declared.push((face.clone(), family)),
                None => {
                    let family = &face.family;
                    let message = format!("the font for {family:?} is not TrueType or OpenType");
                    warnings.push(Diagnostic::warning(Bundle::CSS, 1, 1, message));
                }
            }
        }
        warnings
    }

    fn add(&mut self, face: &FontFace, cx: &App) -> Option<String> {
        use ttf_parser::name_id::{FAMILY, TYPOGRAPHIC_FAMILY};
        let names = ttf_parser::Face::parse(&face.data, 0).ok()?.names();
        let named =
            |id| (names.into_iter().filter(|n| n.name_id == id)).find_map(|n| n.to_string());
        let family = named(TYPOGRAPHIC_FAMILY).or_else(|| named(FAMILY))?;
        if !self.added.contains(&face.data) {
            let data = Cow::Owned(face.data.to_vec());
            cx.text_system().add_fonts(vec![data]).ok()?;
            self.added.push(face.data.clone());
        }
        Some(family)
    }

    fn family(&self, name: &str, font: &Font) -> Option<String> {
        let declared = self.declared.iter();
        let distance = |face: &FontFace| {
            let (lightest, heaviest) = face.weight;
            let off = (lightest - font.weight).max(font.weight - heaviest).max(0.);
            (face.italic != font.italic, off as u32)
        };
        let nearest = declared
            .filter(|(face, _)| face.family.eq_ignore_ascii_case(name))
            .min_by_key(|(face, _)| distance(face));
        if let Some((_, family)) = nearest {
            return Some(family.clone());
        }
        let name = name.to_lowercase();
        let installed = |name: &str| match name.starts_with('.') {
            // GPUI's own name for the system's font.
            true => Some(name.to_owned()),
            false => self.installed.get(&name.to_lowercase()).cloned(),
        };
        let substitute = || substitutes(&name).iter().find_map(|name| installed(name));
        self.installed.get(&name).cloned().or_else(substitute)
    }

    pub fn resolve(&mut self, font: &Font, window: &Window) -> gpui::Font {
        let same = |known: &Font| {
            (known.weight, known.italic) == (font.weight, font.italic)
                && known.families == font.families
                && known.features == font.features
        };
        if let Some((_, resolved)) = self.resolved.iter().find(|(known, _)| same(known)) {
            return resolved.clone();
        }
        if self.installed.is_empty() {
            let families = drawing::families(window).into_iter();
            self.installed = families.map(|name| (name.to_lowercase(), name)).collect();
        }
        let wished = font.families.iter().map(|name| &**name);
        let mut found = wished.filter_map(|name| self.family(name, font));
        let first = found.next().or_else(|| self.family("serif", font));
        let mut resolved = gpui::font(first.unwrap_or(".SystemUIFont".into()));
        let rest = Vec::from_iter(found);
        resolved.fallbacks = (!rest.is_empty()).then(|| FontFallbacks::from_fonts(rest));
        resolved.weight = FontWeight(font.weight);
        if font.italic {
            resolved.style = FontStyle::Italic;
        }
        let feature = |(tag, value): &([u8; 4], u32)| (String::from_utf8_lossy(tag).into(), *value);
        resolved.features = FontFeatures(Arc::new(font.features.iter().map(feature).collect()));
        // A weight that is animated would have an entry for each frame.
        if self.resolved.len() == 256 {
            self.resolved.clear();
        }
        self.resolved.push((font.clone(), resolved.clone()));
        resolved
    }

    pub fn metrics(&mut self, font: &Font, window: &Window) -> FontMetrics {
        let metrics = drawing::metrics(window, &self.resolve(font, window), font.size);
        FontMetrics {
            ascent: metrics.ascent,
            descent: metrics.descent,
            line_gap: metrics.line_gap,
            // Fonts with an old OS/2 table, DejaVu among them, state none. Browsers guess so too.
            x_height: match metrics.x_height > 0. {
                true => metrics.x_height,
                false => metrics.ascent * 0.56,
            },
        }
    }

    pub fn shape(&mut self, text: &str, font: &Font, window: &Window) -> Shaped {
        // GPUI's shapers panic at a size of zero.
        if text.is_empty() || font.size < 0.1 {
            return Shaped::default();
        }
        let resolved = self.resolve(font, window);
        let (width, glyphs) = drawing::shape(window, text, &resolved, px(font.size));
        let glyph = |glyph: drawing::Glyph| Glyph {
            face: glyph.face,
            id: glyph.id,
            x: glyph.position.x.into(),
            y: glyph.position.y.into(),
            index: glyph.index,
            emoji: glyph.emoji,
        };
        Shaped {
            width: width.into(),
            glyphs: glyphs.into_iter().map(glyph).collect(),
        }
    }
}
