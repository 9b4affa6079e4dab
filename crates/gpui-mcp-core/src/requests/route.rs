//! Reads a request, refuses it if it may not change the app, and leads it to its answer.

use super::{
    annotations, appearance,
    call::{Call, bounded_wait, refuse_when_paused},
    clock, command, entry, gesture, messages, new_code, observe, outside, person, present,
    response::Response,
    snapshots, text,
};
use crate::state::logs;
use gpui_mcp_protocol::{
    self as wire, AnyRequest, Effect, PROTOCOL_VERSION, Request, Result, bail, error,
};
use serde_json::Value;
use std::time::{Duration, Instant};

pub fn answer(call: Call, name: &str, arguments: Value) -> Result<Response> {
    let request = match AnyRequest::parse(name, arguments) {
        Some(Ok(request)) => request,
        Some(Err(cause)) if call.driver_version <= PROTOCOL_VERSION => {
            bail!(
                InvalidArgument,
                "the arguments of {name} are wrong: {cause}"
            )
        }
        // A newer driver may know more requests, and more kinds of an argument.
        Some(Err(_)) | None => bail!(
            Unsupported,
            "the app's bridge is too old for this {name:?} request; build the app again, after `gpui-mcp init` if it is wired"
        ),
    };
    if request.effect() == Effect::Changes {
        may_change(call)?;
    }
    if let AnyRequest::MarkFrames(_) | AnyRequest::GetFrames(_) | AnyRequest::ListViews(_) = request
    {
        call.shared.missing.need("view-costs")?;
    }
    route(call, request)
}

fn may_change(call: Call) -> Result<()> {
    if call.shared.config.read_only {
        bail!(
            Denied,
            "the app has made its bridge read-only, in its BridgeConfig"
        );
    }
    refuse_when_paused(call.shared)
}

fn route(call: Call, request: AnyRequest) -> Result<Response> {
    // Checks each reply against its request's type. The match has no other arm, so a
    // request that is missing here does not compile.
    macro_rules! routes {
        ($($request:ident $fields:tt => $reply:expr,)*) => {
            match request {
                AnyRequest::Hello(_) => bail!(InvalidArgument, "this connection is open already"),
                AnyRequest::Observe(request) => observe::answer(call, request),
                AnyRequest::Present(request) => present::answer(call, request),
                AnyRequest::ReadMessages(request) => Response::new(&messages::read(call, request)),
                $(AnyRequest::$request(wire::$request $fields) => {
                    let reply: <wire::$request as Request>::Reply = $reply;
                    Response::new(&reply)
                })*
            }
        };
    }
    routes! {
        ListWindows {} => call.on_ui(|bridge| Ok(snapshots::windows(bridge)))?,
        IsDrawing {} => call.shared.state().last_draw.is_recent(Instant::now()),
        Perform { window, steps, shield_ms, continues } => {
            gesture::perform(call, window, steps, bounded_wait(shield_ms), continues)?
        },
        GetRepainted { window } => appearance::repainted(call, window)?,
        GetStyle { window, key } => appearance::styles(call, window, key)?,
        Release {} => call.on_ui(|bridge| {
            outside::release(bridge, None);
            Ok(())
        })?,
        GetEffects { after, wait_ms } => outside::effects(call, after, wait_ms),
        GetClipboard {} => outside::clipboard(call)?,
        SetClipboard { text, secret } => outside::set_clipboard(call, text, secret)?,
        ListMenus { window } => outside::menus(call, window)?,
        ClickMenu { choice } => {
            call.act(move |bridge| outside::click_menu(bridge, None, &choice))?;
            call.after_tasks(|_| ()).map_err(|fault| fault.after(wire::Delivered::Yes))?
        },
        ResumeClock {} => call.on_ui(|bridge| {
            clock::set_holder(bridge, None);
            Ok(())
        })?,
        AdvanceClock { micros, frame_micros } => {
            let [time, frame_gap] = [micros, frame_micros.max(1)].map(Duration::from_micros);
            clock::advance(call, time, frame_gap)?.as_nanos().div_ceil(1000) as u64
        },
        BeginPick { prompt, for_ms } => person::begin_pick(call, &prompt, for_ms)?,
        AwaitPick { wait_ms } => person::await_pick(call, wait_ms),
        EndPick {} => {
            let client = call.client;
            call.on_ui(move |bridge| {
                person::end_pick(bridge, Some(client));
                Ok(())
            })?
        },
        NextMoment { wait_ms, last } => person::next_moment(call, wait_ms, last)?,
        GetPointer { window } => gesture::pointer(call, window)?,
        GetText { window, key } => call.on_window(window, move |bridge, handle, window| {
            text::read(bridge, handle, window, key)
        })?,
        CheckEntry { window } => entry::check(call, window)?,
        KeepSecret { secret } => {
            let kept = &mut call.shared.state().secrets;
            kept.keep(secret);
            kept.revision
        },
        GetSecrets { known } => {
            let kept = &call.shared.state().secrets;
            (kept.revision != known).then(|| kept.clone())
        },
        ListViews { window } => call.on_window(window, |_, _, window| Ok(window.views()))?,
        ListActions { window } => call.on_window(window, |_, _, window| Ok(window.actions()))?,
        Annotate { window, specs } => annotations::add(call, window, specs)?,
        ListAnnotations { window } => call.on_window(window, |bridge, handle, _| Ok(bridge.annotations(Some(handle))))?,
        RemoveAnnotations { window, keys, group } => annotations::remove(call, window, keys, group)?,
        MarkFrames { window } => call.on_window(window, |bridge, handle, _| {
            bridge.mark_frames(handle);
            Ok(())
        })?,
        GetFrames { window } => call.on_window(window, |bridge, handle, _| {
            let report = bridge.frame_report(handle);
            report.ok_or_else(|| error!(InvalidArgument, "this window has no mark yet; call mark_frames first"))
        })?,
        GetProgram {} => wire::Program {
            path: std::env::current_exe().unwrap_or_default(),
            main_address: call.shared.main_address,
        },
        LoadPatch { library, main } => new_code::load(call, library, main)?,
        ListOffers {} => call.on_ui(|bridge| Ok(bridge.offered.list(bridge.config(), bridge.reads_messages())))?,
        SendMessage { message } => messages::send(call, message)?,
        GetLogs { since, min_level, limit } => logs::page(since, min_level, limit),
        ClearLogs {} => logs::clear(),
        GetResources { read } => call.on_ui(move |bridge| bridge.offered.resources(bridge.config(), read.as_deref()))?,
        RunCommand { name, arguments } => command::run(call, name, arguments)?,
        GetForm { name } => call.on_ui(move |bridge| bridge.offered.form(&name)?.state())?,
        EditForm { name, values, clear, expected_revision, submit } => call.act(move |bridge| {
            bridge.offered.form(&name)?.edit(values, &clear, expected_revision, submit)
        })?,
        GetLiveDocument { with_text } => call.on_ui(move |bridge| bridge.offered.document()?.read(&with_text))?,
        PreviewLiveDocument { expected_revision, edit } => call.on_ui(move |bridge| {
            bridge.offered.document()?.edit(expected_revision, edit)
        })?,
    }
}
