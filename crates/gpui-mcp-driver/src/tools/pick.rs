//! `pick_element`.

use crate::{
    args::arguments::{Format, Timeout, arguments},
    call::{Call, Output, Tool},
    limits::{PATIENCE, SLICE, WORK},
    link::app::App,
    tree::{
        line::{built_at, line, node_json},
        locator::Locator,
        ui::Ui,
    },
};
use gpui_mcp_protocol::{
    AwaitPick, BeginPick, EndPick, Moment, Picked, Result, bail, error, limits,
};
use serde_json::json;
use std::time::Instant;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("pick_element", "Ask the person to click an element, and give its locator and source line. The app gets no click. It waits up to 30 s.", pick_element)
            .harmless().unrecorded().per_app().long_wait(),
    ]
}

arguments! {
    struct Pick {
        /// Shown in the window, such as "Which button is misplaced?"
        prompt: Option<String>,
        timeout_ms: Option<Timeout>,
        format: Option<Format>,
    }
}

fn pick_element(call: &Call, pick: Pick) -> Result<Output> {
    call.set_timeout(pick.timeout_ms, limits::LONGEST_WAIT);
    let app = call.app()?;
    app.request(&BeginPick {
        prompt: pick.prompt.unwrap_or_default(),
        for_ms: call.timeout().as_millis() as u64,
    })?;
    call.control.report("waiting for the person's click");
    let picked = await_click(call, &app);
    let ended = app.request(&EndPick {});
    let moment = picked?;
    ended?;
    let ui = Ui::new(moment.tree);
    let index = moment.pointed.and_then(|key| ui.by_key(key));
    let index = index.ok_or_else(|| error!(NotFound, "the person clicked on no element"))?;
    let lasting = Locator::lasting(&ui, index);
    let is_lasting = lasting.is_some();
    let mut locator = json!(lasting.unwrap_or(Locator::id(ui.any_id(index))));
    if moment.place.windows > 1 {
        locator["window"] = moment.place.window.to_string().into();
    }
    if pick.format == Some(Format::Json) {
        let mut facts = node_json(&ui, index);
        facts["locator"] = locator;
        return Ok(call.reply.json(&facts));
    }
    let (line, source) = (line(&ui, index), built_at(&ui, index));
    let until = if is_lasting {
        ""
    } else {
        " (until the app restarts)"
    };
    Ok(format!("the person picked {line}{source}\nlocator: {locator}{until}").into())
}

fn await_click(call: &Call, app: &App) -> Result<Moment> {
    loop {
        call.control.check()?;
        let left = call.deadline().saturating_duration_since(Instant::now());
        let wait_ms = left.min(SLICE).as_micros().div_ceil(1000) as u64;
        match app
            .exchange(&AwaitPick { wait_ms }, SLICE + PATIENCE, WORK)?
            .0
        {
            Picked::Element(moment) => return Ok(*moment),
            Picked::Cancelled => bail!(Denied, "the person cancelled, and picked nothing"),
            Picked::NotYet if left.is_zero() => bail!(
                Timeout,
                "the person picked nothing in {} ms; tell them what to click, and call again",
                call.timeout().as_millis()
            ),
            Picked::NotYet => {}
        }
    }
}
