//! The fragments of text, and the places of the caret in a field.

use super::Emitter;
use crate::{
    boxes::Field,
    caret::{FieldLine, FieldLines, Stop},
    fragment::{FragmentId, Kind, TextRun},
    host::Glyph,
    inline::{ELLIPSIS, Span},
    laid::{Placed, Tail, What},
};
use gpui_mcp_html_markup::{
    NodeId,
    geometry::{Point, Rect},
};
use std::ops::Range;

impl Emitter<'_, '_, '_> {
    pub(super) fn text(
        &mut self,
        span: &Span,
        range: Range<usize>,
        tail: Option<Tail>,
        rect: Rect,
        parent: Option<FragmentId>,
    ) {
        if range.is_empty() && tail.is_none() {
            return;
        }
        let mut glyphs = span.run.slice(range.clone());
        if let Some(Tail { text, on_left }) = tail {
            let shaped = self.engine.fonts.shape(span.font, text, self.engine.host);
            let (own_x, tail_x) = match on_left {
                true => (shaped.width(), 0.),
                false => (0., span.run.width_of(range.clone())),
            };
            let own = glyphs.iter().map(|it| Glyph {
                x: it.x + own_x,
                ..*it
            });
            let added = shaped.slice(0..text.len());
            let added = added.iter().map(|it| Glyph {
                x: it.x + tail_x,
                index: range.len(),
                ..*it
            });
            glyphs = match on_left {
                true => added.chain(own).collect(),
                false => own.chain(added).collect(),
            };
        }
        let run = TextRun {
            source: span.source,
            range: span.range.start + range.start..span.range.start + range.end,
            origin: Point {
                x: rect.x,
                y: rect.y + span.metrics.ascent,
            },
            font_size: span.metrics.size,
            glyphs,
            truncated: tail.is_some_and(|it| it.text == ELLIPSIS),
        };
        self.push(span.origin, rect, parent, Kind::Text(run));
        self.overflow_into(parent, rect);
    }

    pub(super) fn field_lines(&mut self, node: NodeId, field: &Field, all: &[Placed], at: Rect) {
        let paragraph = &field.text;
        let (ascent, descent) = paragraph.strut.font_extent();
        let mut lines: Vec<FieldLine> = Vec::new();
        for Placed { rect, what } in all {
            let (x, top) = (at.x + rect.x, at.y + rect.y);
            match (what, lines.last_mut()) {
                (
                    &What::Line {
                        start,
                        baseline,
                        rtl,
                    },
                    _,
                ) => lines.push(FieldLine {
                    top,
                    height: rect.height,
                    caret: (top + baseline - ascent, ascent + descent),
                    rtl,
                    stops: vec![Stop {
                        offset: start,
                        x,
                        advance: 0.,
                    }],
                }),
                (&What::Stop(offset), Some(line)) => line.stops.push(match line.rtl {
                    true => Stop {
                        offset,
                        x: x + rect.width,
                        advance: -rect.width,
                    },
                    false => Stop {
                        offset,
                        x,
                        advance: rect.width,
                    },
                }),
                (What::Text { span, range, .. }, Some(line)) => {
                    let start = span.range.start + range.start;
                    let text = &self.engine.text[start..start + range.len()];
                    let x_of = |offset: usize| {
                        let before = span.run.width_of(range.start..range.start + offset);
                        match span.run.rtl {
                            true => x + span.run.width_of(range.clone()) - before,
                            false => x + before,
                        }
                    };
                    let characters = text.char_indices().map(|(at, it)| (at, it.len_utf8()));
                    line.stops
                        .extend(
                            characters
                                .chain([(text.len(), 0)])
                                .map(|(at, length)| Stop {
                                    offset: start - paragraph.range.start + at,
                                    x: x_of(at),
                                    advance: x_of(at + length) - x_of(at),
                                }),
                        );
                }
                _ => {}
            }
        }
        for line in lines.iter_mut().filter(|_| paragraph.bidi) {
            // Where two runs meet, the caret is at the start of the later one.
            line.stops[1..].sort_by_key(|it| (it.offset, it.advance != 0.));
        }
        // The paragraph ends with a break that is not the field's.
        let mut text = &self.engine.text[paragraph.range.start..paragraph.range.end - 1];
        if field.placeholder {
            text = "";
            lines.truncate(1);
            for line in &mut lines {
                let x = at.x + at.width * paragraph.alignment(line.rtl);
                line.stops = vec![Stop {
                    offset: 0,
                    x,
                    advance: 0.,
                }];
            }
        }
        let text = text.to_owned();
        self.output.fields.insert(node, FieldLines { text, lines });
    }
}
