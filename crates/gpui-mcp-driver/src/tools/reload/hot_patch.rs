//! The fast way of `reload_app`: new code for the app as it runs.

use crate::{
    act::view::View,
    args::quote::word,
    limits::SLICE,
    store::launches::{Launch, code::Code},
};
use gpui_mcp_protocol::{LoadPatch, Result, bail};
use std::time::Instant;

pub enum Patched {
    Needless,
    /// The new code has drawn.
    Done {
        changes_handlers: bool,
    },
    /// With the reason.
    Impossible(String),
}

/// At the deadline it is a `timeout`, and the compiler goes on.
pub fn attempt(
    launch: &Launch,
    code: &mut Code,
    view: &View,
    deadline: Instant,
) -> Result<Patched> {
    let impossible =
        |reason: &dyn std::fmt::Display| Ok(Patched::Impossible(format!("{reason:#}")));
    loop {
        let Some((sources, now)) = (code.sources.as_ref()).and_then(|it| Some((it, it.again()?)))
        else {
            return impossible(&"it is not known what has changed");
        };
        if code.is_stale {
            return impossible(&"its program was out of date");
        }
        let changed = sources.changed_in(&now);
        let patcher = match &mut code.patcher {
            _ if changed.is_empty() => return Ok(Patched::Needless),
            Some(Ok(patcher)) => patcher,
            Some(Err(reason)) => return impossible(reason),
            None => return impossible(&"it is not known what has changed"),
        };
        let Some((process, edit, read)) = code.patching.take() else {
            let begun = patcher
                .judge(&changed, sources)
                .and_then(|edit| Ok((patcher.begin()?, edit)));
            let (process, edit) = match begun {
                Ok(begun) => begun,
                Err(reason) => return impossible(&reason),
            };
            launch.adopt(&process);
            code.patching = Some((process, edit, now));
            continue;
        };
        if !read.changed_in(&now).is_empty() {
            process.stop();
            continue;
        }
        if process.exit_status().is_none() {
            let control = view.call.control;
            while process.wait(SLICE.min(deadline - Instant::now())).is_none()
                && Instant::now() < deadline
                && !control.is_cancelled()
            {}
            let is_late = process.exit_status().is_none();
            code.patching = Some((process, edit, read));
            control.check()?;
            if is_late {
                let name = word(&launch.name);
                bail!(
                    Timeout,
                    "the hot patch for {name} is still compiling; call reload_app again to keep waiting"
                );
            }
            // The compiler may have read a later save.
            continue;
        }
        let patch = match patcher.patch(sources) {
            Ok(patch) => patch,
            Err(reason) => return impossible(&reason),
        };
        view.call.state.options.check_not_paused()?;
        let (library, main) = (patch.library, patch.main);
        let changes_handlers = edit.changes_handlers;
        let verdict = match view.request(&LoadPatch { library, main }) {
            Ok(old) => patcher
                .accept(edit, &old)
                .map_err(|cause| cause.to_string()),
            Err(fault) => Err(format!("its hot patch failed: {}", fault.message)),
        };
        // After a failure there is no telling which code the app runs.
        code.sources = verdict.is_ok().then_some(now);
        return Ok(
            verdict.map_or_else(Patched::Impossible, |()| Patched::Done { changes_handlers })
        );
    }
}
