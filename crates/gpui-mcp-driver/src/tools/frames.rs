//! What a window's frames cost, and why its views rendered.

use crate::{
    act::view::View,
    args::arguments::{Format, Int, Whole, arguments},
    call::{Call, Output, Tool},
    limits::SLICE,
    tree::{
        frame_summary::{FrameSummary, rounded},
        line::title,
    },
};
use gpui_mcp_protocol::{FrameCost, FrameReport, GetFrames, MarkFrames, Result, error, limits};
use serde_json::{Value, json};
use std::time::{Duration, Instant};

const DEFAULT_DURATION: Duration = Duration::from_secs(1);

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("mark_frames", "Start measuring the window's frames. Then act, and call get_frame_report.", mark_frames).listed().checks(),
        Tool::new("get_frame_report", "Give the draw times since mark_frames, and each view that rendered, with its cost and cause.", get_frame_report).listed().reads(),
        Tool::new("get_frame_stats", "Give the frame rate and the average draw times since mark_frames.", get_frame_stats).reads(),
        Tool::new("record_performance", "Mark the frames, wait, and give their report.", record_performance).reads().lasting().long_wait(),
        Tool::new("get_performance_report", "Give the last report of record_performance again.", get_performance_report).reads().global(),
    ]
}

arguments! {
    struct Layout {
        format: Option<Format>,
        /// For JSON: the first frame to give
        offset: Option<Whole>,
    }

    struct Stats { format: Option<Format> }

    struct Recording {
        /// Default 1000; at most 30000
        duration_ms: Option<Int<1, { limits::LONGEST_WAIT.as_millis() as u64 }>>,
        layout: Layout,
    }
}

impl View<'_> {
    pub fn mark_frames(&self) -> Result<()> {
        self.request(&MarkFrames {
            window: self.window.id,
        })
    }

    /// The frames since the mark, for [`FrameSummary::of`].
    pub fn frames(&self) -> Result<FrameReport> {
        self.request(&GetFrames {
            window: self.window.id,
        })
    }
}

fn mark_frames(call: &Call, (): ()) -> Result<String> {
    let view = call.view()?;
    view.mark_frames()?;
    Ok(format!("measuring the frames of {}", title(&view.window)))
}

fn get_frame_report(call: &Call, layout: Layout) -> Result<Output> {
    Ok(layout.report(call, &call.view()?.frames()?))
}

fn get_frame_stats(call: &Call, Stats { format }: Stats) -> Result<Output> {
    let summary = FrameSummary::of(&call.view()?.frames()?);
    let frames = summary.frame_count as u64 + summary.dropped;
    let rate = (frames as f64 * 10_000.0 / summary.elapsed_ms.max(1.0)).round() / 10.0;
    let [draw, app, bridge] =
        [summary.draw_ms, summary.app_draw_ms, summary.bridge_ms].map(|spread| spread.mean);
    Ok(match format {
        Some(Format::Json) => call.reply.json(&json!({
            "frame_count": summary.frame_count, "dropped": summary.dropped,
            "elapsed_ms": summary.elapsed_ms, "frames_per_second": rate,
            "draw_ms": draw, "app_draw_ms": app, "bridge_ms": bridge,
        })),
        _ => format!(
            "{}\nframes_per_second={rate}; on average draw_ms={draw} app_draw_ms={app} bridge_ms={bridge}",
            summary.span()
        )
        .into(),
    })
}

fn record_performance(
    call: &Call,
    Recording {
        duration_ms,
        layout,
    }: Recording,
) -> Result<Output> {
    let view = call.view()?;
    view.mark_frames()?;
    let end =
        Instant::now() + duration_ms.map_or(DEFAULT_DURATION, |ms| Duration::from_millis(ms.0));
    let end = call.control.ends.map_or(end, |batch| batch.min(end));
    // The app is left alone meanwhile, so that the frames are all its own.
    while let Some(left) = end.checked_duration_since(Instant::now()) {
        call.control.check()?;
        std::thread::sleep(left.min(SLICE));
    }
    let report = view.frames()?;
    let output = layout.report(call, &report);
    *call.state.performance.lock().unwrap() = Some(report);
    Ok(output)
}

fn get_performance_report(call: &Call, layout: Layout) -> Result<Output> {
    let last = call.state.performance.lock().unwrap();
    let none = || {
        error!(
            NotFound,
            "nothing has been recorded; call record_performance first"
        )
    };
    Ok(layout.report(call, last.as_ref().ok_or_else(none)?))
}

impl Layout {
    fn report(&self, call: &Call, report: &FrameReport) -> Output {
        let summary = FrameSummary::of(report);
        if self.format != Some(Format::Json) {
            return summary.to_string().into();
        }
        let mut object = json!(summary);
        let offset = self.offset.map_or(0, |offset| offset.0 as usize);
        let mut frames = report.frames.iter().skip(offset).map(frame_json);
        // The summary and one frame are given whatever their size, so that paging ends.
        let mut given: Vec<_> = frames.next().into_iter().collect();
        let fixed =
            object.to_string().len() + given.first().map_or(0, |first| first.to_string().len());
        let budget = call.reply.budget.get();
        call.reply.budget.set(budget.saturating_sub(fixed));
        let (others, left_out) = call.reply.fitting(frames);
        call.reply.budget.set(budget + fixed);
        given.extend(others);
        if left_out > 0 {
            object["next_offset"] = (offset + given.len()).into();
        }
        object["frames"] = given.into();
        call.reply.json(&object)
    }
}

fn frame_json(frame: &FrameCost) -> Value {
    let views = frame.views.iter();
    let (rendered, replayed): (Vec<_>, Vec<_>) = views.partition(|view| view.cause.is_some());
    let rendered = rendered.into_iter().map(
        |view| json!({"name": view.name, "cause": view.cause, "own_ms": rounded(view.own_ms)}),
    );
    json!({
        "frame": frame.frame,
        "draw_ms": rounded(frame.draw_ms),
        "app_draw_ms": rounded(frame.app_draw_ms()),
        "bridge_ms": rounded(frame.bridge_ms),
        "rendered": rendered.collect::<Vec<_>>(),
        "replayed": replayed.iter().map(|view| &view.name).collect::<Vec<_>>(),
    })
}
