//! `launch_app` and `stop_app`.

use crate::{
    act::view::View,
    args::{
        arguments::{Int, arguments},
        quote::word,
    },
    call::{Call, Tool},
    limits::RESULT_BYTES,
    link::{app::App, apps::introduce},
    store::launches::{Launch, Manner},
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
const WAIT_MS: u64 = 40_000;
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
        timeout_ms,
    }: Start,
) -> Result<String> {
    let state = call.state;
    let name = name
        .filter(|name| !name.is_empty())
        .or(call.wanted_app.clone());
    let server = state.options.server.as_deref();
    let recipe = state.config()?.recipe(name.as_deref(), server)?;
    let fresh = fresh == Some(true);
    state.apps.await_launch(&recipe.name);
    let manner = Manner { headless, fresh };
    let launch = state.launches.start(&state.options, recipe, manner)?;
    if fresh {
        state.launches.flows_run.lock().unwrap().clear();
    }
    let deadline = call.started + Duration::from_millis(timeout_ms.map_or(WAIT_MS, |ms| ms.0));
    let deadline = call.control.ends.map_or(deadline, |end| end.min(deadline));
    let view = first_view(call, &launch, Some(deadline))?;
    let options = Outline {
        budget: RESULT_BYTES - 500,
        ..Outline::default()
    };
    let home = match &launch.home {
        Some(path) => format!("with the scratch home {}", path.display()),
        None => "with the person's real home".into(),
    };
    Ok(format!(
        "launched {}{} {home}\n{}{}",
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

/// Waits for a launch's first frame, and makes its app that of the calls that name none.
pub fn first_view<'a>(
    call: &'a Call<'a>,
    launch: &Launch,
    deadline: Option<Instant>,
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
