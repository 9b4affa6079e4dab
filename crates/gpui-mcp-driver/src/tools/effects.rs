//! `wait_for_effect`.

use crate::{
    args::{
        arguments::{Timeout, arguments, choice},
        quote::quote_short,
    },
    call::{Call, Tool},
    limits::{PATIENCE, SLICE, WAIT_TIMEOUT, WORK},
    link::life::Ending,
    tree::effects::{line, mentions},
};
use gpui_mcp_protocol::{Code, GetEffects, HeldEffect, Result, bail};
use std::time::Instant;

const MOST_TOLD: usize = 5;

pub fn tools() -> Vec<Tool> {
    vec![
        Tool::new("wait_for_effect", "Wait until something has left the window since the last action began, such as a URL, a copy or a notification.", wait_for_effect)
            .checks().long_wait().per_app().private(&["text"]),
    ]
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Dialog,
    Url,
    Path,
    Copy,
    Notification,
    Quit,
}

choice!(Kind {
    "dialog" => Kind::Dialog,
    "url" => Kind::Url,
    "path" => Kind::Path,
    "copy" => Kind::Copy,
    "notification" => Kind::Notification,
    "quit" => Kind::Quit,
});

fn kind_of(effect: &HeldEffect) -> Option<Kind> {
    match effect {
        HeldEffect::Dialog { .. } => Some(Kind::Dialog),
        HeldEffect::Url { .. } => Some(Kind::Url),
        HeldEffect::Revealed { .. } | HeldEffect::Opened { .. } => Some(Kind::Path),
        HeldEffect::Copied { .. } => Some(Kind::Copy),
        HeldEffect::Notification { .. } => Some(Kind::Notification),
        HeldEffect::SaveRefused { .. }
        | HeldEffect::SaveTaken
        | HeldEffect::PreviewLost { .. }
        | HeldEffect::Unknown => None,
    }
}

arguments! {
    struct Awaited {
        kind: Option<Kind>,
        /// In its URL, path, copied text, title or message
        text: Option<String>,
        timeout_ms: Option<Timeout>,
    }
}

fn wait_for_effect(call: &Call, mut awaited: Awaited) -> Result<String> {
    awaited.text = awaited.text.filter(|text| !text.trim().is_empty());
    let quits = awaited.kind == Some(Kind::Quit);
    match (awaited.kind, &awaited.text) {
        (None, None) => bail!(InvalidArgument, "give `kind`, `text` or both"),
        (_, Some(_)) if quits => bail!(InvalidArgument, "a quit has no `text`"),
        _ => call.set_timeout(awaited.timeout_ms, WAIT_TIMEOUT),
    }
    let last = call.state.apps.last_used();
    match watch(call, &awaited) {
        Err(fault) if quits && matches!(fault.code, Code::AppExited | Code::NoApp) => {
            let last = last.filter(|last| {
                call.wanted_app
                    .as_ref()
                    .is_none_or(|wanted| last.answers_to(wanted))
            });
            let app = call.chosen_app().cloned().or(last);
            match app.filter(|app| app.life.await_ending() == Some(Ending::Clean)) {
                Some(app) => Ok(format!("as awaited: {} quit", app.label())),
                None => Err(fault),
            }
        }
        result => result,
    }
}

fn watch(call: &Call, Awaited { kind, text, .. }: &Awaited) -> Result<String> {
    let app = call.app()?;
    let fits = |effect: &&HeldEffect| {
        kind.is_none_or(|kind| kind_of(effect) == Some(kind))
            && text.as_ref().is_none_or(|text| mentions(effect, text))
    };
    // Before this wait has them counted as given.
    app.learn_effects(None)?;
    let (mut request, mut others) = (
        GetEffects {
            after: Some(0),
            wait_ms: 0,
        },
        Vec::new(),
    );
    let mut before_action = None;
    loop {
        call.control.check()?;
        let (heard, _) = app.exchange(&request, SLICE + PATIENCE, WORK)?;
        let start = *before_action.get_or_insert(heard.before_action);
        let since = heard.effects.iter().filter(|(number, _)| *number > start);
        let since = since.map(|(_, effect)| effect);
        if let Some(found) = since.clone().find(fits).map(line) {
            call.catch_up();
            app.windows().news.retain(|news| *news != found);
            return Ok(format!("as awaited: {found}"));
        }
        others.extend(since.map(line));
        let left = call.deadline().saturating_duration_since(Instant::now());
        if left.is_zero() {
            break;
        }
        request.after = Some(heard.newest);
        request.wait_ms = left.min(SLICE).as_micros().div_ceil(1000) as u64;
    }
    // A frame says whether the clock is paused.
    let _ = call.view();
    app.windows().news.retain(|news| !others.contains(news));
    let sought = text
        .as_ref()
        .map_or(String::new(), |text| format!(" with {}", quote_short(text)));
    let instead = match &others[others.len().saturating_sub(MOST_TOLD)..] {
        [] => "nothing has left the window".into(),
        latest => format!("only this has left the window:\n{}", latest.join("\n")),
    };
    bail!(
        Timeout,
        "after {} ms, there is no such effect{sought}. Since the last action began, {instead}",
        call.timeout().as_millis()
    )
}
