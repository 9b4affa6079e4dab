//! Sums up a window's frames: what drawing cost, and which views rendered and why.

use crate::args::quote::{counted, quote_short};
use gpui_mcp_protocol::{FrameCost, FrameReport, RenderCause};
use serde::Serialize;
use std::{collections::BTreeMap, fmt};

const MOST_VIEWS: usize = 40;

#[derive(Clone, Debug, Serialize)]
pub struct FrameSummary {
    pub elapsed_ms: f64,
    pub frame_count: usize,
    /// Older frames that no longer fit in the app's history, and are not counted.
    pub dropped: u64,
    pub draw_ms: Spread,
    pub app_draw_ms: Spread,
    pub bridge_ms: Spread,
    /// The most costly first.
    pub views: Vec<ViewSummary>,
}

/// Milliseconds. Percentiles are by nearest rank; all are 0 without frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Spread {
    pub mean: f64,
    pub p50: f64,
    pub p95: f64,
    pub max: f64,
}

/// All views of one type.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ViewSummary {
    /// With its module path.
    pub name: String,
    pub renders: u64,
    pub replays: u64,
    /// In all frames together, without the views inside it.
    pub own_ms: f64,
    pub causes: BTreeMap<RenderCause, u64>,
}

/// To a microsecond.
pub fn rounded(ms: f64) -> f64 {
    (ms * 1000.0).round() / 1000.0
}

impl Spread {
    fn of(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.collect();
        if values.is_empty() {
            return Self::default();
        }
        values.sort_by(f64::total_cmp);
        let rank = |percent: usize| rounded(values[(values.len() * percent).div_ceil(100) - 1]);
        Self {
            mean: rounded(values.iter().sum::<f64>() / values.len() as f64),
            p50: rank(50),
            p95: rank(95),
            max: rank(100),
        }
    }
}

impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "p50={} p95={} max={}", self.p50, self.p95, self.max)
    }
}

impl FrameSummary {
    pub fn of(report: &FrameReport) -> Self {
        let mut views: BTreeMap<&str, ViewSummary> = BTreeMap::new();
        for view in report.frames.iter().flat_map(|frame| &frame.views) {
            let sum = views.entry(&view.name).or_default();
            sum.own_ms += view.own_ms;
            match view.cause {
                Some(cause) => {
                    sum.renders += 1;
                    *sum.causes.entry(cause).or_default() += 1;
                }
                None => sum.replays += 1,
            }
        }
        let named = |(name, sum): (&str, ViewSummary)| ViewSummary {
            name: name.into(),
            own_ms: rounded(sum.own_ms),
            ..sum
        };
        let mut views: Vec<_> = views.into_iter().map(named).collect();
        views.sort_by(|a, b| b.own_ms.total_cmp(&a.own_ms));
        let spread = |of: fn(&FrameCost) -> f64| Spread::of(report.frames.iter().map(of));
        Self {
            elapsed_ms: report.elapsed_ms.round(),
            frame_count: report.frames.len(),
            dropped: report.dropped,
            draw_ms: spread(|frame| frame.draw_ms),
            app_draw_ms: spread(FrameCost::app_draw_ms),
            bridge_ms: spread(|frame| frame.bridge_ms),
            views,
        }
    }

    /// `12 frames in 840 ms`, and whether the history overflowed.
    pub fn span(&self) -> String {
        let (kept, dropped) = (self.frame_count, self.dropped);
        let all = counted(kept + dropped as usize, "frame");
        let mut text = format!("{all} in {} ms", self.elapsed_ms);
        if dropped > 0 {
            text += &format!("; the history overflowed, so only the last {kept} are counted");
        }
        text
    }
}

impl fmt::Display for FrameSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.span())?;
        if self.frame_count == 0 {
            return Ok(());
        }
        let (rendered, replayed): (Vec<_>, Vec<_>) =
            self.views.iter().partition(|view| view.renders > 0);
        for (heading, views) in [
            ("rendered, most costly first", rendered),
            ("only replayed", replayed),
        ] {
            if !views.is_empty() {
                write!(f, "\n{heading}:")?;
            }
            for view in views.iter().take(MOST_VIEWS) {
                write!(f, "\n  {view}")?;
            }
            if views.len() > MOST_VIEWS {
                write!(
                    f,
                    "\n  … and {} cheaper ones, which format=json gives",
                    views.len() - MOST_VIEWS
                )?;
            }
        }
        write!(
            f,
            "\ndraw_ms {}\n  app_draw_ms {}\n  bridge_ms {}",
            self.draw_ms, self.app_draw_ms, self.bridge_ms
        )
    }
}

impl fmt::Display for ViewSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} own_ms={}", quote_short(&self.name), self.own_ms)?;
        if self.renders > 0 {
            let causes: Vec<_> = self
                .causes
                .iter()
                .map(|(cause, count)| format!("{cause} {count}"))
                .collect();
            write!(f, " renders={} ({})", self.renders, causes.join(", "))?;
        }
        if self.replays > 0 {
            write!(f, " replays={}", self.replays)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn the_text_leads_with_the_most_costly_view() {
        let frame = |n: u32| {
            let cause = if n == 1 { "first_draw" } else { "notified" };
            json!({"draw_ms": n, "bridge_ms": 0.25, "views": [
                {"name": "app::Root", "cause": "uncached", "own_ms": 0.125},
                {"name": "app::Table", "cause": cause, "own_ms": 0.5},
                {"name": "app::Bar", "own_ms": 0.0625},
            ]})
        };
        let frames: Vec<_> = (1..=20).rev().map(frame).collect();
        let report = json!({"elapsed_ms": 900.2, "frames": frames, "dropped": 3});
        let summary = FrameSummary::of(&serde_json::from_value(report).unwrap());
        assert_eq!(
            summary.to_string(),
            r#"23 frames in 900 ms; the history overflowed, so only the last 20 are counted
rendered, most costly first:
  "app::Table" own_ms=10 renders=20 (notified 19, first_draw 1)
  "app::Root" own_ms=2.5 renders=20 (uncached 20)
only replayed:
  "app::Bar" own_ms=1.25 replays=20
draw_ms p50=10 p95=19 max=20
  app_draw_ms p50=9.75 p95=18.75 max=19.75
  bridge_ms p50=0.25 p95=0.25 max=0.25"#
        );
    }

    #[test]
    fn no_frames_have_no_percentiles() {
        let summary = FrameSummary::of(&FrameReport::default());
        assert_eq!(summary.to_string(), "0 frames in 0 ms");
        assert_eq!(summary.draw_ms, Spread::default());
    }
}
