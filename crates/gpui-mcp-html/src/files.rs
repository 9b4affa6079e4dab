//! Gives a file input its files: from GPUI's dialog, or from a drop.

use crate::{drawing, runtime::Runtime};
use gpui::{App, PathPromptOptions, Pixels, Point, Window};
use gpui_mcp_html_page::{FileRequest, Input};
use std::path::PathBuf;

pub fn ask(runtime: &Runtime, request: FileRequest, window: &mut Window, cx: &mut App) {
    if runtime.asks_for_files.replace(true) {
        return;
    }
    let answer = cx.prompt_for_paths(PathPromptOptions {
        files: !request.folders,
        directories: request.folders,
        multiple: request.several,
        prompt: None,
    });
    let runtime = runtime.this.clone();
    let task = window.spawn(cx, async move |cx| {
        let answer = answer.await;
        let Some(runtime) = runtime.upgrade() else {
            return;
        };
        runtime.asks_for_files.set(false);
        match answer {
            Ok(Ok(Some(paths))) => {
                let (key, paths) = (request.key, texts(paths));
                let chosen = Input::FilesChosen { key, paths };
                cx.update(|window, cx| runtime.input(chosen, window, cx))
                    .ok();
            }
            Ok(Err(cause)) => log::warn!("the file dialog could not be opened: {cause}"),
            // It was cancelled.
            Ok(Ok(None)) | Err(_) => {}
        }
    });
    task.detach();
}

/// For a release of the button. Files that no input takes are left to the elements around the page.
pub fn drop_at(runtime: &Runtime, at: Point<Pixels>, window: &mut Window, cx: &mut App) {
    let Some(paths) = drawing::dragged_files(cx) else {
        return;
    };
    let (at, paths) = (runtime.local(at), texts(paths));
    if runtime.input(Input::FilesDropped { at, paths }, window, cx) {
        cx.stop_active_drag(window);
        cx.stop_propagation();
    }
}

/// A path that is not Unicode would name another file as a text, so it is left out.
fn texts(paths: Vec<PathBuf>) -> Vec<String> {
    let text = |path: PathBuf| {
        let refuse = |path| log::warn!("the file {path:?} was left out: its path is not Unicode");
        path.into_os_string().into_string().map_err(refuse).ok()
    };
    paths.into_iter().filter_map(text).collect()
}
