//! The app commands.

use crate::stage::Stage;
use gpui::{App, Entity, Focusable, Window};
use gpui_mcp::Bridge;
use gpui_mcp_html::{Bundle, LiveHtml};
use serde_json::{Map, Value};
use std::{
    error::Error,
    path::PathBuf,
    time::{Duration, Instant},
};

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Load {
    /// An HTML file. Its folder is the bundle.
    file: PathBuf,
    #[serde(default)]
    dark: bool,
    #[serde(default)]
    reduced_motion: bool,
    /// The sources, all writable.
    #[serde(default)]
    state: Map<String, Value>,
    /// Otherwise the clock stands at 0 until `set_clock`.
    #[serde(default)]
    real_clock: bool,
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct TimedLoad {
    #[serde(flatten)]
    load: Load,
    /// The view that shows takes the folder, in place of a new one.
    as_edit: bool,
}

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Clock {
    ms: u64,
}

/// Gives the first warnings, as many as a reply holds. A framework can have hundreds.
fn load(
    stage: &Entity<Stage>,
    bridge: &Bridge,
    load: Load,
    window: &mut Window,
    cx: &mut App,
) -> Outcome<Vec<String>> {
    let bundle = Bundle::read(load.file.parent().ok_or("the file has no folder")?)?;
    let bundle = bundle.with("app.html", std::fs::read(&load.file)?);
    let loaded = Stage::new(bundle, load.state, window, cx)?;
    stage.update(cx, |stage, cx| {
        *stage = loaded;
        cx.notify();
    });
    let view = view(stage, cx)?;
    let focus = view.focus_handle(cx);
    #[cfg(feature = "own-platform")]
    window.focus(&focus);
    #[cfg(not(feature = "own-platform"))]
    window.focus(&focus, cx);
    Ok(view.update(cx, |view, cx| {
        view.set_dark(Some(load.dark), cx);
        view.set_reduced_motion(Some(load.reduced_motion), cx);
        view.set_clock((!load.real_clock).then_some(Duration::ZERO), cx);
        view.offer(bridge, cx);
        view.diagnostics()
            .iter()
            .take(60)
            .map(ToString::to_string)
            .collect()
    }))
}

fn view(stage: &Entity<Stage>, cx: &App) -> Outcome<Entity<LiveHtml>> {
    Ok(stage.read(cx).view.clone().ok_or("nothing is loaded")?)
}

fn command<A: serde::de::DeserializeOwned + schemars::JsonSchema, R: serde::Serialize>(
    (stage, bridge): (&Entity<Stage>, &Bridge),
    name: &str,
    description: &str,
    run: impl Fn(&Entity<Stage>, A, &mut Window, &mut App) -> Outcome<R> + 'static,
) -> Result<(), gpui_mcp::Error> {
    let stage = stage.clone();
    bridge.command(name, description, move |given, window, cx| {
        run(&stage, given, window, cx)
    })
}

pub fn offer(stage: &Entity<Stage>, bridge: &Bridge) -> Result<(), gpui_mcp::Error> {
    let (to, offered) = ((stage, bridge), bridge.clone());
    command(
        to,
        "load",
        "Shows a document",
        move |stage, given, window, cx| load(stage, &offered, given, window, cx),
    )?;
    let offered = bridge.clone();
    command(
        to,
        "timed_load",
        "Shows a document, and gives the milliseconds that reading it took",
        move |stage, given: TimedLoad, window, cx| {
            let start = Instant::now();
            if given.as_edit {
                let folder = given.load.file.parent().ok_or("the file has no folder")?;
                let bundle = Bundle::read(folder)?;
                view(stage, cx)?.update(cx, |view, cx| view.reload(bundle, cx))?;
            } else {
                load(stage, &offered, given.load, window, cx)?;
            }
            Ok(start.elapsed().as_secs_f64() * 1e3)
        },
    )?;
    command(
        to,
        "set_clock",
        "Sets the time",
        |stage, Clock { ms }, _, cx| {
            let now = Some(Duration::from_millis(ms));
            view(stage, cx)?.update(cx, |view, cx| view.set_clock(now, cx));
            Ok(())
        },
    )?;
    command(
        to,
        "inspect",
        "The last frame's boxes",
        |stage, (), _, cx| Ok(view(stage, cx)?.read(cx).inspect()),
    )?;
    command(
        to,
        "events",
        "Takes the calls of `record`",
        |stage, (), _, cx| Ok(stage.read(cx).events.take()),
    )?;
    command(to, "state", "The sources' values", |stage, (), _, cx| {
        let states = stage.read(cx).states.iter();
        Ok(Map::from_iter(
            states.map(|(name, state)| (name.clone(), state.get().into())),
        ))
    })?;
    let set_state = |stage: &Entity<Stage>, given: Map<_, _>, _: &mut Window, cx: &mut App| {
        for (name, value) in given {
            let state = stage.read(cx).states.get(&name).cloned();
            state.ok_or("no such source")?.set(value, cx);
        }
        Ok(())
    };
    command(to, "set_state", "Changes sources", set_state)
}
