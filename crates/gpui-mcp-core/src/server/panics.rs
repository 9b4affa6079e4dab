//! Gets a panic's message to the agent, and keeps a callback's panic from ending the app.

use crate::state::logs;
use gpui_mcp_protocol::{LogLevel, Result, discovery::Folder, error};
use std::{
    any::Any,
    cell::Cell,
    panic::{self, AssertUnwindSafe},
    sync::{Mutex, Once},
};

/// The folder and the target id of each bridge.
static DESTINATIONS: Mutex<Vec<(Folder, String)>> = Mutex::new(Vec::new());

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// While it lives, a panic leaves a report beside the app's record.
pub struct Reporting(String);

impl Reporting {
    pub fn start(folder: Folder, target_id: String) -> Self {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let apps_own = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                let place = info
                    .location()
                    .map_or(String::new(), |at| format!(" at {at}"));
                report(format!("panicked{place}: {}", message(info.payload())));
                apps_own(info);
            }));
        });
        if let Ok(mut destinations) = DESTINATIONS.lock() {
            destinations.push((folder, target_id.clone()));
        }
        Self(target_id)
    }
}

impl Drop for Reporting {
    fn drop(&mut self) {
        if let Ok(mut destinations) = DESTINATIONS.lock() {
            destinations.retain(|(_, target_id)| *target_id != self.0);
        }
    }
}

fn report(text: String) {
    if !GUARDED.get()
        && let Ok(destinations) = DESTINATIONS.try_lock()
    {
        for (folder, target_id) in &*destinations {
            let _ = folder.report_panic(target_id, &text);
        }
    }
    logs::push(LogLevel::Error, "panic", text);
}

fn message(payload: &(dyn Any + Send)) -> &str {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or(payload.downcast_ref::<&str>().copied())
        .unwrap_or("no message")
}

/// Calls code that the app gave to the bridge. Call it inside an update, not around
/// one: GPUI does not recover from a panic that unwinds through its own frames.
pub fn guarded<R>(callback: impl FnOnce() -> R) -> Result<R> {
    let outer = GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(callback));
    GUARDED.set(outer);
    result.map_err(|payload| {
        error!(
            Io,
            "the app's handler panicked: {:.1000?}; get_logs has the place",
            message(&*payload)
        )
    })
}
