//! Fonts and shaped text, remembered from one layout to the next.

mod direction;
mod run;

pub(crate) use direction::has_rtl;
pub(crate) use run::Run;

use crate::host::{Font, FontMetrics, Host};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// What the last layout did not use is dropped once this much text, in bytes, or this many fonts
/// have been added.
const SPARE_TEXT: usize = 256 * 1024;
const SPARE_FONTS: usize = 64;

pub(crate) type FontId = usize;

/// A font with the spacing that is added to its glyphs.
#[derive(Clone, PartialEq)]
pub(crate) struct SpacedFont {
    pub font: Font,
    pub letter_spacing: f32,
    pub word_spacing: f32,
}

/// All but the size are whole pixels, as in Chromium.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Metrics {
    pub size: f32,
    pub ascent: f32,
    pub descent: f32,
    pub line_spacing: f32,
    pub x_height: f32,
}

impl Metrics {
    fn new(exact: FontMetrics, size: f32) -> Self {
        let (ascent, descent) = (exact.ascent.round(), exact.descent.round());
        Self {
            size,
            ascent,
            descent,
            line_spacing: ascent + descent + exact.line_gap.round(),
            // FreeType's hinter takes the top of the round letters, and rounds up from 3/8.
            x_height: (exact.x_height * 1.024 + 0.625).floor(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Fonts {
    entries: Vec<Entry>,
    by_size: FxHashMap<u32, Vec<FontId>>,
    pass: u32,
    added_text: usize,
    added_fonts: usize,
}

struct Entry {
    font: SpacedFont,
    metrics: Metrics,
    /// Of each face that has drawn some of its text.
    faces: FxHashMap<usize, Metrics>,
    /// From left to right, and from right to left.
    runs: [FxHashMap<Box<str>, Rc<Run>>; 2],
    used: u32,
}

impl Fonts {
    pub fn intern(&mut self, font: SpacedFont, host: &mut dyn Host) -> FontId {
        let size = font.font.size;
        let same_size = self.by_size.entry(size.to_bits()).or_default();
        if let Some(&id) = same_size.iter().find(|&&id| self.entries[id].font == font) {
            self.entries[id].used = self.pass;
            return id;
        }
        let exact = match size > 0. {
            true => host.metrics(&font.font),
            false => Default::default(),
        };
        same_size.push(self.entries.len());
        self.added_fonts += 1;
        self.entries.push(Entry {
            font,
            metrics: Metrics::new(exact, size),
            faces: FxHashMap::default(),
            runs: Default::default(),
            used: self.pass,
        });
        self.entries.len() - 1
    }

    /// Those that the last layout used, or a field since.
    pub fn used(&self) -> impl Iterator<Item = &Font> {
        let last = self.pass.wrapping_sub(1);
        let entries = self.entries.iter().filter(move |it| it.used >= last);
        entries.map(|it| &it.font.font)
    }

    pub fn metrics(&self, font: FontId) -> Metrics {
        self.entries[font].metrics
    }

    pub fn shape(&mut self, font: FontId, text: &str, host: &mut dyn Host) -> Rc<Run> {
        self.shape_toward(font, text, false, host)
    }

    pub fn shape_toward(
        &mut self,
        font: FontId,
        text: &str,
        rtl: bool,
        host: &mut dyn Host,
    ) -> Rc<Run> {
        let entry = &mut self.entries[font];
        if let Some(run) = entry.runs[usize::from(rtl)].get(text) {
            run.used.set(self.pass);
            return run.clone();
        }
        let shaped = match entry.metrics.size > 0. && !text.is_empty() {
            true => direction::shape(text, &entry.font.font, rtl, host),
            false => Rc::default(),
        };
        let mut run = Run::new(text, &shaped, &entry.font, rtl);
        let size = entry.metrics.size;
        for alike in run.glyphs.chunk_by(|a, b| a.face == b.face) {
            let (first, last) = (alike[0], alike[alike.len() - 1]);
            let measure = || Metrics::new(host.face_metrics(first.face, size), size);
            let metrics = *entry.faces.entry(first.face).or_insert_with(measure);
            if metrics != entry.metrics {
                let bytes = first.index.min(last.index)..first.index.max(last.index) + 1;
                run.fallbacks.push((bytes, metrics));
            }
        }
        let run = Rc::new(run);
        run.used.set(self.pass);
        self.added_text += text.len();
        entry.runs[usize::from(rtl)].insert(text.into(), run.clone());
        run
    }

    /// Whether so much was shaped that what is unused should go, which takes a whole layout.
    pub fn wants_a_pass(&self) -> bool {
        self.added_text >= SPARE_TEXT
    }

    /// Ends a layout. Every `FontId` is void after it.
    pub fn finish_pass(&mut self) {
        let pass = self.pass;
        self.pass = pass.wrapping_add(1);
        if self.added_text < SPARE_TEXT && self.added_fonts < SPARE_FONTS {
            return;
        }
        (self.added_text, self.added_fonts) = (0, 0);
        self.entries.retain(|entry| entry.used == pass);
        self.by_size.clear();
        for (id, entry) in self.entries.iter_mut().enumerate() {
            for runs in &mut entry.runs {
                runs.retain(|_, run| run.used.get() == pass);
            }
            let size = entry.metrics.size.to_bits();
            self.by_size.entry(size).or_default().push(id);
        }
    }
}
