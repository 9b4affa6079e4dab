//! The direction of each part of a paragraph, by Unicode's bidirectional algorithm.

use super::{Paragraph, PieceKind, Span, Word, words::Item};
use crate::{boxes::Builder, shaping::has_rtl};
use gpui_mcp_html_markup::{ComputedStyle, geometry::Rect, style::UnicodeBidi};
use std::{ops::Range, rc::Rc};
use unicode_bidi::{
    BidiClass::{AL, NSM, R},
    BidiInfo, LTR_LEVEL, Level, bidi_class,
    format_chars::*,
};

/// Stands for a box or a bullet.
const OBJECT: char = '\u{fffc}';

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Embedding {
    pub level: Level,
    /// That of the paragraph, up to the next forced break.
    pub base: Level,
}

impl Embedding {
    pub const LTR: Self = Self {
        level: LTR_LEVEL,
        base: LTR_LEVEL,
    };
}

/// The control characters that stand for the start and the end of a box.
fn controls(style: &ComputedStyle) -> [Vec<char>; 2] {
    let pick = |ltr, rtl| if style.is_rtl() { rtl } else { ltr };
    match style.unicode_bidi {
        UnicodeBidi::Normal => [vec![], vec![]],
        UnicodeBidi::Embed => [vec![pick(LRE, RLE)], vec![PDF]],
        UnicodeBidi::Isolate => [vec![pick(LRI, RLI)], vec![PDI]],
        UnicodeBidi::Override => [vec![pick(LRO, RLO)], vec![PDF]],
        UnicodeBidi::IsolateOverride => [vec![FSI, pick(LRO, RLO)], vec![PDF, PDI]],
        UnicodeBidi::Plaintext => [vec![FSI], vec![PDI]],
    }
}

/// A paragraph's text with the controls for its boxes, and where in that each item starts.
fn marked_up(paragraph: &Paragraph, text: &str, items: &[Item]) -> (String, Vec<usize>) {
    let style = paragraph.style;
    let overrides = matches!(
        style.unicode_bidi,
        UnicodeBidi::Override | UnicodeBidi::IsolateOverride
    );
    let own = overrides.then_some(if style.is_rtl() { RLO } else { LRO });
    let (mut marked, mut open) = (String::from_iter(own), vec![Vec::from_iter(own)]);
    let mut starts = Vec::with_capacity(items.len());
    for item in items {
        starts.push(marked.len());
        match item.kind {
            PieceKind::Text(word) => marked += &text[paragraph.spans[word.span].range.clone()],
            PieceKind::Tab { .. } => marked.push('\t'),
            PieceKind::Break { .. } => {
                marked.push('\n');
                marked.extend(open.iter().flatten());
            }
            PieceKind::Open(index) => {
                let [start, _] = controls(paragraph.inlines[index].origin.style);
                marked.extend(open.push_mut(start).iter());
            }
            PieceKind::Close(index) => {
                open.pop();
                marked.extend(&controls(paragraph.inlines[index].origin.style)[1]);
            }
            PieceKind::Atomic(_)
            | PieceKind::Bullet(_)
            | PieceKind::Absolute(_)
            | PieceKind::Float(_) => marked.push(OBJECT),
        }
    }
    // So that an item at the very end has a level too.
    marked.push(' ');
    (marked, starts)
}

impl<'a> Builder<'a, '_> {
    /// Gives each item its embedding, and cuts the spans where that changes.
    pub(super) fn embed(&mut self, paragraph: &mut Paragraph<'a>, items: Vec<Item>) -> Vec<Item> {
        let style = paragraph.style;
        paragraph.bidi = style.is_rtl()
            || paragraph.inlines.iter().any(|it| it.origin.style.is_rtl())
            || has_rtl(&self.text[paragraph.range.clone()]);
        if !paragraph.bidi {
            return items;
        }
        let (marked, starts) = marked_up(paragraph, self.text, &items);
        let own = if style.is_rtl() {
            Level::rtl()
        } else {
            Level::ltr()
        };
        let info = BidiInfo::new(
            &marked,
            (style.unicode_bidi != UnicodeBidi::Plaintext).then_some(own),
        );
        let embedding_at = |at: usize| {
            let holder = info.paragraphs.partition_point(|it| it.range.end <= at);
            Embedding {
                level: info.levels[at],
                base: info.paragraphs[holder].level,
            }
        };
        let whole = std::mem::take(&mut paragraph.spans);
        let mut embedded = Vec::with_capacity(items.len());
        for (item, start) in items.into_iter().zip(starts) {
            let mut embedding = embedding_at(start);
            match item.kind {
                PieceKind::Text(word) => {
                    let span = &whole[word.span];
                    let mut from = 0;
                    for alike in info.levels[start..start + word.end].chunk_by(|a, b| a == b) {
                        let mut part =
                            self.part_of(span, from, alike.len(), embedding_at(start + from));
                        self.join_letters(&mut part, &whole, word.span);
                        embedded.push(Item {
                            kind: PieceKind::Text(Word {
                                span: paragraph.spans.len(),
                                start: 0,
                                spaces: alike.len(),
                                end: alike.len(),
                            }),
                            at: item.at + from,
                            wraps_before: if from == 0 {
                                item.wraps_before
                            } else {
                                item.wraps
                            },
                            embedding: part.embedding,
                            ..item
                        });
                        paragraph.spans.push(part);
                        from += alike.len();
                    }
                    continue;
                }
                PieceKind::Tab { .. } | PieceKind::Break { .. } => embedding.level = embedding.base,
                PieceKind::Bullet(index) if style.is_rtl() => {
                    let rect: &mut Rect = &mut paragraph.bullets[index].2;
                    rect.x = item.width - rect.right();
                }
                _ => {}
            }
            embedded.push(Item { embedding, ..item });
        }
        embedded
    }

    /// Letters such as the Arabic ones join across the edges of inline boxes, so a part at the edge of the span
    /// `all[index]` is shaped with its neighbours.
    fn join_letters(&mut self, part: &mut Span, all: &[Span], index: usize) {
        /// Enough for a letter and its marks.
        const CONTEXT: usize = 3;
        let (own, span) = (part.range.clone(), &all[index]);
        let letters = |range: &Range<usize>| self.text[range.clone()].chars();
        let length = |it: &mut dyn Iterator<Item = char>| -> usize {
            let own = it.take_while(|it| matches!(bidi_class(*it), AL | R | NSM));
            own.take(CONTEXT).map(char::len_utf8).sum()
        };
        let before = match span.joined && own.start == span.range.start {
            true => length(&mut letters(&all[index - 1].range).rev()),
            false => 0,
        };
        let next = all
            .get(index + 1)
            .filter(|it| it.joined && it.range.start == own.end);
        let after = next.map_or(0, |it| length(&mut letters(&it.range)));
        if before + after > 0 && part.run.rtl {
            let text = &self.text[own.start - before..own.end + after];
            let run = self.fonts.shape_toward(part.font, text, true, self.host);
            part.run = Rc::new(run.part(before..before + own.len()));
        }
    }

    fn part_of(
        &mut self,
        span: &Span<'a>,
        from: usize,
        length: usize,
        embedding: Embedding,
    ) -> Span<'a> {
        let range = span.range.start + from..span.range.start + from + length;
        let (text, rtl) = (&self.text[range.clone()], embedding.level.is_rtl());
        Span {
            run: self.fonts.shape_toward(span.font, text, rtl, self.host),
            kerning: if rtl || range.end < span.range.end {
                0.
            } else {
                span.kerning
            },
            range,
            embedding,
            ..span.clone()
        }
    }
}
