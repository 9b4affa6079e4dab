//! When the UI thread last drew, which tells a slow app from a stuck one.

use gpui_mcp_protocol::limits;
use std::time::{Duration, Instant};

/// The least time that is allowed for presenting a frame.
const PRESENTING: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct LastDraw {
    began: Option<Instant>,
    ended: Option<Instant>,
}

impl LastDraw {
    pub fn begin(&mut self, now: Instant) {
        (self.began, self.ended) = (Some(now), None);
    }

    pub fn end(&mut self, now: Instant) {
        self.ended = Some(now);
    }

    /// Whether it is under way, or may still be on its way to the screen. Software rendering
    /// takes about as long for that as for the draw.
    pub fn is_recent(&self, now: Instant) -> bool {
        match (self.began, self.ended) {
            (Some(began), Some(ended)) => now - ended < (ended - began).max(PRESENTING),
            (Some(began), None) => now - began < limits::LONGEST_DRAW,
            (None, _) => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draw_counts_while_it_lasts_and_as_long_again_but_not_for_ever() {
        let (start, mut draw) = (Instant::now(), LastDraw::default());
        let at = |seconds| start + Duration::from_secs(seconds);
        assert!(!draw.is_recent(at(0)));
        draw.begin(at(0));
        assert_eq!([8, 31].map(|now| draw.is_recent(at(now))), [true, false]);
        draw.end(at(8));
        assert_eq!([15, 17].map(|now| draw.is_recent(at(now))), [true, false]);
    }
}
