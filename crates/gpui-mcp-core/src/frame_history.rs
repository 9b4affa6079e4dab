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
