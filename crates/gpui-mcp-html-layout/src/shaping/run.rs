//! Shaped text that can be cut into lines.

use super::{Metrics, SpacedFont};
use crate::host::{Glyph, Shaped};
use std::{cell::Cell, ops::Range, rc::Rc};

pub(crate) struct Run {
    /// From left to right.
    pub(super) glyphs: Rc<[Glyph]>,
    /// For each byte, and for the end, the width of the text before it.
    edges: Box<[f32]>,
    pub rtl: bool,
    /// The bytes that a font with other metrics draws.
    pub fallbacks: Vec<(Range<usize>, Metrics)>,
    pub(super) used: Cell<u32>,
}

impl Run {
    /// The clusters of `shaped` are from left to right, and so by index or against it.
    pub(super) fn new(text: &str, shaped: &Shaped, font: &SpacedFont, rtl: bool) -> Self {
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
            rtl,
            fallbacks: Vec::new(),
            glyphs: glyphs.into(),
            edges,
            used: Cell::new(0),
        }
    }

    /// A part of the text, which keeps the forms that its neighbours gave its letters.
    pub fn part(&self, range: Range<usize>) -> Self {
        let within = |at: usize| at.clamp(range.start, range.end) - range.start;
        let fallbacks = self.fallbacks.iter();
        let fallbacks = fallbacks.map(|(it, metrics)| (within(it.start)..within(it.end), *metrics));
        let edges = self.edges[range.start..=range.end].iter();
        Self {
            glyphs: self.slice(range.clone()),
            edges: edges.map(|it| it - self.edges[range.start]).collect(),
            rtl: self.rtl,
            fallbacks: fallbacks.filter(|it| !it.0.is_empty()).collect(),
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
        let at = |byte| {
            self.glyphs
                .partition_point(|it| (it.index < byte) != self.rtl)
        };
        let (part, left) = match self.rtl {
            true => (
                at(range.end)..at(range.start),
                self.width() - self.edges[range.end],
            ),
            false => (at(range.start)..at(range.end), self.edges[range.start]),
        };
        self.glyphs[part].iter().map(|it| moved(it, left)).collect()
    }
}
