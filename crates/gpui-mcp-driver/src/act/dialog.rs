//! Finds the app's open dialog, and holds an answer to what that dialog would allow.

use crate::{
    act::{files, view::View},
    args::quote::quote_short,
    store::allowed_paths::shown,
    tree::{
        effects::{dialog, labels},
        menus::matching,
    },
};
use gpui_mcp_protocol::{Answer, Dialog, Question, Result, bail};
use std::path::PathBuf;

/// What a caller has said to a dialog.
pub enum Reply {
    Paths(Vec<PathBuf>),
    Button(String),
    Cancel,
}

impl View<'_> {
    /// Waits for a dialog. Unless the call names a window, the view moves to the one that has it.
    pub fn await_dialog(&mut self) -> Result<Dialog> {
        loop {
            if let Some(open) = &self.window.dialog {
                return Ok(open.clone());
            }
            let windows = self.app.windows().open.clone().unwrap_or_default();
            let other = windows.into_iter().rfind(|window| window.dialog.is_some());
            if let Some(other) = other.filter(|_| self.call.wanted_window.is_none()) {
                *self = Self::of(self.call, self.app.clone(), other)?;
                self.check_open()?;
            } else if !self.next_frame(self.call.deadline())? {
                bail!(
                    NotFound,
                    "no file dialog or prompt is open. A dialog that the app draws is in get_ui_tree, and takes clicks"
                );
            }
        }
    }
}

/// The answer, and how to tell of it.
pub fn answer(question: &Question, reply: &Reply) -> Result<(Answer, String)> {
    let open = dialog(question);
    let Question::Prompt {
        buttons, cancel, ..
    } = question
    else {
        return match reply {
            Reply::Paths(paths) => {
                let note = check_paths(question, paths)?;
                let summary = format!(
                    "answered the file dialog with {}{note}",
                    files::listed(paths)
                );
                Ok((Answer::Paths(paths.clone()), summary))
            }
            Reply::Button(label) if !label.eq_ignore_ascii_case("cancel") => {
                bail!(
                    InvalidArgument,
                    "{open} is open; give it `paths` or `cancel`"
                )
            }
            _ => Ok((Answer::Cancel, "cancelled the file dialog".into())),
        };
    };
    let fitting = match reply {
        Reply::Paths(_) => bail!(
            InvalidArgument,
            "{open} is open; give it `button` or `cancel`"
        ),
        Reply::Button(label) => matching(buttons.iter(), label),
        Reply::Cancel => cancel.map_or_else(|| matching(buttons.iter(), "Cancel"), |own| vec![own]),
    };
    let [index] = fitting[..] else {
        bail!(
            InvalidArgument,
            "no one button of the prompt fits that; give `button` as one of {}",
            labels(buttons)
        );
    };
    let label = buttons.get(index).map_or("", String::as_str);
    Ok((
        Answer::Button(index),
        format!("answered the prompt with {}", quote_short(label)),
    ))
}

/// Gives what a real dialog would have asked about.
fn check_paths(question: &Question, paths: &[PathBuf]) -> Result<&'static str> {
    let open = dialog(question);
    let several = matches!(question, Question::Open { several: true, .. });
    if paths.len() > 1 && !several {
        bail!(
            InvalidArgument,
            "{open} takes one path, not {}",
            paths.len()
        );
    }
    let (takes_files, takes_folders) = match *question {
        Question::Open { files, folders, .. } => (files || !folders, folders),
        _ => (true, false),
    };
    let saves = matches!(question, Question::Save { .. });
    for path in paths {
        match path.parent().filter(|_| saves) {
            Some(folder) if !folder.is_dir() => {
                bail!(
                    InvalidArgument,
                    "there is no folder {} to save in",
                    shown(folder)
                )
            }
            Some(_) => {}
            None => files::check_exists(path)?,
        }
        let (kind, is_taken) = match path.is_dir() {
            true => ("folder", takes_folders),
            false => ("file", takes_files),
        };
        if !is_taken {
            bail!(
                InvalidArgument,
                "{} is a {kind}, which {open} does not take",
                shown(path)
            );
        }
    }
    let replaces = saves && paths.iter().any(|path| path.exists());
    Ok(if replaces {
        ", which was there already"
    } else {
        ""
    })
}
