//! Ends a line that is cut short with an ellipsis.

use super::{ELLIPSIS, line::Line};
use crate::{
    engine::Engine,
    floats::Band,
    laid::{Placed, Tail, What},
    sizing::{UNIT, snap_up},
};

impl<'a> Engine<'a, '_> {
    /// `always` also gives one to a line that fits. Inline boxes keep their size, as in Chromium.
    pub(super) fn add_ellipsis(
        &mut self,
        placed: &mut [Placed<'a>],
        line: &Line,
        band: Band,
        always: bool,
    ) {
        let is_text = |it: &&mut Placed| matches!(it.what, What::Text { .. });
        let mut texts = Vec::from_iter(placed.iter_mut().filter(is_text));
        if line.rtl {
            texts.reverse();
        }
        let (count, mut cut) = (texts.len(), false);
        for (at, Placed { rect, what }) in texts.into_iter().enumerate() {
            let What::Text { span, range, tail } = what else {
                continue;
            };
            if cut {
                (range.end, *tail) = (range.start, None);
                continue;
            }
            let width = snap_up(self.fonts.shape(span.font, ELLIPSIS, self.host).width());
            let room = match line.rtl {
                true => band.width() - width - (line.right - rect.right()),
                false => band.right - width - rect.x,
            };
            if rect.width <= room && !(always && at + 1 == count) {
                continue;
            }
            if span.run.rtl == line.rtl {
                let mut end = span.fitting(self.text, range.start, range.end, room);
                if end == range.start && at == 0 {
                    let mut ends = span.grapheme_ends(self.text, range.start, range.end);
                    end = ends.next().unwrap_or(end);
                }
                range.end = end;
            } else {
                // It runs against the line, so its start is what overflows.
                let ends = span.grapheme_ends(self.text, range.start, range.end);
                let fits = |start: &usize| span.run.width_of(*start..range.end) <= room + UNIT;
                range.start = [range.start]
                    .into_iter()
                    .chain(ends)
                    .find(fits)
                    .unwrap_or(range.end);
            }
            let shown = snap_up(span.run.width_of(range.clone())) + width;
            if line.rtl {
                rect.x = rect.right() - shown;
            }
            rect.width = shown;
            let (text, on_left) = (ELLIPSIS, line.rtl);
            (*tail, cut) = (Some(Tail { text, on_left }), true);
        }
    }
}
