//! Leads each request to the code that answers it. This runs on a connection's thread.

use crate::{
    Bridge, ChangedBy,
    backend::{Backend, Handle},
    connection::Response,
    gesture, logs, observe, offers, present,
    shared::{Deadline, Shared},
};
use gpui_mcp_protocol::{self as wire, Request, Result, Sender, WindowId, bail, error, limits};
use serde_json::Value;
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub shared: &'a Shared,
    pub client: u64,
    pub deadline: Deadline,
}

impl Call<'_> {
    pub fn on_ui<R: Send + 'static>(
        self,
        job: impl FnOnce(&Bridge) -> Result<R> + Send + 'static,
    ) -> Result<R> {
        self.shared.on_ui(self.deadline, job)
    }

    /// Runs a job on a window whose owed frame has been drawn.
    pub fn on_window<R: Send + 'static>(
        self,
        id: WindowId,
        job: impl FnOnce(&Bridge, Handle, &mut dyn Backend) -> Result<R> + Send + 'static,
    ) -> Result<R> {
        self.on_ui(move |bridge| {
            let (handle, mut window) = bridge.window(id)?;
            observe::settle(&mut *window);
            job(bridge, handle, &mut *window)
        })
    }

    /// The gate for everything that changes the app.
    pub fn may_change(self) -> Result<()> {
        if self.shared.config.read_only {
            bail!(
                Denied,
                "the app has made its bridge read-only, in its BridgeConfig"
            );
        }
        refuse_when_paused(self.shared)
    }
}

pub fn refuse_when_paused(shared: &Shared) -> Result<()> {
    if shared.folder.as_ref().is_ok_and(|folder| folder.paused()) {
        bail!(
            Denied,
            "the person has paused agent input; only they can end that, with `gpui-mcp resume`"
        );
    }
    Ok(())
}

pub fn bounded_wait(wait_ms: u64) -> Duration {
    Duration::from_millis(wait_ms).min(limits::LONGEST_WAIT)
}

fn parse<R: Request>(arguments: Value) -> Result<R> {
    serde_json::from_value(arguments).map_err(|cause| match cause.to_string() {
        text if text.starts_with("unknown variant") => too_old(R::NAME),
        text => error!(
            InvalidArgument,
            "the arguments of {} are wrong: {text}",
            R::NAME
        ),
    })
}

fn too_old(name: &str) -> wire::Error {
    error!(
        Unsupported,
        "the app's bridge is too old for this {name:?} request; run `gpui-mcp init` in the app and rebuild it"
    )
}

pub fn answer(call: Call, name: &str, arguments: Value) -> Result<Response> {
    macro_rules! route {
        ($($request:ident $fields:tt => $reply:expr,)*) => {
            match name {
                wire::Observe::NAME => observe::answer(call, parse(arguments)?),
                wire::Present::NAME => present::answer(call, parse(arguments)?),
                $(wire::$request::NAME => {
                    let wire::$request $fields = parse(arguments)?;
                    let reply: <wire::$request as Request>::Reply = $reply;
                    Response::new(&reply)
                })*
                _ => Err(too_old(name)),
            }
        };
    }
    let shared = call.shared;
    route! {
        ListWindows {} => call.on_ui(|bridge| Ok(observe::windows(bridge)))?,
        Perform { window, steps, shield_ms } => gesture::perform(call, window, steps, bounded_wait(shield_ms))?,
        Release {} => call.on_ui(|bridge| {
            gesture::release(bridge, None);
            Ok(())
        })?,
        GetPointer { window } => {
            let client = call.client;
            call.on_window(window, move |bridge, handle, window| {
                let at = window.status().unwrap_or_default().pointer;
                let mut state = bridge.shared.state();
                Ok(state.window(handle).hand.pointer_of(client, at))
            })?
        },
        GetText { window, key } => call.on_window(window, move |bridge, handle, window| {
            observe::text(bridge, handle, window, key)
        })?,
        ListActions { window } => call.on_window(window, |_, _, window| Ok(window.actions()))?,
        Annotate { window, specs } => {
            call.may_change()?;
            call.on_window(window, |bridge, handle, window| {
                let keys = bridge.annotate(handle, specs, ChangedBy::Agent)?;
                window.draw();
                let all = bridge.annotations(Some(handle));
                Ok(keys.iter().filter_map(|key| all.iter().find(|a| a.key == *key).cloned()).collect())
            })?
        },
        ListAnnotations { window } => call.on_window(window, |bridge, handle, _| Ok(bridge.annotations(Some(handle))))?,
        RemoveAnnotations { window, keys, group } => {
            call.may_change()?;
            call.on_window(window, move |bridge, handle, window| {
                let removed = bridge.remove_annotations(handle, &keys, group.as_deref(), ChangedBy::Agent);
                if !removed.is_empty() {
                    window.draw();
                }
                Ok(removed)
            })?
        },
        MarkFrames { window } => call.on_window(window, |bridge, handle, _| {
            bridge.mark_frames(handle);
            Ok(())
        })?,
        GetFrames { window } => call.on_window(window, |bridge, handle, _| {
            let report = bridge.frame_report(handle);
            report.ok_or_else(|| error!(InvalidArgument, "this window has no mark yet; call mark_frames first"))
        })?,
        ListOffers {} => call.on_ui(|bridge| Ok(offers::list(bridge)))?,
        ReadMessages { since, wait_ms, both_sides, peek } => {
            shared.wait(bounded_wait(wait_ms), |state| !state.messages.for_agent(since, both_sides).messages.is_empty());
            let mut state = shared.state();
            let page = state.messages.for_agent(since, both_sides);
            if !peek {
                state.messages.agent_has_read(page.latest_id);
            }
            page
        },
        SendMessage { message } => {
            call.may_change()?;
            let id = shared.change(|state| state.messages.post(message, Sender::Agent))?;
            shared.notify_app();
            // Jobs run in order, so after this one the app has seen the message. An app
            // that is stuck gets it later.
            let _ = call.on_ui(|_| Ok(()));
            id
        },
        GetLogs { since, min_level, limit } => logs::page(since, min_level, limit),
        ClearLogs {} => {
            call.may_change()?;
            logs::clear()
        },
        GetResources { read } => call.on_ui(move |bridge| offers::resources(bridge, read.as_deref()))?,
        RunCommand { name, arguments } => offers::run_command(call, name, arguments)?,
        GetForm { name } => call.on_ui(move |bridge| bridge.offered.form(&name)?.state())?,
        EditForm { name, values, clear, expected_revision, submit } => {
            call.may_change()?;
            call.on_ui(move |bridge| bridge.offered.form(&name)?.edit(values, &clear, expected_revision, submit))?
        },
        GetLiveDocument {} => call.on_ui(|bridge| bridge.offered.document()?.read())?,
        PreviewLiveDocument { expected_revision, edit } => {
            call.may_change()?;
            call.on_ui(move |bridge| bridge.offered.document()?.edit(expected_revision, edit))?
        },
    }
}
