//! Tries a condition on a window's frames: until it holds, and then for as long as it must.

use crate::{
    act::view::{View, may_pass},
    args::{
        arguments::{Timeout, arguments},
        quote::counted,
    },
    call::Call,
    limits::{LONGEST_CALL, SLICE, WAIT_TIMEOUT, WINDOW_ROUND},
    tree::{line::title, passing::Passing},
};
use gpui_mcp_protocol::{Code, Error, Result, bail, error};
use std::time::{Duration, Instant};

arguments! {
    #[derive(Clone, Copy)]
    pub struct Timing {
        /// Then it must hold in every frame for this long
        for_ms: Option<Timeout>,
        timeout_ms: Option<Timeout>,
    }
}

pub trait Condition {
    /// Gives the summary.
    fn test(&self, view: &View) -> Result<String>;

    /// The summary for a window that has closed, if the condition is that something is not there.
    fn absence(&self) -> Option<String>;
}

pub fn watch(call: &Call, timing: Timing, condition: &dyn Condition) -> Result<String> {
    call.set_timeout(timing.timeout_ms, WAIT_TIMEOUT);
    let span = timing
        .for_ms
        .map(|ms| Duration::from_millis(ms.0))
        .filter(|span| !span.is_zero());
    let (view, summary) = until(call, condition, span.is_some())?;
    let passed = view.passed();
    let held = span.map_or(Ok(String::new()), |span| hold(view, condition, span))?;
    Ok(format!("{summary}{held}{passed}"))
}

/// Tries each frame of the default window, also as that changes.
fn until<'a>(
    call: &'a Call,
    condition: &dyn Condition,
    every_frame: bool,
) -> Result<(View<'a>, String)> {
    let open = || -> Result<View<'a>> {
        let mut view = call.view()?;
        view.passing = Some(Passing::since(view.ui.clone()));
        if every_frame {
            view.every_frame = true;
            view.observe(Duration::ZERO)?;
        }
        Ok(view)
    };
    let mut view = open()?;
    loop {
        let fault = match condition.test(&view) {
            Err(fault) if may_pass(fault.code) => fault,
            summary => return Ok((view, summary?)),
        };
        let newest = view
            .app
            .windows()
            .open
            .iter()
            .flatten()
            .map(|window| window.id)
            .max();
        if !view.next_frame(call.deadline())? {
            let is_misnamed = fault.code == Code::Ambiguous
                || (fault.code == Code::NotFound && condition.absence().is_some());
            let code = if is_misnamed {
                fault.code
            } else {
                Code::Timeout
            };
            let (waited, passed) = (call.timeout().as_millis(), view.passed());
            return Err(Error::new(
                code,
                format!("after {waited} ms, {}{passed}", fault.message),
            ));
        }
        if let Some(summary) = condition
            .absence()
            .filter(|_| view.closed && fault.code != Code::NotFound)
        {
            return Ok((view, summary));
        }
        // Only a window that opens is followed, not one that another call acts on.
        let opened = view.app.windows().default_id() > newest;
        if opened && call.wanted_window.is_none() {
            view = open()?;
        }
        view.check_open()?;
    }
}

/// What must stay absent must also stay out of the windows that open meanwhile.
fn hold(view: View, condition: &dyn Condition, span: Duration) -> Result<String> {
    let (call, app, began) = (view.call, view.app.clone(), Instant::now());
    let end = began + span;
    let latest = call.started + LONGEST_CALL;
    if end > call.control.ends.map_or(latest, |ends| ends.min(latest)) {
        bail!(
            Timeout,
            "the condition held, but the call has no time left for `for_ms`; make it again by itself"
        );
    }
    let follows = condition.absence().is_some() && call.wanted_window.is_none();
    let mut newest = app
        .windows()
        .open
        .iter()
        .flatten()
        .map(|window| window.id)
        .max();
    let (mut views, mut missed) = (vec![view], 0);
    let test = |view: &View| {
        let outcome = match view.closed {
            true => condition
                .absence()
                .ok_or_else(|| error!(Mismatch, "{} closed", title(&view.window))),
            false => condition.test(view),
        };
        outcome.map_err(|fault| match may_pass(fault.code) {
            true => {
                let held = began.elapsed().min(span).as_millis();
                error!(
                    Mismatch,
                    "it held for only {held} of {} ms: then {}",
                    span.as_millis(),
                    fault.message
                )
            }
            false => fault,
        })
    };
    loop {
        let left = end.saturating_duration_since(Instant::now());
        let wait = left.min(if views.len() > 1 { WINDOW_ROUND } else { SLICE });
        for view in &mut views {
            // At the end, the frames that the app has drawn by now are still to be seen.
            let mut owed = None;
            loop {
                let known = view.ui.tree.frame / 2;
                view.observe(wait)?;
                missed += (view.ui.tree.frame / 2).saturating_sub(known + 1) as usize;
                test(view)?;
                let still = owed.map_or(view.behind, |owed: u32| view.behind.min(owed - 1));
                if !left.is_zero() || still == 0 {
                    break;
                }
                owed = Some(still);
            }
        }
        let open = app.windows().open.clone().unwrap_or_default();
        for window in open.into_iter().filter(|_| follows) {
            if Some(window.id) > newest {
                newest = Some(window.id);
                let mut view = View::of(call, app.clone(), window)?;
                test(&view)?;
                view.every_frame = true;
                views.push(view);
            }
        }
        // A closed window gives no frame to wait for.
        if views.iter().any(|view| !view.closed) {
            views.retain(|view| !view.closed);
        } else {
            std::thread::sleep(wait);
        }
        if left.is_zero() {
            break;
        }
    }
    let missed = match missed {
        0 => String::new(),
        _ => format!(
            ", but {} came too fast to be checked",
            counted(missed, "frame")
        ),
    };
    Ok(format!("; it held for {} ms{missed}", span.as_millis()))
}
