//! `launch_app` and `stop_app`.

use crate::{
    act::view::View,
    args::{
        arguments::{Int, arguments},
        quote::word,
    },
    call::{Call, Tool},
    flow::replay,
    limits::RESULT_BYTES,
    link::{app::App, apps::introduce},
    store::{
        config::Recipe,
        launches::{Launch, Manner, Replay, patchable},
    },
    tree::{
        effects,
        outline::{Outline, outline},
    },
};
use gpui_mcp_protocol::{Code, Result, bail};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// It leaves time for the first tree before clients give up, after a minute.
pub const WAIT_MS: u64 = 40_000;
const FADING: Duration = Duration::from_secs(1);
const FIRST_FRAME: Duration = Duration::from_secs(10);

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("launch_app", "Build and start an app of the project, or restart it, and give its tree or its compile errors. After a timeout, call again to keep waiting.", launch_app)
            .listed().launches().lasting().long_wait().global(),
        Tool::new("stop_app", "End an app that launch_app started, or its build.", stop_app).per_app(),
    ]
}

arguments! {
    struct Start {
        /// A binary, an example, or from gpui-mcp.toml
        name: Option<String>,
        /// On a private display (Linux)
        headless: Option<bool>,
        /// Empty its scratch home
        fresh: Option<bool>,
        /// Repeat the steps since the last launch
        replay: Option<bool>,
        timeout_ms: Option<Int<0, WAIT_MS>>,
    }

    struct Stop {
        /// As given to launch_app
        name: Option<String>,
    }
}

fn launch_app(
    call: &Call,
    Start {
        name,
        headless,
        fresh,
        replay,
        timeout_ms,
    }: Start,
) -> Result<String> {
    let state = call.state;
    let name = name
        .filter(|name| !name.is_empty())
        .or(call.wanted_app.clone());
    let (fresh, replays) = (fresh == Some(true), replay == Some(true));
    let last = || Some(call.launch().filter(|_| replays)?.name.clone());
    let recipe = recipe(call, name.or_else(last).as_deref())?;
    let manner = Manner {
        headless,
        fresh,
        replay: if replays { Replay::Yes } else { Replay::No },
        ..Manner::default()
    };
    state.apps.await_launch(&recipe.name);
    let under_way = state.launches.named(&recipe.name);
    let launch = match under_way.filter(|it| replays && it.is_replaying() && it.is_running()) {
        Some(launch) => launch,
        None => state.launches.start(&state.options, recipe, manner)?,
    };
    launch.recording.lock().unwrap().environment = call.control.environment.clone();
    if fresh {
        state.launches.flows_run.lock().unwrap().clear();
    }
    let (view, replayed) = arrive(call, &launch, "launch_app", deadline(call, timeout_ms))?;
    if !call.control.is_for_test() {
        launch.expect_edits();
    }
    let options = Outline {
        budget: RESULT_BYTES - 500,
        ..Outline::default()
    };
    let home = match &launch.home {
        Some(path) => format!("with the scratch home {}", path.display()),
        None => "with the person's real home".into(),
    };
    Ok(format!(
        "launched {}{} {home}{replayed}\n{}{}",
        introduce(&view.app),
        if launch.is_headless() {
            " on a private display"
        } else {
            ""
        },
        outline(&view.ui, &view.window, &options),
        view.app.windows().take_news()
    ))
}

pub fn deadline(call: &Call, timeout_ms: Option<Int<0, WAIT_MS>>) -> Instant {
    let deadline = call.started + Duration::from_millis(timeout_ms.map_or(WAIT_MS, |ms| ms.0));
    call.control.ends.map_or(deadline, |end| end.min(deadline))
}

/// How the app of this name is started for this call.
pub fn recipe(call: &Call, name: Option<&str>) -> Result<Recipe> {
    let server = call.state.options.server.as_deref();
    let mut recipe = call.state.config()?.recipe(name, server)?;
    if let Some(command) = server.and_then(|server| patchable(&recipe.command, server)) {
        recipe.command = command;
    }
    call.control.environment.pass_to(&mut recipe.command);
    Ok(recipe)
}

/// Waits for a launch, and replays what is due. It gives the frame after that, and words on the
/// replay. After the deadline, another call of `tool` goes on.
pub fn arrive<'a>(
    call: &'a Call<'a>,
    launch: &Launch,
    tool: &str,
    deadline: Instant,
) -> Result<(View<'a>, String)> {
    let view = first_view(call, launch, Some((deadline, tool)))?;
    launch.note_code(&view.app, call.state.config()?.root(), &call.state.options);
    let replayed = replay(call, launch, tool, deadline, super::catalog())?;
    if replayed.is_empty() {
        return Ok((view, replayed));
    }
    let mut view = View::open(call, view.app)?;
    // The steps followed each other faster than at first, so what they closed may still be fading.
    call.set_timeout(None, call.started.elapsed() + FADING);
    view.let_motion_end()?;
    (view.app.windows().last_read).insert(view.window.id, view.ui.clone());
    Ok((view, replayed))
}

/// Waits for a launch's first frame, and makes its app that of the calls that name none.
pub fn first_view<'a>(
    call: &'a Call<'a>,
    launch: &Launch,
    deadline: Option<(Instant, &str)>,
) -> Result<View<'a>> {
    let app: Arc<App> = launch.wait(
        &call.state.options,
        &call.state.apps,
        call.control,
        deadline,
    )?;
    let apps = &call.state.apps;
    // So that, once it has ended, a twin is not taken for its restart.
    app.seen_beside(&apps.live(&call.state.options)?);
    apps.select(app.clone());
    // The first frame loads fonts and shaders.
    call.set_timeout(None, call.started.elapsed() + FIRST_FRAME);
    let view = View::open(call, app.clone()).map_err(|fault| match fault.code {
        Code::AppExited => launch.ended(),
        _ => fault,
    })?;
    #[cfg(target_os = "linux")]
    if let Some(display) = app.record.display.as_ref().filter(|_| launch.is_headless()) {
        gpui_mcp_capture::wake(display, app.record.xauthority.as_deref(), app.record.pid)
            .map_err(crate::store::picture::failure)?;
    }
    // That its first windows have opened is no news, but what it has sent out of them is.
    let held = Vec::from_iter(app.outside().effects_after(0).map(effects::line));
    let mut windows = app.windows();
    windows.take_news();
    windows.tell(held);
    windows.last_read.insert(view.window.id, view.ui.clone());
    launch.recording.lock().unwrap().remember(&windows);
    Ok(view)
}

fn stop_app(call: &Call, Stop { name }: Stop) -> Result<String> {
    let launches = &call.state.launches;
    let found = match name.filter(|name| !name.is_empty()) {
        Some(name) => launches.named(&name),
        None => call.launch(),
    };
    let Some(launch) = found else {
        let running = launches
            .all()
            .into_iter()
            .filter(|launch| launch.is_running());
        let names: Vec<_> = running.map(|launch| word(&launch.name)).collect();
        if names.is_empty() {
            bail!(
                Denied,
                "stop_app ends only what launch_app started, and nothing that it started is running; ask the person to close the app"
            );
        }
        bail!(
            Denied,
            "stop_app ends only what launch_app started; give one of these as `name`: {}",
            names.join(", ")
        );
    };
    let was_running = launch.is_running();
    launch.stop();
    let name = word(&launch.name);
    Ok(if was_running {
        format!("stopped {name}")
    } else {
        format!("{name} had already ended")
    })
}
