//! The costs of a window's latest frames.

use gpui_mcp_protocol::{FrameCost, FrameReport, limits};
use std::{collections::VecDeque, time::Instant};

pub struct FrameHistory {
    marked_at: Instant,
    frames: VecDeque<FrameCost>,
    views: usize,
    dropped: u64,
}

impl FrameHistory {
    pub fn new() -> Self {
        Self {
            marked_at: Instant::now(),
            frames: VecDeque::new(),
            views: 0,
            dropped: 0,
        }
    }

    pub fn push(&mut self, frame: FrameCost) {
        self.views += frame.views.len();
        self.frames.push_back(frame);
        while self.frames.len() > limits::FRAME_HISTORY || self.views > limits::FRAME_HISTORY_VIEWS
        {
            self.views -= self.frames.pop_front().map_or(0, |frame| frame.views.len());
            self.dropped += 1;
        }
    }

    pub fn report(&self) -> FrameReport {
        let mut report = FrameReport::default();
        report.elapsed_ms = self.marked_at.elapsed().as_secs_f64() * 1000.0;
        report.frames = self.frames.iter().cloned().collect();
        report.dropped = self.dropped;
        report
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report_after(frames: u64, views: usize) -> FrameReport {
        let mut history = FrameHistory::new();
        for number in 0..frames {
            let mut frame = FrameCost::default();
            (frame.frame, frame.views) = (number, vec![Default::default(); views]);
            history.push(frame);
        }
        history.report()
    }

    #[test]
    fn the_oldest_frames_make_room_and_are_counted() {
        let many = report_after(limits::FRAME_HISTORY as u64 + 5, 1);
        assert_eq!(
            (many.frames.len(), many.dropped, many.frames[0].frame),
            (limits::FRAME_HISTORY, 5, 5)
        );
        let large = report_after(3, limits::FRAME_HISTORY_VIEWS / 2);
        assert_eq!((large.frames.len(), large.dropped), (2, 1));
    }
}
