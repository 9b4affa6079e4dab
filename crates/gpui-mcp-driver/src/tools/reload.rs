//! `reload_app`.

mod hot_patch;

use super::launch::{WAIT_MS, arrive, deadline, recipe};
use crate::{
    act::{
        action::{Action, Outcome},
        view::View,
    },
    args::{
        arguments::{Int, arguments},
        quote::{counted, word},
    },
    call::{Call, Tool},
    limits::WAIT_TIMEOUT,
    store::launches::{
        Launch, Manner, Replay,
        code::{Code, Succession},
    },
    tree::ui::Ui,
};
use gpui_mcp_protocol::{Result, bail, error};
use hot_patch::Patched;
use std::{sync::Arc, time::Instant};

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("reload_app", "After a Rust edit: hot patch the launched app, or rebuild it and replay your steps. Gives what changed, or compile errors.", reload_app)
            .listed().unrecorded().launches().lasting().long_wait().global(),
    ]
}

arguments! {
    struct Reload {
        /// As given to launch_app
        name: Option<String>,
        /// New text to wait for
        expect: Option<String>,
        timeout_ms: Option<Int<0, WAIT_MS>>,
    }
}

/// An app that runs the sources as they are.
struct Reloaded {
    launch: Arc<Launch>,
    summary: String,
    /// The frame of the old code. Nothing if there was none, or no other code.
    before: Option<Arc<Ui>>,
    is_patched: bool,
}

fn reload_app(
    call: &Call,
    Reload {
        name,
        expect,
        timeout_ms,
    }: Reload,
) -> Result<String> {
    let launches = &call.state.launches;
    let launch = match name.filter(|name| !name.is_empty()) {
        Some(name) => launches.named(&name),
        None => call.launch(),
    };
    let launch = launch.ok_or_else(|| {
        let names = Vec::from_iter(launches.all().iter().map(|launch| word(&launch.name)));
        let advice = match names.is_empty() {
            true => "call that first".into(),
            false => format!("give one of these as `name`: {}", names.join(", ")),
        };
        error!(
            NoApp,
            "reload_app updates only an app that launch_app started; {advice}"
        )
    })?;
    let Ok(_alone) = launches.reloading.try_lock() else {
        bail!(Limit, "another reload_app is running; wait for its reply");
    };
    let deadline = deadline(call, timeout_ms);
    let Reloaded {
        launch,
        summary,
        before,
        is_patched,
    } = reload(call, launch, deadline)?;
    launch.expect_edits();
    let summary = format!("{summary} ({:.1} s)", call.started.elapsed().as_secs_f32());
    if before.is_none() && expect.is_none() {
        return Ok(summary);
    }
    let outcome = Outcome {
        expect,
        timeout_ms: None,
    };
    let patience = timeout_ms.map_or(WAIT_TIMEOUT, |_| deadline - Instant::now());
    let mut action = Action::begin_within(call, outcome, patience.min(WAIT_TIMEOUT))?;
    action.count_from(before.unwrap_or_else(|| Arc::new(Ui::blank())));
    if is_patched {
        action.look()?;
    }
    // After a relaunch there is no picture to compare with.
    let same = match is_patched {
        true => "the window shows no change",
        false => "the tree is the same",
    };
    let text = action.finish(summary)?;
    Ok(match text.strip_suffix("\nnothing changed") {
        Some(start) => format!("{start}\n{same}"),
        None => text,
    })
}

fn reload(call: &Call, mut launch: Arc<Launch>, deadline: Instant) -> Result<Reloaded> {
    let is_replaying = |launch: &Launch| launch.is_replaying() && launch.is_running();
    let mut before = None;
    // An earlier call has run out of time. The sources may have changed again since.
    if launch.is_starting() || is_replaying(&launch) {
        let reloaded = succeed(call, launch.clone(), deadline);
        let code = launch.code.lock().unwrap();
        let later = code.sources.as_ref().and_then(|sources| sources.again());
        let is_current = (code.sources.as_ref().zip(later))
            .is_none_or(|(then, now)| then.changed_in(&now).is_empty());
        drop(code);
        match reloaded {
            Ok(reloaded) if !is_current => before = reloaded.before,
            reloaded => return reloaded,
        }
    }
    let view =
        (launch.app().filter(|_| launch.is_running())).map(|app| View::open(call, app.clone()));
    let view = view.and_then(Result::ok);
    let before = before.or_else(|| {
        let windows = launch.app()?.windows();
        windows.frames.get(&windows.default_id()?).cloned()
    });
    let mut code = launch.code.lock().unwrap();
    code.rebuild.take_if(|(build, _)| build.has_ended());
    let has_steps_left = launch.home.is_some() && launch.recording.lock().unwrap().way.is_some();
    let reason = match (&code.rebuild, view) {
        (Some((_, reason)), _) => reason.clone(),
        (None, None) if launch.is_running() => "it did not answer".into(),
        (None, None) => "it was not running".into(),
        _ if has_steps_left => "its last replay had stopped".into(),
        (None, Some(view)) => {
            let name = word(&launch.name);
            let done = |summary, before, is_patched| {
                call.state.apps.select(view.app.clone());
                let launch = launch.clone();
                Ok(Reloaded {
                    launch,
                    summary,
                    before,
                    is_patched,
                })
            };
            match hot_patch::attempt(&launch, &mut code, &view, deadline)? {
                Patched::Needless => {
                    return done(
                        format!("{name} is up to date, as no file has changed"),
                        None,
                        false,
                    );
                }
                Patched::Done { changes_handlers } => {
                    let handlers = match changes_handlers {
                        true => "; the new listeners apply from the next input on",
                        false => "",
                    };
                    return done(
                        format!("hot patched {name}, with its state kept{handlers}"),
                        before,
                        true,
                    );
                }
                Patched::Impossible(reason) => reason,
            }
        }
    };
    let was_building = code.rebuild.is_some();
    let next = relaunch(call, &launch, &mut code, reason, before, deadline);
    drop(code);
    if next.is_err() && launch.is_running() {
        launch.expect_edits();
    }
    launch = next?;
    match was_building {
        true => reload(call, launch, deadline),
        false => succeed(call, launch, deadline),
    }
}

/// Builds the app, and only then starts it in the place of `launch`.
fn relaunch(
    call: &Call,
    launch: &Launch,
    code: &mut Code,
    reason: String,
    frame: Option<Arc<Ui>>,
    deadline: Instant,
) -> Result<Arc<Launch>> {
    let state = call.state;
    let mut recipe = recipe(call, Some(&launch.name))?;
    if code.rebuild.is_none() {
        let rebuild = state.launches.rebuild(&state.options, launch, &recipe)?;
        code.rebuild = rebuild.map(|rebuild| (rebuild, reason.clone()));
    }
    let mut manner = Manner {
        replay: Replay::InScratchHome,
        ..Manner::default()
    };
    if let Some((rebuild, _)) = &mut code.rebuild {
        rebuild.wait(launch, call.control, deadline)?;
        manner.built_since = rebuild.shorten(&mut recipe).then_some(rebuild.since);
    }
    code.rebuild = None;
    call.control.check()?;
    state.options.check_not_paused()?;
    state.apps.await_launch(&recipe.name);
    let next = state.launches.start(&state.options, recipe, manner)?;
    next.recording.lock().unwrap().environment = call.control.environment.clone();
    let sources = code.sources.clone();
    let succession = Succession {
        reason,
        frame,
        sources,
    };
    next.code.lock().unwrap().succession = Some(succession);
    Ok(next)
}

/// Waits for a launch and its replay, and checks that its program has the sources.
fn succeed(call: &Call, launch: Arc<Launch>, deadline: Instant) -> Result<Reloaded> {
    let (_, replayed) = arrive(call, &launch, "reload_app", deadline)?;
    let name = word(&launch.name);
    let mut code = launch.code.lock().unwrap();
    let succession = code.succession.take();
    let mut summary = format!("relaunched {name}{replayed}");
    let earlier = succession.as_ref().and_then(|it| it.sources.as_ref());
    let left_out = code
        .sources
        .as_ref()
        .map(|sources| sources.left_out(earlier).map(|path| sources.show(path)));
    if let Some(Some(file)) = left_out {
        // So that the next relaunch is checked against the same.
        (code.sources, code.is_stale) = (earlier.cloned(), true);
        bail!(
            Mismatch,
            "{name} was relaunched, but its program lacks the last edit of {file}. Make its `command` one that builds, \
             such as `gpui-mcp cargo run`; if it does, cargo takes the file for older than the build, so save that again"
        );
    }
    drop(code);
    if let Some(succession) = &succession {
        summary += &format!(", because {}", succession.reason);
    }
    if left_out.is_none() {
        summary += ". Cargo has no list of its program's sources, so it is UNCHECKED that its command rebuilt that";
    }
    let waiting = launch
        .recording
        .lock()
        .unwrap()
        .way
        .as_ref()
        .map_or(0, |way| way.steps.len());
    if waiting > 0 {
        summary += &format!(
            ". Its {} would act on the person's real data again, so only launch_app with `replay` repeats that",
            counted(waiting, "step")
        );
    }
    Ok(Reloaded {
        launch,
        summary,
        before: succession.and_then(|it| it.frame),
        is_patched: false,
    })
}
