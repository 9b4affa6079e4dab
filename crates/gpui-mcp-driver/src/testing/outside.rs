//! For Rust tests: dialogs, files, menus, the clipboard, and the clock.

use super::{App, Element};
use gpui_mcp_protocol::Result;
use serde_json::{Value, json};
use std::{path::Path, time::Duration};

/// What the app is told of the system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Appearance {
    /// A light system.
    Light,
    /// A dark system.
    Dark,
    /// The truth.
    System,
}

/// Something that would have left the app's window, had it not been held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effect {
    /// A file dialog or a prompt.
    Dialog,
    /// A URL to open.
    Url,
    /// A path to reveal or to open.
    Path,
    /// A copy to the clipboard.
    Copy,
    /// A system notification.
    Notification,
}

fn paths(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Value {
    let spelled = |path: &Path| path.to_string_lossy().into_owned();
    json!({"paths": Vec::from_iter(paths.into_iter().map(|path| spelled(path.as_ref())))})
}

/// A path must lie in the project's folder, from which a relative one counts, or in the app's
/// scratch home, which is `~`.
impl App {
    /// Waits for a file dialog, and answers it with these files or folders.
    #[track_caller]
    pub fn choose_files(&self, files: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.must("answer_dialog", None, paths(files));
    }

    /// Waits for a prompt, and presses its button with this label.
    #[track_caller]
    pub fn answer_prompt(&self, button: &str) {
        self.must("answer_dialog", None, json!({"button": button}));
    }

    /// Waits for a file dialog or a prompt, and cancels it.
    #[track_caller]
    pub fn cancel_dialog(&self) {
        self.must("answer_dialog", None, json!({"cancel": true}));
    }

    /// Chooses an item of the menu bar by its labels, such as `["File", "Export"]`.
    #[track_caller]
    pub fn click_menu<'a>(&self, path: impl IntoIterator<Item = &'a str>) {
        self.must("click_menu", None, json!({"path": Vec::from_iter(path)}));
    }

    /// Asks the window to close, as its title bar's button does. The app may refuse, which
    /// [`App::windows`] then shows.
    #[track_caller]
    pub fn close_window(&self) {
        self.must("close_window", None, json!({}));
    }

    /// Puts a text on the clipboard that the app sees, which is never your own.
    #[track_caller]
    pub fn set_clipboard(&self, text: &str) {
        self.must("set_clipboard", None, json!({"text": text}));
    }

    /// The text on that clipboard, up to 16 KB. A secret is masked.
    pub fn clipboard(&self) -> Result<Option<String>> {
        let content = self.read("get_clipboard", json!({}))?;
        Ok(content["text"].as_str().map(String::from))
    }

    /// Waits until the app has sent this out since the last action began. `text` must be in its
    /// URL, path, copied text, title or message, and may be empty.
    #[track_caller]
    pub fn expect_effect(&self, effect: Effect, text: &str) {
        self.must(
            "wait_for_effect",
            None,
            json!({"kind": effect, "text": text}),
        );
    }

    /// Tells the app that the system is light or dark.
    #[track_caller]
    pub fn set_appearance(&self, appearance: Appearance) {
        self.must("set_appearance", None, json!({"scheme": appearance}));
    }

    /// Stops GPUI's timers and animations. The wall clock goes on.
    #[track_caller]
    pub fn pause_clock(&self) {
        self.must("pause_clock", None, json!({}));
    }

    /// Lets this much time pass at once for timers and animations.
    #[track_caller]
    pub fn advance_clock(&self, by: Duration) {
        self.must("advance_clock", None, json!({"ms": by.as_millis() as u64}));
    }

    /// Lets the paused clock run on.
    #[track_caller]
    pub fn resume_clock(&self) {
        self.must("resume_clock", None, json!({}));
    }
}

impl Element<'_> {
    /// Drags files in from outside the window and drops them on it. Their paths are as for
    /// [`App::choose_files`].
    #[track_caller]
    pub fn drop_files(&self, files: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.must("drop_files", paths(files));
    }
}
