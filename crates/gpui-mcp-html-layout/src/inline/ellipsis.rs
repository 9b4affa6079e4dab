//! Ends a line that is cut short with an ellipsis.

use super::ELLIPSIS;
use crate::{
    engine::Engine,
    laid::{Placed, What},
    sizing::snap_up,
};

impl<'a> Engine<'a, '_> {
    /// `always` also gives one to a line that fits. Inline boxes keep their size, as in Chromium.
    pub(super) fn add_ellipsis(&mut self, line: &mut [Placed<'a>], right: f32, always: bool) {
        let is_text = |it: &Placed| matches!(it.what, What::Text { .. });
        let first = line.iter().position(is_text);
        let last = line.iter().rposition(is_text).filter(|_| always);
        let mut cut = false;
        for (at, Placed { rect, what }) in line.iter_mut().enumerate() {
            let What::Text { span, range, tail } = what else {
                continue;
            };
            if cut {
                (range.end, *tail) = (range.start, None);
                continue;
            }
            let width = snap_up(self.fonts.shape(span.font, ELLIPSIS, self.host).width());
            let room = right - width - rect.x;
            if rect.width <= room && Some(at) != last {
                continue;
            }
            let mut end = span.fitting(self.text, range.start, range.end, room);
            if end == range.start && Some(at) == first {
                let mut ends = span.grapheme_ends(self.text, range.start, range.end);
                end = ends.next().unwrap_or(end);
            }
            range.end = end;
            rect.width = snap_up(span.run.width_of(range.clone())) + width;
            (*tail, cut) = (Some(ELLIPSIS), true);
        }
    }
}
