//! Checks for flows: a picture against its baseline, and frames against a budget.

use crate::{
    act::view::View,
    args::{
        arguments::{Int, Millis, Timeout, Whole, arguments},
        quote::{counted, quote_short},
    },
    call::{Call, Tool},
    limits::WAIT_TIMEOUT,
    options::BaselineMode,
    store::{
        baselines::{Baseline, PNG_BYTES, missing},
        picture::{Difference, Picture, failure},
    },
    tree::{frame_summary::rounded, locator::Locator},
};
use gpui_mcp_capture::{DEFAULT_TOLERANCE, Image, Name};
use gpui_mcp_protocol::{FrameCost, FrameReport, ListViews, Result, ViewCost, bail};
use std::collections::BTreeMap;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("expect_screenshot", "Wait until the window or an element looks like its baseline in tests/baselines. Outside CI, a missing baseline is written.", expect_screenshot)
            .checks().writes_files().long_wait(),
        Tool::new("expect_frames", "Fail if the frames since mark_frames exceed a budget of frames, draw time or renders.", expect_frames).checks(),
    ]
}

arguments! {
    struct Expected {
        name: String,
        target: Locator,
        /// How far a colour channel may differ, of 255; default 1
        tolerance: Option<Int<0, 255>>,
        timeout_ms: Option<Timeout>,
    }

    struct Budget {
        max_frames: Option<Whole>,
        /// The app's own part of the slowest draw
        max_draw_ms: Option<Millis>,
        max_mean_draw_ms: Option<Millis>,
        /// Of `view`, or of all views together
        max_renders: Option<Whole>,
        /// A view's type, with or without its module path
        view: Option<String>,
    }
}

fn expect_screenshot(
    call: &Call,
    Expected {
        name,
        target,
        tolerance,
        timeout_ms,
    }: Expected,
) -> Result<String> {
    let name = Name::new(&name).map_err(failure)?;
    let tolerance = tolerance.map_or(DEFAULT_TOLERANCE, |tolerance| tolerance.0 as u8);
    let options = &call.state.options;
    call.set_timeout(timeout_ms, WAIT_TIMEOUT);
    let mut view = call.view()?;
    let baseline = Baseline::of_picture(options, name, view.window.scale)?;
    let (path, mode) = (baseline.path(), BaselineMode::of(options, call.control));
    let path = path.display();
    let Some(stored) = baseline.read()? else {
        if mode == BaselineMode::Compare {
            return Err(missing(&baseline.path()));
        }
        baseline.write(&at_rest(&mut view, &target)?)?;
        return Ok(format!(
            "wrote the new baseline {path}; look at it before you commit it"
        ));
    };
    let mut frame = view.ui.tree.frame;
    let (picture, difference) = loop {
        let picture = view.picture(&target)?;
        let difference =
            Difference::between((&stored, None), (&picture.image, &picture.place), tolerance)?;
        if difference.is_none() {
            return Ok(format!("{} looks like {path}", picture.place.subject));
        }
        // Taking the picture may have taken in a frame that is newer than it.
        let outdated = view.ui.tree.frame != frame && std::time::Instant::now() < call.deadline();
        if !outdated && !view.next_frame(call.deadline())? {
            break (picture, difference);
        }
        frame = view.ui.tree.frame;
    };
    if mode == BaselineMode::Update {
        baseline.write(&picture)?;
        return Ok(format!(
            "updated the baseline {path}: {}",
            difference.text()
        ));
    }
    let marked = difference.comparison.picture(&picture.image);
    let pictures = [
        ("The baseline", &stored),
        ("What the app showed", &picture.image),
        ("The difference", &marked),
    ];
    let encode = |(caption, image): (_, &Image)| Some((caption, image.to_png(PNG_BYTES).ok()?));
    *call.state.last_mismatch.0.lock().unwrap() = pictures.into_iter().filter_map(encode).collect();
    bail!(
        Mismatch,
        "{} does not look like {path}. If the change is meant, delete that file or run `gpui-mcp test --update`\n{}",
        picture.place.subject,
        difference.text()
    )
}

/// The picture once animations have ended, or at the deadline for one that never does.
fn at_rest(view: &mut View, target: &Locator) -> Result<Picture> {
    view.let_motion_end()?;
    view.picture(target)
}

fn expect_frames(call: &Call, budget: Budget) -> Result<String> {
    let Budget {
        max_frames,
        max_draw_ms,
        max_mean_draw_ms,
        max_renders,
        view,
    } = &budget;
    if view.is_some() && max_renders.is_none() {
        bail!(
            InvalidArgument,
            "`view` says whose renders `max_renders` counts; give that too"
        );
    }
    if max_frames.or(*max_renders).is_none() && max_draw_ms.or(*max_mean_draw_ms).is_none() {
        bail!(
            InvalidArgument,
            "give a budget: `max_frames`, `max_draw_ms`, `max_mean_draw_ms` or `max_renders`"
        );
    }
    let window = call.view()?;
    let report = window.frames()?;
    // A mistaken name would meet any budget.
    if let Some(wanted) = view {
        let mut names = window.request(&ListViews {
            window: window.window.id,
        })?;
        let drawn = report.frames.iter().flat_map(|frame| &frame.views);
        names.extend(drawn.map(|view| view.name.to_string()));
        if !names.iter().any(|name| is_named(name, wanted)) {
            let short = names
                .iter()
                .filter_map(|name| name.split('<').next()?.rsplit("::").next());
            bail!(
                NotFound,
                "the window has no view {}, and has drawn none since the mark{}",
                quote_short(wanted),
                gpui_mcp_suggest::did_you_mean(wanted, short)
            );
        }
    }
    budget.check(&report)
}

/// `app::list::Rows<T>` answers to that, to `list::Rows` and to `Rows`.
fn is_named(name: &str, wanted: &str) -> bool {
    let plain = name.split('<').next().unwrap_or_default();
    name == wanted
        || plain
            .strip_suffix(wanted)
            .is_some_and(|path| path.is_empty() || path.ends_with("::"))
}

impl Budget {
    fn check(&self, report: &FrameReport) -> Result<String> {
        let frames = &report.frames;
        if report.dropped > 0 {
            bail!(
                Limit,
                "{} since the mark no longer fit in the app's history; call mark_frames closer to this check",
                counted(report.dropped as usize, "frame")
            );
        }
        let views = || frames.iter().flat_map(|frame| &frame.views);
        let is_wanted = |view: &&ViewCost| {
            self.view
                .as_ref()
                .is_none_or(|wanted| is_named(&view.name, wanted))
        };
        let mut renders = BTreeMap::<_, usize>::new();
        for view in views().filter(is_wanted) {
            if let Some(cause) = view.cause {
                *renders.entry((&view.name, cause)).or_default() += 1;
            }
        }
        let times = || frames.iter().map(FrameCost::app_draw_ms);
        let whole = |limit: Option<Whole>| limit.map(|limit| limit.0 as f64);
        let millis = |limit: Option<Millis>| limit.map(|limit| limit.0);
        let measures = [
            ("frames", frames.len() as f64, whole(self.max_frames)),
            (
                "draw_ms",
                times().fold(0.0, f64::max),
                millis(self.max_draw_ms),
            ),
            (
                "mean_draw_ms",
                times().sum::<f64>() / frames.len().max(1) as f64,
                millis(self.max_mean_draw_ms),
            ),
            (
                "renders",
                renders.values().sum::<usize>() as f64,
                whole(self.max_renders),
            ),
        ];
        let (mut over, mut parts) = (false, Vec::new());
        for (name, actual, limit) in measures {
            if let Some(limit) = limit {
                over |= actual > limit;
                parts.push(format!(
                    "{name}={} {} {limit}",
                    rounded(actual) + 0.0,
                    if actual > limit {
                        "exceeds"
                    } else {
                        "is within"
                    }
                ));
            }
        }
        if !over {
            let idle = if frames.is_empty() {
                "; no frame was drawn since the mark"
            } else {
                ""
            };
            return Ok(parts.join(", ") + idle);
        }
        let mut renders: Vec<_> = renders.into_iter().collect();
        renders.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let line = |((name, cause), count): &((&std::borrow::Cow<str>, _), usize)| {
            format!(
                "\n  {} {}: {cause}",
                quote_short(name),
                counted(*count, "render")
            )
        };
        bail!(
            Mismatch,
            "over budget: {}{}",
            parts.join(", "),
            renders.iter().take(10).map(line).collect::<String>()
        )
    }
}
