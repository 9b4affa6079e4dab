//! Fonts and shaped text, remembered from one layout to the next.

use crate::host::{Font, Glyph, Host, Shaped};
use rustc_hash::FxHashMap;
use std::{cell::Cell, ops::Range, rc::Rc};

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
#[derive(Clone, Copy)]
pub(crate) struct Metrics {
    pub size: f32,
    pub ascent: f32,
    pub descent: f32,
    pub line_spacing: f32,
    pub x_height: f32,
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
    runs: FxHashMap<Box<str>, Rc<Run>>,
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
        let (ascent, descent) = (exact.ascent.round(), exact.descent.round());
        same_size.push(self.entries.len());
        self.added_fonts += 1;
        self.entries.push(Entry {
            font,
            metrics: Metrics {
                size,
                ascent,
                descent,
                line_spacing: ascent + descent + exact.line_gap.round(),
                // FreeType's hinter takes the top of the round letters, and rounds up from 3/8.
                x_height: (exact.x_height * 1.024 + 0.625).floor(),
            },
            runs: FxHashMap::default(),
            used: self.pass,
        });
        self.entries.len() - 1
    }

    /// Those that the last layout used.
    pub fn used(&self) -> impl Iterator<Item = &Font> {
        let last = self.pass.wrapping_sub(1);
        let entries = self.entries.iter().filter(move |it| it.used == last);
        entries.map(|it| &it.font.font)
    }

    pub fn metrics(&self, font: FontId) -> Metrics {
        self.entries[font].metrics
    }

    pub fn shape(&mut self, font: FontId, text: &str, host: &mut dyn Host) -> Rc<Run> {
        let entry = &mut self.entries[font];
        if let Some(run) = entry.runs.get(text) {
            run.used.set(self.pass);
            return run.clone();
        }
        let shaped = match entry.metrics.size > 0. && !text.is_empty() {
            true => host.shape(text, &entry.font.font),
            false => Rc::default(),
        };
        let run = Rc::new(Run::new(text, &shaped, &entry.font));
        run.used.set(self.pass);
        self.added_text += text.len();
        entry.runs.insert(text.into(), run.clone());
        run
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
            entry.runs.retain(|_, run| run.used.get() == pass);
            let size = entry.metrics.size.to_bits();
            self.by_size.entry(size).or_default().push(id);
        }
    }
}

/// Shaped text that can be cut into lines.
pub(crate) struct Run {
    glyphs: Rc<[Glyph]>,
    /// For each byte, and for the end, the width of the text before it.
    edges: Box<[f32]>,
    left_to_right: bool,
    used: Cell<u32>,
}

impl Run {
    fn new(text: &str, shaped: &Shaped, font: &SpacedFont) -> Self {
        let mut advances: Vec<Option<f32>> = vec![None; text.len()];
        let mut glyphs = Vec::with_capacity(shaped.glyphs.len());
        let mut clusters = shaped.glyphs.chunk_by(|a, b| a.index == b.index).peekable();
        let (mut left, mut added) = (0., 0.);
        while let Some(cluster) = clusters.next() {
            let right = clusters.peek().map_or(shaped.width, |next| next[0].x);
            let index = cluster[0].index;
            let Some(rest) = text.get(index..).filter(|rest| !rest.is_empty()) else {
                continue;
            };
            glyphs.extend(cluster.iter().map(|glyph| Glyph {
                x: glyph.x + added,
                ..*glyph
            }));
            let mut spacing = font.letter_spacing;
            if rest.starts_with([' ', '\u{a0}']) {
                spacing += font.word_spacing;
            }
            *advances[index].get_or_insert(0.) += right - left + spacing;
            left = right;
            added += spacing;
        }

        // The letters of a ligature share its advance, so that the caret can stand between them.
        let mut edges = vec![0.; text.len() + 1].into_boxed_slice();
        let (mut start, mut x) = (0, 0.);
        while start < text.len() {
            let next = (start + 1..text.len()).find(|&at| advances[at].is_some());
            let end = next.unwrap_or(text.len());
            let advance = advances[start].unwrap_or(0.);
            let visible = text[start..end].trim_end_matches(['\u{ad}', '\u{200b}']);
            let shared = visible.len().max(1) as f32;
            for at in start..end {
                edges[at] = x + advance * ((at - start) as f32 / shared).min(1.);
            }
            x += advance;
            start = end;
        }
        edges[text.len()] = x;
        Self {
            left_to_right: glyphs.is_sorted_by_key(|glyph| glyph.index),
            glyphs: glyphs.into(),
            edges,
            used: Cell::new(0),
        }
    }

    pub fn width(&self) -> f32 {
        self.edges[self.edges.len() - 1]
    }

    pub fn width_of(&self, range: Range<usize>) -> f32 {
        self.edges[range.end] - self.edges[range.start]
    }

    /// The glyphs of a part of the text, as if that part stood alone.
    pub fn slice(&self, range: Range<usize>) -> Rc<[Glyph]> {
        if range.len() + 1 == self.edges.len() {
            return self.glyphs.clone();
        }
        let moved = |glyph: &Glyph, by: f32| Glyph {
            x: glyph.x - by,
            index: glyph.index - range.start,
            ..*glyph
        };
        if self.left_to_right {
            let at = |byte| self.glyphs.partition_point(|glyph| glyph.index < byte);
            let part = self.glyphs[at(range.start)..at(range.end)].iter();
            return part.map(|it| moved(it, self.edges[range.start])).collect();
        }
        let mut skipped = 0.;
        let mut part = Vec::new();
        for (at, glyph) in self.glyphs.iter().enumerate() {
            if range.contains(&glyph.index) {
                part.push(moved(glyph, skipped));
            } else if let Some(next) = self.glyphs.get(at + 1) {
                skipped += next.x - glyph.x;
            }
        }
        part.into()
    }
}
