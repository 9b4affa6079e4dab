//! The fragments of text, and the places of the caret in a field.

use super::Emitter;
use crate::{
    boxes::Field,
    caret::{FieldLine, FieldLines},
    fragment::{FragmentId, Kind, TextRun},
    host::Glyph,
    inline::{ELLIPSIS, Span},
    laid::{Placed, What},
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
        tail: Option<&str>,
        rect: Rect,
        parent: Option<FragmentId>,
    ) {
        if range.is_empty() && tail.is_none() {
            return;
        }
        let mut glyphs = span.run.slice(range.clone());
        if let Some(tail) = tail {
            let engine = &mut self.engine;
            let shaped = engine.fonts.shape(span.font, tail, engine.host);
            let shaped = shaped.slice(0..tail.len());
            let after = shaped.iter().map(|glyph| Glyph {
                x: glyph.x + span.run.width_of(range.clone()),
                index: range.len(),
                ..*glyph
            });
            glyphs = glyphs.iter().copied().chain(after).collect();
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
            truncated: tail == Some(ELLIPSIS),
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
                (&What::Line(start, baseline), _) => lines.push(FieldLine {
                    top,
                    height: rect.height,
                    caret: (top + baseline - ascent, ascent + descent),
                    stops: vec![(start, x)],
                }),
                (&What::Stop(offset), Some(line)) => line.stops.push((offset, x)),
                (What::Text { span, range, .. }, Some(line)) => {
                    let start = span.range.start + range.start;
                    let text = &self.engine.text[start..start + range.len()];
                    let offsets = text.char_indices().map(|it| it.0).chain([text.len()]);
                    line.stops.extend(offsets.map(|offset| {
                        let width = span.run.width_of(range.start..range.start + offset);
                        (start - paragraph.range.start + offset, x + width)
                    }));
                }
                _ => {}
            }
        }
        // The paragraph ends with a break that is not the field's.
        let mut text = &self.engine.text[paragraph.range.start..paragraph.range.end - 1];
        if field.placeholder {
            text = "";
            lines.truncate(1);
            for line in &mut lines {
                line.stops = vec![(0, at.x + at.width * paragraph.alignment())];
            }
        }
        let text = text.to_owned();
        self.output.fields.insert(node, FieldLines { text, lines });
    }
}
