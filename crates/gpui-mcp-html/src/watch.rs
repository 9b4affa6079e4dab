//! Reloads a view when its folder changes.

use crate::{Bundle, Error, LiveHtml};
use gpui::{Context, Task};
use notify::{
    EventKind, RecursiveMode, Watcher,
    event::{AccessKind, AccessMode},
};
use std::{path::Path, time::Duration};

/// A save is several events: an editor empties a file and writes it, or moves the old one
/// aside and renames a new one. The folder is read once it has been left alone this long.
const QUIET: Duration = Duration::from_millis(15);

pub struct Watch {
    _watcher: notify::RecommendedWatcher,
    _reloads: Task<()>,
}

impl Watch {
    /// `shown` is what the view has now. The folder may have changed since that was read.
    pub fn start(folder: &Path, shown: Bundle, cx: &mut Context<LiveHtml>) -> Result<Self, Error> {
        let name = folder.to_string_lossy();
        let fail = |cause: &dyn std::fmt::Display| {
            Error::of_file(&name, format!("cannot be watched: {cause}"))
        };
        let folder = std::path::absolute(folder).map_err(|cause| fail(&cause))?;
        let (changed, changes) = async_channel::bounded(1);
        changed.try_send(()).ok();
        let mut watcher =
            notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
                if !event.is_ok_and(|event| is_reading(event.kind)) {
                    changed.try_send(()).ok();
                }
            })
            .map_err(|cause| fail(&cause))?;
        (watcher.watch(&folder, RecursiveMode::Recursive)).map_err(|cause| fail(&cause))?;

        let executor = cx.background_executor().clone();
        let reloads = cx.spawn(async move |view, cx| {
            let mut on_disk = Some(shown);
            while changes.recv().await.is_ok() {
                let read = loop {
                    crate::drawing::real_timer(&executor, QUIET).await;
                    let folder = folder.clone();
                    if changes.try_recv().is_err() {
                        let read = executor.spawn(async move { Bundle::read(folder) }).await;
                        // What was read during a write may be half of it.
                        if changes.try_recv().is_err() {
                            break read;
                        }
                    }
                };
                if on_disk.is_some() && read.as_ref().ok() == on_disk.as_ref() {
                    continue;
                }
                on_disk = read.clone().ok();
                if view.update(cx, |view, cx| view.save(read, cx)).is_err() {
                    break;
                }
            }
        });
        Ok(Self {
            _watcher: watcher,
            _reloads: reloads,
        })
    }
}

/// Our own reading of the folder is reported too.
fn is_reading(kind: EventKind) -> bool {
    kind.is_access() && kind != EventKind::Access(AccessKind::Close(AccessMode::Write))
}
