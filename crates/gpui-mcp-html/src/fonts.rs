//! CSS font families as GPUI's fonts, and shaping with them.

use crate::{Diagnostic, drawing};
use gpui::{App, FontFallbacks, FontFeatures, FontStyle, FontWeight, Window, px};
use gpui_mcp_html_layout::{
    Families,
    host::{Font, FontMetrics, Glyph, Shaped},
};
use gpui_mcp_html_markup::{Bundle, FontFace};
use std::{borrow::Cow, sync::Arc};

#[derive(Default)]
pub struct Fonts {
    families: Families,
    /// GPUI cannot unload a font, so none is added twice.
    added: Vec<Arc<[u8]>>,
    resolved: Vec<(Font, gpui::Font)>,
}

impl Fonts {
    /// Replaces the `@font-face` rules, and says which cannot be used.
    pub fn declare(&mut self, faces: &[FontFace], cx: &App) -> Vec<Diagnostic> {
        if self.families.declared == faces {
            return Vec::new();
        }
        self.families.declared.clear();
        self.resolved.clear();
        let mut warnings = Vec::new();
        for face in faces {
            if !self.added.contains(&face.data) {
                let data = Cow::Owned(face.data.to_vec());
                if let Err(cause) = cx.text_system().add_fonts(vec![data]) {
                    let message =
                        format!("the font for `{}` cannot be loaded: {cause}", face.family);
                    warnings.push(Diagnostic::warning(Bundle::CSS, 1, 1, message));
                    continue;
                }
                self.added.push(face.data.clone());
            }
            self.families.declared.push(face.clone());
        }
        warnings
    }

    /// The installed fonts are known only once a window is at hand.
    pub fn families(&mut self, window: &Window) -> &Families {
        if !self.families.knows_installed() {
            self.families.set_installed(drawing::families(window));
        }
        &self.families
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
        let mut rest = self.families(window).resolve(font);
        let mut resolved = gpui::font(rest.remove(0));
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
        converted(drawing::metrics(
            window,
            &self.resolve(font, window),
            font.size,
        ))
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

pub fn converted(metrics: drawing::Metrics) -> FontMetrics {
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
